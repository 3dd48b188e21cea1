package density

import (
	"sort"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/jsontree"
)

type splineFunction struct {
	base
	Spline spline `doc:"The curve."`

	coordinates []Function // each once, at every depth
	curve       *curve
}

// A spline is a number, or a curve whose values are splines again.
type spline struct {
	constant float32
	curve    *splineCurve // nil for a number
}

type splineCurve struct {
	Coordinate Function
	Points     []splinePoint `nonempty:"true"`
}

type splinePoint struct {
	Location   float32
	Value      spline
	Derivative float32
}

func (s *spline) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	switch n.Kind {
	case jsontree.Number:
		d.Value(&s.constant, n, nil)
	case jsontree.Object:
		d.Value(&s.curve, n, nil)
	default:
		d.Want(n, "a "+splineText)
	}
}

func (s *spline) Encode(e *codec.Encoder) *jsontree.Node {
	if s.curve == nil {
		return e.Value(s.constant)
	}
	return e.Value(s.curve)
}

const splineText = "number, or a record of coordinate and points, " +
	"where each point has a location, a value that is a spline again, and a derivative"

func (*spline) Shape(*codec.Schema, *codec.Field) codec.Shape { return codec.Shape{Text: splineText} }

// A curve is a spline ready to run.
type curve struct {
	constant    float32
	coordinate  int       // among the function's coordinates
	locations   []float32 // none for a constant
	derivatives []float32
	values      []*curve
}

// A coordinateKey is the same for functions that are written alike.
type coordinateKey struct {
	id     string
	digest codec.Digest // a script can hold two functions that had one id, from different packs
}

func (f *splineFunction) Prepare(*codec.Decoder) {
	f.curve = f.flatten(f.Spline, map[coordinateKey]int{})
}

func (f *splineFunction) flatten(s spline, indices map[coordinateKey]int) *curve {
	if s.curve == nil {
		return &curve{constant: s.constant}
	}
	key := coordinateKey{s.curve.Coordinate.Meta().ID(), codec.DigestOf(s.curve.Coordinate)}
	if _, seen := indices[key]; !seen {
		indices[key] = len(f.coordinates)
		f.coordinates = append(f.coordinates, s.curve.Coordinate)
	}
	c := &curve{coordinate: indices[key]}
	for _, p := range s.curve.Points {
		c.locations = append(c.locations, p.Location)
		c.derivatives = append(c.derivatives, p.Derivative)
		c.values = append(c.values, f.flatten(p.Value, indices))
	}
	return c
}

func (f *splineFunction) inputs() []Function { return f.coordinates }

func (f *splineFunction) bind(b *Builder, in []*node) *node {
	for _, coordinate := range in {
		coordinate.uses++ // a point asks for it at each level of the curve
	}
	return b.add(node{sampler: &curved{f.curve, in}, bounds: f.curve.bounds(in), greedy: true}, in...)
}

// at returns the curve's value, given a way to get that of each coordinate.
func (c *curve) at(coordinate func(index int) float32) float32 {
	if len(c.locations) == 0 {
		return c.constant
	}
	x := coordinate(c.coordinate)
	// The game does not check that locations rise, and this search probes as its own does.
	i := sort.Search(len(c.locations), func(i int) bool { return x < c.locations[i] })
	if i == 0 || i == len(c.locations) {
		end := max(i-1, 0)
		return c.extend(end, c.values[end].at(coordinate), x)
	}
	width := c.locations[i] - c.locations[i-1]
	t := (x - c.locations[i-1]) / width
	p := c.values[i-1].at(coordinate)
	q := c.values[i].at(coordinate)
	leaving, arriving := float32(c.derivatives[i-1]*width)-(q-p), float32(-c.derivatives[i]*width)+(q-p)
	return jmath.Lerp(t, p, q) + float32(t*(1-t)*jmath.Lerp(t, leaving, arriving))
}

// extend goes on in a straight line from the point at one end, which has that value.
func (c *curve) extend(end int, value, x float32) float32 {
	if c.derivatives[end] == 0 {
		return value
	}
	return value + float32(c.derivatives[end]*(x-c.locations[end]))
}

func (c *curve) bounds(coordinates []*node) interval {
	if len(c.locations) == 0 {
		return exactly(c.constant)
	}
	values := make([]interval, len(c.values))
	for i, value := range c.values {
		values[i] = value.bounds(coordinates)
	}
	all, reach, last := values[0], coordinates[c.coordinate].bounds, len(values)-1
	extended := func(end int, x float32) interval {
		return between(c.extend(end, values[end].low, x), c.extend(end, values[end].high, x))
	}
	if !(reach.low >= c.locations[0]) {
		all = all.hull(extended(0, reach.low))
	}
	if !(reach.high <= c.locations[last]) {
		all = all.hull(extended(last, reach.high))
	}
	for i := range last {
		p, q := values[i], values[i+1]
		all = all.hull(q)
		if c.derivatives[i] == 0 && c.derivatives[i+1] == 0 {
			continue
		}
		width := c.locations[i+1] - c.locations[i]
		leaving, arriving := float32(c.derivatives[i]*width), float32(-c.derivatives[i+1]*width)
		all = all.hull(interval{
			min(p.low, q.low) + float32(0.25*min(leaving-q.high+p.low, arriving+q.low-p.high)),
			max(p.high, q.high) + float32(0.25*max(leaving-q.low+p.high, arriving+q.high-p.low)),
		})
	}
	return between(all.low, all.high)
}

type curved struct {
	curve       *curve
	coordinates []*node
}

func (s *curved) point(c *Context, p geom.Pos) float32 {
	return s.curve.at(func(i int) float32 {
		c.meter.Spend(1)
		return c.point(s.coordinates[i], p)
	})
}

// volume asks for each coordinate once, when it is first needed.
func (s *curved) volume(c *Context, r request, out []float32) {
	c.meter.Spend(int64(len(s.coordinates)) / valuesPerStep)
	coordinates := make([][]float32, len(s.coordinates))
	for index := range r.positions {
		if c.meter.Err() != nil {
			break
		}
		out[index] = s.curve.at(func(i int) float32 {
			if !c.meter.Spend(1) {
				return 0
			}
			if coordinates[i] == nil {
				coordinates[i] = c.values(s.coordinates[i], r)
			}
			return coordinates[i][index]
		})
	}
	for _, values := range coordinates {
		if values != nil {
			c.freeValues(values)
		}
	}
}

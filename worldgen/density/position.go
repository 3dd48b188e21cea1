package density

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/vector"
	"hzsh/worldgen/jmath"
)

// The functions in this file need no seed and no input.

type constant struct {
	base
	Value float32 `range:"-1000000..1000000" doc:"The number."`
}

func (*constant) Notation() codec.Notation { return codec.AsValue }

func (f *constant) bind(b *Builder, _ []*node) *node {
	return b.add(node{sampler: fixed(f.Value), bounds: exactly(f.Value), literal: true})
}

// fixed has one value everywhere.
type fixed float32

func (b *Builder) fixed(value float32, bounds interval) *node {
	return b.add(node{sampler: fixed(value), bounds: bounds})
}

func (k fixed) point(*Context, geom.Pos) float32 { return float32(k) }

func (k fixed) volume(_ *Context, r request, out []float32) {
	for from, to := range stretches(r.runs) {
		vector.Fill(out[from:to], float32(k))
	}
}

type beardifier struct{ base }

func (*beardifier) axes(axisSet) axisSet             { return allAxes }
func (*beardifier) bind(b *Builder, _ []*node) *node { return b.fixed(0, unbounded) }

type blendAlpha struct{ base }

func (*blendAlpha) axes(axisSet) axisSet             { return across }
func (*blendAlpha) bind(b *Builder, _ []*node) *node { return b.fixed(1, interval{0, 1}) }

type blendOffset struct{ base }

func (*blendOffset) axes(axisSet) axisSet             { return across }
func (*blendOffset) bind(b *Builder, _ []*node) *node { return b.fixed(0, unbounded) }

type tiling uint8

const (
	clampToEdge tiling = iota
	repeat
	mirroredRepeat
)

func (tiling) Names() []string { return []string{"clamp_to_edge", "repeat", "mirrored_repeat"} }

type gradient struct {
	base
	Axis           geom.Axis `doc:"The axis along which it changes."`
	FromCoordinate int32     `doc:"Where it starts."`
	ToCoordinate   int32     `doc:"Where it ends."`
	FromValue      float32   `range:"-1000000..1000000" doc:"The value at the start."`
	ToValue        float32   `range:"-1000000..1000000" doc:"The value at the end."`
	Tiling         tiling    `default:"'clamp_to_edge'" doc:"What it does beyond its ends."`

	width int32
	slope float32
}

func (f *gradient) Prepare(d *codec.Decoder) {
	f.width = f.ToCoordinate - f.FromCoordinate
	if f.width == 0 {
		d.RejectField("to_coordinate", "got %d, want other than from_coordinate", f.ToCoordinate)
	}
	f.slope = (f.ToValue - f.FromValue) / float32(f.width)
}

func (f *gradient) axes(axisSet) axisSet { return 1 << f.Axis }

func (f *gradient) bind(b *Builder, _ []*node) *node {
	return b.add(node{sampler: f, bounds: between(f.FromValue, f.ToValue)})
}

func (f *gradient) at(coordinate int32) float32 {
	from, to := f.FromCoordinate, f.ToCoordinate
	var steps int32
	if f.Tiling == clampToEdge {
		steps = jmath.Clamp(coordinate, min(from, to), max(from, to)) - from
	} else {
		steps = jmath.FloorMod(coordinate-from, f.width)
	}
	if f.Tiling == mirroredRepeat && jmath.FloorDiv(coordinate-from, f.width)&1 != 0 {
		steps = f.width - steps
	}
	return f.FromValue + float32(float32(steps)*f.slope)
}

func (f *gradient) point(_ *Context, p geom.Pos) float32 { return f.at(p.Along(f.Axis)) }

func (f *gradient) volume(c *Context, r request, out []float32) {
	if f.Axis != geom.Y {
		for _, run := range r.runs {
			vector.Fill(out[run.From:run.To], f.point(c, r.grid.At(run.First)))
		}
		return
	}
	c.meter.Spend(int64(r.grid.Count.Y) / valuesPerStep)
	column := c.newValues(r.grid)[:r.grid.Count.Y]
	for i := range column {
		column[i] = f.at(r.grid.Start.Y + int32(i)*r.grid.Step.Y)
	}
	for _, run := range r.runs {
		copy(out[run.From:run.To], column[run.First.Y:])
	}
	c.freeValues(column)
}

type metric uint8

const (
	euclidean metric = iota
	euclideanSquared
	manhattan
	chebyshev
)

func (metric) Names() []string {
	return []string{"euclidean", "euclidean_squared", "manhattan", "chebyshev"}
}

type distanceToPoint struct {
	base
	Point  geom.Pos `doc:"The position."`
	Metric metric   `doc:"How distance is measured."`
}

func (*distanceToPoint) axes(axisSet) axisSet { return allAxes }

func (f *distanceToPoint) bind(b *Builder, _ []*node) *node {
	return b.add(node{sampler: &byPosition{f.at, 1}, bounds: interval{0, infinity}})
}

func (f *distanceToPoint) at(p geom.Pos) float32 {
	d := p.Sub(f.Point)
	x, y, z := magnitude(float32(d.X)), magnitude(float32(d.Y)), magnitude(float32(d.Z))
	squared := float32(x*x) + float32(y*y) + float32(z*z)
	switch f.Metric {
	case euclidean:
		return root(squared)
	case euclideanSquared:
		return squared
	case manhattan:
		return x + y + z
	}
	return max(x, y, z)
}

// byPosition works out a volume a point at a time.
type byPosition struct {
	at    func(geom.Pos) float32
	steps int64 // of work, for one value
}

func (s *byPosition) point(c *Context, p geom.Pos) float32 {
	if !c.meter.Spend(s.steps) {
		return 0
	}
	return s.at(p)
}

func (s *byPosition) volume(c *Context, r request, out []float32) {
	for i, p := range r.positions {
		out[i] = s.point(c, p)
	}
}

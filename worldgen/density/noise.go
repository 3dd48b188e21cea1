package density

import (
	"cmp"
	"fmt"
	"math"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/noise"
	"hzsh/worldgen/internal/vector"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/random"
)

// Noises is the family of the noises that terrain reads.
var Noises = codec.NewFamily[*Noise](codec.Family{
	Name:     "noise",
	Module:   "noises",
	Doc:      "Smooth random numbers around 0. A noise takes its pattern from the world's seed and its own id. Those that a script has given no id all share one pattern, and a copy made by replace keeps that of its original.",
	Registry: "worldgen/noise",
	Shared:   true,
	Types:    []*codec.Type{codec.Declare[Noise]("noise", "Octaves of Perlin noise, each with twice the frequency of the last.")},
})

// A Noise is the shape of a noise.
type Noise struct {
	codec.Def
	noise.Params
}

// unnamed seeds a noise that a script has made and not given an id.
const unnamed = "hzsh:unnamed"

// name returns what seeds the noise. A changed copy keeps the pattern of its original.
func (n *Noise) name() string { return cmp.Or(n.Origin(), unnamed) }

// A BoundNoise gives a noise's value at any point.
type BoundNoise interface{ At(x, y, z float64) float32 }

// Bind returns the noise as density functions have it in a world.
func (n *Noise) Bind(seed int64, legacy bool) (BoundNoise, error) {
	b := NewBuilder(seed, legacy)
	bound := b.densityNoise(n)
	return bound, b.err
}

// A NoiseRef is a field that holds a noise. A file must give it by id.
type NoiseRef struct{ noise *Noise }

// Get returns the noise.
func (r NoiseRef) Get() *Noise { return r.noise }

// Decode implements codec.Leaf.
func (r *NoiseRef) Decode(d *codec.Decoder, n *jsontree.Node, f *codec.Field) {
	if n.Kind == jsontree.Object && d.InFile() {
		d.Reject(n, "got a noise written out, want its id: the game seeds a noise by its id, and fails on one that has none")
		return
	}
	d.Value(&r.noise, n, f)
}

// Encode implements codec.Leaf.
func (r *NoiseRef) Encode(e *codec.Encoder) *jsontree.Node {
	e.Imply(r.noise.name())
	return e.Value(r.noise)
}

// Shape implements codec.Leaf.
func (*NoiseRef) Shape(s *codec.Schema, f *codec.Field) codec.Shape {
	return codec.ShapeOf[*Noise](s, f)
}

type noiseKey struct {
	name       string
	digest     codec.Digest
	sequential bool
}

// Noise returns the world's instance of a noise.
func (b *Builder) Noise(n *Noise) *noise.Normal {
	if b.err != nil {
		return new(noise.Normal)
	}
	key := noiseKey{name: n.name(), digest: codec.DigestOf(n)}
	if b.noises[key] == nil {
		b.noises[key] = noise.NewNormal(b.root.FromHash(n.name()), n.Params)
		b.grow(b.noises[key].Layers())
	}
	return b.noises[key]
}

// netherNoises are drawn the old way in every world, from its seed plus so much.
var netherNoises = map[string]int64{"minecraft:nether/temperature": 0, "minecraft:nether/vegetation": 1}

// densityNoise is Noise for a density function, to which the Nether's two are special.
func (b *Builder) densityNoise(n *Noise) *noise.Normal {
	offset, sequential := netherNoises[n.name()]
	if !sequential {
		return b.Noise(n)
	}
	key := noiseKey{n.name(), codec.DigestOf(n), true}
	if b.noises[key] == nil {
		drawn, err := noise.NewSequential(random.NewLegacy(b.seed+offset), n.Params)
		if err != nil {
			b.fail(fmt.Errorf("noise %s: %w", n.name(), err))
			return new(noise.Normal)
		}
		b.noises[key] = drawn
		b.grow(drawn.Layers())
	}
	return b.noises[key]
}

type sampledNoise struct {
	base
	Noise   NoiseRef `doc:"The noise."`
	XZScale float64  `keyword:"true" doc:"Multiplies x and z. Less makes wider shapes."`
	YScale  float64  `doc:"Multiplies y. With 0, a column has one value."`
	ShiftX  Function `default:"0.0" doc:"Added to x after scaling."`
	ShiftY  Function `default:"0.0" doc:"Added to y after scaling."`
	ShiftZ  Function `default:"0.0" doc:"Added to z after scaling."`
}

func (f *sampledNoise) inputs() []Function { return []Function{f.ShiftX, f.ShiftY, f.ShiftZ} }

func (f *sampledNoise) axes(ofShifts axisSet) axisSet {
	if f.XZScale != 0 {
		ofShifts |= across
	}
	if f.YScale != 0 {
		ofShifts |= alongY
	}
	return ofShifts
}

func (f *sampledNoise) bind(b *Builder, in []*node) *node {
	s := shifted{b.densityNoise(f.Noise.noise), f.XZScale, f.YScale, in[0], in[1], in[2]}
	bounds := plusMinus(f.Noise.noise.Bound())
	if isPlusZero(s.x) && isPlusZero(s.y) && isPlusZero(s.z) {
		return b.add(node{sampler: &unshifted{s}, bounds: bounds, twoWays: !scalesExactly(f.XZScale) || !scalesExactly(f.YScale)})
	}
	return b.add(node{sampler: &s, bounds: bounds}, in...)
}

func isPlusZero(n *node) bool { return n.literal && math.Float32bits(n.bounds.low) == 0 }

// scalesExactly reports whether a product with the scale needs no rounding.
func scalesExactly(scale float64) bool {
	fraction, exponent := math.Frexp(math.Abs(scale))
	return scale == 0 || fraction == 0.5 && -64 < exponent && exponent < 64
}

type shifted struct {
	noise           *noise.Normal
	xzScale, yScale float64
	x, y, z         *node
}

// place scales one coordinate, and shifts it.
func place(coordinate int32, scale float64, shift float32) float64 {
	return float64(float64(coordinate)*scale) + float64(shift)
}

func (s *shifted) point(c *Context, p geom.Pos) float32 {
	x := c.point(s.x, p)
	y := c.point(s.y, p)
	z := c.point(s.z, p)
	if !c.meter.Spend(int64(s.noise.Layers())) {
		return 0
	}
	return s.noise.At(place(p.X, s.xzScale, x), place(p.Y, s.yScale, y), place(p.Z, s.xzScale, z))
}

func (s *shifted) volume(c *Context, r request, out []float32) {
	c.volume(s.x, r, out)
	y := c.values(s.y, r)
	z := c.values(s.z, r)
	if batch := c.batchFor(r, s.noise, out); batch != nil {
		for i, p := range r.positions {
			batch.Add(i, place(p.X, s.xzScale, out[i]), place(p.Y, s.yScale, y[i]), place(p.Z, s.xzScale, z[i]))
		}
		batch.Flush()
	}
	c.freeValues(z)
	c.freeValues(y)
}

// batchFor charges for sampling a noise into out. It returns nil if the work may not go on.
func (c *Context) batchFor(r request, n *noise.Normal, out []float32) *noise.Batch {
	if !c.meter.Spend(int64(n.Layers()) * r.wanted()) {
		return nil
	}
	c.filler.Batch.Start(n, out)
	return &c.filler.Batch
}

type unshifted struct{ shifted }

func (s *unshifted) volume(c *Context, r request, out []float32) {
	if filler := c.fillerFor(r, s.noise.Layers()); filler != nil {
		s.noise.Fill(out, filler, s.xzScale, s.yScale)
	}
}

// fillerFor charges for sampling some lattices. It returns nil if the work may not go on.
func (c *Context) fillerFor(r request, lattices int) *noise.Filler {
	// The filler locates every x, y and z of the grid, wanted or not.
	located := int64(r.grid.Count.X) + int64(r.grid.Count.Y) + int64(r.grid.Count.Z)
	if !c.meter.Spend(int64(lattices) * (r.wanted() + located)) {
		return nil
	}
	c.filler.Grid = r.grid
	c.filler.Runs = r.runs
	return &c.filler
}

// shiftNoise is the field of the three shifts.
type shiftNoise struct {
	base
	Noise NoiseRef `doc:"The noise."`
}

// bindAt binds the shift, given where it samples its noise before that is quartered.
func (f *shiftNoise) bindAt(b *Builder, where func(geom.Pos) geom.Pos) *node {
	return b.add(node{sampler: &quartered{b.densityNoise(f.Noise.noise), where}, bounds: plusMinus(f.Noise.noise.Bound() * 4)})
}

// quartered is four times a noise, at a quarter of a position.
type quartered struct {
	noise *noise.Normal
	where func(geom.Pos) geom.Pos
}

func (s *quartered) point(c *Context, p geom.Pos) float32 {
	if !c.meter.Spend(int64(s.noise.Layers())) {
		return 0
	}
	p = s.where(p)
	return s.noise.At(float64(p.X)/4, float64(p.Y)/4, float64(p.Z)/4) * 4
}

func (s *quartered) volume(c *Context, r request, out []float32) {
	batch := c.batchFor(r, s.noise, out)
	if batch == nil {
		return
	}
	for i, p := range r.positions {
		p = s.where(p)
		batch.Add(i, float64(p.X)/4, float64(p.Y)/4, float64(p.Z)/4)
	}
	batch.Flush()
	for from, to := range stretches(r.runs) {
		vector.Times(out[from:to], 4)
	}
}

type (
	shift  struct{ shiftNoise }
	shiftA struct{ shiftNoise }
	shiftB struct{ shiftNoise }
)

func (*shift) axes(axisSet) axisSet  { return allAxes }
func (*shiftA) axes(axisSet) axisSet { return across }
func (*shiftB) axes(axisSet) axisSet { return across }

func (f *shift) bind(b *Builder, _ []*node) *node {
	return f.bindAt(b, func(p geom.Pos) geom.Pos { return p })
}

func (f *shiftA) bind(b *Builder, _ []*node) *node {
	return f.bindAt(b, func(p geom.Pos) geom.Pos { return p.AtY(0) })
}

func (f *shiftB) bind(b *Builder, _ []*node) *node {
	return f.bindAt(b, func(p geom.Pos) geom.Pos { return geom.Pos{X: p.Z, Y: p.X} })
}

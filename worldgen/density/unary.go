package density

import (
	"math"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/vector"
	"hzsh/worldgen/jmath"
)

// An operation changes each of some values in place. Points and volumes share it.
type operation interface{ apply(values []float32) }

// mapped is an operation on the values of an input.
type mapped struct {
	input *node
	op    operation
}

func (b *Builder) mapped(input *node, op operation, bounds interval) *node {
	return b.add(node{sampler: &mapped{input, op}, bounds: bounds}, input)
}

// monotonic is mapped for an operation that never turns back.
func (b *Builder) monotonic(input *node, op operation) *node {
	return b.mapped(input, op, input.bounds.through(op))
}

func (m *mapped) point(c *Context, p geom.Pos) float32 {
	c.left[0] = c.point(m.input, p)
	m.op.apply(c.left[:])
	return c.left[0]
}

func (m *mapped) volume(c *Context, r request, out []float32) {
	c.volume(m.input, r, out)
	m.applyOver(r.runs, out)
}

func (m *mapped) applyOver(runs []geom.Run, out []float32) {
	for from, to := range stretches(runs) {
		m.op.apply(out[from:to])
	}
}

// unary is the field of a function of one input.
type unary struct {
	base
	Input Function `doc:"The function that it reads."`
}

func (f *unary) inputs() []Function { return []Function{f.Input} }

type abs struct{ unary }

func (f *abs) bind(b *Builder, in []*node) *node { return b.mapped(in[0], f, in[0].bounds.magnitude()) }

func (*abs) apply(values []float32) { vector.Abs(values) }

func magnitude(a float32) float32 { return math.Float32frombits(math.Float32bits(a) &^ (1 << 31)) }

type negate struct{ unary }

func (f *negate) bind(b *Builder, in []*node) *node { return b.monotonic(in[0], f) }

func (*negate) apply(values []float32) {
	for i, a := range values {
		values[i] = -a
	}
}

type sign struct{ unary }

func (f *sign) bind(b *Builder, in []*node) *node { return b.monotonic(in[0], f) }

func (*sign) apply(values []float32) {
	for i, a := range values {
		if a > 0 {
			values[i] = 1
		} else if a < 0 {
			values[i] = -1
		}
	}
}

type square struct{ unary }

func (f *square) bind(b *Builder, in []*node) *node {
	return b.mapped(in[0], f, in[0].bounds.magnitude().through(f))
}

func (*square) apply(values []float32) {
	for i, a := range values {
		values[i] = a * a
	}
}

type cube struct{ unary }

func (f *cube) bind(b *Builder, in []*node) *node { return b.monotonic(in[0], f) }

func (*cube) apply(values []float32) {
	for i, a := range values {
		values[i] = a * a * a
	}
}

type sqrt struct{ unary }

func (f *sqrt) bind(b *Builder, in []*node) *node {
	return b.mapped(in[0], f, in[0].bounds.notNegative().through(f))
}

func (*sqrt) apply(values []float32) {
	for i, a := range values {
		values[i] = root(a)
	}
}

func root(a float32) float32 { return float32(math.Sqrt(float64(a))) }

type log struct{ unary }

func (f *log) bind(b *Builder, in []*node) *node {
	return b.costly(b.mapped(in[0], f, in[0].bounds.notNegative().through(f)))
}

func (*log) apply(values []float32) {
	for i, a := range values {
		values[i] = float32(jmath.Log(float64(a)))
	}
}

// costly charges for a node whose every value is worked out to a hundred bits.
type costly struct{ same }

const costlySteps = 64

func (b *Builder) costly(n *node) *node {
	return b.add(node{sampler: costly{same{n}}, bounds: n.bounds}, n)
}

func (s costly) point(c *Context, p geom.Pos) float32 {
	c.meter.Spend(costlySteps)
	return s.same.point(c, p)
}

func (s costly) volume(c *Context, r request, out []float32) {
	c.meter.Spend(costlySteps * r.wanted())
	s.same.volume(c, r, out)
}

type reciprocal struct{ unary }

func (f *reciprocal) bind(b *Builder, in []*node) *node {
	return b.mapped(in[0], f, in[0].bounds.reciprocal())
}

func (*reciprocal) apply(values []float32) {
	for i, a := range values {
		values[i] = 1 / a
	}
}

type halfNegative struct{ unary }

func (*halfNegative) bind(b *Builder, in []*node) *node {
	return b.monotonic(in[0], scaleNegative(0.5))
}

type quarterNegative struct{ unary }

func (*quarterNegative) bind(b *Builder, in []*node) *node {
	return b.monotonic(in[0], scaleNegative(0.25))
}

type scaleNegative float32

func (factor scaleNegative) apply(values []float32) {
	for i, a := range values {
		if a < 0 {
			values[i] = a * float32(factor)
		}
	}
}

type squeeze struct{ unary }

func (f *squeeze) bind(b *Builder, in []*node) *node { return b.monotonic(in[0], f) }

func (*squeeze) apply(values []float32) { vector.Squeeze(values) }

type clamp struct {
	unary
	Min float32 `range:"-1000000..1000000" doc:"The lowest value."`
	Max float32 `range:"-1000000..1000000" doc:"The highest value."`
}

func (f *clamp) Prepare(d *codec.Decoder) {
	if f.Max < f.Min {
		d.RejectField("max", "got %v, want at least the minimum, %v", f.Max, f.Min)
	}
}

func (f *clamp) bind(b *Builder, in []*node) *node { return b.monotonic(in[0], f) }

func (f *clamp) apply(values []float32) {
	for i, a := range values {
		values[i] = jmath.Clamp(a, f.Min, f.Max)
	}
}

type blendDensity struct{ unary }

func (*blendDensity) bind(b *Builder, in []*node) *node { return b.same(in[0]) }

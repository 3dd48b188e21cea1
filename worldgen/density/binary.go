package density

import (
	"math"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/vector"
	"hzsh/worldgen/jmath"
)

// A combiner joins each value of left with that of right, and leaves the result in left.
type combiner interface{ combine(left, right []float32) }

// combined is a combiner on the values of two inputs.
type combined struct {
	left, right *node
	op          combiner
}

func (b *Builder) combined(left, right *node, op combiner, bounds interval) *node {
	return b.add(node{sampler: &combined{left, right, op}, bounds: bounds}, left, right)
}

func (s *combined) point(c *Context, p geom.Pos) float32 { return s.finish(c, p, c.point(s.left, p)) }

// finish completes a point whose left side is known.
func (s *combined) finish(c *Context, p geom.Pos, left float32) float32 {
	c.right[0] = c.point(s.right, p)
	c.left[0] = left
	s.op.combine(c.left[:], c.right[:])
	return c.left[0]
}

func (s *combined) volume(c *Context, r request, out []float32) {
	c.volume(s.left, r, out)
	s.finishOver(c, r, out)
}

// finishOver completes a volume whose left side is in out.
func (s *combined) finishOver(c *Context, r request, out []float32) {
	right := c.values(s.right, r)
	for from, to := range stretches(r.runs) {
		s.op.combine(out[from:to], right[from:to])
	}
	c.freeValues(right)
}

// binary is the fields of a function of two inputs.
type binary struct {
	base
	Left  Function `doc:"The first operand."`
	Right Function `doc:"The second operand."`
}

func (f *binary) inputs() []Function { return []Function{f.Left, f.Right} }

type add struct{ binary }

func (f *add) bind(b *Builder, in []*node) *node {
	bounds := in[0].bounds.plus(in[1].bounds)
	for i, side := range in {
		if k, ok := side.sampler.(fixed); ok {
			return b.mapped(in[1-i], plus(k), bounds)
		}
	}
	return b.combined(in[0], in[1], f, bounds)
}

func (*add) combine(left, right []float32) { vector.Add(left, right) }

type plus float32

func (k plus) apply(values []float32) { vector.Plus(values, float32(k)) }

type sub struct{ binary }

func (f *sub) bind(b *Builder, in []*node) *node {
	return b.combined(in[0], in[1], f, in[0].bounds.plus(in[1].bounds.negated()))
}

func (*sub) combine(left, right []float32) { vector.Sub(left, right) }

type mul struct{ binary }

func (f *mul) bind(b *Builder, in []*node) *node {
	bounds := in[0].bounds.times(in[1].bounds)
	for i, side := range in {
		if side.literal {
			return b.mapped(in[1-i], times(side.bounds.low), bounds)
		}
	}
	return b.product(in[0], in[1], f, bounds)
}

func (*mul) combine(left, right []float32) {
	for i, r := range right[:len(left)] {
		left[i] *= r
	}
}

type times float32

func (k times) apply(values []float32) { vector.Times(values, float32(k)) }

// product is combined, but a point whose left side is 0 never asks the right.
type product struct{ combined }

func (b *Builder) product(left, right *node, op combiner, bounds interval) *node {
	return b.add(node{sampler: &product{combined{left, right, op}}, bounds: bounds, twoWays: true}, left, right)
}

func (s *product) point(c *Context, p geom.Pos) float32 {
	left := c.point(s.left, p)
	if left == 0 {
		return 0
	}
	return s.finish(c, p, left)
}

type div struct{ binary }

func (f *div) bind(b *Builder, in []*node) *node {
	left, right := in[0], in[1]
	bounds := left.bounds.times(right.bounds.reciprocal())
	switch {
	case left.literal:
		return b.combined(left, right, f, bounds)
	case right.literal:
		return b.mapped(left, times(1/right.bounds.low), bounds) // which does not always round as dividing does
	}
	return b.product(left, right, f, bounds)
}

func (*div) combine(left, right []float32) {
	for i, r := range right[:len(left)] {
		left[i] /= r
	}
}

type minimum struct{ binary }

func (f *minimum) bind(b *Builder, in []*node) *node {
	l, r := in[0].bounds, in[1].bounds
	switch {
	case l.high < r.low:
		return b.same(in[0])
	case r.high < l.low:
		return b.same(in[1])
	}
	return b.extreme(in[0], in[1], f, interval{min(l.low, r.low), min(l.high, r.high)})
}

func (*minimum) pick(l, r float32) float32          { return min(l, r) }
func (*minimum) settles(l float32, r interval) bool { return l <= r.low }

func (*minimum) combine(left, right []float32) { vector.Min(left, right) }

type maximum struct{ binary }

func (f *maximum) bind(b *Builder, in []*node) *node {
	l, r := in[0].bounds, in[1].bounds
	switch {
	case l.low > r.high:
		return b.same(in[0])
	case r.low > l.high:
		return b.same(in[1])
	}
	return b.extreme(in[0], in[1], f, interval{max(l.low, r.low), max(l.high, r.high)})
}

func (*maximum) pick(l, r float32) float32          { return max(l, r) }
func (*maximum) settles(l float32, r interval) bool { return l >= r.high }

func (*maximum) combine(left, right []float32) { vector.Max(left, right) }

// A picker is min or max. A volume compares the two sides. A point has Java's own
// method, which differs for NaN and zeros, and trusts the right side's bounds.
type picker interface {
	combiner
	pick(l, r float32) float32
	settles(l float32, r interval) bool
}

type extreme struct {
	combined
	picker picker
}

func (b *Builder) extreme(left, right *node, op picker, bounds interval) *node {
	if left.literal {
		left, right = right, left
	}
	twoWays := !right.literal || right.bounds.low == 0
	return b.add(node{sampler: &extreme{combined{left, right, op}, op}, bounds: bounds, twoWays: twoWays}, left, right)
}

func (s *extreme) point(c *Context, p geom.Pos) float32 {
	left := c.point(s.left, p)
	if !s.right.literal && s.picker.settles(left, s.right.bounds) {
		return left
	}
	return s.picker.pick(left, c.point(s.right, p))
}

type pow struct {
	base
	Base     Function `doc:"What is raised."`
	Exponent Function `doc:"The power."`
}

func (f *pow) inputs() []Function { return []Function{f.Base, f.Exponent} }

// simplePowers are the exponents for which the game uses plain arithmetic.
var simplePowers = map[float32]Function{0.5: new(sqrt), 1: new(blendDensity), 2: new(square), 3: new(cube)}

func (f *pow) bind(b *Builder, in []*node) *node {
	raised, exponent := in[0], in[1]
	if simple := simplePowers[magnitude(exponent.bounds.low)]; simple != nil && exponent.literal && !raised.literal {
		n := simple.bind(b, in[:1])
		if exponent.bounds.low < 0 {
			return new(reciprocal).bind(b, []*node{n})
		}
		return n
	}
	return b.costly(b.combined(raised, exponent, f, raised.bounds.power(exponent.bounds)))
}

func (*pow) combine(left, right []float32) {
	for i, r := range right[:len(left)] {
		left[i] = power(left[i], r)
	}
}

func power(a, b float32) float32 { return float32(jmath.Pow(float64(a), float64(b))) }

// rounded is the fields of the four ways to round.
type rounded struct {
	unary
	Multiple Function `default:"1.0" doc:"What the result is a multiple of. Where it is 0, nothing is rounded."`
}

func (f *rounded) inputs() []Function { return []Function{f.Input, f.Multiple} }

type (
	floor    struct{ rounded }
	ceil     struct{ rounded }
	round    struct{ rounded }
	truncate struct{ rounded }
)

func (*floor) bind(b *Builder, in []*node) *node    { return rounding(math.Floor).bind(b, in) }
func (*ceil) bind(b *Builder, in []*node) *node     { return rounding(math.Ceil).bind(b, in) }
func (*truncate) bind(b *Builder, in []*node) *node { return rounding(math.Trunc).bind(b, in) }

func (*round) bind(b *Builder, in []*node) *node {
	return rounding(func(x float64) float64 { return float64(jmath.Round(float32(x))) }).bind(b, in)
}

// A rounding takes a number to a whole one.
type rounding func(float64) float64

func (whole rounding) bind(b *Builder, in []*node) *node {
	input, multiple := in[0].bounds, in[1].bounds
	return b.combined(in[0], in[1], whole, input.times(multiple.reciprocal()).through(whole).times(multiple))
}

func (whole rounding) apply(values []float32) {
	for i, a := range values {
		values[i] = float32(whole(float64(a)))
	}
}

func (whole rounding) combine(values, multiples []float32) {
	for i, m := range multiples[:len(values)] {
		if m != 0 {
			values[i] = float32(whole(float64(values[i]/m))) * m
		}
	}
}

package density

import (
	"math"
	"slices"
	"sort"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
)

type lerp struct {
	base
	Alpha  Function `doc:"How far to go from the first to the second."`
	First  Function `doc:"The value where alpha is 0."`
	Second Function `doc:"The value where alpha is 1."`
}

func (f *lerp) inputs() []Function { return []Function{f.Alpha, f.First, f.Second} }

func (*lerp) bind(b *Builder, in []*node) *node {
	alpha, first, second := in[0], in[1], in[2]
	at := func(t float32) interval {
		return first.bounds.corners(second.bounds, func(p, q float32) float32 { return mix(t, p, q) })
	}
	return b.add(node{sampler: &mixed{alpha, first, second}, bounds: at(alpha.bounds.low).hull(at(alpha.bounds.high))}, in...)
}

// mix is a lerp that is exact at both ends.
func mix(alpha, first, second float32) float32 {
	switch alpha {
	case 0:
		return first
	case 1:
		return second
	}
	return jmath.Lerp(alpha, first, second)
}

type mixed struct{ alpha, first, second *node }

func (s *mixed) point(c *Context, p geom.Pos) float32 {
	alpha := c.point(s.alpha, p)
	var first, second float32
	if alpha != 1 {
		first = c.point(s.first, p)
	}
	if alpha != 0 {
		second = c.point(s.second, p)
	}
	return mix(alpha, first, second)
}

func (s *mixed) volume(c *Context, r request, out []float32) {
	alpha := c.values(s.alpha, r)
	atOne, notOne := c.split(r.runs, alpha, 1, math.Nextafter32(1, 2))
	atZero, notZero := c.split(r.runs, alpha, 0, math.SmallestNonzeroFloat32)
	c.volume(s.first, r.over(notOne), out)
	second := c.values(s.second, r.over(notZero))
	for _, run := range notZero {
		for i := run.From; i < run.To; i++ {
			out[i] = mix(alpha[i], out[i], second[i])
		}
	}
	c.freeValues(second)
	c.freeValues(alpha)
	c.freeRuns(atOne, notOne, atZero, notZero)
}

type rangeChoice struct {
	unary
	MinInclusive   float32  `range:"-1000000..1000000" doc:"The lowest input that is in the range."`
	MaxExclusive   float32  `range:"-1000000..1000000" doc:"The first input past the range."`
	WhenInRange    Function `doc:"The value where the input is in the range."`
	WhenOutOfRange Function `doc:"The value elsewhere."`
}

func (f *rangeChoice) inputs() []Function {
	return []Function{f.Input, f.WhenInRange, f.WhenOutOfRange}
}

func (f *rangeChoice) bind(b *Builder, in []*node) *node {
	s := &chosenByRange{input: in[0], inside: in[1], outside: in[2], low: f.MinInclusive, high: f.MaxExclusive}
	return b.add(node{sampler: s, bounds: s.inside.bounds.hull(s.outside.bounds)}, in...)
}

type chosenByRange struct {
	input, inside, outside *node
	low, high              float32
}

func (s *chosenByRange) point(c *Context, p geom.Pos) float32 {
	if a := c.point(s.input, p); a >= s.low && a < s.high {
		return c.point(s.inside, p)
	}
	return c.point(s.outside, p)
}

func (s *chosenByRange) volume(c *Context, r request, out []float32) {
	// The game works out when_in_range before the input, and a cache in both could tell.
	insideFirst := c.pinned(s.inside) && c.pinned(s.input)
	if insideFirst {
		c.volume(s.inside, r, out)
	}
	input := c.values(s.input, r)
	inside, outside := c.split(r.runs, input, s.low, s.high)
	c.freeValues(input)
	if !insideFirst {
		c.volume(s.inside, r.over(inside), out)
	}
	c.volume(s.outside, r.over(outside), out)
	c.freeRuns(inside, outside)
}

type intervalSelect struct {
	unary
	Thresholds []float32  `range:"-1000000..1000000" doc:"Where one function gives way to the next, lowest first."`
	Functions  []Function `doc:"The value below each threshold, and then the value from the last one up."`
}

func (f *intervalSelect) Prepare(d *codec.Decoder) {
	switch {
	case len(f.Functions) < 2:
		d.RejectField("functions", "got %d functions, want at least 2", len(f.Functions))
	case len(f.Thresholds) != len(f.Functions)-1:
		d.RejectField("thresholds", "got %d thresholds, want %d: one fewer than the functions", len(f.Thresholds), len(f.Functions)-1)
	case !slices.IsSorted(f.Thresholds):
		d.RejectField("thresholds", "got thresholds that fall, want the lowest first")
	}
}

func (f *intervalSelect) inputs() []Function { return append([]Function{f.Input}, f.Functions...) }

func (f *intervalSelect) bind(b *Builder, in []*node) *node {
	bounds := in[1].bounds
	for _, branch := range in[2:] {
		bounds = bounds.hull(branch.bounds)
	}
	return b.add(node{sampler: &chosenByThreshold{in[0], f.Thresholds, in[1:]}, bounds: bounds}, in...)
}

type chosenByThreshold struct {
	input      *node
	thresholds []float32
	branches   []*node
}

func (s *chosenByThreshold) point(c *Context, p geom.Pos) float32 {
	a := c.point(s.input, p)
	return c.point(s.branches[sort.Search(len(s.thresholds), func(i int) bool { return a < s.thresholds[i] })], p)
}

func (s *chosenByThreshold) volume(c *Context, r request, out []float32) {
	input := c.values(s.input, r)
	rest := c.counted(append(c.newRuns(), r.runs...))
	for i, threshold := range s.thresholds {
		if !c.charge(r.over(rest)) {
			break
		}
		below, above := c.split(rest, input, -infinity, threshold)
		c.volume(s.branches[i], r.over(below), out)
		c.freeRuns(below, rest)
		rest = above
	}
	c.volume(s.branches[len(s.thresholds)], r.over(rest), out)
	c.freeRuns(rest)
	c.freeValues(input)
}

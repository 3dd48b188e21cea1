// Package value holds the providers of numbers: integers, floats, and heights
// with their anchors.
package value

import (
	"cmp"
	"math"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
)

// An Int is an int provider.
type Int interface {
	codec.Definition
	Sample(r *random.Stream) int32
	// Bounds returns the lowest and highest values that it declares.
	Bounds() (low, high int32)
	// Distribution returns the exact chances of what Sample gives.
	Distribution() (Distribution, error)
}

// Ints is the family of int providers.
var Ints = codec.NewFamily[Int](codec.Family{
	Name:    "int provider",
	Module:  "ints",
	Doc:     "Random whole numbers. A plain number stands for a constant.",
	TypeKey: "type",
	Expand:  codec.ExpandNumber,
	Shorten: codec.ShortenConstant,
	Types: []*codec.Type{
		codec.Declare[constantInt]("constant", "Always the same number. It draws nothing."),
		codec.Declare[uniformInt]("uniform", "Each number in a range, equally often. One draw."),
		codec.Declare[biasedInt]("biased_to_bottom", "Favours the low end of a range. Two draws."),
		codec.Declare[veryBiasedInt]("very_biased_to_bottom", "Strongly favours the low end of a range. Three draws."),
		codec.Declare[trapezoidInt]("trapezoid", "Favours the middle of a range. Two draws, or one if it is all plateau."),
		codec.Declare[clampedInt]("clamped", "Another provider's number, moved into a range."),
		codec.Declare[normalInt]("clamped_normal", "A bell curve, moved into a range and cut to a whole number."),
		codec.Declare[weightedInt]("weighted_list", "Picks a provider by weight, then asks it."),
	},
})

// checkOrder rejects the field named key if high is below low.
func checkOrder[N cmp.Ordered](d *codec.Decoder, key string, low, high N) bool {
	if high < low {
		d.RejectField(key, "got %v, want at least the minimum, %v", high, low)
	}
	return !(high < low)
}

// IntRange is the two fields of an inclusive range.
type IntRange struct {
	Min int32 `key:"min_inclusive" doc:"The lowest value."`
	Max int32 `key:"max_inclusive" doc:"The highest value."`
}

// Prepare implements codec.Preparer.
func (s *IntRange) Prepare(d *codec.Decoder) { checkOrder(d, "max_inclusive", s.Min, s.Max) }

// Bounds returns the two ends.
func (s *IntRange) Bounds() (low, high int32) { return s.Min, s.Max }

type constantInt struct {
	codec.Def
	Value int32 `doc:"The number."`
}

func (c *constantInt) Sample(*random.Stream) int32 { return c.Value }
func (c *constantInt) Bounds() (low, high int32)   { return c.Value, c.Value }

func (*constantInt) Notation() codec.Notation { return codec.AsValue }

// Constant returns a provider's number, if it is written as a plain number.
func Constant(provider Int) (n int32, ok bool) {
	if c, ok := provider.(*constantInt); ok {
		return c.Value, true
	}
	return 0, false
}

type uniformInt struct {
	codec.Def
	IntRange
}

// Sample draws even when the range holds one value.
func (u *uniformInt) Sample(r *random.Stream) int32 { return r.Between(u.Min, u.Max) }

func (*uniformInt) Notation() codec.Notation { return codec.AsRange }

type biasedInt struct {
	codec.Def
	IntRange
}

func (b *biasedInt) Sample(r *random.Stream) int32 {
	limit := r.IntN(b.Max - b.Min + 1)
	return b.Min + r.IntN(limit+1)
}

type veryBiasedInt struct {
	codec.Def
	IntRange
}

func (b *veryBiasedInt) Sample(r *random.Stream) int32 {
	limit := r.IntN(b.Max - b.Min + 1)
	limit = r.IntN(limit + 1)
	return b.Min + r.IntN(limit+1)
}

type trapezoidInt struct {
	codec.Def
	Min     int32 `doc:"The lowest value."`
	Max     int32 `doc:"The highest value."`
	Plateau int32 `doc:"The width of the flat top, at most max - min. It may be negative."`
}

func (t *trapezoidInt) Prepare(d *codec.Decoder) { checkTrapezoid(d, t.Min, t.Max, t.Plateau) }

func checkTrapezoid[N int32 | float32](d *codec.Decoder, low, high, plateau N) {
	if checkOrder(d, "max", low, high) && plateau > high-low {
		d.RejectField("plateau", "got %v, want at most max - min, %v", plateau, high-low)
	}
}

func (t *trapezoidInt) Bounds() (low, high int32) { return t.Min, t.Max }

// symmetric reports whether t takes the path that random_patch once took. It
// has the same distribution as the general one, but not the same values.
func (t *trapezoidInt) symmetric() bool { return t.Plateau == 0 && t.Min == -t.Max }

func (t *trapezoidInt) Sample(r *random.Stream) int32 {
	switch {
	case t.symmetric():
		first := r.IntN(t.Max + 1)
		return first - r.IntN(t.Max+1)
	case t.Plateau == t.Max-t.Min:
		return r.Between(t.Min, t.Max)
	}
	return sampleSlopes(r, t.Min, t.Max, t.Plateau)
}

// sampleSlopes adds a draw over the plateau and one slope to a draw over the other slope.
func sampleSlopes(r *random.Stream, low, high, plateau int32) int32 {
	slope := (high - low - plateau) / 2
	first := r.Between(0, high-low-slope)
	return low + first + r.Between(0, slope)
}

type clampedInt struct {
	codec.Def
	Source Int `doc:"The provider to ask."`
	IntRange
}

func (c *clampedInt) Sample(r *random.Stream) int32 {
	return min(max(c.Source.Sample(r), c.Min), c.Max)
}

// Bounds are the overlap of the two ranges, and so are reversed if there is none.
func (c *clampedInt) Bounds() (low, high int32) {
	low, high = c.Source.Bounds()
	return max(low, c.Min), min(high, c.Max)
}

type normalInt struct {
	codec.Def
	bell
	IntRange
}

func (n *normalInt) Sample(r *random.Stream) int32 {
	return jmath.Int(ClampedNormal(r, n.Mean, n.Deviation, float32(n.Min), float32(n.Max)))
}

type weightedInt struct {
	codec.Def
	Choices Weighted[Int] `key:"distribution" nonempty:"true" doc:"The providers to pick from."`
}

func (w *weightedInt) Sample(r *random.Stream) int32 { return w.Choices.Pick(r).Sample(r) }

// Bounds count entries of weight zero too, though they are never picked.
func (w *weightedInt) Bounds() (low, high int32) {
	low, high = math.MaxInt32, math.MinInt32
	for _, e := range w.Choices.Entries {
		l, h := e.Data.Bounds()
		low, high = min(low, l), max(high, h)
	}
	return low, high
}

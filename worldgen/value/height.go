package value

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// A Height is a height provider. One whose range is empty in a world gives the
// range's minimum, and draws nothing.
type Height interface {
	codec.Definition
	Sample(r *random.Stream, e world.Extent) int32
	// Distribution returns the exact chances of what Sample gives.
	Distribution(e world.Extent) (Distribution, error)
}

// Heights is the family of height providers.
var Heights = codec.NewFamily[Height](codec.Family{
	Name:    "height provider",
	Module:  "heights",
	Doc:     "Random heights between anchors. A plain anchor stands for a constant.",
	TypeKey: "type",
	Expand:  expandHeight,
	Shorten: codec.ShortenConstant,
	Types: []*codec.Type{
		codec.Declare[constantHeight]("constant", "Always the same anchor. It draws nothing."),
		codec.Declare[uniformHeight]("uniform", "Each height in a range, equally often. One draw."),
		codec.Declare[biasedHeight]("biased_to_bottom", "Favours the bottom of a range. Two draws."),
		codec.Declare[veryBiasedHeight]("very_biased_to_bottom", "Strongly favours the bottom of a range. Up to three draws."),
		codec.Declare[trapezoidHeight]("trapezoid", "Favours the middle of a range. Two draws, or one if it is all plateau."),
		codec.Declare[weightedHeight]("weighted_list", "Picks a provider by weight, then asks it."),
	},
})

// expandHeight prefers an anchor, even in an object that also has a type.
func expandHeight(d *codec.Decoder, n *jsontree.Node) (string, *jsontree.Node) {
	_, isAnchor := n.Value.(Anchor)
	if chosen, _ := chooseAnchor(d, n); chosen != "" || n.Kind != jsontree.Embedded && n.Get("type") == nil {
		isAnchor = true
	}
	if !isAnchor {
		return "", nil
	}
	return "constant", jsontree.NewObject().Set("value", n)
}

type constantHeight struct {
	codec.Def
	Value Anchor `doc:"The height."`
}

func (c *constantHeight) Sample(_ *random.Stream, e world.Extent) int32 { return c.Value.Resolve(e) }

func (*constantHeight) Notation() codec.Notation { return codec.AsValue }

type uniformHeight struct {
	codec.Def
	AnchorRange
}

func (u *uniformHeight) Sample(r *random.Stream, e world.Extent) int32 {
	low, high := u.Resolve(e)
	if low > high {
		return low
	}
	return r.Between(low, high)
}

func (*uniformHeight) Notation() codec.Notation { return codec.AsRange }

type biasedRange struct {
	AnchorRange
	Inner int32 `default:"1" range:"1.." doc:"How many of the lowest heights are equally likely."`
}

// room is not positive if the range is too short for Inner.
func (b *biasedRange) room(low, high int32) int32 { return high - low - b.Inner + 1 }

func (b *biasedRange) MinSpan() int32 { return b.Inner }

type biasedHeight struct {
	codec.Def
	biasedRange
}

func (b *biasedHeight) Sample(r *random.Stream, e world.Extent) int32 {
	low, high := b.Resolve(e)
	if b.room(low, high) <= 0 {
		return low
	}
	limit := r.IntN(b.room(low, high))
	return low + r.IntN(limit+b.Inner)
}

type veryBiasedHeight struct {
	codec.Def
	biasedRange
}

func (b *veryBiasedHeight) Sample(r *random.Stream, e world.Extent) int32 {
	low, high := b.Resolve(e)
	if b.room(low, high) <= 0 {
		return low
	}
	limit := guardedBetween(r, low+b.Inner, high)
	limit = guardedBetween(r, low, limit-1)
	return guardedBetween(r, low, limit-1+b.Inner)
}

// guardedBetween is Stream.Between, except that it returns low without a draw
// unless there is a choice to make.
func guardedBetween(r *random.Stream, low, high int32) int32 {
	if low >= high {
		return low
	}
	return r.Between(low, high)
}

type trapezoidHeight struct {
	codec.Def
	AnchorRange
	Plateau int32 `default:"0" doc:"The height of the flat top."`
}

// Sample, unlike the int provider's, has no special path for a symmetric range.
func (t *trapezoidHeight) Sample(r *random.Stream, e world.Extent) int32 {
	low, high := t.Resolve(e)
	switch {
	case low > high:
		return low
	case t.Plateau >= high-low:
		return r.Between(low, high)
	}
	return sampleSlopes(r, low, high, t.Plateau)
}

type weightedHeight struct {
	codec.Def
	Choices Weighted[Height] `key:"distribution" nonempty:"true" doc:"The providers to pick from."`
}

func (w *weightedHeight) Sample(r *random.Stream, e world.Extent) int32 {
	return w.Choices.Pick(r).Sample(r, e)
}

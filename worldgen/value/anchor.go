package value

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/world"
)

// An Anchor is a height that may depend on the world.
type Anchor interface {
	codec.Definition
	Resolve(e world.Extent) int32
}

// anchorTypes are in the order in which the game tries their keys.
var anchorTypes = []*codec.Type{
	codec.Declare[absolute]("absolute", "A fixed y."),
	codec.Declare[aboveBottom]("above_bottom", "So far above the generator's lowest block."),
	codec.Declare[belowTop]("below_top", "So far below the generator's highest block."),
	codec.Declare[aboveSea]("relative_to_sea_level", "So far above sea level."),
}

// Anchors is the family of vertical anchors. JSON names their type by its key.
var Anchors = codec.NewFamily[Anchor](codec.Family{
	Name:   "vertical anchor",
	Module: "anchors",
	Doc:    "Heights, fixed or relative to the world. In a script, a plain number is absolute.",
	Types:  anchorTypes,
	Expand: expandAnchor,
	Shorten: func(def codec.Definition, long *jsontree.Node) *jsontree.Node {
		return jsontree.NewObject().Set(def.Meta().Type().Name, long.Get("value"))
	},
})

func expandAnchor(d *codec.Decoder, n *jsontree.Node) (string, *jsontree.Node) {
	if n.Kind == jsontree.Number && d.Scripted() {
		return "absolute", jsontree.NewObject().Set("value", n)
	}
	name, present := chooseAnchor(d, n)
	if name == "" && len(present) == 1 {
		name = present[0] // so that its own mistake is reported
	}
	switch {
	case name != "":
		return name, jsontree.NewObject().Set("value", n.Get(name))
	case len(present) > 1:
		d.Reject(n, "got both %s and %s, want one valid anchor", present[0], present[1])
	default:
		d.Want(n, `a vertical anchor such as {"absolute": 64}, or above_bottom, below_top or relative_to_sea_level`)
	}
	return "", nil
}

// chooseAnchor picks a key as the game does, through nested exclusive pairs.
// Two valid keys cancel, so of three the first wins.
func chooseAnchor(d *codec.Decoder, n *jsontree.Node) (chosen string, present []string) {
	for i := len(anchorTypes) - 1; i >= 0; i-- {
		t := anchorTypes[i]
		value := n.Get(t.Name)
		if value == nil {
			continue
		}
		present = append([]string{t.Name}, present...)
		if !d.Parses(func() { d.Value(new(int32), value, t.Fields()[0]) }) {
			continue
		}
		if chosen == "" {
			chosen = t.Name
		} else {
			chosen = ""
		}
	}
	return chosen, present
}

type anchorValue struct {
	Value int32 `range:"-2032..2031" doc:"In blocks."`
}

type absolute struct {
	codec.Def
	anchorValue
}

func (a *absolute) Resolve(world.Extent) int32 { return a.Value }

func (*absolute) Notation() codec.Notation { return codec.AsValue }

type aboveBottom struct {
	codec.Def
	anchorValue
}

func (a *aboveBottom) Resolve(e world.Extent) int32 { return e.MinY + a.Value }

type belowTop struct {
	codec.Def
	anchorValue
}

func (a *belowTop) Resolve(e world.Extent) int32 { return e.MinY + e.Height - 1 - a.Value }

type aboveSea struct {
	codec.Def
	anchorValue
}

func (a *aboveSea) Resolve(e world.Extent) int32 { return e.SeaLevel + a.Value }

// AnchorRange is the two fields of an inclusive range of heights. Whether it is
// empty depends on the world, so decoding cannot tell.
type AnchorRange struct {
	Min Anchor `key:"min_inclusive" doc:"The lowest height."`
	Max Anchor `key:"max_inclusive" doc:"The highest height."`
}

// Resolve returns the two ends.
func (s *AnchorRange) Resolve(e world.Extent) (low, high int32) {
	return s.Min.Resolve(e), s.Max.Resolve(e)
}

// MinSpan implements Range.
func (*AnchorRange) MinSpan() int32 { return 0 }

// A Range is a height provider or a predicate that lies between two anchors. A type
// becomes one by embedding AnchorRange.
type Range interface {
	codec.Definition
	Resolve(e world.Extent) (low, high int32)
	// MinSpan returns the least high - low at which the range does not count as empty.
	MinSpan() int32
}

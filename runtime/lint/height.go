package lint

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// An EmptyRange is a range of heights that the game takes for empty in some dimension.
type EmptyRange struct {
	Range     value.Range
	Low, High int32
}

// Crossed reports whether the anchors are the wrong way round. If they are not, the
// range is only too short for the provider's inner.
func (r EmptyRange) Crossed() bool { return r.Low > r.High }

// IsProvider reports whether the range is a height provider's, which then always
// gives Low. Otherwise it is a predicate's, which never holds.
func (r EmptyRange) IsProvider() bool {
	_, ok := r.Range.(value.Height)
	return ok
}

// Ranges are the ranges of heights in a definition.
type Ranges []value.Range

// RangesIn returns the ranges at any depth in def. Those of a placed feature's
// modifiers come before those of its feature, as they do when it runs.
func RangesIn(def codec.Definition) Ranges {
	var ranges Ranges
	codec.Walk(def, func(inner codec.Definition) bool {
		switch inner := inner.(type) {
		case value.Range:
			ranges = append(ranges, inner)
		case *placement.Placed:
			for _, m := range inner.Placement {
				ranges = append(ranges, RangesIn(m)...)
			}
			ranges = append(ranges, RangesIn(inner.Feature)...)
			return false
		}
		return true
	})
	return ranges
}

// Ranges returns those of the modifiers and the features that the flow comes to.
func (f *Flow) Ranges() Ranges {
	var ranges Ranges
	for _, stop := range f.Stops {
		ranges = append(ranges, RangesIn(stop.Modifier)...)
	}
	for _, leaf := range f.Leaves {
		if len(Nested(leaf.Feature)) == 0 {
			ranges = append(ranges, RangesIn(leaf.Feature)...)
		}
	}
	return ranges
}

// EmptyIn returns those that are empty in a dimension of the given extent.
func (ranges Ranges) EmptyIn(extent world.Extent) []EmptyRange {
	var empty []EmptyRange
	for _, r := range ranges {
		low, high := r.Resolve(extent)
		if high-low < r.MinSpan() {
			empty = append(empty, EmptyRange{r, low, high})
		}
	}
	return empty
}

package lint

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
)

// Nested returns the placed features directly inside a feature.
func Nested(f placement.Feature) []*placement.Placed {
	var nested []*placement.Placed
	for _, child := range codec.Children(f) {
		if placed, ok := child.(*placement.Placed); ok {
			nested = append(nested, placed)
		}
	}
	return nested
}

// A ModifierTest picks out modifiers by their traits.
type ModifierTest func(placement.ModifierTraits) bool

// FindModifier returns the first modifier that passes a test, of those in a chain
// and those that they pick from. It returns nil if none does.
func FindModifier(chain []placement.Modifier, test ModifierTest) placement.Modifier {
	for _, m := range chain {
		traits := placement.TraitsOfModifier(m)
		if test(traits) {
			return m
		}
		if found := FindModifier(traits.OneOf, test); found != nil {
			return found
		}
	}
	return nil
}

// HasModifier reports whether a modifier at any depth in a placed feature passes a test.
func HasModifier(placed *placement.Placed, test ModifierTest) bool {
	if FindModifier(placed.Placement, test) != nil {
		return true
	}
	return holds(placed.Feature, func(def codec.Definition) bool {
		m, ok := def.(placement.Modifier)
		return ok && test(placement.TraitsOfModifier(m))
	})
}

// AsksBiome reports whether def is, or holds at any depth, a predicate that asks for the biome.
func AsksBiome(def codec.Definition) bool {
	return holds(def, func(inner codec.Definition) bool {
		p, ok := inner.(predicate.Predicate)
		return ok && predicate.TraitsOf(p).AsksBiome
	})
}

// holds reports whether def or anything inside it passes a test.
func holds(def codec.Definition, test func(codec.Definition) bool) bool {
	found := false
	codec.Walk(def, func(inner codec.Definition) bool {
		found = found || test(inner)
		return !found
	})
	return found
}

// WrittenForBiome reports whether a placed feature is plainly meant to be listed in
// a biome, and not to be nested in a feature. The signs are a biome filter, and a
// modifier that scatters positions and leaves their height to another.
func WrittenForBiome(placed *placement.Placed) bool {
	isSign := func(t placement.ModifierTraits) bool { return t.ChecksListing || t.Scatters && !t.SetsHeight }
	return FindModifier(placed.Placement, isSign) != nil
}

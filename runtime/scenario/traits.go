package scenario

import (
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/placement"
)

// choosesHeight reports whether a placed feature finds its own y.
func choosesHeight(placed *placement.Placed) bool {
	return hasModifier(placed, func(t placement.ModifierTraits) bool { return t.SetsHeight })
}

// followsSurface reports whether a placed feature's height depends on the surface.
func followsSurface(placed *placement.Placed) bool {
	return hasModifier(placed, func(t placement.ModifierTraits) bool { return t.FollowsSurface })
}

// StartsOnSurface reports whether a placed feature takes its height from the surface, and from nothing else.
func StartsOnSurface(what codec.Definition) bool {
	placed, isPlaced := what.(*placement.Placed)
	elsewhere := func(t placement.ModifierTraits) bool { return t.SetsHeight && !t.FollowsSurface }
	return isPlaced && choosesHeight(placed) && !hasModifier(placed, elsewhere)
}

// coversChunk reports whether a placed feature spreads its positions over the chunk.
func coversChunk(placed *placement.Placed) bool {
	return hasModifier(placed, func(t placement.ModifierTraits) bool { return t.Scatters })
}

// hasModifier reports whether a modifier of the placed feature's own chain passes a test.
func hasModifier(placed *placement.Placed, test func(placement.ModifierTraits) bool) bool {
	return slices.ContainsFunc(placed.Placement, func(m placement.Modifier) bool {
		return test(placement.TraitsOfModifier(m))
	})
}

// isBuried reports whether a feature or a placed feature belongs inside solid rock.
func isBuried(what codec.Definition) bool {
	if placed, ok := what.(*placement.Placed); ok {
		what = placed.Feature
	}
	f, ok := what.(placement.Feature)
	return ok && placement.TraitsOfFeature(f).Buried
}

package scenario

import (
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/placement"
)

// choosesHeight reports whether a placed feature finds its own y.
func choosesHeight(placed *placement.Placed) bool {
	return hasModifier(placed, "height_range", "heightmap", "count_on_every_layer", "fixed_placement")
}

// followsSurface reports whether a placed feature's height depends on the surface.
func followsSurface(placed *placement.Placed) bool {
	return hasModifier(placed, "heightmap", "surface_relative_threshold_filter")
}

// coversChunk reports whether a placed feature spreads its positions over the chunk.
func coversChunk(placed *placement.Placed) bool {
	return hasModifier(placed, "in_square", "count_on_every_layer")
}

func hasModifier(placed *placement.Placed, types ...string) bool {
	return slices.ContainsFunc(placed.Placement, func(m placement.Modifier) bool { return isType(m, types...) })
}

// isBuried reports whether a feature belongs inside solid rock.
func isBuried(what codec.Definition) bool {
	if placed, ok := what.(*placement.Placed); ok {
		what = placed.Feature
	}
	return isType(what, "ore", "scattered_ore", "replace_single_block", "geode", "fossil")
}

func isType(def codec.Definition, types ...string) bool {
	t := def.Meta().Type()
	return t != nil && slices.Contains(types, t.Name)
}

package check

import (
	"fmt"
	"slices"

	"hzsh/runtime/console"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/placement"
)

// chunkWide are the feature types that cover the chunk, or choose their own place in it.
var chunkWide = []string{"bonus_chest", "end_platform", "end_podium", "end_spike", "fill_layer", "freeze_top_layer", "void_start_platform"}

// scattering are the feature types that strew blocks about their origin, so that
// running them again in one place makes a denser patch.
var scattering = []string{"block_pile", "random_neighbor_spread", "sculk_patch", "vegetation_patch", "waterlogged_vegetation_patch"}

// checkSpread reports positions that keep to one spot of the chunk, or to one column.
func (s *subject) checkSpread() {
	leaves := s.flow.leaves
	having := func(test func(leaf) bool) []leaf {
		return slices.DeleteFunc(slices.Clone(leaves), func(l leaf) bool { return l.unknown || is(l.feature, chunkWide...) || !test(l) })
	}
	whole := func(some []leaf) bool { return len(some) == len(leaves) || some[0].feature == s.placed.Feature }
	// Where no branch scatters, one at the corner may be part of a pattern that fits the chunk.
	scatters := first([]*placement.Placed{s.placed}, "in_square", "count_on_every_layer") != nil
	if fixed := having(leaf.keepsToSpot); len(fixed) > 0 && (whole(fixed) || scatters) {
		s.reportSpot(fixed[0], whole(fixed))
	} else if stacked := having(leaf.isStacked); len(stacked) > 0 {
		s.reportStacked(stacked[0], whole(stacked))
	}
}

// keepsToSpot leaves alone a template, which may be built to fit the chunk, and
// an offset that picks a spot other than the corner for one position.
func (l leaf) keepsToSpot() bool {
	near := func(o odds) bool { return o.low == -o.high() && o.high() < 8 }
	return !l.covering && !is(l.feature, "template") && (near(l.x) && near(l.z) || !l.x.varies() && !l.z.varies() && l.isPiled())
}

func (l leaf) isStacked() bool { return l.isPiled() && (l.covering || l.x.varies()) }

// isPiled leaves alone single blocks that a heightmap piles on each other.
func (l leaf) isPiled() bool {
	tower := is(l.feature, "simple_block") && l.height != nil && is(l.height, "heightmap") && isSolid(l.feature)
	return l.pile.maker != nil && l.pile.size >= 1.5 && !tower && (l.pile.tall || !is(l.feature, scattering...))
}

// isSolid reports whether a simple_block feature always places one solid block.
func isSolid(f codec.Definition) bool {
	provider := fieldAs[codec.Definition](f, "to_place")
	return is(provider, "simple") && fieldAs[block.State](provider, "state").BlocksMotion()
}

// branch names what has a fault, which is the whole subject or only the way to one
// leaf, and returns the definitions to suspect.
func (s *subject) branch(l leaf, whole bool) (name string, suspects []codec.Definition) {
	if whole {
		return s.name, l.path
	}
	return nesting(l.path), slices.Concat(l.path[len(l.path)-2:], l.path)
}

func (s *subject) reportSpot(l leaf, whole bool) {
	name, suspects := s.branch(l, whole)
	message := "every origin of " + name + " has chunk-local x=0, z=0, so it appears only at chunk corners"
	if l.x.varies() || l.z.varies() {
		message = fmt.Sprintf("every origin of %s is within %s of chunk-local x=0, z=0, so it gathers at chunk corners",
			name, console.Plural(max(l.x.high(), l.z.high()), "block"))
	} else if !l.x.isZero() || !l.z.isZero() {
		message = fmt.Sprintf("every origin of %s has chunk-local x=%d, z=%d, so it appears at one spot in each chunk", name, l.x.low, l.z.low)
	}
	severity := Warning
	// What could not be decoded may spread them itself. The game's own crimson
	// roots have no in_square, so a copy is not its author's fault.
	if is(l.feature, "custom") || s.name == "minecraft:patch_crimson_roots" {
		severity = Note
	}
	s.report(severity, noSpread, message, `add {"type": "minecraft:in_square"} after any count, and before the height is chosen`, suspects...)
}

func (s *subject) reportStacked(l leaf, whole bool) {
	name, suspects := s.branch(l, whole)
	severity := Warning
	// A few tries in each of several columns may be meant, and so may a branch that tries again.
	if is(l.feature, "custom") || l.pile.columns > 1 || !whole && !is(l.feature, "ore", "scattered_ore") {
		severity = Note
	}
	s.report(severity, stackedPositions,
		fmt.Sprintf("%s comes after x and z are chosen, so %s has %s origins in one column (%s distinct XZ per chunk)",
			s.modifierName(l.pile.maker), name, amount(l.pile.size), amount(max(l.pile.columns, 1))),
		"put "+kind(l.pile.maker)+" before in_square", slices.Concat([]codec.Definition{l.pile.maker}, suspects)...)
}

// amount gives a mean number of things: whole if it is large, and with separators.
func amount(x float64) string {
	if x < 10 {
		return fmt.Sprintf("%.2g", x)
	}
	return console.Thousands(fmt.Sprintf("%.0f", x))
}

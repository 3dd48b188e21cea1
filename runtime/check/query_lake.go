package check

import (
	"fmt"

	"hzsh/runtime/lint"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/state"
	"hzsh/worldgen/upgrade"
)

// A lake of water asks for the biome of each of its columns, to know whether it freezes.
// Before 26.2 those lay up to 15 blocks east and south of its origin, so from the last
// column of a chunk it asked about the chunk after next.

// formerBiomeArea returns where a leaf asks for biomes in its pack's own version. It
// reports false if it asks for none, or where 26.3 does.
func (s *subject) formerBiomeArea(l lint.Leaf) (geom.Box, bool) {
	file := s.fileOf(l.Feature)
	if l.Traits.BiomeArea == nil || file == nil {
		return geom.Box{}, false
	}
	return upgrade.FormerBiomeArea(typeName(l.Feature), file.Pack.WrittenFor)
}

// checkFormerLakes reports a lake of water that crashes the pack's own version.
func (s *subject) checkFormerLakes() {
	for _, l := range s.flow.Leaves {
		area, isFormer := s.formerBiomeArea(l)
		q := query{limit: biomeLimit, at: l.Positions, around: area}
		if l.Unknown || !isFormer || s.blame(l.Path...) == nil || q.risk() <= negligible {
			continue
		}
		pack := s.fileOf(l.Feature).Pack
		if pack.Format < upgrade.FarQueriesCrash {
			continue
		}
		// A mod's code may mend the game, and only 1.21 to 1.21.11 are known to crash.
		isSure := !pack.Mod && !pack.Inferred && pack.Lowest >= upgrade.FarQueriesCrash && pack.Format <= upgrade.LakesOffCentre
		severity := Warning
		if isSure && len(s.biomes) > 0 && holdsOneFluid(l.Feature) {
			severity = Error
		}
		message := fmt.Sprintf("a lake of water asks for a biome too far away now and then, and %s crashes with "+
			"\"Requested chunk unavailable during world generation\"\nin %s it asks at %s from the chunk's corner, safe %d..%d",
			pack.WrittenFor.Version(), s.name, reachText(sweepBox(q.around, q.at.Box())), q.safeLow, q.safeHigh)
		const fix = "put a random_offset with an xz_spread of -8 before the heightmap, which centres the lake; " +
			"or use lava, or a waterlogged_vegetation_patch for a pond"
		s.report(severity, farQuery, message, fix, append([]codec.Definition{l.Feature}, l.Path...)...)
	}
}

// holdsOneFluid reports whether a lake's first provider, that of its fluid, is constant.
func holdsOneFluid(lake codec.Definition) bool {
	for _, child := range codec.Children(lake) {
		if fluid, ok := child.(state.Provider); ok {
			_, isConstant := state.Constant(fluid)
			return isConstant
		}
	}
	return false
}

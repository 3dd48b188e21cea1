package check

import (
	"cmp"

	"hzsh/runtime/explain"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/placement"
)

const bedrock = "minecraft:bedrock"

// certainCause returns why a stage at which trials lost every position would lose
// them in the game too, or nil.
func (s *subject) certainCause(end *explain.Stage) *placement.Flaw {
	if s.landsOnRoof(end) {
		return &placement.Flaw{
			Text: "under a ceiling, a heightmap finds the top of the roof",
			Fix:  "use count_on_every_layer, or a height_range and an environment_scan",
		}
	}
	switch def := end.Def.(type) {
	case placement.Modifier:
		traits := placement.TraitsOfModifier(def)
		if traits.Requires != nil {
			return cmp.Or(
				s.filterCause(traits.Requires, s.flow.Arrival(def)),
				s.soilCause(plantAskedFor(traits.Requires)),
				s.groundCause(traits.Requires),
			)
		}
		return traits.Flaw
	case placement.Feature:
		traits := placement.TraitsOfFeature(def)
		if traits.Replaces && len(s.homes) > 0 {
			return s.rockCause(s.blocksReplacedBy(traits))
		}
		if traits.TestsSurvival {
			return s.soilCause(traits.Foot)
		}
	}
	return nil
}

// landsOnRoof reports whether a heightmap put the positions on a dimension's bedrock ceiling.
func (s *subject) landsOnRoof(end *explain.Stage) bool {
	if len(end.Reasons) == 0 || len(end.Reasons[0].Found) == 0 || end.Reasons[0].Found[0].ID != bedrock {
		return false
	}
	return s.flow.Leaves[0].OnHeightmap() && s.everyHome(func(d *datapack.Dimension) bool { return d.Ceiling })
}

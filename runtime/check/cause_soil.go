package check

import (
	"fmt"
	"slices"

	"hzsh/runtime/outline"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/survival"
)

const nothingMakesIt = "neither the terrain of its biomes nor another feature makes such a block"

// surfaces are the kinds of ground that terrain has. Others, such as snow and ice, also come from the game's code.
var surfaces = block.Matching("grass_block sand red_sand gravel mycelium crimson_nylium warped_nylium " +
	"soul_sand soul_soil stone deepslate netherrack end_stone")

// groundCause looks for a filter that asks for ground which there is not where the subject runs.
func (s *subject) groundCause(required predicate.Predicate) *placement.Flaw {
	for _, c := range s.conditionsOf(required) {
		admitsOne := func(states []block.State) bool { return slices.ContainsFunc(states, c.admits) }
		for b := range surfaces.All() {
			if c.admits(b.Default()) && !s.mayFind(admitsOne) {
				text := fmt.Sprintf("it asks for ground such as %s, and %s", outline.Short(b.Name()), nothingMakesIt)
				return &placement.Flaw{Text: text, Fix: "ask for the ground that these biomes have"}
			}
		}
	}
	return nil
}

// soilCause looks for plants none of which can stand on any block that there is where
// the subject runs. It returns nil if one can, or if not all those blocks are known.
func (s *subject) soilCause(plants []block.State) *placement.Flaw {
	holdsOne := func(soils []block.State) bool {
		return slices.ContainsFunc(plants, func(plant block.State) bool {
			_, side := survival.Needs(plant)
			// Cactus stands on cactus, but not the first of its kind.
			others := slices.DeleteFunc(slices.Clone(soils), func(soil block.State) bool { return soil.Is(plant.Block()) })
			return side != geom.Down || survival.MayRestOn(s.registry.Rules(), plant, others)
		})
	}
	if len(plants) == 0 || s.mayFind(holdsOne) {
		return nil
	}
	text := fmt.Sprintf("%s, and %s", needText(plants[0]), nothingMakesIt)
	return &placement.Flaw{Text: text, Fix: "choose a block that suits the ground, or lay its soil first"}
}

// plantAskedFor returns the state that must be able to survive for a predicate to hold, if there is one.
func plantAskedFor(p predicate.Predicate) []block.State {
	traits := predicate.TraitsOf(p)
	if traits.Supports != nil {
		return []block.State{*traits.Supports}
	}
	if traits.Logic == predicate.All {
		for _, part := range traits.Parts {
			if plant := plantAskedFor(part); plant != nil {
				return plant
			}
		}
	}
	return nil
}

// needText says what a state needs to survive: "poppy needs #supports_vegetation below".
func needText(s block.State) string {
	need, _ := survival.Needs(s)
	if survival.IsFaceless(s) {
		need = "at least one face set, and has none"
	}
	return outline.Short(s.Block().Name() + " needs " + need)
}

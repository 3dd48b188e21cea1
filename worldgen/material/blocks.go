package material

import (
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
)

// Blocks returns the states that a rule may give in some biomes. It takes every
// condition to hold somewhere, but for one that asks for other biomes. The bands
// of badlands count as plain terracotta.
func Blocks(rule Rule, biomes []string) []block.State {
	var states []block.State
	codec.Walk(rule, func(def codec.Definition) bool {
		switch def := def.(type) {
		case *sequence:
			return true
		case *conditional:
			asked, asksBiome := def.IfTrue.(*inBiome)
			isAmong := func(id string) bool { return slices.Contains(biomes, id) }
			return !asksBiome || slices.ContainsFunc(asked.BiomeIs.IDs, isAmong)
		case *blockRule:
			states = append(states, def.ResultState)
		case *oreVein:
			states = append(states, def.OreBlock, def.RawOreBlock, def.FillerBlock)
		case *bandlands:
			states = append(states, block.MustState("terracotta"))
		}
		return false
	})
	return states
}

package synthetic

import (
	"slices"
	"strings"
	"sync"

	"hzsh/worldgen/block"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// A surface is what covers the rock in one kind of biome. Air stands for none.
type surface struct {
	name   string
	preset string   // the relief that suits it
	words  []string // any of these in a biome's name suggests it

	top, patch block.State // the top block, and what replaces it here and there
	soil       block.State // under the top
	bed        block.State // the top under water
	beach      block.State // the top at the water's edge
	lining     block.State // the floors and ceilings of caves
	iceberg    block.State // floats in the sea
	banded     bool        // the soil is deep, in bands of terracotta
}

// surfaces is in order of precedence: a biome gets the first that its name suggests.
var surfaces = sync.OnceValue(func() []*surface {
	row := func(name, preset, words, blocks string) *surface {
		s := &surface{name: name, preset: preset, words: strings.Fields(words)}
		parts := []*block.State{&s.top, &s.patch, &s.soil, &s.bed, &s.beach, &s.lining, &s.iceberg}
		for i, id := range strings.Fields(blocks) {
			if id == "bands" {
				s.banded = true
			} else if id != "-" {
				*parts[i] = block.MustState(id)
			}
		}
		return s
	}
	// The blocks are: top, patch, soil, bed, beach, lining, iceberg. A dash stands for
	// none, and "bands" for a banded soil.
	return []*surface{
		row("void", "void", "void", ""),
		row("crimson", "nether", "crimson", "crimson_nylium"),
		row("warped", "nether", "warped", "warped_nylium"),
		row("soul", "nether", "soul", "soul_sand soul_soil soul_soil soul_soil - soul_soil"),
		row("basalt", "nether", "basalt", "basalt blackstone basalt blackstone - basalt"),
		row("nether", "nether", "nether", "- - - - gravel"),
		row("end", "end", "end", ""),
		row("sulfur", "caves", "sulfur", "grass_block - dirt dirt - sulfur"),
		row("cave", "caves", "cave caves cavern caverns deep_dark underground grotto", "grass_block - dirt dirt"),
		row("frozen_sea", "ocean", "frozen_ocean", "grass_block - dirt gravel - - packed_ice"),
		row("warm_sea", "ocean", "warm_ocean lukewarm_ocean reef lagoon", "sand - sand sand"),
		row("sea", "ocean", "ocean sea", "grass_block - dirt gravel"),
		row("river", "shore", "river lake", "grass_block - dirt dirt"),
		row("stony_shore", "shore", "stony_shore cliffs", "- gravel - gravel"),
		row("beach", "shore", "beach shore coast", "sand - sand sand"),
		row("mud", "swamp", "mangrove mud", "mud - mud mud"),
		row("swamp", "swamp", "swamp marsh bog fen wetland wetlands bayou", "grass_block - dirt dirt"),
		row("wooded_badlands", "hills", "wooded_badlands", "grass_block coarse_dirt bands red_sand red_sand"),
		row("badlands", "hills", "badlands mesa canyon", "red_sand - bands red_sand"),
		row("sand", "hills", "desert dunes sands", "sand - sand sand"),
		row("mycelium", "hills", "mushroom", "mycelium - dirt dirt"),
		row("podzol", "hills", "old_growth_pine old_growth_spruce redwood", "podzol coarse_dirt dirt dirt"),
		row("ice_peaks", "mountains", "frozen_peaks glacier", "snow_block packed_ice packed_ice gravel"),
		row("snow_peaks", "mountains", "jagged_peaks snowy_slopes", "snow_block - snow_block gravel"),
		row("stone_peaks", "mountains", "peak peaks", "- calcite - gravel"),
		row("snow", "hills", "ice_spikes minecraft:grove", "snow_block - snow_block dirt"),
		row("gravel", "mountains", "gravelly", "gravel grass_block gravel gravel"),
		row("highland", "mountains", "windswept_hills windswept_forest mountain mountains",
			"grass_block stone dirt gravel"),
		row("crags", "overhang", "windswept shattered", "grass_block coarse_dirt dirt dirt"),
		row("grass", "hills", "", "grass_block - dirt dirt sand"),
	}
})

func surfaceNamed(name string) *surface {
	all := surfaces()
	if i := slices.IndexFunc(all, func(s *surface) bool { return s.name == name }); i >= 0 {
		return all[i]
	}
	return nil
}

// surfaceOf goes by a biome's name, then by its dimension, then by its climate.
func surfaceOf(b world.Biome, climate world.Climate, dimension string) *surface {
	id := b.String()
	path := resource.Split(id).Path
	words := "_" + strings.ReplaceAll(path, "/", "_") + "_"
	suggests := func(word string) bool { return word == id || strings.Contains(words, "_"+word+"_") }
	for _, s := range surfaces() {
		if slices.ContainsFunc(s.words, suggests) {
			return s
		}
	}
	switch {
	case dimension == netherDimension:
		return surfaceNamed("nether")
	case dimension == endDimension:
		return surfaceNamed("end")
	// A savanna is as hot and dry as a desert; only its name tells them apart.
	case climate.Temperature >= 1.5 && !climate.Precipitation && !strings.Contains(words, "savanna"):
		return surfaceNamed("sand")
	}
	return surfaceNamed("grass")
}

// Fitting returns the name of the preset that suits a biome of a dimension.
func Fitting(b world.Biome, climate world.Climate, dimension string) string {
	switch dimension {
	case netherDimension:
		return "nether"
	case endDimension:
		return "end"
	}
	return surfaceOf(b, climate, dimension).preset
}

// bands are the layers of a badlands hill, which repeat upward.
var bands = sync.OnceValue(func() (states [16]block.State) {
	for i, colour := range [len(states)]string{
		"orange_", "orange_", "", "", "yellow_", "", "brown_", "orange_",
		"", "red_", "red_", "", "white_", "light_gray_", "", "",
	} {
		states[i] = block.MustState(colour + "terracotta")
	}
	return states
})

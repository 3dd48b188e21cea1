package datapack

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"hzsh/worldgen/block"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

// builtinDimension is the facts about one of the game's dimensions that let a
// world be made with no game data. Tests hold them against the game's files.
type builtinDimension struct {
	id, settings            string
	minY, height, genHeight int64
	seaLevel                int64
	ground, sea             string
	sky, ceiling, legacy    bool
	biomes                  string // in the order of the game's code, which fixes feature indices
}

var builtinDimensions = []builtinDimension{{
	id: Overworld, settings: "minecraft:overworld",
	minY: -64, height: 384, genHeight: 384, seaLevel: 63, ground: "stone", sea: "water", sky: true,
	biomes: `mushroom_fields deep_frozen_ocean frozen_ocean deep_cold_ocean cold_ocean deep_ocean ocean
		deep_lukewarm_ocean lukewarm_ocean warm_ocean stony_shore swamp mangrove_swamp snowy_slopes snowy_plains
		snowy_beach windswept_gravelly_hills grove windswept_hills snowy_taiga windswept_forest taiga plains meadow
		beach forest old_growth_spruce_taiga flower_forest birch_forest dark_forest pale_garden savanna_plateau
		savanna jungle badlands desert wooded_badlands jagged_peaks stony_peaks frozen_river river ice_spikes
		dappled_forest old_growth_pine_taiga sunflower_plains old_growth_birch_forest sparse_jungle bamboo_jungle
		eroded_badlands windswept_savanna cherry_grove frozen_peaks dripstone_caves lush_caves sulfur_caves deep_dark`,
}, {
	id: Nether, settings: "minecraft:nether",
	height: 256, genHeight: 128, seaLevel: 32, ground: "netherrack", sea: "lava", ceiling: true, legacy: true,
	biomes: "nether_wastes soul_sand_valley crimson_forest warped_forest basalt_deltas",
}, {
	id: End, settings: "minecraft:end",
	height: 256, genHeight: 128, ground: "end_stone", sea: "air", sky: true, legacy: true,
	biomes: "the_end end_highlands end_midlands small_end_islands end_barrens",
}}

// presetBiomes returns the biomes that the game's code gives a dimension.
func presetBiomes(dimension string) []string {
	i := slices.IndexFunc(builtinDimensions, func(d builtinDimension) bool { return d.id == dimension })
	biomes := strings.Fields(builtinDimensions[i].biomes)
	for i, name := range biomes {
		biomes[i] = resource.Qualify(name)
	}
	return biomes
}

// builtinFiles states the built-in layer as the files that it stands in for.
var builtinFiles = sync.OnceValue(func() map[key]*jsontree.Node {
	object, text, number, flag := jsontree.NewObject, jsontree.NewString, jsontree.NewInt, jsontree.NewBool
	files := map[key]*jsontree.Node{}
	for _, d := range builtinDimensions {
		files[key{DimensionTypes, d.id}] = object().Set("min_y", number(d.minY)).Set("height", number(d.height)).
			Set("has_skylight", flag(d.sky)).Set("has_ceiling", flag(d.ceiling))
		files[key{NoiseSettings, d.settings}] = object().
			Set("noise", object().Set("min_y", number(d.minY)).Set("height", number(d.genHeight))).
			Set("sea_level", number(d.seaLevel)).Set("legacy_random_source", flag(d.legacy)).
			Set("default_block", text(d.ground)).Set("default_fluid", text(d.sea))
		source := object().Set("type", text("the_end"))
		if d.id != End {
			source.Set("type", text("multi_noise")).Set("preset", text(d.settings))
			files[key{biomeLists, d.settings}] = object().Set("preset", text(d.settings))
		}
		files[key{Dimensions, d.id}] = object().Set("type", text(d.id)).
			Set("generator", object().Set("type", text("noise")).Set("settings", text(d.settings)).Set("biome_source", source))
	}
	files[key{Biomes, world.AnyBiome.String()}] = object().Set("features", jsontree.NewArray()).
		Set("temperature", jsontree.NewFloat(float64(world.Temperate.Temperature), 32)).Set("downfall", jsontree.NewFloat(0.4, 32)).
		Set("has_precipitation", flag(world.Temperate.Precipitation))
	return files
})

var builtinTags = sync.OnceValue(func() map[string]map[string][]string {
	return map[string]map[string][]string{TagsOf(Blocks): tag.Builtin(Blocks), TagsOf(Fluids): tag.Builtin(Fluids)}
})

func builtinTag(registry, id string) []string { return builtinTags()[TagsOf(registry)][id] }

func hasBuiltin(registry, id string) bool {
	switch {
	case registry == Blocks:
		_, ok := block.Lookup(id)
		return ok
	case registry == Fluids:
		return slices.Contains(builtinIDs(Fluids), id)
	case strings.HasPrefix(registry, tagFolder):
		_, ok := builtinTags()[registry][id]
		return ok
	}
	return builtinFiles()[key{registry, id}] != nil
}

// builtinIDs is in no order. It leaves out hzsh:any, which is not the game's.
func builtinIDs(registry string) (ids []string) {
	switch {
	case registry == Blocks:
		for _, b := range block.All() {
			ids = append(ids, b.Name())
		}
	case registry == Fluids:
		for _, name := range block.NoFluid.Names() {
			ids = append(ids, resource.Qualify(name))
		}
	case strings.HasPrefix(registry, tagFolder):
		ids = slices.Collect(maps.Keys(builtinTags()[registry]))
	case registry != Biomes:
		for key := range builtinFiles() {
			if key.registry == registry {
				ids = append(ids, key.id)
			}
		}
	}
	return ids
}

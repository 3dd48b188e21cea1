package datapack

import (
	"maps"
	"slices"
	"sync"

	"hzsh/worldgen/block"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/upgrade"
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
	logicalHeight           int64
	scale, ambientLight     float64
	infiniburn              string
	monsterLight            [2]int64
	monsterBlockLight       int64
}

var builtinDimensions = []builtinDimension{{
	id: Overworld, settings: "minecraft:overworld",
	minY: -64, height: 384, genHeight: 384, seaLevel: 63, ground: "stone", sea: "water", sky: true,
	logicalHeight: 384, scale: 1, infiniburn: "overworld", monsterLight: [2]int64{0, 7},
}, {
	id: Nether, settings: "minecraft:nether",
	height: 256, genHeight: 128, seaLevel: 32, ground: "netherrack", sea: "lava", ceiling: true, legacy: true,
	logicalHeight: 128, scale: 8, ambientLight: 0.1, infiniburn: "nether", monsterLight: [2]int64{7, 7}, monsterBlockLight: 15,
}, {
	id: End, settings: "minecraft:end",
	height: 256, genHeight: 128, ground: "end_stone", sea: "air", sky: true, legacy: true,
	logicalHeight: 256, scale: 1, ambientLight: 0.25, infiniburn: "end", monsterLight: [2]int64{15, 15},
}}

// dimensionType has the keys that hzsh declares, so that a pack's own terrain can use it.
func (d builtinDimension) dimensionType() *jsontree.Node {
	number, flag := jsontree.NewInt, jsontree.NewBool
	light := number(d.monsterLight[0])
	if d.monsterLight[0] != d.monsterLight[1] {
		light = jsontree.NewObject().Set("type", jsontree.NewString("uniform")).
			Set("min_inclusive", light).Set("max_inclusive", number(d.monsterLight[1]))
	}
	return jsontree.NewObject().
		Set("min_y", number(d.minY)).Set("height", number(d.height)).Set("logical_height", number(d.logicalHeight)).
		Set("has_skylight", flag(d.sky)).Set("has_ceiling", flag(d.ceiling)).Set("has_ender_dragon_fight", flag(d.id == End)).
		Set("coordinate_scale", jsontree.NewFloat(d.scale, 64)).Set("ambient_light", jsontree.NewFloat(d.ambientLight, 64)).
		Set("infiniburn", jsontree.NewString("#minecraft:infiniburn_"+d.infiniburn)).
		Set("monster_spawn_light_level", light).Set("monster_spawn_block_light_limit", number(d.monsterBlockLight))
}

// builtinFiles states the built-in layer as the files that it stands in for.
var builtinFiles = sync.OnceValue(func() map[key]*jsontree.Node {
	object, text, number, flag := jsontree.NewObject, jsontree.NewString, jsontree.NewInt, jsontree.NewBool
	files := map[key]*jsontree.Node{}
	for _, d := range builtinDimensions {
		files[key{DimensionTypes, d.id}] = d.dimensionType()
		files[key{NoiseSettings, d.settings}] = object().
			Set("noise", object().Set("min_y", number(d.minY)).Set("height", number(d.genHeight))).
			Set("sea_level", number(d.seaLevel)).Set("legacy_random_source", flag(d.legacy)).
			Set("default_block", text(d.ground)).Set("default_fluid", text(d.sea))
		source := object().Set("type", text("the_end"))
		if d.id != End {
			source.Set("type", text("multi_noise")).Set("preset", text(d.settings))
			files[key{BiomeLists, d.settings}] = object().Set("preset", text(d.settings))
		}
		files[key{Dimensions, d.id}] = object().Set("type", text(d.id)).
			Set("generator", object().Set("type", text("noise")).Set("settings", text(d.settings)).Set("biome_source", source))
	}
	for id, noise := range upgrade.NetherNoises() {
		files[key{Noises, id}] = noise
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
	case holdsTags(registry):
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
	case holdsTags(registry):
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

// BuiltinSettings returns the id of the noise settings of one of the game's own dimensions, and "" for any other.
func BuiltinSettings(dimension string) string {
	for _, d := range builtinDimensions {
		if d.id == dimension {
			return d.settings
		}
	}
	return ""
}

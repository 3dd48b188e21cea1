package scenario

import (
	"slices"

	"hzsh/runtime/synthetic"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// This file is which dimensions, biomes and presets go together.

// usualBiomes are where to start when nothing says otherwise, by dimension.
var usualBiomes = map[string]string{
	datapack.Overworld: "minecraft:plains",
	datapack.Nether:    "minecraft:nether_wastes",
	datapack.End:       "minecraft:end_highlands",
}

// presetBiomes are the biomes that some presets are made for.
var presetBiomes = map[string]string{
	"ocean":     "minecraft:ocean",
	"shore":     "minecraft:river",
	"swamp":     "minecraft:swamp",
	"caves":     "minecraft:lush_caves",
	"mountains": "minecraft:windswept_hills",
}

// usualBiome returns "" for a dimension that has no biome.
func usualBiome(d *datapack.Dimension, preset string) string {
	for _, id := range []string{presetBiomes[preset], usualBiomes[d.Name]} {
		if slices.Contains(d.Biomes, id) {
			return id
		}
	}
	if len(d.Biomes) == 0 {
		return ""
	}
	return d.Biomes[0]
}

// impliedDimension returns the dimension that a request names, or that its preset
// or its biome belongs in, or "".
func impliedDimension(r Request) (string, error) {
	registry, err := r.Workspace.Registry()
	if err != nil {
		return "", err
	}
	if r.Spec.Dimension != "" {
		d, err := r.Spec.ResolveDimension(registry)
		return d.Name, err
	}
	if preset, err := synthetic.Lookup(r.Spec.Preset); err == nil && preset.Dimension != datapack.Overworld {
		return preset.Dimension, nil
	}
	if r.Spec.Biome == "" {
		return "", nil
	}
	biome, err := r.Workspace.Biome(r.Spec.Biome)
	if err != nil {
		return "", err
	}
	if dimensions := registry.DimensionsOf(biome.String()); len(dimensions) > 0 {
		return dimensions[0], nil
	}
	return "", nil
}

// mostLike returns the game's own dimension whose terrain d's is most like.
func mostLike(d *datapack.Dimension) string {
	switch d.DefaultBlock.Block().Name() {
	case "minecraft:netherrack":
		return datapack.Nether
	case "minecraft:end_stone":
		return datapack.End
	}
	return datapack.Overworld
}

// fittingPreset returns the preset that suits a biome in d. The biome may be "".
func fittingPreset(registry *datapack.Registry, biome string, d *datapack.Dimension) string {
	b := world.AnyBiome
	if biome != "" {
		b = world.BiomeNamed(resource.Qualify(biome))
	}
	return synthetic.Fitting(b, registry.Rules().Climate(b), mostLike(d))
}

// preset returns the preset to take in place of one that suits what is to run. A rate depends
// on where the rock ends and on the air in it, so it is measured under a surface and among caves.
func (p Purpose) preset(suited string) string {
	if p.measures() && (suited == "stone" || suited == "hills") {
		return "caves"
	}
	return suited
}

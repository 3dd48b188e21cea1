package terraintest

import (
	"fmt"

	"hzsh/worldgen/datapack"
)

// Biomes are those that AddBiomes defines. The game's code knows the first two by their ids.
var Biomes = []string{"minecraft:eroded_badlands", "minecraft:frozen_ocean", "test:cold", "test:mild", "test:warm"}

// NamedNoises are those that the game's code asks for by their ids.
var NamedNoises = []string{
	"surface", "surface_secondary", "clay_bands_offset", "badlands_surface", "badlands_pillar", "badlands_pillar_roof",
	"iceberg_surface", "iceberg_pillar", "iceberg_pillar_roof",
}

// AddBiome stores a biome that has no features.
func (p Pack) AddBiome(id string, temperature float32, carvers ...any) {
	biome := Object{
		"temperature": temperature, "downfall": 0.5, "has_precipitation": true, "features": []any{},
		"effects": Object{"water_color": "#3f76e4"}, "carvers": append([]any{}, carvers...),
	}
	if id == "minecraft:frozen_ocean" {
		biome["temperature_modifier"] = "frozen"
	}
	p.Add(datapack.Biomes, id, Text(biome))
}

// AddBiomes stores Biomes, each with its own carvers or all with the same, and NamedNoises.
func (in *Inventor) AddBiomes() {
	shared, alike := in.Pack.Add(datapack.Carvers, "test:carver", Text(in.Carver())), in.OneIn(2)
	for i, id := range Biomes {
		carvers := []any{shared}
		if !alike {
			carvers = []any{in.Carver(), shared}[:in.IntN(3)]
		}
		in.Pack.AddBiome(id, []float32{2, 0, -0.5, 0.16, 0.8}[i], carvers...)
	}
	for _, id := range NamedNoises {
		in.addNoise(id)
	}
}

// Space returns a dimension type.
func Space(minY, height int32) Object {
	return Object{
		"min_y": minY, "height": height, "logical_height": 0, "has_skylight": true, "has_ceiling": false,
		"has_ender_dragon_fight": false, "coordinate_scale": 1, "ambient_light": 0, "infiniburn": "#infiniburn_overworld",
		"monster_spawn_light_level": 0, "monster_spawn_block_light_limit": 0,
	}
}

// Settings returns noise settings whose every function is 0 and whose rule gives nothing.
func Settings(minY, height int32) Object {
	router := Object{"chunk_surface_level": 0, "final_density": 0}
	for _, key := range ClimateKeys {
		router[key] = 0
	}
	return Object{
		"noise": Object{"min_y": minY, "height": height}, "default_block": "stone", "default_fluid": "water", "sea_level": minY,
		"legacy_random_source": false, "disable_mob_generation": false, "spawn_target": []any{},
		"noise_router": router, "material_rule": Sequence(),
	}
}

// Dimension returns a dimension with a noise generator.
func Dimension(space, settings, biomeSource any) Object {
	return Object{"type": space, "generator": Object{"type": "noise", "settings": settings, "biome_source": biomeSource}}
}

// Gradient returns a density function that changes along an axis.
func Gradient(axis string, from, to int32, fromValue, toValue float32) Object {
	return Object{"type": "gradient", "axis": axis, "from_coordinate": from, "to_coordinate": to, "from_value": fromValue, "to_value": toValue}
}

// Join returns a density function of two inputs, such as add.
func Join(kind string, left, right any) Object {
	return Object{"type": kind, "left": left, "right": right}
}

// Interpolated returns the density function of that name.
func Interpolated(input any, across, up int32) Object {
	return Object{"type": "interpolated", "input": input, "cell_size_xz": across, "cell_size_y": up}
}

// Cache returns the density function of that name.
func Cache(input any) Object { return Object{"type": "cache", "input": input} }

// Dimension returns a low dimension, whose terrain need not span it. It calls AddBiomes.
func (in *Inventor) Dimension() Object {
	in.AddBiomes()
	minY, height := Pick[int32](in, -64, -16, 32, 48), 16*in.Between(2, 4)
	settings := Settings(minY+Pick[int32](in, 0, 0, 0, 16, -16), height+Pick[int32](in, 0, 0, 0, 16, -16))
	settings["sea_level"] = minY + in.Between(-4, height)
	settings["default_block"] = Pick(in, "stone", "stone", "stone", "dirt", "water")
	settings["default_fluid"] = Pick(in, "water", "water", "water", "lava", "air", "ice")
	settings["legacy_random_source"] = in.OneIn(3)
	router := settings["noise_router"].(Object)
	for _, key := range ClimateKeys {
		router[key] = in.Climate()
	}
	ground := minY + height/2
	router["final_density"] = Join("add", in.wave(), Gradient("y", ground-height/2, ground+height/2, 1, -1))
	router["chunk_surface_level"] = in.level(ground)
	if !in.OneIn(4) {
		settings["aquifers"] = Object{
			"barrier": in.wave(), "fluid_level_floodedness": in.wave(), "fluid_level_spread": in.wave(), "lava": in.wave(),
			"exclusion": Join("sub", in.wave(), 0.5), "surface_level": in.level(ground + in.Between(-30, 40)),
		}
	}
	lawn := Sequence(When(StoneDepth("floor", 0), Block("grass_block")), When(StoneDepth("floor", 6), Block("dirt")))
	rules := []any{in.Rule(3, ground), lawn, in.Rule(2, ground)}
	settings["material_rule"] = Sequence(rules[in.IntN(2):]...)
	return Dimension(Space(minY, height), settings, in.BiomeSource())
}

// wave returns a density function that is mostly between -1 and 1, and takes both signs.
func (in *Inventor) wave() any {
	var f any = Object{"type": "noise", "noise": in.Noise(), "xz_scale": Pick(in, 1, 2, 1.7), "y_scale": Pick(in, 0, 1, 2)}
	switch in.IntN(7) {
	case 0:
		return in.Function(2)
	case 1:
		f = Join("add", f, Object{"type": "squeeze", "input": in.Function(2)})
	case 2:
		f = in.Pack.Add(datapack.Densities, fmt.Sprint("test:wave", len(in.Pack)), Text(Cache(Interpolated(f, 4, Pick[int32](in, 8, 3)))))
		in.functions = append(in.functions, f)
	case 3:
		if in.telltale == "" {
			in.telltale = in.TelltaleCache()
		}
		return in.telltale
	}
	return f
}

func (in *Inventor) level(around int32) any { return Join("add", around, Join("mul", 12, in.wave())) }

// Carver returns a carver that starts often.
func (in *Inventor) Carver() Object {
	factor := func() any {
		return Pick[any](in, 1, in.Real(0.3, 2), Object{"type": "uniform", "min_inclusive": 0.5, "max_exclusive": 1.5}, in.Real(-1, 1))
	}
	c := Object{
		"probability": Pick(in, 0.02, 0.05, 0.1),
		"y":           Object{"type": "uniform", "min_inclusive": Object{"above_bottom": 0}, "max_inclusive": Object{"below_top": -8}},
	}
	if in.OneIn(3) {
		c["type"] = "canyon"
		c["vertical_rotation"] = in.Real(-0.3, 0.3)
		c["shape"] = Object{
			"distance_factor": in.Real(0, 1.5), "thickness": in.Real(-1, 6), "horizontal_radius_factor": factor(), "y_scale": factor(),
			"width_smoothness": in.Between(1, 4), "vertical_radius_default_factor": in.Real(0, 2), "vertical_radius_center_factor": in.Real(-1, 1),
		}
		return c
	}
	c["type"] = "cave"
	c["count"] = in.Between(0, 3)
	c["thickness"] = Pick[any](in, in.Real(0, 5), Object{"type": "trapezoid", "min": 0, "max": 3, "plateau": 1})
	c["weird_thickness_bias"] = in.OneIn(2)
	c["floor_level"] = in.Real(-1, 0.5)
	for _, part := range []string{"room_vertical", "horizontal", "vertical", "start_vertical"} {
		c[part+"_radius_multiplier"] = factor()
	}
	return c
}

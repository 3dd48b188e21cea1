package upgrade

import (
	"strings"
	"testing"

	"hzsh/worldgen/jsontree"
)

// The expected JSON here is worked out from the written rules for each version.
// Package datapack compares with the game's own files, and runs the result.

const (
	oldSlope = `{type: y_clamped_gradient, from_y: 0, to_y: 8, from_value: 1, to_value: -1}`
	newSlope = `{type: gradient, axis: y, from_coordinate: 0, to_coordinate: 8, from_value: 1, to_value: -1}`
	hills    = `{type: noise, noise: "lab:hills", xz_scale: 1, y_scale: 0}`
)

func TestDensityFunctions(t *testing.T) {
	stretched := func(scale, rarity string) string {
		return `{type: mul, left: {type: noise, noise: cave, xz_scale: ` + scale + `, y_scale: ` + scale + `}, right: ` + rarity + `}`
	}
	tests := []struct{ name, old, want string }{
		{"two arguments", `{type: min, argument1: y, argument2: {type: abs, argument: 1}}`, `{type: min, left: y, right: {type: abs, input: 1}}`},
		{"constant", `{type: constant, argument: 2}`, `{type: constant, value: 2}`},
		{"shift", `{type: shift_b, argument: offset}`, `{type: shift_b, noise: offset}`},
		{"invert", `{type: invert, argument: y}`, `{type: reciprocal, input: y}`},
		{"shifted noise", `{type: shifted_noise, noise: a, shift_x: {type: cache_once, argument: y}}`, `{type: noise, noise: a, shift_x: {type: cache, input: y}}`},
		{"gradient", oldSlope, newSlope},
		{"step", `{type: y_clamped_gradient, from_y: 5, to_y: 5}`, `{type: gradient, axis: y, from_coordinate: 5, to_coordinate: 6}`},
		{"caches in each other", `{type: flat_cache, argument: {type: cache_2d, argument: {type: cache_all_in_cell, argument: ` + hills + `}}}`,
			`{type: cache, input: ` + hills + `}`},
		{"flat cache of heights", `{type: flat_cache, argument: ` + oldSlope + `}`, `{type: cache, input: {type: slice, axis: y, coordinate: 0, input: ` + newSlope + `}}`},
		{"flat cache of the unknown", `{type: flat_cache, argument: "lab:none"}`, `{type: cache, input: {type: slice, axis: y, coordinate: 0, input: "lab:none"}}`},
		{"interpolated that nothing reads", `{type: interpolated, argument: {type: interpolated, argument: y}}`,
			`{type: interpolated, input: y, cell_size_xz: 4, cell_size_y: 8}`},
		{"spline", `{type: spline, spline: {coordinate: y, points: [{value: {coordinate: ` + oldSlope + `, points: []}}]}}`,
			`{type: spline, spline: {coordinate: y, points: [{value: {coordinate: ` + newSlope + `, points: []}}]}}`},
		{"first weird sampler", `{type: weird_scaled_sampler, input: y, noise: cave, rarity_value_mapper: type_1}`,
			`{type: abs, input: {type: interval_select, input: y, thresholds: [-0.5, 0, 0.5], functions: [` + stretched("1.3333333333333333", "0.75") + `, ` +
				stretched("1", "1") + `, ` + stretched("0.6666666666666666", "1.5") + `, ` + stretched("0.5", "2") + `]}}`},
		{"second weird sampler", `{type: weird_scaled_sampler, input: y, noise: cave, rarity_value_mapper: type_2}`,
			`{type: abs, input: {type: interval_select, input: y, thresholds: [-0.75, -0.5, 0.5, 0.75], functions: [` + stretched("2", "0.5") + `, ` +
				stretched("1.3333333333333333", "0.75") + `, ` + stretched("1", "1") + `, ` + stretched("0.5", "2") + `, ` + stretched("0.3333333333333333", "3") + `]}}`},
		{"end islands", `{type: end_islands}`, `{type: cache, input: {type: max, right: {type: end_outer_islands}, left: {type: slice, axis: y, coordinate: 0,
			input: {type: mul, right: 0.0078125, left: {type: sub, right: 8, left: {type: clamp, min: -100, max: 80,
			input: {type: sub, left: 100, right: {type: distance_to_point, point: [0, 0, 0], metric: euclidean}}}}}}}}`},
		{"a mod's type", `{type: "mod:warp", argument: y, by: {type: interpolated, argument: ` + oldSlope + `}}`,
			`{type: "mod:warp", argument: y, by: {type: interpolated, cell_size_xz: 4, cell_size_y: 8, input: ` + newSlope + `}}`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			file := fileOf(t, densityRegistry, "lab:a", 48, test.old)
			if notes := expect(t, file, layers{file}, test.want); len(notes) > 0 {
				t.Errorf("got notes %v, want none", notes)
			}
		})
	}
}

// A detour through float64 would round this number twice, to the float32 below.
func TestNumbersKeepTheirText(t *testing.T) {
	const number = "1.00000005960464477540"
	file := fileOf(t, densityRegistry, "lab:a", 48, `{type: interpolated, argument: {type: add, argument1: `+number+`, argument2: y}}`)
	if root, _ := Apply(file, layers{file}); root.Get("input").Get("left").Text != number {
		t.Errorf("got %s, want %s in it", root.Compact(), number)
	}
}

func TestNoises(t *testing.T) {
	expect(t, fileOf(t, noiseRegistry, "lab:a", 48, `{firstOctave: -3, amplitudes: [1]}`), layers{},
		`{base_octave: -3, octave_count: 1, base_amplitude: 0.955388882960065}`)
	for _, old := range []string{`{firstOctave: -33, amplitudes: [1]}`, `{firstOctave: -30, amplitudes: [1` + strings.Repeat(", 1", 31) + `, 1e5]}`} {
		root, notes := Apply(fileOf(t, noiseRegistry, "lab:a", 48, old), layers{})
		if kinds(notes) != "unwritable" || !root.Get("base_octave").Waived || !root.Get("octave_count").Waived {
			t.Errorf("%s: got notes %v, want it waived, and a note that it cannot be written", old, notes)
		}
	}
}

func TestNoiseSettings(t *testing.T) {
	const (
		sizes    = `noise: {min_y: -16, height: 64, size_horizontal: 1, size_vertical: 3}, `
		bounds   = `noise: {min_y: -16, height: 64}, `
		aquifers = `barrier: b, fluid_level_floodedness: f, fluid_level_spread: s, lava: l, `
		search   = `{type: find_top_surface, density: {type: sub, left: DENSITY, right: 0.390625}, upper_bound: 48, lower_bound: -16, cell_height: 12}`
	)
	levelOf := func(density string) string {
		return `{type: interpolated, cell_size_xz: 16, cell_size_y: 1, input: ` + strings.Replace(search, "DENSITY", density, 1) + `}`
	}
	tests := []struct{ name, old, want, notes string }{
		{"initial density", `{` + sizes + `noise_router: {initial_density_without_jaggedness: i, final_density: "lab:d"}}`,
			`{` + bounds + `noise_router: {chunk_surface_level: ` + levelOf("i") + `, final_density: {type: add, left: "lab:d", right: {type: beardifier}}}}`, ""},
		{"a surface that is never found", `{` + sizes + `surface_rule: {if_true: {type: above_preliminary_surface}}, noise_router: {initial_density_without_jaggedness: 0}}`,
			`{` + bounds + `material_rule: {if_true: {type: above_preliminary_surface}}, noise_router: {chunk_surface_level: ` + levelOf("0") + `}}`, "differs"},
		{"aquifers", `{aquifers_enabled: true, noise_router: {` + aquifers + `erosion: e, depth: d, preliminary_surface_level: p}}`,
			`{noise_router: {erosion: e, depth: d, chunk_surface_level: {type: interpolated, input: p, cell_size_xz: 16, cell_size_y: 1}},
				aquifers: {` + aquifers + `surface_level: p,
				exclusion: {type: min, left: {type: sub, left: -0.225, right: e}, right: {type: max, left: {type: sub, left: d, right: 0.9}, right: 0}}}}`, ""},
		{"no aquifers and no veins", `{aquifers_enabled: false, ore_veins_enabled: false, surface_rule: {type: block, result_state: {Name: grass}},
				noise_router: {` + aquifers + `vein_toggle: t, vein_ridged: r, vein_gap: g, preliminary_surface_level: 0}}`,
			`{material_rule: {type: block, result_state: {id: short_grass}}, noise_router: {chunk_surface_level: 0}}`, ""},
		{"sizes that the game refused", `{noise: {size_horizontal: 0, size_vertical: 2}, noise_router: {preliminary_surface_level: 0}}`,
			`{noise: {}, noise_router: {chunk_surface_level: 0}}`, "refused"},
		{"spawn target", `{spawn_target: [{temperature: [-1, 1], humidity: [0, 1], continentalness: [0.1, 1], weirdness: 0.5, depth: 0, offset: 0}],
				noise_router: {temperature: 0, vegetation: 0, continents: "lab:c", ridges: r, depth: d, preliminary_surface_level: 0}}`,
			`{spawn_target: [{"lab:a/spawn_vegetation": [0, 1], "lab:c": [0.1, 1], "minecraft:r": 0.5}], noise_router: {temperature: 0,
				vegetation: "lab:a/spawn_vegetation", continents: "lab:c", ridges: r, depth: d, chunk_surface_level: 0}}`, ""},
		{"biomes that nobody defines", `{surface_rule: {if_true: {type: biome, biome_is: [desert, "lab:here", "mod:gone"]}}}`,
			`{material_rule: {if_true: {type: biome, biome_is: [desert, "lab:here"]}}}`, "manual"},
		{"a condition named like a provider", `{surface_rule: {if_true: {type: noise_threshold}}}`, `{material_rule: {if_true: {type: noise_threshold}}}`, ""},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			for registry, around := range map[string]string{
				settingsRegistry:  `IT`,
				dimensionRegistry: `{generator: {type: noise, settings: IT}}`,
				presetRegistry:    `{dimensions: {overworld: {generator: {type: noise, settings: IT}}}}`,
			} {
				file := fileOf(t, registry, "lab:a", 48, strings.Replace(around, "IT", test.old, 1))
				stack := layers{file, fileOf(t, biomeRegistry, "lab:here", 48, `{}`)}
				if notes := expect(t, file, stack, strings.Replace(around, "IT", test.want, 1)); kinds(notes) != test.notes {
					t.Errorf("%s: got notes %v, want %q", registry, notes, test.notes)
				}
			}
		})
	}
}

func TestOreVeinsComeBeforeTheSurfaceRule(t *testing.T) {
	const y = `{type: gradient, axis: y, from_coordinate: -4064, to_coordinate: 4062, from_value: -4064, to_value: 4062}`
	vein := strings.ReplaceAll(`{type: ore_vein, BLOCKS, raw_ore_chance: 0.02, filler_gap: {type: sub, left: -0.3, right: g},
		richness: {type: sub, left: {type: clamp, input: {type: abs, input: {type: cache, input: t}}, min: 0.4, max: 0.6}, right: 0.3},
		density: {type: range_choice, input: @, min_inclusive: LO, max_exclusive: END, when_out_of_range: -1,
			when_in_range: {type: range_choice, min_inclusive: 0, max_exclusive: 1000000, when_out_of_range: -1,
				input: {type: add, left: {type: sub, left: TOGGLE, right: 0.4}, right: {type: add, right: -0.2, left: {type: mul, right: 0.01,
					left: {type: clamp, min: 0, max: 20, input: {type: min, left: {type: sub, left: HI, right: @}, right: {type: sub, left: @, right: LO}}}}}},
				when_in_range: {type: range_choice, input: {type: cache, input: r}, min_inclusive: -1000000, max_exclusive: 0,
					when_in_range: 0.7, when_out_of_range: -1}}}}`, "@", y)
	copper := strings.NewReplacer("BLOCKS", "ore_block: {id: copper_ore}, raw_ore_block: {id: raw_copper_block}, filler_block: {id: granite}",
		"LO", "0", "HI", "50", "END", "51", "TOGGLE", "{type: cache, input: t}").Replace(vein)
	iron := strings.NewReplacer("BLOCKS", "ore_block: {id: deepslate_iron_ore}, raw_ore_block: {id: raw_iron_block}, filler_block: {id: tuff}",
		"LO", "-60", "HI", "-8", "END", "-7", "TOGGLE", "{type: negate, input: {type: cache, input: t}}").Replace(vein)
	file := fileOf(t, settingsRegistry, "lab:a", 107, `{ore_veins_enabled: true, surface_rule: {type: bandlands}, noise_router: {vein_toggle: t, vein_ridged: r, vein_gap: g}}`)
	expect(t, file, layers{file}, `{noise_router: {}, material_rule: {type: sequence, sequence: [`+copper+`, `+iron+`, {type: bandlands}]}}`)
}

func TestCarvers(t *testing.T) {
	const (
		usual = `lava_level: {above_bottom: 8}, replaceable: "#overworld_carver_replaceables", debug_settings: {air_state: {Name: glass}}`
		cave  = `{type: cave, room_vertical_radius_multiplier: 2, weird_thickness_bias: true,
			count: {type: very_biased_to_bottom, min_inclusive: 0, max_inclusive: 14}, thickness: {type: trapezoid, min: 0, max: 3, plateau: 1}}`
	)
	tests := []struct{ name, old, want, notes string }{
		{"cave", `{type: cave, config: {yScale: 2, ` + usual + `}}`, cave, ""},
		{"own lava and blocks", `{type: cave, config: {yScale: 2, lava_level: {absolute: 10}, replaceable: [stone]}}`, cave, "differs differs"},
		{"Nether cave", `{type: nether_cave, config: {yScale: 2, lava_level: {above_bottom: 10}, replaceable: "#nether_carver_replaceables"}}`,
			`{type: cave, room_vertical_radius_multiplier: 2, start_vertical_radius_multiplier: 5,
				count: {type: very_biased_to_bottom, min_inclusive: 0, max_inclusive: 9}, thickness: {type: trapezoid, min: 0, max: 6, plateau: 2}}`, ""},
		{"canyon", `{type: canyon, config: {yScale: 3, shape: {thickness: {type: trapezoid, value: {min: 0, max: 6}}}, ` + usual + `}}`,
			`{type: canyon, shape: {y_scale: 3, thickness: {type: trapezoid, min: 0, max: 6}}}`, ""},
		{"a mod's type", `{type: "mod:cave", config: {yScale: 2, lava_level: {absolute: 10}}}`, `{type: "mod:cave", yScale: 2, lava_level: {absolute: 10}}`, ""},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if notes := expect(t, fileOf(t, carverRegistry, "lab:a", 15, test.old), layers{}, test.want); kinds(notes) != test.notes {
				t.Errorf("got notes %v, want %q", notes, test.notes)
			}
			expect(t, fileOf(t, biomeRegistry, "lab:a", 15, `{carvers: {air: [canyon, `+test.old+`]}}`), layers{}, `{carvers: [canyon, `+test.want+`]}`)
			expect(t, fileOf(t, biomeRegistry, "lab:a", 107, `{carvers: [`+test.old+`]}`), layers{}, `{carvers: [`+test.want+`]}`)
		})
	}
	narrowed := layers{fileOf(t, blockTagRegistry, "overworld_carver_replaceables", 48, `{replace: true, values: [stone]}`)}
	if notes := expect(t, fileOf(t, carverRegistry, "lab:a", 48, tests[0].old), narrowed, cave); kinds(notes) != "differs" {
		t.Errorf("got notes %v, want one, since a pack has replaced the tag", notes)
	}
	expect(t, fileOf(t, biomeRegistry, "lab:a", 48, `{carvers: {air: "#lab:none"}}`), layers{}, `{carvers: []}`)
}

func TestDimensions(t *testing.T) {
	const lit = `default_clock: overworld, attributes: {"minecraft:visual/ambient_light_color": "#0a0a0a"}`
	tests := []struct{ registry, id, old, want string }{
		{dimensionTypeRegistry, "the_end", `{height: 16}`, `{height: 16, has_ender_dragon_fight: true, ` + lit + `}`},
		{dimensionTypeRegistry, "lab:the_end", `{infiniburn: "#lab:none", monster_spawn_light_level: {type: uniform, value: {min_inclusive: 0, max_inclusive: 7}}}`,
			`{infiniburn: [], monster_spawn_light_level: {type: uniform, min_inclusive: 0, max_inclusive: 7}, has_ender_dragon_fight: false, ` + lit + `}`},
		{dimensionRegistry, "the_end", `{type: {height: 16}}`, `{type: {height: 16, has_ender_dragon_fight: false, ` + lit + `}}`},
		{dimensionRegistry, "lab:a", `{generator: {type: flat, settings: {layers: [{block: grass, height: 1}]}}}`,
			`{generator: {type: flat, settings: {layers: [{block: short_grass, height: 1}]}}}`},
	}
	for _, test := range tests {
		expect(t, fileOf(t, test.registry, test.id, 15, test.old), layers{}, test.want)
	}
}

func TestJudgeTerrain(t *testing.T) {
	const (
		kept   = "barrier: 0, fluid_level_floodedness: 0, fluid_level_spread: 0, lava: 0, vein_toggle: 0, vein_ridged: 0, vein_gap: 0, "
		router = `{noise_router: {` + kept + `initial_density_without_jaggedness: 0}}`
	)
	tests := []struct {
		registry string
		format   Format
		text     string
		want     []string // one for each note
	}{
		{densityRegistry, 107, `{type: add, argument1: ` + oldSlope + `, argument2: ` + hills + `}`, nil},
		{densityRegistry, Current, `{type: add, argument1: ` + oldSlope + `}`, []string{`"from_coordinate":0`, `"argument1" and "argument2" were renamed in 26.3`}},
		{densityRegistry, Current, `{type: abs, input: 1, argument: 1}`, nil},
		{densityRegistry, Current, `{type: interpolated, input: 1}`, []string{"cell_size_xz"}},
		{densityRegistry, Current, `{type: "mod:warp", argument: ` + oldSlope + `}`, nil},
		{densityRegistry, 107, `{type: weird_scaled_sampler}`, []string{"weird_scaled_sampler was removed in 26.2"}},
		{densityRegistry, 48, `{type: invert, argument: {type: mul, left: 1}}`, []string{`"left" in place of "argument1" is new in 26.3`, "invert is new in 1.21.9"}},
		{noiseRegistry, 107, `{base_octave: 1}`, []string{"base_octave is new in 26.3"}},
		{settingsRegistry, 81, router, nil},
		{settingsRegistry, 94, router, []string{"initial_density_without_jaggedness was removed in 1.21.9"}},
		{settingsRegistry, Current, `{surface_rule: {}, noise_router: {preliminary_surface_level: 0}}`, []string{"chunk_surface_level", "write material_rule"}},
		{settingsRegistry, Current, `{material_rule: a, aquifers_enabled: true, noise_router: {chunk_surface_level: 0}}`, nil}, // the game ignores the key
		{carverRegistry, Current, `{type: nether_cave, yScale: 1}`, []string{`"start_vertical_radius_multiplier":5`}},
		{carverRegistry, 107, `{type: cave}`, []string{`a carver without "config"`}},
		{dimensionTypeRegistry, 94, `{}`, nil},
		{dimensionTypeRegistry, 101, `{}`, []string{"has_ender_dragon_fight became required in 26.1"}},
	}
	for _, test := range tests {
		notes := Judge(fileOf(t, test.registry, "lab:a", test.format, test.text), layers{})
		if len(notes) != len(test.want) {
			t.Errorf("%s at %d: got %v, want %q", test.text, test.format, notes, test.want)
			continue
		}
		for i, note := range notes {
			if note.Kind != Refused || !strings.Contains(note.Message+note.Fix, test.want[i]) || !note.Place.Known() {
				t.Errorf("%s at %d: got %v, want it refused: %s", test.text, test.format, note, test.want[i])
			}
		}
	}
}

func TestTerrainHistory(t *testing.T) {
	for name, want := range map[string]Format{
		"argument": 121, "argument2": 121, "surface_rule": 121, "vein_gap": 121, "yScale": 121, "size_vertical": 121,
		"initial_density_without_jaggedness": 88, "minecraft:barrier": 0,
	} {
		if got, _ := History(name); got.Since != want {
			t.Errorf("%q: got %v, want format %d", name, got, want)
		}
	}
	if got := Explain(parse(t, `{type: flat_cache, argument: `+oldSlope+`}`)); !strings.Contains(got, `"minecraft:slice"`) {
		t.Errorf("got %q, want JSON with a slice", got)
	}
}

func TestTerrainShowsAPacksVersion(t *testing.T) {
	for text, want := range map[string]Format{
		`{type: add, left: 1}`:      Current,
		`{type: add, argument1: 1}`: v1_21_11,
		`{surface_rule: {type: sequence, sequence: []}, noise_router: {initial_density_without_jaggedness: 0}}`: v1_21_7,
		`{surface_rule: {}, noise_router: {temperature: {noise: "minecraft:nether/temperature"}}}`:              v26_1,
	} {
		evidence := NewEvidence()
		evidence.AddFile(parse(t, text))
		if got := evidence.Format(); got != want {
			t.Errorf("%s: got format %d, want %d", text, got, want)
		}
	}
}

func TestOnlyUnknownTerrainKeysAreLost(t *testing.T) {
	file := fileOf(t, settingsRegistry, "lab:a", 48, `{aquifers_enabled: false, noise_router: {preliminary_surface_level: 0, lava: `+hills+`,
		depth: {type: interpolated, argument: {type: end_islands, colour: red}}}}`)
	root, notes := Apply(file, layers{file})
	lost := Lost(file.Root, root, notes)
	if len(lost) != 1 || lost[0].Key != "colour" || !lost[0].Value.Is(jsontree.String) {
		t.Errorf("got %v lost, want the colour alone", lost)
	}
}

package datapack

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/density"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/noise"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/random"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
	"hzsh/worldgen/world"
)

// The expected JSON and notes of this file are worked out from the written rules for each version.

// terrainPack takes loose JSON by paths under data/lab/worldgen/.
func terrainPack(t *testing.T, contents files) files {
	pack := current(files{})
	for name, text := range contents {
		pack["data/lab/worldgen/"+name+".json"] = string(loose(t, text).Compact())
	}
	return pack
}

// plainSettings returns noise settings with more keys, and more functions in the router, which win over its own.
func plainSettings(keys, functions string) string {
	return `{noise: {min_y: 0, height: 64}, default_block: stone, default_fluid: water, sea_level: 20, legacy_random_source: false,
		disable_mob_generation: false, spawn_target: [], material_rule: {type: block, result_state: calcite}, ` + keys + `
		noise_router: {temperature: 0, vegetation: 0, continents: 0, erosion: 0, depth: 0, ridges: 0, chunk_surface_level: 0,
		final_density: {type: add, left: 1, right: {type: beardifier}}, ` + functions + ` comment: ""}}`
}

// writeTerrainFile returns the files as text without quotes and the game's namespace, and the notes one to a line.
func writeTerrainFile(t *testing.T, l *loaded, registry, name, version string) (written, notes string) {
	t.Helper()
	tree := treeOf(t, l.File(registry, name))
	results, said := l.Target(upgrade.FormatOf(version)).Write(upgrade.Resource{Registry: registry, ID: name, Root: tree})
	for _, result := range results {
		if result.Root != nil {
			written += resource.Short(result.ID) + " " + string(result.Root.Compact()) + "\n"
		}
	}
	for _, note := range said {
		notes += fmt.Sprintf("%s: %s\n", note.Kind, note.Message)
	}
	return strings.NewReplacer(`"`, "", "minecraft:", "").Replace(written), notes
}

const (
	hillsFunction = `{type: noise, noise: "lab:n", xz_scale: 1, y_scale: 0}`
	cavesFunction = `{type: noise, noise: "lab:n", xz_scale: 1, y_scale: 1}`
)

func interpolatedBy(xz, y int, input string) string {
	return fmt.Sprintf(`{type: interpolated, cell_size_xz: %d, cell_size_y: %d, input: %s}`, xz, y, input)
}

func TestNoiseSettingsForOlderVersions(t *testing.T) {
	const nearSurface = `material_rule: {type: condition, if_true: {type: above_preliminary_surface}, then_run: {type: block, result_state: sand}},`
	aquifers := func(exclusion, level string) string {
		return `aquifers: {barrier: 1, fluid_level_floodedness: 2, fluid_level_spread: 3, lava: 4, exclusion: ` + exclusion + `, surface_level: ` + level + `},`
	}
	when := func(condition string) string {
		return `material_rule: {type: condition, if_true: ` + condition + `, then_run: "lab:rule"},`
	}
	tests := []struct{ name, version, keys, functions, want, note string }{
		{"cells", "26.2", "", `final_density: ` + interpolatedBy(8, 16, cavesFunction) + `,`, "size_horizontal:2,size_vertical:4", ""},
		{"no beardifier", "26.2", "", `final_density: 1,`, "final_density:{type:add,argument1:1,argument2:{type:mul,argument1:-1.0,argument2:{type:beardifier}}}", ""},
		{"odd cells", "26.2", "", `final_density: ` + interpolatedBy(5, 8, cavesFunction) + `,`, "", "unwritable: an interpolated with cells of its own is new in 26.3"},
		{"two cells", "26.2", "", `final_density: {type: min, left: "lab:smooth", right: ` + interpolatedBy(8, 8, cavesFunction) + `},`, "", "unwritable: an interpolated with cells"},
		{"a height that does not matter", "26.2", "", `final_density: {type: min, left: "lab:smooth", right: ` + interpolatedBy(4, 3, hillsFunction) + `},`, "size_vertical:2", ""},
		{"interpolated climate", "26.2", "", `depth: "lab:smooth",`, "", "unwritable: interpolating for a climate"},
		{"climate on the corners", "26.2", "", `depth: ` + interpolatedBy(4, 4, cavesFunction) + `,`, "depth:{type:noise", ""},
		{"cache for a climate", "1.20.1", "", `depth: {type: cache, input: ` + hillsFunction + `},`, "depth:{type:flat_cache", ""},
		{"cache for each block", "1.20.1", "", `final_density: {type: cache, input: ` + hillsFunction + `},`, "argument1:{type:cache_2d", ""},
		{"cache of heights", "1.20.1", "", `depth: {type: cache, input: ` + cavesFunction + `},`, "depth:{type:cache_once", ""},
		{"swapped noise", "1.21.11", "legacy_random_source: true,", `ridges: {type: shift_a, noise: offset},`, "", "unwritable: reading the noise minecraft:offset with legacy_random_source is new in 26.1"},
		{"the Nether's noise", "1.21.11", "", `ridges: {type: shift_a, noise: "nether/vegetation"},`, "", "unwritable: reading the noise minecraft:nether/vegetation without"},
		{"aquifers", "26.2", aquifers("0", "7"), "", "barrier:1,fluid_level_floodedness:2,fluid_level_spread:3,lava:4", ""},
		{"exclusion", "26.2", aquifers(hillsFunction, "7"), "", "", "unwritable: an exclusion of the aquifers' own is new in 26.3"},
		{"no exclusion in a deep dark", "26.2", aquifers("0", "7"), "erosion: -1, depth: " + cavesFunction + ",", "", "unwritable: an exclusion"},
		{"two surfaces", "26.2", aquifers("0", "7") + nearSurface, "", "", "unwritable: a surface_level for aquifers"},
		{"surface of each column", "26.2", nearSurface, "chunk_surface_level: " + hillsFunction + ",", "preliminary_surface_level:{type:noise", "differs: before 26.3 above_preliminary_surface reads"},
		{"surface between steps", "1.21.1", aquifers("0", "7"), "", "initial_density_without_jaggedness:{type:range_choice", "differs: before 1.21.9 the surface level is found in steps of 8"},
		{"named rule", "1.20.1", when(`"lab:test"`), "", "if_true:{type:steep},then_run:{type:block,result_state:{Name:grass}}", ""},
		{"missing rule", "26.2", `material_rule: "lab:none",`, "", "", "unwritable: lab:none must be written out"},
		{"rules in a cycle", "26.2", `material_rule: "lab:loop",`, "", "", "unwritable: written out for 26.2, this has more than"},
		{"lone biome", "1.21.1", when(`{type: biome, biome_is: desert}`), "", "biome_is:[desert]", ""},
		{"newer biome", "1.21.1", when(`{type: biome, biome_is: [pale_garden]}`), "", "surface_rule:{type:sequence,sequence:[]}", ""},
		{"not a newer biome", "1.21.1", when(`{type: not, invert: {type: biome, biome_is: pale_garden}}`), "", "surface_rule:{type:block", ""},
		{"sea level", "26.2", when(`{type: y_above, anchor: {relative_to_sea_level: 3}}`), "", "anchor:{absolute:23}", ""},
		{"noise in depth", "1.21.11", when(`{type: noise_threshold, is_3d: true}`), "", "", "unwritable: a noise_threshold with is_3d is new in 26.2"},
		{"own vein", "26.2", `material_rule: {type: ore_vein, ore_block: gold_ore},`, "", "", "unwritable: an ore_vein of one's own is new in 26.3"},
		{"spawn", "26.2", `spawn_target: [{"lab:flat": [0, 1], "lab:smooth": 0}],`, `erosion: "lab:flat",`, "erosion:[0,1]", "differs: before 26.3 the climate alone picks"},
		// The overworld's tag has both calcite and stone already, and the Nether's has stone.
		{"blocks to carve", "26.2", "", "", "nether_carver_replaceables {values:[calcite]}", ""},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			l := load(t, terrainPack(t, files{
				"noise_settings/s":        plainSettings(test.keys, test.functions),
				"density_function/smooth": interpolatedBy(4, 8, cavesFunction),
				"density_function/flat":   hillsFunction,
				"material_rule/rule":      `{type: block, result_state: short_grass}`,
				"material_rule/loop":      `{type: sequence, sequence: ["lab:loop", "lab:loop"]}`,
				"material_condition/test": `{type: steep}`,
			}))
			written, notes := writeTerrainFile(t, l, NoiseSettings, "lab:s", test.version)
			if !strings.Contains(written, test.want) || !strings.HasPrefix(notes, test.note) || test.note == "" && notes != "" {
				t.Errorf("got %s and the notes %q, want %s and %q", written, notes, test.want, test.note)
			}
		})
	}
}

func TestFunctionsThatOlderVersionsLackAreRefused(t *testing.T) {
	doubling := hillsFunction
	for range 40 {
		doubling = `{type: lerp, alpha: ` + doubling + `, first: "lab:a", second: 1}`
	}
	for function, want := range map[string]string{
		`{type: sqrt, input: 2}`:                               "the density function sqrt is new in 26.3",
		`{type: end_outer_islands}`:                            "the density function end_outer_islands is new in 26.3",
		`{type: gradient, axis: x}`:                            "a gradient on x or z is new in 26.3",
		`{type: pow, base: 2, exponent: 0.5}`:                  "a pow whose exponent",
		`{type: floor, input: ` + hillsFunction + `}`:          "the density function floor is new in 26.3",
		`{type: div, left: 1, right: ` + hillsFunction + `}`:   "dividing by a density function is new in 1.21.9",
		`{type: find_top_surface}`:                             "the density function find_top_surface is new in 1.21.9",
		`{type: slice, axis: z, input: ` + hillsFunction + `}`: "a slice on x or z is new in 26.3",
		doubling: "written out for 1.21, this has more than 200000 parts",
	} {
		l := load(t, terrainPack(t, files{"density_function/f": function}))
		if _, notes := writeTerrainFile(t, l, Densities, "lab:f", "1.21.1"); !strings.HasPrefix(notes, "unwritable: "+want) {
			t.Errorf("%.100s: got the notes %q, want %q", function, notes, want)
		}
	}
}

// A flat_cache would round x and z for a reader of every block.
func TestAFunctionsCacheServesAllItsReaders(t *testing.T) {
	for functions, want := range map[string]string{
		``:                 "cache_2d",
		`ridges: "lab:f",`: "flat_cache",
		`final_density: ` + interpolatedBy(4, 8, `"lab:f"`) + `,`: "flat_cache",
		`ridges: "lab:f", final_density: "lab:f",`:                "cache_2d",
	} {
		l := load(t, terrainPack(t, files{"density_function/f": `{type: cache, input: ` + hillsFunction + `}`, "noise_settings/s": plainSettings("", functions)}))
		if written, _ := writeTerrainFile(t, l, Densities, "lab:f", "1.21.1"); !strings.HasPrefix(written, "lab:f {type:"+want) {
			t.Errorf("%s: got %s, want a %s", functions, written, want)
		}
	}
}

func TestCarversForOlderVersions(t *testing.T) {
	const cave = `{type: cave, count: {type: very_biased_to_bottom, min_inclusive: 0, max_inclusive: 14}, room_vertical_radius_multiplier: 2,
		thickness: {type: trapezoid, min: 0, max: 3, plateau: 1}, weird_thickness_bias: BIAS}`
	const old = "{type:cave,config:{yScale:2,replaceable:#overworld_carver_replaceables,lava_level:{absolute:-56}}}"
	usual := strings.Replace(cave, "BIAS", "true", 1)
	l := load(t, terrainPack(t, files{"carver/usual": usual, "carver/own": strings.Replace(cave, "BIAS", "false", 1), "biome/b": `{carvers: [` + usual + `]}`}))
	for registry, name := range map[string]string{Carvers: "lab:usual", Biomes: "lab:b"} {
		if written, _ := writeTerrainFile(t, l, registry, name, "1.21.1"); !strings.Contains(written, old) || !strings.Contains(written, "end_stone") {
			t.Errorf("got %s, want %s, and a tag that lets it carve any dimension", written, old)
		}
	}
	if _, notes := writeTerrainFile(t, l, Carvers, "lab:own", "26.2"); !strings.HasPrefix(notes, "unwritable: a cave with its own count") {
		t.Errorf("got the notes %q, want a refusal", notes)
	}
}

// noiseValues samples the noise lab:n of a pack.
func noiseValues(t *testing.T, pack files) (values []float64) {
	t.Helper()
	def, err := load(t, pack).Noise("lab:n")
	must(t, err)
	bound, err := def.Bind(7, false)
	must(t, err)
	for i := range 20 {
		values = append(values, float64(bound.At(13.7*float64(i), 2.1, -5.3*float64(i))))
	}
	return values
}

func TestNoisesKeepTheirValuesInOlderVersions(t *testing.T) {
	for _, fields := range []string{
		``, `, octave_count: 3`, `, octave_count: 3, base_amplitude: 2.5, amplitude_modifiers: [0, 1, 0.3]`,
		`, octave_count: 4, normalize: false`, `, octave_count: 2, normalize: legacy, base_amplitude: 0.7`,
	} {
		pack := terrainPack(t, files{"noise/n": `{base_octave: -4` + fields + `}`})
		l := load(t, pack)
		written, _ := terrainFor(t, l, l.Packs()[0], "1.20.1")
		got, want := noiseValues(t, written), noiseValues(t, pack)
		for i := range want {
			if math.Abs(got[i]-want[i]) > 1e-6 || want[i] == 0 {
				t.Errorf("%s: got %v, want %v", fields, got[i], want[i])
			}
		}
	}
}

// The expected values come from the same octaves under the old scaling, which the noise package has as "legacy".
func TestOldNoisesWithManyOctavesAreFitted(t *testing.T) {
	for first, amplitudes := range map[int32][]float64{
		-9:  slices.Repeat([]float64{1}, 40),
		-36: {0, 0, 0, 0, 1, 0, 2},
		-40: append(make([]float64, 35), 1e9, 3e9),
	} {
		text := fmt.Sprintf(`{"firstOctave": %d, "amplitudes": %s}`, first, strings.ReplaceAll(fmt.Sprint(amplitudes), " ", ","))
		pack := ofFormat(48, files{"data/lab/worldgen/noise/n.json": text})
		if notes := load(t, pack).File(Noises, "lab:n").Notes(); len(notes) > 0 {
			t.Errorf("%s: got the notes %v, want none", text, notes)
		}
		old := noise.NewNormal(random.NewXoroshiro(7).Positional().FromHash("lab:n"), noise.Params{
			BaseOctave: first, OctaveCount: int32(len(amplitudes)), BaseAmplitude: 1, Normalize: noise.LegacyNormalized, AmplitudeModifiers: amplitudes,
		})
		for i, got := range noiseValues(t, pack) {
			if want := float64(old.At(13.7*float64(i), 2.1, -5.3*float64(i))); math.Abs(got-want) > 1e-6 || want == 0 {
				t.Errorf("%s: got %v, want %v", text, got, want)
			}
		}
	}
}

func TestASpawnTargetKeepsAnAxisWhoseFunctionHadNoID(t *testing.T) {
	const target = `{continentalness: [-1, 1], erosion: [-1, 1], humidity: [-1, 1], temperature: [0.2, 1], weirdness: [-1, 1], depth: 0, offset: 0}`
	today := load(t, terrainPack(t, files{"noise/n": `{base_octave: -4}`, "noise_settings/s": plainSettings("", `temperature: `+hillsFunction+`,`)}))
	pack, _ := terrainFor(t, today, today.Packs()[0], "1.21.1")
	const path = "data/lab/worldgen/noise_settings/s.json"
	old := loose(t, pack[path]).Set("spawn_target", loose(t, "["+target+"]"))
	l := load(t, pack.with(path, string(old.Compact())))

	def, err := l.Definition(generator.NoiseSettings, "lab:s")
	must(t, err)
	upgraded, err := codec.Encode(def)
	must(t, err)
	if got := string(upgraded.Get("spawn_target").Compact()); got != `[{"lab:s/spawn_temperature":[0.2,1.0]}]` {
		t.Errorf("got the targets %s, want one for lab:s/spawn_temperature", got)
	}
	again, _ := terrainFor(t, l, l.Packs()[0], "1.21.1")
	if !jsontree.Equal(loose(t, again[path]), old) {
		t.Errorf("got %s written back, want %s", again[path], old.Compact())
	}
}

// sampledColumn gives the values of a function from y = -40 to 40, with x and z moving along.
func sampledColumn(t *testing.T, f density.Function) (values []float64) {
	t.Helper()
	sampler, err := density.NewSampler(f, 7, false)
	must(t, err)
	for y := int32(-40); y <= 40; y++ {
		value, err := sampler.Point(world.NewMeter(t.Context(), math.MaxInt64), geom.Pos{X: 12 * y, Y: y, Z: -4 * y})
		must(t, err)
		values = append(values, float64(value))
	}
	return values
}

// The expected values are those that the functions have in 26.3.
func TestNewerFunctionsKeepTheirValuesInOlderVersions(t *testing.T) {
	const quarters = `{type: gradient, axis: y, from_coordinate: -32, to_coordinate: 32, from_value: -8, to_value: 8}`
	functions := []string{
		`{type: sign, input: Q}`, `{type: pow, base: Q, exponent: 5}`, `{type: div, left: Q, right: 1e-7}`,
		`{type: lerp, alpha: Q, first: ` + hillsFunction + `, second: ` + cavesFunction + `}`,
		`{type: interval_select, input: {type: cube, input: {type: mul, left: Q, right: 100}}, thresholds: [-1, 0, 0], functions: [1, 2, 3, 4]}`,
		`{type: slice, axis: y, coordinate: 5, input: {type: add, left: ` + cavesFunction + `, right: {type: shift, noise: "lab:n"}}}`,
		`{type: slice, axis: y, coordinate: -3, input: ` + interpolatedBy(4, 8, cavesFunction) + `}`,
		`{type: gradient, axis: y, from_coordinate: -9000, to_coordinate: 5000, from_value: 0, to_value: 7}`,
	}
	for _, kind := range []string{"floor", "ceil", "round", "truncate"} {
		functions = append(functions, `{type: `+kind+`, input: Q}`, `{type: `+kind+`, input: Q, multiple: 1.5}`)
	}
	for _, tiling := range []string{"repeat", "mirrored_repeat"} {
		for _, to := range []string{"30", "-24"} {
			functions = append(functions, `{type: gradient, axis: y, tiling: `+tiling+`, from_coordinate: 3, to_coordinate: `+to+`, from_value: 1, to_value: 2}`)
		}
	}
	valuesIn := func(l *loaded) []float64 {
		def, err := l.Definition(density.Functions, "lab:f")
		must(t, err)
		return sampledColumn(t, def.(density.Function))
	}
	for _, function := range functions {
		today := load(t, terrainPack(t, files{"noise/n": `{base_octave: -4}`, "density_function/f": strings.ReplaceAll(function, "Q", quarters)}))
		older := load(t, loadableTerrain(t, today, today.Packs()[0], "1.20.1"))
		wantNoTerrainFault(t, older.Packs()[0])
		got, want := valuesIn(older), valuesIn(today)
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= 1e-5*max(1, math.Abs(b)) }) {
			t.Errorf("%s: got %v, want %v", function, got, want)
		}
	}
}

// The search of the versions before 1.21.9 goes down in steps of a cell.
func TestAnySurfaceLevelIsFoundByTheOldSearch(t *testing.T) {
	const aquifers = `aquifers: {barrier: 0, fluid_level_floodedness: 0, fluid_level_spread: 0, lava: 0, exclusion: 0,
		surface_level: {type: add, left: 30, right: {type: mul, left: 25, right: ` + hillsFunction + `}}},`
	today := load(t, terrainPack(t, files{"noise/n": `{base_octave: -4}`, "noise_settings/s": plainSettings(aquifers, "")}))
	levelsIn := func(l *loaded) []float64 {
		def, err := l.Definition(generator.NoiseSettings, "lab:s")
		must(t, err)
		return sampledColumn(t, def.(*generator.Settings).Aquifers.SurfaceLevel)
	}
	got, want := levelsIn(load(t, loadableTerrain(t, today, today.Packs()[0], "1.21.1"))), levelsIn(today)
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return a == 8*math.Floor(b/8) }) {
		t.Errorf("got the levels %v, want %v rounded down to multiples of 8", got, want)
	}
}

func TestLavaOfTheGamesCarversIsNotedAboveAHighBottom(t *testing.T) {
	pack := terrainPack(t, files{"noise_settings/s": plainSettings("", ""), "biome/b": `{carvers: canyon}`}).
		with("data/lab/dimension/d.json", `{"generator": {"type": "noise", "settings": "lab:s", "biome_source": {"type": "fixed", "biome": "lab:b"}}}`)
	if _, notes := writeTerrainFile(t, load(t, pack), Dimensions, "lab:d", "26.2"); !strings.Contains(notes, "lava up to y = 8") {
		t.Errorf("got the notes %q, want one on lava up to y = 8", notes)
	}
}

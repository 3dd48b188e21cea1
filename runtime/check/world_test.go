package check

import (
	"fmt"
	"strings"
	"testing"

	"hzsh/runtime/workspace"
	"hzsh/testdata/reference"
)

// The expected values are specified: by the specifications of biomes, dimension types and
// structures, and by what each version's own files hold.

// amend adds keys to an object, or replaces them. A null takes one out.
func amend(object, members string) string {
	if members == "" {
		return object
	}
	return strings.TrimSuffix(object, "}") + ", " + members + "}"
}

// testWorlds is testVariants for files that amend has given a key twice.
func testWorlds(t *testing.T, vanilla string, variants ...variant) {
	t.Helper()
	testVariantsIgnoring(t, vanilla, []string{"duplicate-key"}, variants)
}

// heathIn is a pack whose only biome is sound for its lowest version, but for the given keys.
func heathIn(low, high int, members string) pack {
	return pack{meta: metaFor(low, high), yard: dimensionOf("overworld", "overworld", "'lab:heath'"), heath: amend(listing(), members)}
}

const fabricManifest = `{'schemaVersion': 1, 'id': 'lab', 'version': '1'}`

func TestWholeBiomes(t *testing.T) {
	const (
		oldColours = `'water_color': 0, 'sky_color': 1, 'fog_color': 12638463, 'water_fog_color': 329011`
		track      = `{'sound': 'music.game', 'min_delay': 1, 'max_delay': 2, 'replace_current_music': false}`
	)
	effects := func(members string) string { return `'effects': ` + amend("{"+oldColours+"}", members) }
	spawner := func(mob, members string) string {
		return `'spawners': {'creature': [` + amend(`{'type': '`+mob+`', 'weight': 1, 'minCount': 1, 'maxCount': 2}`, members) + `]}`
	}
	spawns := func(entry string) string {
		return `'attributes': {'gameplay/natural_mob_spawns': {'modifier': 'overlay',
			'argument': {'spawn_costs': {}, 'spawns_by_category': {'creature': [` + entry + `]}}}}`
	}
	attribute := func(format int, member string) pack { return heathIn(format, format, `'attributes': {`+member+`}`) }
	testWorlds(t, "none",
		one("no carvers", heathIn(121, 121, `'carvers': null`), "error invalid-value missing carvers"),
		one("no water colour", heathIn(121, 121, `'effects': {}`), "error invalid-value missing water_color"),
		one("no spawners, when required", heathIn(107, 107, `'spawners': null`), "error invalid-value missing spawners | before 26.3"),
		one("a list of carvers too early", heathIn(48, 48, `'carvers': []`), "error invalid-value carvers | 1.21.2"),
		one("a colour as text too early", heathIn(88, 88, effects(`'water_color': '#3f76e4'`)), "error invalid-value water_color | 1.21.11"),
		one("a short colour", heathIn(121, 121, `'effects': {'water_color': '#fff'}`), "error invalid-value #rrggbb"),
		one("a bad colour, forgiven", heathIn(15, 15, effects(`'grass_color': 'green'`)), "warning invalid-value keeps the default grass_color"),
		one("a bad colour, refused", heathIn(41, 41, effects(`'grass_color': 'green'`)), "error invalid-value grass_color"),
		one("a misspelt key", heathIn(48, 48, effects(`'folage_color': 1`)), "warning unknown-field foliage_color?"),
		one("a mod's key", heathIn(48, 48, effects(`'forge:shade': 1`))),
		one("one track", heathIn(57, 57, effects(`'music': `+track))),
		one("one track too late", heathIn(61, 61, effects(`'music': `+track)), "error invalid-value weighted list in 1.21.4"),
		one("one track, for both", heathIn(57, 61, effects(`'music': `+track)), "warning outdated 1.21.4 refuses"),
		one("a list, for both", heathIn(57, 61, effects(`'music': [{'weight': 1, 'data': `+track+`}]`)), "warning outdated 1.21.2 refuses | earlier"),
		one("a misspelt sound", heathIn(48, 48, effects(`'ambient_sound': 'ambient.caves'`)), "error unknown-id ambient.cave?"),
		one("a resource pack's sound", heathIn(48, 48, effects(`'ambient_sound': {'sound_id': 'lab:wind'}`))),
		one("a misspelt particle", heathIn(48, 48, effects(`'particle': {'probability': 0.1, 'options': {'type': 'whit_ash'}}`)), "error unknown-id white_ash?"),
		one("a sky that is ignored", heathIn(94, 94, effects("")), "warning unknown-field sky_color | the dimension's colour | visual/sky_color"),
		one("a sky in both forms", heathIn(88, 94, effects("")+`, 'attributes': {'visual/sky_color': 1}`)),
		one("a sky in the old form, for both", heathIn(88, 94, effects("")), "warning outdated sky_color was removed in 1.21.11"),
		one("attributes too early", attribute(88, `'visual/sky_color': 1`), "warning unknown-field new in 1.21.11"),

		one("spawners that are ignored", heathIn(121, 121, spawner("cow", "")), "warning unknown-field the biome has no mobs of its own"),
		one("a misspelt mob", heathIn(48, 48, spawner("shep", "")), "warning unknown-id sheep? | without this spawn"),
		one("a mob too early", heathIn(48, 48, spawner("creaking", "")), "warning unknown-id new in 1.21.2"),
		one("counts the wrong way round", heathIn(48, 48, spawner("cow", `'minCount': 3`)), "warning invalid-value at most maxCount"),
		one("a mod's mob", heathIn(48, 48, spawner("zoo:gnu", "")), "warning unknown-id without the mod zoo"),
		one("a mod's own mob", heathIn(48, 48, spawner("lab:gnu", "")).with("fabric.mod.json", fabricManifest), "note unknown-id lab:gnu"),
		one("an unknown category", heathIn(48, 48, `'spawners': {'sky_whale': []}`), "error invalid-value sky_whale"),
		one("a mod's category", heathIn(48, 48, `'spawners': {'sky_whale': []}`).with("fabric.mod.json", fabricManifest)),
		one("a cost without its charge", heathIn(48, 48, `'spawn_costs': {'ghast': {'energy_budget': 1}}`), "error invalid-value missing charge"),
		one("spawns as an attribute", heathIn(121, 121, spawns(`{'type': 'cow', 'weight': 1, 'count': 2}`))),
		one("in an overlay for 26.3", heathIn(107, 121, "").with(
			meta, amend(metaFor(107, 121), `'overlays': {'entries': [{'directory': 'new', 'min_format': 121, 'max_format': 121}]}`),
			"new/data/lab/worldgen/biome/heath.json", amend(listing(), spawns(`{'type': 'cow', 'weight': 1, 'count': 2}`)))),
		one("old counts in it", heathIn(121, 121, spawns(`{'type': 'cow', 'weight': 1, 'minCount': 1, 'maxCount': 1}`)),
			"error invalid-value missing count", "warning unknown-field minCount", "warning unknown-field maxCount"),

		one("an unknown attribute", attribute(121, `'visual/sky_colour': 1`), "error unknown-id visual/sky_color?"),
		one("an attribute too early", attribute(94, `'visual/ambient_light_color': 1`), "error unknown-id new in 26.1"),
		one("a dimension's attribute", attribute(121, `'gameplay/fast_lava': true`), "error invalid-value may not have"),
		one("an attribute out of range", attribute(121, `'audio/music_volume': 2`), "error invalid-value from 0 to 1"),
		one("a modifier", attribute(121, `'visual/fog_color': {'modifier': 'multiply', 'argument': '#808080'}`)),
		one("another type's modifier", attribute(121, `'visual/fog_color': {'modifier': 'xor', 'argument': true}`), "error invalid-value xor"),
		one("a modifier too early", attribute(107, `'visual/ambient_particles': {'modifier': 'append', 'argument': []}`), "error invalid-value append"),
	)
}

const (
	yardType = "lab:dimension_type/yard"
	newType  = `{'min_y': -64, 'height': 384, 'logical_height': 128, 'has_skylight': true, 'has_ceiling': false,
		'has_ender_dragon_fight': false, 'coordinate_scale': 1, 'ambient_light': 0, 'infiniburn': '#infiniburn_overworld',
		'monster_spawn_light_level': 0, 'monster_spawn_block_light_limit': 0}`
	oldRules = `'ultrawarm': false, 'natural': false, 'piglin_safe': false, 'bed_works': true, 'respawn_anchor_works': false, 'has_raids': true`
)

func TestWholeDimensionTypes(t *testing.T) {
	typeIn := func(format int, members string) pack {
		return pack{meta: metaFor(format, format), yardType: amend(newType, members)}
	}
	inline := `{'type': ` + amend(newType, `'skybox': 'nether'`) + `, 'generator': {'type': 'debug'}}`
	testWorlds(t, "none",
		one("old", typeIn(48, oldRules)),
		one("old, less a rule", typeIn(48, oldRules+`, 'has_raids': null`), "error invalid-value missing has_raids"),
		one("a number for a rule", typeIn(15, oldRules+`, 'has_raids': 0, 'fixed_time': false`)),
		one("old rules that change nothing", typeIn(121, oldRules)),
		one("an old rule that is lost", typeIn(121, `'ultrawarm': true`), "warning unknown-field water does not evaporate"),
		one("a list of blocks", typeIn(107, `'infiniburn': ['netherrack']`)),
		one("a list of blocks too early", typeIn(101, `'infiniburn': ['netherrack']`), "error invalid-value new in 26.2"),
		one("the game's timelines", typeIn(121, `'timelines': '#in_overworld', 'default_clock': 'overworld'`)),
		one("its own timeline", typeIn(121, `'timelines': 'lab:tides'`).with("lab:timeline/tides", "{}")),
		one("a missing timeline", typeIn(121, `'timelines': 'lab:tides'`), "error unknown-id timeline lab:tides"),
		one("a bed that no longer explodes", typeIn(121, `'attributes': {'gameplay/bed_rule': {'can_sleep': 'never', 'can_set_spawn': 'never', 'explodes': true}}`),
			"warning unknown-field destroy_on_use"),
		one("written out in a dimension", pack{yard: inline}, "error invalid-value type.skybox"),
		one("a preset that names a dimension", pack{"lab:worldgen/world_preset/p": `{'dimensions': {'overworld': 'overworld'}}`},
			"error invalid-value written out"),
	)
}

func TestGeneratorHeights(t *testing.T) {
	// ground is a density function, and the world is from -64 to 319.
	world := func(minY, height int, ground string) pack {
		settings := fmt.Sprintf(`{'noise': {'min_y': %d, 'height': %d}, 'default_block': 'stone', 'default_fluid': 'water',
			'sea_level': -64, 'legacy_random_source': false, 'disable_mob_generation': false, 'spawn_target': [],
			'material_rule': {'type': 'block', 'result_state': 'stone'},
			'noise_router': {'temperature': 0, 'vegetation': 0, 'continents': 0, 'erosion': 0, 'depth': 0, 'ridges': 0,
			'chunk_surface_level': 0, 'final_density': %s}}`, minY, height, ground)
		return pack{yard: dimensionOf("overworld", "lab:yard", "'lab:heath'"), heath: listing(), "lab:worldgen/noise_settings/yard": settings}
	}
	slope := func(axis string, from, to int) string {
		return fmt.Sprintf(`{'type': 'gradient', 'axis': '%s', 'from_coordinate': %d, 'to_coordinate': %d, 'from_value': 1, 'to_value': -1}`,
			axis, from, to)
	}
	plain := slope("y", 40, 90)
	const overworld = "minecraft:dimension_type/overworld"
	testWorlds(t, "none",
		one("the same", world(-64, 384, plain)),
		one("space below", world(0, 256, plain), "warning height-mismatch starts at y 0 but the world at -64 | yard.json"),
		one("space below what floats", world(0, 320, slope("y", 90, 40))),
		one("space above", world(-64, 256, plain), "note height-mismatch ends at y 191"),
		one("mountains that reach the top", world(-64, 256, slope("x", 0, 4000)), "warning height-mismatch cut flat"),
		one("too tall", world(-64, 512, plain), "warning height-mismatch cut off above"),
		one("outside", world(512, 64, plain), "warning height-mismatch all outside"),
		one("the game's Nether", pack{yard: dimensionOf("the_nether", "nether", "'lab:heath'"), heath: listing()}),
		one("a deeper overworld", pack{overworld: amend(newType, `'min_y': -128, 'height': 448`)}, "warning height-mismatch overworld.json | empty space"),
		one("a taller overworld", pack{overworld: amend(newType, `'height': 1024`)}, "note height-mismatch ends at y 319"),
		one("a lower overworld", pack{overworld: amend(newType, `'min_y': 0, 'height': 256`)}, "note height-mismatch cut off below"),
	)
}

func TestFunctionsThatAreSwitchedOff(t *testing.T) {
	withLava := func(function string) pack {
		return pack{meta: metaFor(48, 48), "lab:worldgen/noise_settings/yard": `{'sea_level': 0, 'spawn_target': [],
			'noise': {'min_y': 0, 'height': 64, 'size_horizontal': 1, 'size_vertical': 1}, 'legacy_random_source': false,
			'default_block': {'Name': 'stone'}, 'default_fluid': {'Name': 'air'}, 'surface_rule': {'type': 'bandlands'},
			'disable_mob_generation': false, 'aquifers_enabled': false, 'ore_veins_enabled': false,
			'noise_router': {'temperature': 0, 'vegetation': 0, 'continents': 0, 'erosion': 0, 'depth': 0, 'ridges': 0,
			'initial_density_without_jaggedness': 0, 'final_density': 0, 'vein_toggle': 0, 'vein_ridged': 0, 'vein_gap': 0,
			'barrier': 0, 'fluid_level_floodedness': 0, 'fluid_level_spread': 0, 'lava': ` + function + `}}`}
	}
	testWorlds(t, "none",
		one("sound", withLava(`{'type': 'interpolated', 'argument': {'type': 'add', 'argument1': 'y', 'argument2': 1}}`)),
		one("missing", withLava(`'lab:gone'`), "error unknown-id noise_router.lava | lab:gone"),
	)
}

func TestWorldFaults(t *testing.T) {
	for name, want := range map[string][]string{
		"noise_height_mismatch":  {"warning height-mismatch starts at y 0 but the world at -64"},
		"template_folder_plural": {"warning ignored-folder structures/", "warning unknown-id template lab:hut"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			run := func(dir string) Report {
				return mustRun(t, Request{Data: workspace.Options{Vanilla: "none", Packs: []string{reference.Path(t, dir)}}})
			}
			expect(t, run("faults/check/"+name), want...)
			expect(t, run("faults/check/"+name+"/fixed"))
		})
	}
}

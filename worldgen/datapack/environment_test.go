package datapack

import (
	"strings"
	"testing"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// The expected values of this file are specified, but for the options of particles, the End's
// fog and the ids of structures, which are a model's memory of the game.

// loose parses JSON that lacks its quotes.
func loose(t *testing.T, text string) *jsontree.Node {
	t.Helper()
	root, err := jsontree.ParseLenient("test", []byte(text))
	must(t, err)
	return root
}

// packOf takes loose JSON by "registry id".
func packOf(t *testing.T, texts files) files {
	t.Helper()
	pack := files{}
	for name, text := range texts {
		registry, id, _ := strings.Cut(name, " ")
		pack[resource.Split(id).File(registry, ".json")] = string(loose(t, text).Marshal())
	}
	return pack
}

// A conversion is a test of the file lab:a, in one direction.
type conversion struct {
	name, version, registry string
	file                    string
	others                  files
	want                    string // those keys that matter, with null for one that must be absent
	notes                   string // for each note a line: its kind, and part of its message
}

func (c conversion) pack(t *testing.T) files {
	texts := files{c.registry + " lab:a": c.file}
	for name, text := range c.others {
		texts[name] = text
	}
	return packOf(t, texts)
}

func (c conversion) check(t *testing.T, got *jsontree.Node, notes []upgrade.Note) {
	t.Helper()
	got = attributesAsKeys(loose(t, strings.ReplaceAll(compact(got), "minecraft:", "")))
	for _, m := range loose(t, "{"+c.want+"}").Members {
		if value := got.Get(m.Key); value == nil && m.Value.Kind != jsontree.Null || value != nil && !jsontree.Equal(value, m.Value) {
			t.Errorf("%s: got %s, want %s", m.Key, compact(value), compact(m.Value))
		}
	}
	wantNotes(t, notes, c.notes)
}

func wantNotes(t *testing.T, notes []upgrade.Note, want string) {
	t.Helper()
	lines := strings.FieldsFunc(want, func(r rune) bool { return r == '\n' })
	if len(notes) != len(lines) {
		t.Fatalf("got the notes %v, want %q", notes, lines)
	}
	for i, line := range lines {
		kind, part, _ := strings.Cut(strings.TrimSpace(line), " ")
		if string(notes[i].Kind) != kind || !strings.Contains(notes[i].Message, part) || !notes[i].Place.Known() {
			t.Errorf("got the note %v, want %q with a place", notes[i], line)
		}
	}
}

const (
	cave      = `{sound: ambient.cave, tick_delay: 6000, block_search_extent: 8, offset: 2}`
	swampTune = `{sound: music.overworld.swamp, min_delay: 1, max_delay: 2, replace_current_music: false}`
	oldWolves = `{type: wolf, weight: 5, minCount: 2, maxCount: 4}`
	wolves    = `{type: wolf, weight: 5, count: {type: uniform, min_inclusive: 2, max_inclusive: 4}}`
	oldRules  = `ultrawarm: false, natural: false, piglin_safe: false, bed_works: true, respawn_anchor_works: false, has_raids: true`
)

func mobsOf(spawns string) string {
	return `"gameplay/natural_mob_spawns": {modifier: overlay, argument: {spawns_by_category: {creature: [` + spawns + `]}, spawn_costs: {}}}`
}

func homeOfType(dimensionType string) files {
	return files{"dimension lab:d": `{type: ` + dimensionType + `, generator: {type: noise, biome_source: {type: fixed, biome: "lab:a"}}}`}
}

var upgrades = []conversion{{
	name: "effects", version: "1.21.1", registry: Biomes,
	file: `{effects: {sky_color: 255, fog_color: -1, water_color: 16, mood_sound: ` + cave + `, music: ` + swampTune + `,
		particle: {options: {type: ash}, probability: 2}}}`,
	want: `effects: {water_color: "#000010"}, "visual/sky_color": "#0000ff", "visual/fog_color": "#ffffff",
		"audio/ambient_sounds": {mood: ` + cave + `}, "audio/background_music": {default: ` + swampTune + `},
		"visual/ambient_particles": {modifier: append, argument: [{particle: {type: ash}, probability: 1}]}`,
}, {
	name: "a silent biome stays silent", version: "1.21.4", registry: Biomes,
	file: `{effects: {sky_color: 0, music: [], music_volume: 0.5}}`,
	want: `"audio/ambient_sounds": {}, "audio/background_music": {}, "audio/music_volume": 0.5`,
}, {
	name: "the heaviest track", version: "1.21.4", registry: Biomes,
	file: `{effects: {music: [{data: {}, weight: 1}, {data: ` + swampTune + `, weight: 2}]}}`,
	want: `"audio/background_music": {default: ` + swampTune + `}`, notes: "manual of these 2 the heaviest",
}, {
	name: "mobs", version: "1.20.1", registry: Biomes,
	file: `{creature_spawn_probability: 0.5, spawn_costs: {}, spawners: {monster: [], creature: [` + oldWolves + `,
		{type: armadillo, weight: 1, minCount: 1, maxCount: 1}, {type: cow, weight: 1, minCount: 0, maxCount: 1}]}}`,
	want:  mobsOf(wolves) + `, "gameplay/creature_world_gen_spawn_probability": 0.5, spawners: null`,
	notes: "manual armadillo\nmanual cow",
}, {
	name: "bad values were forgiven", version: "1.20.1", registry: Biomes,
	file: `{effects: {sky_color: 0, ambient_sound: ambient.caves, grass_color: "#00ff00"}}`,
	want: `effects: {}, "audio/ambient_sounds": {}`, notes: "manual ambient_sound\nmanual grass_color",
}, {
	name: "attributes that were ignored", version: "1.21.1", registry: Biomes,
	file: `{effects: {sky_color: 1}, attributes: {"visual/sky_color": 2}}`,
	want: `"visual/sky_color": "#000001"`, notes: `manual ignores "attributes"`,
}, {
	name: "effects that were ignored", version: "1.21.11", registry: Biomes,
	file: `{effects: {sky_color: 1}}`, want: `effects: {}, "visual/sky_color": null`, notes: "manual left out: sky_color",
}, {
	name: "a particle's block", version: "1.20.1", registry: Biomes,
	file:  `{effects: {particle: {options: {type: block, value: {Name: grass}}, probability: 1}}}`,
	want:  `"visual/ambient_particles": {modifier: append, argument: [{particle: {type: block, block_state: {id: short_grass}}, probability: 1}]}`,
	notes: "manual has options",
}, {
	name: "particles that replaced the dimension's", version: "26.2", registry: Biomes,
	file:   `{attributes: {"visual/ambient_particles": [{particle: {type: ash}, probability: 1}]}}`,
	others: files{"dimension_type lab:t": `{attributes: {"visual/ambient_particles": []}}`},
	want:   `"visual/ambient_particles": [{particle: {type: ash}, probability: 1}]`,
}, {
	name: "fog under the End's sky", version: "1.21.1", registry: Biomes,
	file: `{effects: {fog_color: 10518688}}`, others: homeOfType(`{effects: the_end}`), want: `"visual/fog_color": "#181318"`,
}, {
	name: "tags", version: "1.21.1", registry: Biomes, file: `{effects: {music: ` + swampTune + `}}`,
	others: files{
		"tags/worldgen/biome without_patrol_spawns": `{values: ["#lab:all"]}`,
		"tags/worldgen/biome lab:all":               `{values: ["lab:a"]}`,
		"tags/worldgen/biome is_river":              `{values: ["lab:a"]}`,
	},
	want: `"gameplay/can_pillager_patrol_spawn": false, "gameplay/snow_golem_melts": null, "audio/background_music":
		{default: ` + swampTune + `, underwater: {sound: music.under_water, min_delay: 12000, max_delay: 24000}}`,
}, {
	name: "rules and clouds", version: "1.21.6", registry: DimensionTypes,
	file: `{ultrawarm: true, natural: true, piglin_safe: true, bed_works: false, respawn_anchor_works: true, has_raids: false,
		cloud_height: 100, fixed_time: 0}`,
	want: `"gameplay/water_evaporates": true, "gameplay/fast_lava": true, "gameplay/nether_portal_spawns_piglin": true,
		"gameplay/piglins_zombify": false, "gameplay/respawn_anchor_works": true, "gameplay/can_start_raid": false,
		"gameplay/bed_rule": {can_sleep: never, can_set_spawn: never, destroy_on_use: true}, "visual/cloud_height": 100.33,
		has_fixed_time: true, ultrawarm: null, fixed_time: null`,
	notes: "manual not the time 0",
}, {
	name: "no clouds, and a mod's sky", version: "1.21.6", registry: DimensionTypes, file: `{effects: "lab:sky", ` + oldRules + `}`,
	want: `"visual/cloud_color": null, "visual/sky_color": "#78a7ff", timelines: "#in_overworld"`, notes: "manual lab:sky",
}, {
	name: "a structure", version: "1.20.1", registry: Structures,
	file: `{type: jigsaw, biomes: "#has_closer_water_fog", dimension_padding: 5, use_expansion_hack: 1,
		spawn_overrides: {creature: {spawns: [` + oldWolves + `]}},
		start_pool: {elements: [{element: {feature: {feature: {type: no_op, config: {}}, placement: []}}}]}}`,
	want: `biomes: [mangrove_swamp, swamp], dimension_padding: null, use_expansion_hack: true, spawn_overrides: {creature: {spawns: [` + wolves + `]}},
		start_pool: {elements: [{element: {feature: {feature: {type: no_op}, placement: []}}}]}`,
	notes: "manual its biomes are listed\nmanual dimension_padding",
}, {
	name: "a set", version: "1.20.1", registry: StructureSets,
	file:  `{placement: {frequency: 2}, structures: [{structure: {biomes: "#lab:none", spawn_overrides: {creature: {spawns: [` + oldWolves + `]}}}}]}`,
	want:  `placement: {}, structures: [{structure: {biomes: [], spawn_overrides: {creature: {spawns: [` + wolves + `]}}}}]`,
	notes: "manual an empty list\nmanual frequency",
}, {
	name: "a fallback that is written out", version: "1.21.1", registry: TemplatePools,
	file: `{fallback: {elements: [{element: {feature: {feature: {type: no_op, config: {}}, placement: []}}}]}}`,
	want: `fallback: {elements: [{element: {feature: {feature: {type: no_op}, placement: []}}}]}`,
}, {
	name: "a superflat preset", version: "1.20.1", registry: FlatPresets,
	file: `{display: grass, settings: {layers: [{block: chain, height: 1}]}}`,
	want: `display: short_grass, settings: {layers: [{block: iron_chain, height: 1}]}`,
}, {
	name: "a modifier", version: "1.21.1", registry: "neoforge/biome_modifier",
	file: `{type: "neoforge:add_spawns", spawners: ` + oldWolves + `}`, want: `spawners: ` + wolves,
}}

func TestEnvironmentsAreUpgraded(t *testing.T) {
	for _, c := range upgrades {
		t.Run(c.name, func(t *testing.T) {
			l := loadWith(t, Options{Packs: []string{current(c.pack(t)).folder(t)}, Format: upgrade.FormatOf(c.version)})
			file := l.File(c.registry, "lab:a")
			c.check(t, treeOf(t, file), file.Notes())
			original, _ := file.Original()
			if lost := upgrade.Lost(original, treeOf(t, file), file.Notes()); len(lost) > 0 {
				t.Errorf("got %s reported as lost, want it converted or noted", lost[0].Key)
			}
		})
	}
}

func TestARetiredTagTellsOfTheBiomesThatThePackLacks(t *testing.T) {
	l := loadOnGame(t, "26.3", ofFormat(48, packOf(t, files{
		"worldgen/biome lab:a":                      `{}`,
		"worldgen/biome desert":                     `{effects: {sky_color: 0}}`,
		"tags/worldgen/biome snow_golem_melts":      `{replace: true, values: ["lab:a", badlands, "#is_river"]}`,
		"tags/worldgen/biome has_closer_water_fog":  `{values: ["#lab:ring"]}`,
		"tags/worldgen/biome lab:ring":              `{values: ["#has_closer_water_fog"]}`,
		"tags/worldgen/biome without_patrol_spawns": `{values: ["lab:a"]}`,
	})))
	wantNotes(t, l.File(TagsOf(Biomes), "snow_golem_melts").Notes(), "manual minecraft:river, minecraft:frozen_river\nmanual replacing it")
	wantNotes(t, l.File(TagsOf(Biomes), "without_patrol_spawns").Notes(), "")
	wantNotes(t, l.File(TagsOf(Biomes), "has_closer_water_fog").Notes(), "")
	if desert := compact(treeOf(t, l.File(Biomes, "desert"))); strings.Contains(desert, "snow_golem_melts") {
		t.Errorf("got %s, want a desert that has left the tag", desert)
	}
}

func TestTagsOfExplorerMapsGetTheirNewNames(t *testing.T) {
	l := load(t, ofFormat(48, packOf(t, files{
		"worldgen/structure lab:a":                          `{}`,
		"tags/worldgen/structure on_woodland_explorer_maps": `{values: ["lab:a"]}`,
		"tags/worldgen/structure lab:all":                   `{values: ["#on_woodland_explorer_maps"]}`,
	})))
	for _, tag := range []string{"on_woodland_mansion_maps", "lab:all"} {
		members, err := l.Tag(Structures, tag)
		must(t, err)
		wantList(t, members, "lab:a")
	}
}

const noOtherMobs = "monster: [], ambient: [], axolotls: [], underground_water_creature: [], water_creature: [], water_ambient: [], misc: []"

func biomeWith(attributes string) string {
	return `{effects: {water_color: 1}, attributes: {` + attributes + `}}`
}

func effectsWith(others string) string {
	return `effects: {water_color: 1, sky_color: 7907327, fog_color: 12638463, water_fog_color: 329011, mood_sound: ` + cave + others + `}`
}

var downgrades = []conversion{{
	name: "what a biome leaves to the overworld", version: "1.21.1", registry: Biomes, file: `{effects: {water_color: 1}}`,
	want: effectsWith("") + `, spawners: {creature: [], ` + noOtherMobs + `}, spawn_costs: {}, attributes: null`,
}, {
	name: "what it leaves to its own dimension", version: "1.21.1", registry: Biomes, file: `{effects: {water_color: 1}}`,
	others: homeOfType(`{attributes: {"visual/sky_color": 5, "visual/ambient_particles": [{particle: {type: ash}, probability: 1}]}}`),
	want:   `effects: {water_color: 1, sky_color: 5, fog_color: 0, water_fog_color: 329011, particle: {options: {type: ash}, probability: 1}}`,
}, {
	name: "colours in every form", version: "1.21.5", registry: Biomes,
	file: `{effects: {water_color: "#000010", dry_foliage_color: [0, 1, 0]}, attributes: {"minecraft:visual/sky_color": [1, 0, 0],
		"visual/fog_color": {modifier: override, argument: "#000002"}, "visual/water_fog_color": -1, "audio/ambient_sounds": {}}}`,
	want: `effects: {water_color: 16, dry_foliage_color: 65280, sky_color: 16711680, fog_color: 2, water_fog_color: 16777215}`,
}, {
	name: "a list of music", version: "1.21.4", registry: Biomes,
	file: biomeWith(`"audio/background_music": {default: {sound: music.overworld.swamp, min_delay: 1, max_delay: 2}},
		"audio/music_volume": {modifier: multiply, argument: 0.5}`),
	want: effectsWith(`, music: [{data: ` + swampTune + `, weight: 1}], music_volume: 0.5`),
}, {
	name: "what is left out", version: "1.21.1", registry: Biomes,
	file: `{effects: {water_color: 1, dry_foliage_color: 2}, attributes: {"audio/music_volume": 0,
		"audio/background_music": {default: ` + swampTune + `, creative: ` + swampTune + `, underwater: ` + swampTune + `},
		"visual/ambient_particles": [{particle: {type: ash}, probability: 1}, {particle: {type: firefly}, probability: 1}]}}`,
	want:  effectsWith(`, music: ` + swampTune + `, particle: {options: {type: ash}, probability: 1}`),
	notes: "manual underwater\nmanual dry_foliage_color\nmanual more than one particle\nmanual creative\nmanual volume",
}, {
	name: "counts", version: "26.2", registry: Biomes,
	file: biomeWith(mobsOf(wolves + `, {type: wolf, weight: 5, count: {type: biased_to_bottom, min_inclusive: 2, max_inclusive: 4}},
		{type: cow, weight: 1, count: {type: constant, value: 3}}`)),
	want:  `spawners: {creature: [` + oldWolves + `, ` + oldWolves + `, {type: cow, weight: 1, minCount: 3, maxCount: 3}], ` + noOtherMobs + `}`,
	notes: "differs biased_to_bottom becomes 2 to 4",
}, {
	name: "what is refused", version: "1.21.2", registry: Biomes,
	file: biomeWith(mobsOf(`{type: creaking, count: 1}, {type: cow, count: 0}`) + `, "gameplay/monsters_burn": true,
		"visual/sky_color": {modifier: multiply, argument: 1}, "audio/ambient_sounds": {loop: block.firefly_bush.idle},
		"visual/ambient_particles": [{particle: {type: firefly}, probability: 1}]`),
	notes: `unwritable minecraft:creaking is new in 1.21.4
		unwritable below 1 is new in 26.3
		unwritable multiply of visual/sky_color is new in 1.21.11
		unwritable minecraft:firefly is new in 1.21.5
		unwritable minecraft:block.firefly_bush.idle is new in 1.21.5
		unwritable gameplay/monsters_burn is new in 1.21.11`,
}, {
	name: "an attribute of a later version", version: "1.21.11", registry: Biomes,
	file: biomeWith(`"visual/block_light_tint": 1, "gameplay/monsters_burn": true`),
	want: `"gameplay/monsters_burn": true`, notes: "unwritable visual/block_light_tint is new in 26.1",
}, {
	name: "a particle's options", version: "1.20.1", registry: Biomes,
	file: biomeWith(`"visual/ambient_particles": [{particle: {type: block, block_state: short_grass}, probability: 1}]`),
	want: effectsWith(`, particle: {options: {type: block, value: {Name: grass}}, probability: 1}`), notes: "manual has options",
}, {
	name: "rules", version: "1.21.6", registry: DimensionTypes,
	file: `{timelines: "#minecraft:in_overworld", has_fixed_time: true, attributes: {"gameplay/water_evaporates": true,
		"gameplay/piglins_zombify": {modifier: and, argument: false}, "gameplay/bed_rule": {can_sleep: always, can_set_spawn: always},
		"visual/cloud_color": [1, 1, 1, 0.8], "visual/cloud_height": 100.33, "visual/star_brightness": 1, "visual/sky_color": 7907327}}`,
	want: `ultrawarm: true, natural: false, piglin_safe: true, bed_works: true, respawn_anchor_works: false, has_raids: true,
		effects: overworld, fixed_time: 6000, cloud_height: 100, timelines: null, "visual/star_brightness": null`,
	notes: "manual fast_lava\nmanual bed_works true\nmanual noon\nmanual visual/star_brightness",
}, {
	name: "a dragon and mobs", version: "1.21.11", registry: DimensionTypes,
	file:  `{has_ender_dragon_fight: true, attributes: {` + mobsOf(wolves) + `}}`,
	notes: "unwritable natural_mob_spawns is new in 26.3\nunwritable dragon fight",
}, {
	name: "a type in a dimension", version: "1.20.1", registry: Dimensions,
	file: `{type: {skybox: end, timelines: "#in_end", monster_spawn_light_level: {type: uniform, min_inclusive: 0, max_inclusive: 7}}}`,
	want: `type: {effects: the_end, ` + oldRules + `, monster_spawn_light_level: {type: uniform, value: {min_inclusive: 0, max_inclusive: 7}}}`,
}, {
	name: "a structure", version: "1.20.1", registry: Structures,
	file: `{type: jigsaw, max_distance_from_center: {horizontal: 80, vertical: 80}, dimension_padding: {top: 0}, pool_aliases: [],
		spawn_overrides: {creature: {spawns: [` + wolves + `]}},
		start_pool: {elements: [{element: {feature: {feature: {type: no_op}, placement: []}}}]}}`,
	want: `max_distance_from_center: 80, dimension_padding: null, pool_aliases: null, spawn_overrides: {creature: {spawns: [` + oldWolves + `]}},
		start_pool: {elements: [{element: {feature: {feature: {type: no_op, config: {}}, placement: []}}}]}`,
}, {
	name: "a set", version: "1.21.1", registry: StructureSets,
	file: `{placement: {type: dimension_origin}, structures: [{structure: abandoned_camp_swamp}, {structure: {type: jigsaw,
		biomes: pale_garden, start_height: {relative_to_sea_level: 1}, max_distance_from_center: {horizontal: 80}}}]}`,
	notes: `unwritable abandoned_camp_swamp is new in 26.3
		unwritable relative_to_sea_level is new in 26.3
		unwritable horizontal and vertical is new in 1.21.9
		unwritable pale_garden is new in 1.21.4
		unwritable dimension_origin is new in 26.3`,
}, {
	name: "a superflat preset", version: "1.20.1", registry: FlatPresets,
	file: `{display: short_grass, settings: {layers: [{block: iron_chain, height: 1}]}}`,
	want: `display: grass, settings: {layers: [{block: chain, height: 1}]}`,
}, {
	name: "a tag of structures", version: "1.21.1", registry: TagsOf(Structures),
	file: `{values: ["#on_ocean_monument_maps", {id: abandoned_camp_swamp, required: false}]}`,
	want: `values: ["#on_ocean_explorer_maps", {id: abandoned_camp_swamp, required: false}]`,
}}

func writeOne(t *testing.T, c conversion, id string) ([]upgrade.Resource, []upgrade.Note) {
	t.Helper()
	l := load(t, current(c.pack(t)))
	return l.Target(upgrade.FormatOf(c.version)).Write(upgrade.Resource{Registry: c.registry, ID: id, Root: treeOf(t, l.File(c.registry, "lab:a"))})
}

func TestEnvironmentsAreWrittenForOlderVersions(t *testing.T) {
	for _, c := range downgrades {
		t.Run(c.name, func(t *testing.T) {
			written, notes := writeOne(t, c, "lab:a")
			c.check(t, written[0].Root, notes)
		})
	}
}

func TestOlderVersionsGetTheFilesThatStandForFields(t *testing.T) {
	tests := []struct{ registry, id, file, want, notes string }{
		{Biomes, "lab:a", biomeWith(`"gameplay/snow_golem_melts": {modifier: or, argument: true}, "gameplay/increased_fire_burnout": false,
			"visual/water_fog_end_distance": {modifier: multiply, argument: 0.85}`),
			`lab:a snow_golem_melts {"values":["lab:a"]} has_closer_water_fog {"values":["lab:a"]}`, ""},
		{Biomes, "minecraft:desert", biomeWith(""), "desert", "differs #snow_golem_melts"},
		{DimensionTypes, "lab:a", `{infiniburn: [stone], skybox: end, timelines: "#in_end"}`, `lab:a lab:a/dimension_type_part_1 {"values":["stone"]}`, ""},
		{TagsOf(Structures), "minecraft:on_woodland_mansion_maps", `{values: []}`, "on_woodland_explorer_maps", ""},
	}
	for _, test := range tests {
		written, notes := writeOne(t, conversion{version: "1.21.1", registry: test.registry, file: test.file}, test.id)
		got := []string{written[0].ID}
		for _, needed := range written[1:] {
			got = append(got, needed.ID, compact(needed.Root))
		}
		wantList(t, got, test.want)
		wantNotes(t, notes, test.notes)
	}
}

// Each value of each case gives way in turn to one of the wrong kind.
func TestMalformedEnvironmentsCauseNoPanic(t *testing.T) {
	l := load(t)
	stack := upgradeView{l.Stack}
	for _, c := range append(upgrades, downgrades...) {
		root := loose(t, c.file)
		for n := range root.All() {
			sound := *n
			for _, wrong := range []string{`null`, `1e999`, `""`, `[]`, `[1]`, `{}`, `{modifier: append}`, `{modifier: add, argument: []}`} {
				*n = *loose(t, wrong)
				format := upgrade.FormatOf(c.version)
				upgraded, _ := upgrade.Apply(upgrade.File{Registry: c.registry, ID: "lab:a", Format: format, Root: root}, stack)
				written, _ := l.Target(format).Write(upgrade.Resource{Registry: c.registry, ID: "lab:a", Root: root})
				for _, result := range []*jsontree.Node{upgraded, written[0].Root} {
					if _, err := jsontree.Parse("result", result.Marshal()); err != nil {
						t.Errorf("%s gives no JSON: %v", compact(root), err)
					}
				}
			}
			*n = sound
		}
	}
}

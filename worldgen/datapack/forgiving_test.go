package datapack

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// Specified: what each version makes of an odd value, as read from the game's code.

func springWith(fields string) string {
	return `{"type": "spring_feature", "config": {"state": {"Name": "water"}, "valid_blocks": "stone", ` + fields + `}}`
}

func geodeWith(fields string) string {
	const stone = `{"type": "simple_state_provider", "state": {"Name": "stone"}}`
	return `{"type": "geode", "config": {"layers": {}, "crack": {}, "invalid_blocks_threshold": 1, ` + fields + `, "blocks": {
		"filling_provider": ` + stone + `, "inner_layer_provider": ` + stone + `, "alternate_inner_layer_provider": ` + stone + `,
		"middle_layer_provider": ` + stone + `, "outer_layer_provider": ` + stone + `, "inner_placements": [{"Name": "stone"}],
		"cannot_replace": "#features_cannot_replace", "invalid_blocks": "#geode_invalid_blocks"}}}`
}

func treeWith(fields string) string {
	const log = `{"type": "simple_state_provider", "state": {"Name": "oak_log"}}`
	return `{"type": "tree", "config": {"trunk_provider": ` + log + `, "foliage_provider": ` + log + `, "decorators": [], ` + fields + `,
		"trunk_placer": {"type": "straight_trunk_placer", "base_height": 4, "height_rand_a": 0, "height_rand_b": 0},
		"foliage_placer": {"type": "blob_foliage_placer", "radius": 2, "offset": 0, "height": 3},
		"minimum_size": {"type": "two_layers_feature_size"}}}`
}

func placedBy(modifier string) string {
	return `{"feature": {"type": "no_op", "config": {}}, "placement": [` + modifier + `]}`
}

func ruleWith(position string) string {
	return `{"processors": [{"processor_type": "rule", "rules": [{"input_predicate": {"predicate_type": "always_true"},
		"location_predicate": {"predicate_type": "always_true"}, "output_state": {"Name": "stone"}, "position_predicate": ` + position + `}]}]}`
}

func TestOddValuesByVersion(t *testing.T) {
	const (
		wrapped = `"outer_wall_distance": {"type": "uniform", "value": {"min_inclusive": 6, "max_inclusive": 8}}`
		gravity = `{"processors": [{"processor_type": "gravity", "heightmap": "world_surface", "offset": "1"}]}`
		spikes  = `{"type": "end_spike", "config": {"crystal_invulnerable": "yes", "spikes": [{"radius": "3", "height": 70, "guarded": 1}]}}`
		ramp    = `{"predicate_type": "axis_aligned_linear_pos", "axis": "up", "min_chance": "a", "max_chance": 0.5, "max_dist": 4}`
		noise   = `{"type": "noise_based_count", "noise_to_count_ratio": 1, "noise_factor": 2, "noise_offset": "high"}`

		// A field that holds its default is left out, so these have nothing after the field before it.
		usualGeode = `"crack":{},"invalid_blocks_threshold":1}`
		anywhere   = `"output_state":"stone"}`
		refused    = "refused"
	)
	for _, test := range []struct {
		format         int
		registry, json string
		want           string // a part of what it is decoded as
	}{
		{15, Features, geodeWith(wrapped), `"outer_wall_distance":{"type":"uniform","min_inclusive":6,"max_inclusive":8}`},
		{41, Features, geodeWith(wrapped), usualGeode},
		{101, Features, geodeWith(wrapped), usualGeode},
		{107, Features, geodeWith(wrapped), refused},
		{101, Features, geodeWith(`"outer_wall_distance": 30`), usualGeode},
		{107, Features, geodeWith(`"outer_wall_distance": 30`), refused},
		{107, Features, springWith(`"rock_count": "2"`), refused},

		{48, ProcessorLists, gravity, `{"processor_type":"gravity"}`},
		{107, ProcessorLists, gravity, refused},
		{48, ProcessorLists, ruleWith(ramp), `_pos","max_chance":0.5,"max_dist":4}`},
		{107, ProcessorLists, ruleWith(ramp), anywhere},
		{101, ProcessorLists, ruleWith(`{"predicate_type": "nope"}`), anywhere},
		{101, ProcessorLists, ruleWith(`{"predicate_type": "linear_pos", "min_dist": 4, "max_dist": 4}`), refused},
		{101, PlacedFeatures, placedBy(noise), `"noise_factor":2.0}`},
		{107, PlacedFeatures, placedBy(noise), refused},
		{101, Features, spikes, `"spikes":[{"height":70}]}`},
		{101, Features, treeWith(`"below_trunk_provider": {"Name": "clay"}`), `"tag":"cannot_replace_below_tree_trunk"`},
		{107, Features, treeWith(`"below_trunk_provider": {"type": "nope"}`), refused},

		{15, Features, springWith(`"requires_block_below": 0`), `"requires_block_below":false`},
		{15, Features, springWith(`"requires_block_below": 256`), `"requires_block_below":false`},
		{15, Features, springWith(`"requires_block_below": -1, "rock_count": true`), `}},"rock_count":1,"valid_blocks"`},
		{15, PlacedFeatures, placedBy(`{"type": "count", "count": false}`), `"count":0`},
		{48, Features, springWith(`"requires_block_below": 0, "rock_count": true`), `}},"valid_blocks"`},
		{48, PlacedFeatures, placedBy(`{"type": "count", "count": true}`), refused},
		{121, Features, `{"type": "spring_feature", "state": "water", "valid_blocks": "stone", "requires_block_below": 0}`, refused},
	} {
		folder := upgrade.Folders(test.registry, upgrade.Format(test.format), upgrade.Format(test.format))[0]
		pack := files{metaFile: currentMeta, "data/lab/" + folder + "/it.json": test.json}
		l := loadWith(t, Options{Packs: []string{pack.folder(t)}, Format: upgrade.Format(test.format)})
		def, err := l.Definition(Schema.FamilyIn(test.registry), "lab:it")
		for _, note := range l.File(test.registry, "lab:it").Judge() {
			if note.Kind == upgrade.Refused {
				err = cmp.Or(err, fmt.Errorf("%s", note.Message))
			}
		}
		got := fmt.Sprint(refused, ": ", err)
		if err == nil {
			tree, err := codec.Encode(def)
			must(t, err)
			got = strings.ReplaceAll(string(tree.Compact()), "minecraft:", "")
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("format %d, %s:\n got %s\nwant %s", test.format, test.json, got, test.want)
		}
	}
}

func TestACheckerboardOfBadScaleHasTheDefault(t *testing.T) {
	l := load(t, ofFormat(48, files{"data/lab/dimension/it.json": `{"type": "overworld", "generator": {"type": "noise",
		"settings": "overworld", "biome_source": {"type": "checkerboard", "biomes": [], "scale": 99}}}`}))
	tree, err := l.File(Dimensions, "lab:it").Tree()
	must(t, err)
	if scale := tree.Get("generator").Get("biome_source").Get("scale"); scale != nil {
		t.Errorf("got scale %s, want none", scale.Text)
	}
}

func TestNoFieldNameIsBothFlagAndNumber(t *testing.T) {
	eachField(func(field *codec.Field, shape codec.Shape) {
		name := field.Name
		if shape.Scalar != jsontree.Null && fieldKinds()[name] != shape.Scalar {
			t.Errorf("%s is a %s here, and something else in another type", name, shape.Text)
		}
	})
}

func TestOnlyUTF8IsRead(t *testing.T) {
	const path = "data/lab/worldgen/feature/it.json"
	_, err := load(t, current(files{path: "\xff\xfe{\x00}\x00"})).Feature("lab:it")
	wantError(t, err, "it.json:1:1", "UTF-16", "save it as UTF-8")
	_, err = load(t, current(files{path: "\ufeff" + `{"type": "no_op"}`})).Feature("lab:it")
	must(t, err)
}

func TestZipNamesAreNotMended(t *testing.T) {
	const feature = `{"type": "no_op"}`
	pack := current(files{`data\t\worldgen\feature\a.json`: feature, "./data/t/worldgen/feature/b.json": feature, "data/t/worldgen/feature/c.json": feature})
	l := loadWith(t, Options{Packs: []string{pack.zip(t)}})
	wantList(t, l.IDs(Features), "t:c")
	l.wantWarning(t, "the game does not see the zip's entry ./data/t/worldgen/feature/b.json, or 1 more like it")

	_, err := Load(Options{Packs: []string{current(files{}).under(".").zip(t)}})
	wantError(t, err, "not a data pack", "./pack.mcmeta", "must not start with ./")
}

package upgrade

import (
	"slices"
	"strings"
	"testing"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// The expected JSON in this package is specified: worked out from the written
// rules for each version. Package datapack compares with the game's own files.

func TestFeatures(t *testing.T) {
	const (
		dirt      = `{type: simple_state_provider, state: {Name: dirt}}`
		soil      = `{type: rule_based, rules: [{if_true: {type: not, predicate: {type: matching_block_tag, tag: cannot_replace_below_tree_trunk}}, then: {id: dirt}}]}`
		oreOn     = `{type: ore, config: {size: 9, targets: [{target: {predicate_type: tag_match, tag: TAG}}]}}`
		springOn  = `{type: spring_feature, config: {valid_blocks: SET}}`
		patchOn   = `{type: vegetation_patch, config: {replaceable: "#lab:none"}}`
		dripstone = `replaceable_blocks: "#dripstone_replaceable_blocks"`
	)
	ore := func(tag string) string { return strings.Replace(oreOn, "TAG", tag, 1) }
	spring := func(set string) string { return strings.Replace(springOn, "SET", set, 1) }
	tests := []struct {
		name      string
		format    Format
		old, want string
		notes     string
	}{
		{"config and state", 107, oldPoppy, newPoppy, ""},
		{"value wrappers", 15,
			`{type: delta_feature, config: {size: {type: clamped, value: {source: {type: uniform, value: {min_inclusive: 0, max_inclusive: 9}}, min_inclusive: 1, max_inclusive: 3}},
				rim_size: {type: constant, value: {value: 2}}}}`,
			`{type: delta_feature, size: {type: clamped, source: {type: uniform, min_inclusive: 0, max_inclusive: 9}, min_inclusive: 1, max_inclusive: 3},
				rim_size: {type: constant, value: 2}}`, ""},
		{"both shapes at once", 48,
			`{type: disk, config: {radius: {type: uniform, min_inclusive: 1, max_inclusive: 2, value: {min_inclusive: 1, max_inclusive: 2}}}}`,
			`{type: disk, radius: {type: uniform, min_inclusive: 1, max_inclusive: 2}}`, "ignored"},
		{"renamed blocks", 15, spring(`["minecraft:grass", chain, "lab:grass"]`), `{type: spring_feature, valid_blocks: [short_grass, iron_chain, "lab:grass"]}`, ""},
		{"creaking heart", 61, `{type: iceberg, config: {state: {Name: creaking_heart, Properties: {active: "true", axis: x}}}}`,
			`{type: iceberg, state: {id: creaking_heart, properties: {axis: x, creaking_heart_state: awake}}}`, ""},
		{"dirt provider", 94, `{type: tree, config: {dirt_provider: ` + dirt + `, force_dirt: false}}`, `{type: tree, below_trunk_provider: ` + soil + `}`, ""},
		{"forced dirt", 94, `{type: tree, config: {dirt_provider: ` + dirt + `, force_dirt: true}}`, `{type: tree, below_trunk_provider: {id: dirt}}`, ""},
		{"no provider below the trunk", 101, `{type: tree, config: {decorators: []}}`, `{type: tree, decorators: [], below_trunk_provider: ` + soil + `}`, ""},
		{"a tree older than it declares", 107,
			`{type: tree, config: {dirt_provider: ` + dirt + `, decorators: [{type: alter_ground, provider: ` + dirt + `}]}}`,
			`{type: tree, below_trunk_provider: ` + soil + `, decorators: [{type: alter_ground,
				provider: {type: rule_based, rules: [{if_true: {type: matching_block_tag, tag: beneath_tree_podzol_replaceable}, then: {id: dirt}}]}}]}`, ""},
		{"altered ground of 26.1", 101,
			`{type: tree, config: {below_trunk_provider: ` + dirt + `, decorators: [{type: alter_ground, provider: ` + dirt + `}]}}`,
			`{type: tree, below_trunk_provider: {id: dirt}, decorators: [{type: alter_ground, provider: {id: dirt}}]}`, ""},
		{"disk", 48, `{type: disk, config: {state_provider: {fallback: ` + dirt + `, rules: []}}}`,
			`{type: disk, state_provider: {type: rule_based, fallback: {id: dirt}, rules: []}}`, ""},
		{"rotated", 94, `{type: block_pile, config: {state_provider: {type: rotated_block_provider, state: {Name: deepslate, Properties: {axis: x}}}}}`,
			`{type: block_pile, state_provider: {type: rotated, state: {id: deepslate}}}`, "differs"},
		{"noise", 94, `{type: block_pile, config: {state_provider: {type: noise_provider, noise: {firstOctave: -3, amplitudes: [1.0]}}}}`,
			`{type: block_pile, state_provider: {type: noise, noise: {base_octave: -3, octave_count: 1, base_amplitude: 0.955388882960065}}}`, "differs"},
		{"negative amplitude", 94, `{type: block_pile, config: {state_provider: {type: noise_provider, noise: {firstOctave: -3, amplitudes: [1, -2]}}}}`,
			`{type: block_pile, state_provider: {type: noise, noise: {base_octave: -3, octave_count: 2, amplitude_modifiers: [1, -2], normalize: legacy}}}`, "unwritable differs"},
		{"wide dripstone", 94, `{type: large_dripstone, config: {column_radius: 20}}`, `{type: large_dripstone, column_radius: 16, ` + dripstone + `}`, "differs"},
		{"values that were ignored", 94, `{type: multiface_growth, config: {block: stone, search_range: 100, chance_of_spreading: 1}}`,
			`{type: multiface_growth, block: glow_lichen, chance_of_spreading: 1}`, "forgiven forgiven"},

		{"flags in quotes", 94, `{type: spring_feature, config: {requires_block_below: "false", rock_count: "2", hole_count: 2}}`,
			`{type: spring_feature, hole_count: 2}`, "forgiven forgiven"},
		{"an offset that 1.20 ignored", 15, `{type: block_blob, config: {can_place_on: {type: solid, offset: [0, 1]}}}`,
			`{type: block_blob, can_place_on: {type: solid}}`, "forgiven"},

		{"dirt before 26.1", 94, ore("dirt"), `{type: ore, size: 9, targets: [{target: {predicate_type: tag_match, tag: substrate_overworld}}]}`, ""},
		{"dirt since", 101, ore("dirt"), `{type: ore, size: 9, targets: [{target: {predicate_type: tag_match, tag: dirt}}]}`, ""},
		{"dirt as a set", 48, spring(`"#minecraft:dirt"`), `{type: spring_feature, valid_blocks: "#substrate_overworld"}`, ""},
		{"tuff", 107, ore("deepslate_ore_replaceables"), `{type: ore, size: 9, targets: [{target: {predicate_type: any_of, rules: [
			{predicate_type: tag_match, tag: deepslate_ore_replaceables}, {predicate_type: tag_match, tag: height_specific_ore_replaceables}]}}]}`, ""},
		{"tuff in a predicate", 107, `{type: disk, config: {target: {type: matching_blocks, offset: [0, 1, 0], blocks: "#deepslate_ore_replaceables"}}}`,
			`{type: disk, target: {type: any_of, predicates: [{type: matching_block_tag, offset: [0, 1, 0], tag: deepslate_ore_replaceables},
				{type: matching_block_tag, offset: [0, 1, 0], tag: height_specific_ore_replaceables}]}}`, ""},
		{"tuff in a set", 107, spring(`"#deepslate_ore_replaceables"`), `{type: spring_feature, valid_blocks: [deepslate, tuff]}`, ""},
		{"retired tag", 48, spring(`"#tall_flowers"`), `{type: spring_feature, valid_blocks: [sunflower, lilac, peony, rose_bush, pitcher_plant]}`, ""},
		{"missing tag, once harmless", 48, spring(`"#lab:none"`), `{type: spring_feature, valid_blocks: []}`, "missing-id"},
		{"missing tag, an error since 1.21.2", 57, spring(`"#lab:none"`), `{type: spring_feature, valid_blocks: "#lab:none"}`, ""},
		{"missing tag in a tag-only field", 101, patchOn, `{type: vegetation_patch, replaceable: []}`, "missing-id"},
		{"missing tag in that field since 26.2", 107, patchOn, `{type: vegetation_patch, replaceable: "#lab:none"}`, ""},

		{"a patch stays whole", 94, oldPatch("tries: 5, xz_spread: 2, y_spread: 0, "),
			`{type: sequence, features: [{feature: ` + newPoppy + `, placement: [` + spreadOf(5, 2, 0) + `, ` + inAir + `]}]}`, ""},
		{"a patch's defaults", 94, oldPatch("tries: 0, "),
			`{type: sequence, features: [{feature: ` + newPoppy + `, placement: [` + spreadOf(128, 7, 3) + `, ` + inAir + `]}]}`, "forgiven"},
		{"more tries than one count may have", 94, oldPatch("tries: 10000, "),
			`{type: sequence, features: [{feature: ` + newPoppy + `, placement: [{type: count, count: 4}, ` + spreadOf(2500, 7, 3) + `, ` + inAir + `]}]}`, ""},
		{"a prime number of them", 94, oldPatch("tries: 4099, "),
			`{type: sequence, features: [{feature: ` + newPoppy + `, placement: [{type: count, count: 2}, ` + spreadOf(2049, 7, 3) + `, ` + inAir + `]}]}`, "differs"},
		{"seagrass that is gone", 48, `{type: simple_random_selector, config: {features: [seagrass_simple, {feature: seagrass_simple, placement: []}]}}`,
			`{type: simple_random_selector, features: [{feature: {type: no_op}, placement: []}, {feature: {type: simple_block, to_place: {id: seagrass}}, placement: []}]}`, ""},
		{"a patch of a named placed feature", 94, `{type: flower, config: {feature: "lab:one"}}`,
			`{type: sequence, features: [{feature: {type: sequence, features: ["lab:one"]}, placement: [` + spreadOf(128, 7, 3) + `]}]}`, ""},
		{"a patch in a selector", 94, `{type: random_selector, config: {default: oak_bees_0002, features: [{chance: 0.5, feature: {feature: ` + oldPatch("") + `, placement: []}}]}}`,
			`{type: random_selector, default: oak_bees_0002, features: [{chance: 0.5, feature: {feature: ` + newPoppy + `, placement: [` + spreadOf(128, 7, 3) + `, ` + inAir + `]}}]}`, ""},
		{"a tree that gained leaf litter", 48, `{type: simple_random_selector, config: {features: [oak_bees_0002]}}`,
			`{type: simple_random_selector, features: [oak_bees_0002_leaf_litter]}`, "differs"},
		{"the current format is left for the decoder to refuse", Current, oldPatch(""), oldPatch(""), ""},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			notes := expect(t, fileOf(t, featureRegistry, "lab:thing", test.format, test.old), layers{}, test.want)
			if got := kinds(notes); got != test.notes {
				t.Errorf("got notes %v, want %q", notes, test.notes)
			}
		})
	}
}

func TestOtherRegistries(t *testing.T) {
	tests := []struct {
		name, registry, id string
		format             Format
		old, want          string
	}{
		{"random offset", placedRegistry, "lab:a", 107, `{feature: oak, placement: [{type: random_offset, xz_spread: 3, y_spread: -1}]}`,
			`{feature: oak, placement: [{type: offset, x: 3, y: -1, z: 3}]}`},
		{"constant height", placedRegistry, "lab:a", 15, `{feature: oak, placement: [{type: height_range, height: {type: constant, value: {absolute: 3}}}]}`,
			`{feature: oak, placement: [{type: height_range, height: {type: constant, value: {absolute: 3}}}]}`},
		{"a height that 1.20 forgave", placedRegistry, "lab:a", 15, `{feature: oak, placement: [{type: height_range, height: {type: biased_to_bottom, inner: 0}}]}`,
			`{feature: oak, placement: [{type: height_range, height: {type: biased_to_bottom}}]}`},
		{"carving mask", placedRegistry, "lab:a", 48, `{feature: oak, placement: [{type: carving_mask, step: air}]}`, `{feature: oak, placement: [{type: count, count: 0}]}`},
		{"biome of 1.21.1", biomeRegistry, "lab:a", 48,
			`{carvers: {air: [cave]}, features: ["#lab:none", [trees_birch_and_oak, patch_sugar_cane, patch_pumpkin, seagrass_simple, kelp_cold]]}`,
			`{carvers: [cave], features: [[], [trees_birch_and_oak_leaf_litter, patch_pumpkin, patch_sugar_cane, kelp_cold]]}`},
		{"biome of 1.21.11", biomeRegistry, "lab:a", 94, `{features: [[patch_sugar_cane, patch_pumpkin]]}`, `{features: [[patch_sugar_cane, patch_pumpkin]]}`},
		{"processors", "worldgen/processor_list", "lab:a", 15,
			`{processors: [{processor_type: protected_blocks, value: "#dirt"}, {rules: [{output_state: {Name: chain}, block_entity_modifier: {data: {Name: Bob}}}]}]}`,
			`{processors: [{processor_type: protected_blocks, value: "#substrate_overworld"}, {rules: [{output_state: {id: iron_chain}, block_entity_modifier: {data: {Name: Bob}}}]}]}`},
		{"template pool", "worldgen/template_pool", "lab:a", 48, `{elements: [{element: {feature: {feature: ` + oldPoppy + `, placement: []}}}, {element: {feature: oak_bees_0002}}]}`,
			`{elements: [{element: {feature: {feature: ` + newPoppy + `, placement: []}}}, {element: {feature: oak_bees_0002_leaf_litter}}]}`},
		{"generator", "dimension", "lab:a", 48, `{generator: {settings: {default_block: {Name: stone}}}}`, `{generator: {settings: {default_block: {id: stone}}}}`},
		{"block tag", blockTagRegistry, "lab:a", 15, `{values: [grass, "#dirt", {id: "#deepslate_ore_replaceables", required: false}]}`,
			`{values: [short_grass, "#substrate_overworld", {id: "#deepslate_ore_replaceables", required: false}, {id: "#height_specific_ore_replaceables", required: false}]}`},
		{"a retired tag, twice", blockTagRegistry, "lab:a", 48, `{values: ["#tall_flowers", "#tall_flowers"]}`, `{values: [sunflower, lilac, peony, rose_bush, pitcher_plant]}`},
		{"copy of the old dirt tag", blockTagRegistry, "dirt", 48, `{values: [dirt, grass_block, clay]}`, `{values: [dirt, clay]}`},
		{"addition to a retired tag", blockTagRegistry, "tall_flowers", 48, `{values: [poppy]}`, `{values: [sunflower, lilac, peony, rose_bush, pitcher_plant, poppy]}`},
		{"placed feature tag", placedTagRegistry, "lab:a", 48, `{values: [seagrass_simple, oak_bees_0002]}`, `{values: [oak_bees_0002_leaf_litter]}`},
		{"feature tag", "tags/" + featureRegistry, "lab:a", 48, `{values: [patch_cactus]}`, `{values: [cactus]}`},
		{"biome tag", "tags/" + biomeRegistry, "lab:a", 48, `{values: ["#snow_golem_melts", desert]}`, `{values: [desert]}`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			expect(t, fileOf(t, test.registry, test.id, test.format, test.old), layers{}, test.want)
		})
	}
}

func TestPackForManyVersionsIsUpgradedByShape(t *testing.T) {
	file := fileOf(t, featureRegistry, "lab:thing", Current, oldPoppy)
	file.Lowest = 48
	expect(t, file, layers{}, newPoppy)
}

func TestWideSpreadIsWaived(t *testing.T) {
	root, notes := Apply(fileOf(t, featureRegistry, "lab:thing", 48, oldPatch("xz_spread: 17, y_spread: 16, ")), layers{})
	offset := root.Get("features").Items[0].Get("placement").Items[1]
	if !offset.Get("x").Get("max").Waived || !offset.Get("z").Get("min").Waived || offset.Get("y").Get("max").Waived {
		t.Errorf("want x and z waived, and not y")
	}
	if len(notes) > 0 {
		t.Errorf("got notes %v, want none: it runs as it did", notes)
	}
}

func TestPlacesPointIntoTheOriginal(t *testing.T) {
	root, _ := Apply(fileOf(t, placedRegistry, "lab:a", 94, "{placement: [], feature:\n{type: random_patch, config: {feature:\n{placement: [], feature:\n"+oldPoppy+"}}}}"), layers{})
	for want, n := range map[int]*node{2: root.Get("placement").Items[1].Get("x"), 4: root.Get("feature").Get("to_place").Get("id")} {
		if line, _ := n.Place.LineColumn(); line != want {
			t.Errorf("%s: got line %d, want %d", n.Compact(), line, want)
		}
	}
}

func TestFolders(t *testing.T) {
	const old = "worldgen/configured_feature"
	tests := []struct {
		registry        string
		lowest, highest Format
		want            []string
	}{
		{featureRegistry, 48, 107, []string{old}},
		{featureRegistry, 48, Current, []string{featureRegistry, old}},
		{featureRegistry, Current, Current, []string{featureRegistry}},
		{blockTagRegistry, 15, 41, []string{"tags/blocks"}},
		{blockTagRegistry, 48, 48, []string{blockTagRegistry}},
		{biomeRegistry, 15, 15, []string{biomeRegistry}},
	}
	for _, test := range tests {
		if got := Folders(test.registry, test.lowest, test.highest); !slices.Equal(got, test.want) {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func FuzzApply(f *testing.F) {
	for _, seed := range []string{
		oldPatch("xz_spread: 40, "), `{feature: patch_grass, placement: [{type: biome}]}`, `{feature: ` + oldPatch("") + `, placement: []}`,
		`{type: twisting_vines, config: {spread_width: 99, spread_height: 1, max_height: 2}}`, `{type: coral_tree, config: {}}`,
		`{type: sculk_patch, config: {catalyst_chance: 1, extra_rare_growths: {type: weighted_list, distribution: [{data: 1}]}}}`,
		`{type: tree, config: {dirt_provider: {type: noise_provider, noise: {firstOctave: 1, amplitudes: [1e308, 0]}}}}`,
		`{carvers: {}, features: [[patch_sugar_cane, patch_pumpkin], seagrass_simple]}`, `{replace: true, values: [{id: "#tall_flowers"}, grass]}`,
		`{type: interpolated, argument: {type: flat_cache, argument: {type: weird_scaled_sampler, input: "lab:a", noise: offset, rarity_value_mapper: type_1}}}`,
		`{legacy_random_source: 1, aquifers_enabled: true, ore_veins_enabled: true, noise: {size_horizontal: 2, size_vertical: 9}, spawn_target: [{erosion: 0}, 1],
			surface_rule: {type: biome, biome_is: [a]}, noise_router: {initial_density_without_jaggedness: 0, final_density: kelp, erosion: dirt, vein_gap: []}}`,
		`{type: canyon, config: {yScale: 1, shape: 2, lava_level: 3, replaceable: "#a"}}`,
		`{type: geode, config: {layers: {filling: 0}, blocks: {cannot_replace: "#a:b"}, tag: tall_flowers}}`,
	} {
		f.Add(seed, uint8(48))
	}
	f.Fuzz(func(t *testing.T, text string, format uint8) {
		root, err := jsontree.ParseLenient("fuzz.json", []byte(text))
		if err != nil {
			return
		}
		before := root.Clone()
		var stack layers
		for _, registry := range []string{
			featureRegistry, placedRegistry, biomeRegistry, blockTagRegistry, placedTagRegistry,
			dimensionRegistry, dimensionTypeRegistry, presetRegistry, settingsRegistry, densityRegistry, noiseRegistry, carverRegistry,
		} {
			for _, name := range []string{"lab:a", "patch_grass", "flower_default", "kelp", "dirt"} {
				stack = append(stack, File{Registry: registry, ID: resource.Qualify(name), Format: min(max(Format(format), Oldest), Current), Root: root})
			}
		}
		for _, file := range stack {
			upgraded, _ := Apply(file, stack)
			if _, err := jsontree.ParseLenient("upgraded.json", upgraded.Compact()); err != nil && !strings.Contains(err.Error(), "deep") {
				t.Fatalf("%s is no JSON: %v", upgraded.Compact(), err)
			}
			Judge(file, layers{})
		}
		Explain(root)
		if !jsontree.Equal(root, before) {
			t.Fatal("the original was altered")
		}
	})
}

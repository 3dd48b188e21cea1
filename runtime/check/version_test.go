package check

import (
	"fmt"
	"strings"
	"testing"

	"hzsh/testdata/reference"
)

// What each version refuses, ignores and forgives is specified, but for the old
// fields that were required, which are from memory of the game.

const (
	oldFeature = "lab:worldgen/configured_feature/it"
	oldStone   = `{'type': 'simple_state_provider', 'state': {'Name': 'stone'}}`
)

func metaFor(low, high int) string {
	if low > 81 {
		return fmt.Sprintf(`{'pack': {'description': '', 'min_format': %d, 'max_format': %d}}`, low, high)
	}
	if high > 81 {
		return fmt.Sprintf(`{'pack': {'description': '', 'pack_format': %d, 'supported_formats': [%[1]d, %d],
			'min_format': %[1]d, 'max_format': %d}}`, low, high)
	}
	return oldMeta(low, high)
}

// featureFor is a pack of one feature, which nothing needs to use.
func featureFor(low, high int, kind, fields string) pack {
	mcmeta := strings.TrimSuffix(metaFor(low, high), "}") + `, 'hzsh': {'ignore': ['unused']}}`
	return pack{meta: mcmeta, oldFeature: fmt.Sprintf(`{'type': '%s', 'config': {%s}}`, kind, fields)}
}

func blockFor(low, high int, name string) pack {
	return featureFor(low, high, "simple_block", `'to_place': `+strings.Replace(oldStone, "stone", name, 1))
}

func springFor(low, high int, blocks string) pack {
	return featureFor(low, high, "spring_feature", `'state': {'Name': 'water'}, 'valid_blocks': `+blocks)
}

func treeFor(low, high int, soil string) pack {
	log := strings.Replace(oldStone, "stone", "oak_log", 1)
	return featureFor(low, high, "tree", soil+`'trunk_provider': `+log+`, 'foliage_provider': `+log+`, 'decorators': [],
		'trunk_placer': {'type': 'straight_trunk_placer', 'base_height': 4, 'height_rand_a': 0, 'height_rand_b': 0},
		'foliage_placer': {'type': 'blob_foliage_placer', 'radius': 2, 'offset': 0, 'height': 3},
		'minimum_size': {'type': 'two_layers_feature_size'}`)
}

func patchFor(format int, fields, modifier string) pack {
	inner := `{'type': 'simple_block', 'config': {'to_place': ` + oldStone + `}}`
	return featureFor(format, format, "random_patch", fields+`'feature': `+placed(inner, modifier))
}

func (p pack) withMeta(section string) pack {
	return p.with(meta, strings.TrimSuffix(p[meta], "}")+", "+section+"}")
}

func TestKeysThatTheVersionIgnores(t *testing.T) {
	const dirt, below = `'dirt_provider': ` + oldStone + ", ", `'below_trunk_provider': ` + oldStone + ", "
	ticking := `'schedule_tick': true, 'to_place': ` + oldStone
	testVariants(t, "",
		one("old soil in 26.1", treeFor(101, 101, dirt), `warning unknown-field 26.1 ignores "dirt_provider" | below_trunk_provider`),
		one("new soil in 1.21", treeFor(48, 48, dirt+below), `warning unknown-field 1.21 ignores "below_trunk_provider"`),
		one("both for a range", treeFor(94, 107, dirt+below)),
		one("old soil up to 26.1", treeFor(94, 101, dirt), "warning outdated dirt_provider is ignored from 26.1"),
		one("a tick too early", featureFor(48, 57, "simple_block", ticking), `warning unknown-field "schedule_tick" | new in 1.21.4`),
		one("a tick for a range", featureFor(48, 61, "simple_block", ticking)),
		one("a misspelt key of a patch", patchFor(48, `'xz_spred': 2, 'credits': '', `, ""), "warning unknown-field xz_spred | did you mean xz_spread?"),
		one("a field outside config", featureFor(48, 48, "bamboo", "").with(oldFeature, `{'type': 'bamboo', 'probability': 1, 'config': {}}`),
			`warning unknown-field "probability" outside "config"`, "error invalid-value probability"),
		one("a property too early", blockFor(15, 15, `barrier', 'Properties': {'waterlogged': 'true'}, '_': '`),
			`warning unknown-field 1.20 ignores "waterlogged"`),
	)
}

func TestWhatTheVersionForgave(t *testing.T) {
	const clamped = `{'type': 'count', 'count': {'type': 'clamped', 'min_inclusive': 0, 'max_inclusive': 999, 'source': 3}}`
	disk := `'radius': 2, 'half_height': 1, 'target': {'type': 'true'},
		'state_provider': {'type': 'rule_based_state_provider', 'rules': [], 'fallback': ` + oldStone + `}`
	testVariants(t, "",
		one("no tries", patchFor(48, `'tries': 0, `, ""), "warning invalid-value tries is 0 | not used"),
		one("a wide clamp of a small count", patchFor(48, "", clamped)),
		one("a type on an old disk's rules", featureFor(48, 48, "disk", disk)),
		one("a misspelt block in 1.20", blockFor(15, 15, "stonee"), "error unknown-id minecraft:stone?"),
		one("a newer block in 1.20", blockFor(15, 15, "short_grass"), "error unknown-id new in 1.20.3 | write grass"),
		one("a newer tag in 1.20", springFor(15, 15, "'#air'"), "warning unknown-id #minecraft:air is new in 1.21 | empty"),
		one("a newer tag in a test", patchFor(94, "", filter(`{'type': 'matching_block_tag', 'tag': 'mud'}`)), "warning unknown-id new in 26.1 | empty"),
		one("a tag's flag in quotes", pack{meta: oldMeta(15, 15), "lab:tags/blocks/it": `{'replace': 'true', 'values': []}`},
			`warning invalid-value replace is "true" | not used`),
		one("a well with no game data", featureFor(48, 48, "desert_well", "")),
		one("growths below 0", featureFor(48, 48, "sculk_patch", `'charge_count': 1, 'amount_per_charge': 1, 'spread_attempts': 1,
			'growth_rounds': 0, 'spread_rounds': 1, 'catalyst_chance': 0.5, 'extra_rare_growths': `+uniform(-2, 3))),
		one("a backward clamp", pack{meta: oldMeta(48, 48), "lab:worldgen/density_function/it": `{'type': 'clamp', 'input': 0, 'min': 1, 'max': -1}`},
			"warning invalid-value min is above its max"),
	)
}

func TestIDsThatTheVersionLacks(t *testing.T) {
	const overlay = `'overlays': {'entries': [{'directory': 'other', 'formats': [%d, %d]}]}`
	const inOverlay = "other/data/lab/worldgen/configured_feature/it.json"
	const rocks = "lab:tags/block/rocks"
	bush, stone := blockFor(48, 71, "bush"), blockFor(48, 71, "stone")
	selector := func(format int, id string) pack {
		return featureFor(format, format, "simple_random_selector", `'features': ['`+id+`']`)
	}
	testVariants(t, "",
		one("a block", blockFor(48, 61, "bush"), "error unknown-id minecraft:bush is new in 1.21.5 | no version after 1.21.4"),
		one("a block of its time", blockFor(71, 71, "bush")),
		one("a snapshot of its time", blockFor(70, 70, "bush")),
		one("a block for part of a range", bush, "warning outdated new in 1.21.5 | versions from 1.21"),
		one("an overlay for the earlier part", bush.with(inOverlay, stone[oldFeature]).withMeta(fmt.Sprintf(overlay, 48, 61))),
		one("an overlay for the later part", stone.with(inOverlay, bush[oldFeature]).withMeta(fmt.Sprintf(overlay, 71, 71))),
		one("an overlay that starts too soon", stone.with(inOverlay, bush[oldFeature]).withMeta(fmt.Sprintf(overlay, 61, 71)),
			"warning outdated versions from 1.21.4"),
		one("an optional member", stone.with(rocks, `{'values': [{'id': 'cinnabar', 'required': false}]}`)),
		one("a member", blockFor(48, 48, "stone").with(rocks, `{'values': ['cinnabar']}`), "warning unknown-id new in 26.2 | drops #lab:rocks"),
		one("both soils in an older overlay", treeFor(94, 107, `'below_trunk_provider': `+oldStone+", ").
			with(inOverlay, treeFor(94, 101, `'below_trunk_provider': `+oldStone+`, 'dirt_provider': `+oldStone+", ")[oldFeature]).
			withMeta(`'overlays': {'entries': [{'directory': 'other', 'min_format': 94, 'max_format': 101}]}`)),
		one("an experiment", blockFor(57, 57, "pale_oak_log"), "warning unknown-id new in 1.21.4 | experiment"),
		one("an experiment turned on", blockFor(57, 57, "pale_oak_log").withMeta(`'features': {'enabled': ['winter_drop']}`)),
		one("before the experiment", blockFor(48, 48, "pale_oak_log"), "error unknown-id new in 1.21.4"),
		one("a tag", springFor(57, 57, "'#lanterns'"), "error unknown-id #minecraft:lanterns is new in 1.21.9"),
		one("a tag that the pack defines", springFor(57, 57, "'#lanterns'").with("minecraft:tags/block/lanterns", `{'values': ['lantern']}`)),
		one("a placed feature", selector(48, "fallen_oak_tree"), "error unknown-id placed feature minecraft:fallen_oak_tree is new in 1.21.5"),
		one("a tag for part of a range", springFor(57, 61, "'#tall_flowers'"), "warning outdated removed in 1.21.4"),
	)
}

func TestTheUpgradeHidesNoFault(t *testing.T) {
	const patch = `'ground_state': ` + oldStone + `, 'vegetation_feature': 'oak_checked', 'surface': 'floor', 'depth': 1, 'vertical_range': 1,
		'xz_radius': 1, 'extra_bottom_block_chance': 0, 'vegetation_chance': 0, 'extra_edge_column_chance': 0, 'replaceable': ['stone']`
	cave := func(format int) pack {
		return pack{meta: oldMeta(format, format), "lab:worldgen/configured_carver/it": `{'type': 'cave', 'config': {
			'probability': 0.1, 'y': {'absolute': 0}, 'yScale': 1, 'lava_level': {'above_bottom': 8}, 'replaceable': '#lab:none',
			'horizontal_radius_multiplier': 1, 'vertical_radius_multiplier': 1, 'floor_level': 0}}`}
	}
	const mixed = `'features': ['oak_checked', {'feature': 'oak', 'placement': []}]`
	testVariants(t, "",
		one("a tree without soil", treeFor(48, 48, ""), `error invalid-value lacks "dirt_provider"`),
		one("a tree without soil in 26.1", treeFor(101, 101, "")),
		one("a patch of nothing", featureFor(48, 48, "random_patch", ""), `error invalid-value lacks "feature"`),
		one("seagrass out of range", featureFor(48, 48, "seagrass", "'probability': 2"), "error invalid-value want a number from 0 to 1"),
		one("a state for a provider", featureFor(48, 48, "simple_block", `'to_place': {'Name': 'stone'}`), "error invalid-value provider without a type"),
		one("an id for a state", featureFor(48, 48, "iceberg", `'state': 'ice'`), `error invalid-value only an id | "Name"`),
		one("a plain disk", featureFor(48, 48, "disk", `'radius': 2, 'half_height': 1, 'target': {'type': 'true'}, 'state_provider': `+oldStone),
			`error invalid-value without "fallback"`),
		one("a list for a tag", featureFor(101, 101, "vegetation_patch", patch), "error invalid-value #tag | new in 26.2"),
		one("a list in 26.2", featureFor(107, 107, "vegetation_patch", patch)),
		one("a mod's processor", pack{meta: oldMeta(48, 48), "lab:worldgen/processor_list/it": `{'processors': [
			{'processor_type': 'some_mod:swap', 'state': 'wet', 'block': 'bush'}]}`}, "warning unknown-type some_mod:swap"),
		one("a carver of a missing tag", cave(57), `error invalid-value "#lab:none" does not exist`),
		one("the same in 1.21", cave(48), "warning unknown-id carves nothing"),
		one("a mixed list", featureFor(48, 48, "simple_random_selector", mixed), "error invalid-value some placed features are ids"),
	)
}

// oldBiomes is a pack of biomes, each given as its id and its list for step 9, in a dimension with some more.
func oldBiomes(low, high int, more string, pairs ...string) pack {
	p := pack{meta: metaFor(low, high)}
	for i := 0; i < len(pairs); i += 2 {
		more += ", 'lab:" + pairs[i] + "'"
		p["lab:worldgen/biome/"+pairs[i]] = biomeOf("[" + pairs[i+1] + "]")
	}
	return p.with(yard, dimensionOf("overworld", "overworld", strings.TrimPrefix(more, ", ")))
}

func TestOrderByVersion(t *testing.T) {
	const caneFirst, pumpkinFirst = "'patch_sugar_cane', 'patch_pumpkin'", "'patch_pumpkin', 'patch_sugar_cane'"
	testVariants(t, reference.Path(t, "vanilla/26.3"),
		one("the pack's own cycle", oldBiomes(48, 48, "", "a", caneFirst, "b", pumpkinFirst), "error order-cycle lab:a puts | lab:b puts"),
		one("the old order", oldBiomes(48, 48, "'forest'", "a", caneFirst)),
		one("the new order too early", oldBiomes(48, 48, "'forest'", "a", pumpkinFirst), "error order-cycle minecraft:forest puts"),
		one("the old order too late", oldBiomes(94, 94, "'forest'", "a", caneFirst), "error order-cycle minecraft:forest puts"),
		one("the old order for a range", oldBiomes(61, 71, "'forest'", "a", caneFirst), "warning order-cycle in 1.21.5, though not in 1.21.4"),
		one("a cycle through newer features", oldBiomes(48, 48, "'forest', 'plains'", "a", "'flower_default', 'patch_tall_grass_2'")),
	)
}

func TestLakesByVersion(t *testing.T) {
	pond := func(format int, fluid string, modifiers ...string) pack {
		fields := `'barrier': ` + oldStone + `, 'fluid': ` + strings.Replace(oldStone, "stone", fluid, 1)
		if format == 107 {
			fields += `, 'can_place_feature': {'type': 'true'}, 'can_replace_with_air_or_fluid': {'type': 'true'},
				'can_replace_with_barrier': {'type': 'true'}`
		}
		return oldBiomes(format, format, "", "a", "'lab:thing'").with(
			oldFeature, featureFor(format, format, "lake", fields)[oldFeature],
			thing, placed("'lab:it'", append(modifiers, surface, inBiome)...))
	}
	const centre = `{'type': 'random_offset', 'xz_spread': -8, 'y_spread': 0}`
	testVariants(t, "",
		one("water in 1.21", pond(48, "water", square), "error far-query 1.21 crashes | 0..30"),
		one("water in 26.1", pond(101, "water", square), "warning far-query 26.1 crashes"),
		one("centred", pond(48, "water", square, centre)),
		one("lava", pond(48, "lava", square)),
		one("water in 1.20", pond(15, "water", square)),
		one("water in 26.2", pond(107, "water", square)),
	)
}

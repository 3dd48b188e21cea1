package check

import (
	"fmt"
	"strings"
	"testing"

	"hzsh/runtime/workspace"
)

func TestBiomeFilter(t *testing.T) {
	const inner = "lab:worldgen/placed_feature/inner"
	either := `{'type': 'randomly_selected', 'placements': [` + inBiome + `]}`
	pool := poolOf(featurePiece("lab:thing"))
	testVariants(t, "none",
		one("sound", soundLab()),
		one("before a height range", lab(ore(8, "stone"), square, inBiome, underground), "warning biome-filter-early index 1 | height_range (index 2) | y -64"),
		one("before in_square", lab(ore(8, "stone"), underground, inBiome, square), "warning biome-filter-early corner"),
		one("first of all", lab(poppy, inBiome, square, surface), "warning biome-filter-early index 0"),
		one("before every layer", lab(poppy, inBiome, `{'type': 'count_on_every_layer', 'count': 2}`), "warning biome-filter-early"),
		one("before a nested heightmap", lab(all(placed(poppy, surface)), square, inBiome), "warning biome-filter-early a nested heightmap"),
		one("a predicate, too early", lab(poppy, square, filter(`{'type': 'matching_biomes', 'biomes': 'lab:heath'}`), surface), "warning biome-filter-early block_predicate_filter (index 1)"),
		one("too early, in every biome", lab(poppy, square, inBiome, surface).with(fen, listing("thing")), "note biome-filter-early no harm"),
		one("at a chosen height", lab(poppy, square, underground, inBiome, surface)),
		one("before a patch's spread", lab(poppy, square, surface, inBiome, count(20), spread(5))),
		one("missing", lab(poppy, square, surface), "warning biome-filter-missing lab:fen"),
		one("missing, through a tag", lab(poppy, square, surface).with(heath, biomeOf("'#lab:all'"), "lab:tags/worldgen/placed_feature/all", `{'values': ['lab:thing']}`),
			"warning biome-filter-missing"),
		one("missing, inline", soundLab().with(fen, biomeOf("["+placed(poppy, square, surface)+"]")), "warning biome-filter-missing fen.json | features[9][0]"),
		one("needless, in every biome", lab(poppy, square, surface).with(fen, listing("thing"))),
		one("a predicate in its place", lab(poppy, square, surface, filter(`{'type': 'matching_biomes', 'biomes': 'lab:heath'}`))),
		one("picked at random", lab(poppy, square, surface, either)),
		one("nested inline", lab(all(placed(poppy, inBiome)), square, surface), "error biome-filter-nested feature.features[0].placement[0]"),
		one("nested by id", lab(all("'lab:inner'"), square, surface, inBiome).with(inner, placed(poppy, either)), "error biome-filter-nested inner.json"),
		one("nested by tag", lab(`{'type': 'sequence', 'features': '#lab:all'}`, square, surface, inBiome).
			with(inner, placed(poppy, inBiome), "lab:tags/worldgen/placed_feature/all", `{'values': ['lab:inner']}`), "error biome-filter-nested inner.json"),
		one("nested and listed", lab(all("'lab:inner'"), square, surface, inBiome).with(inner, sound, fen, listing("inner")),
			"error biome-filter-nested thing.json | nest a copy"),
		one("in a template pool", soundLab().with("lab:worldgen/template_pool/decor", pool), "error biome-filter-nested template pool lab:decor"),
		one("in the game's villages", pack{"minecraft:worldgen/placed_feature/pile_hay": sound}, "error biome-filter-nested villages"),
	)
}

func TestSpread(t *testing.T) {
	gold := ore(8, "stone")
	tri := `{'type': 'trapezoid', 'min': -5, 'max': 5, 'plateau': 0}`
	testVariants(t, "none",
		one("a corner", lab(poppy, rarity(3), surface, inBiome), "warning no-spread x=0, z=0"),
		one("a corner, nested", lab(all(placed(gold, count(4), underground)), underground, inBiome), "warning no-spread"),
		one("a patch at the corner", lab(poppy, surface, inBiome, count(30), offset(tri, "0", tri)), "warning no-spread within 5 blocks"),
		one("one branch at the corner", lab(all(placed(gold, square), placed(moss)), underground).with(fen, listing("thing")), "warning no-spread feature.features[1]"),
		one("many at a fixed offset", lab(gold, count(9), offset("1", "0", "2"), underground, inBiome), "warning no-spread x=1, z=2"),
		one("a pattern that fits the chunk", lab(all(placed(moss), placed(moss, offset("8", "0", "8"))), surface, inBiome)),
		one("spread by offset", lab(poppy, count(4), offset(uniform(0, 15), "0", uniform(0, 15)), surface, inBiome)),
		one("spread further in", lab(all(placed(poppy, square, surface)), underground, inBiome), "warning biome-filter-early"),
		one("the chunk's middle", lab(poppy, offset("8", "0", "8"), surface, inBiome)),
		one("a whole layer", lab(`{'type': 'fill_layer', 'height': 200, 'state': 'glass'}`, inBiome)),
		one("fixed", lab(moss, `{'type': 'fixed_placement', 'positions': [[0, 90, 0]]}`)),
		one("switched off", lab(gold, count(0))),
		one("switched off by no_op", lab(`{'type': 'no_op'}`)),
		one("switched off by chance", lab(gold, `{'type': 'random_chance', 'chance': 0}`)),
		one("switched off by a predicate", lab(gold, filter(`{'type': 'not', 'predicate': {'type': 'true'}}`))),

		one("stacked last", lab(gold, square, underground, inBiome, count(9)), "warning stacked-positions 9 origins"),
		one("stacked trees", lab(tree(2, false), rarity(2), square, count(6), surface, onSoil, inBiome), "warning stacked-positions count (index 2)"),
		one("stacked by noise", lab(gold, square, `{'type': 'noise_threshold_count', 'noise_level': 0, 'below_noise': 5, 'above_noise': 9}`, underground, inBiome),
			"warning stacked-positions noise_threshold_count"),
		one("stacked further in", lab(all(placed(gold, count(5))), square, underground, inBiome), "warning stacked-positions a nested count"),
		one("stacked in one branch", lab(all(placed(moss), placed(gold, count(5))), square, underground, inBiome), "warning stacked-positions features[1].placement[0]"),
		one("a branch that tries again", lab(all(placed(moss), placed(poppy, count(5))), square, surface, inBiome), "note stacked-positions"),
		one("stacked, and then nudged up", lab(gold, square, count(9), underground, offset("0", uniform(0, 2), "0"), inBiome), "warning stacked-positions"),
		one("height first", lab(gold, count(9), underground, square, inBiome)),
		one("spread again", lab(poppy, square, count(9), spread(4), surface, inBiome)),
		one("spread again further in", lab(all(placed(poppy, spread(4))), square, surface, count(9), inBiome)),
		one("thinned again", lab(gold, square, count(8), rarity(8), underground, inBiome)),
		one("a column on purpose", lab(moss, square, surface, inBiome, count(8), offset("0", uniform(0, 5), "0"))),
		one("a tower on purpose", lab(moss, square, count(5), surface, inBiome)),
	)
}

func TestHeights(t *testing.T) {
	nether := dimensionOf("the_nether", "nether", "'lab:heath', 'lab:fen'")
	high := heights(`{'absolute': 140}`, `{'below_top': 4}`)
	testVariants(t, "none",
		one("reversed", lab(moss, square, heights(`{'absolute': 60}`, `{'absolute': 10}`), inBiome), "warning empty-height 60..10"),
		one("fits the overworld", lab(moss, square, high, inBiome)),
		one("not the Nether", lab(moss, square, high, inBiome).with(yard, nether), "warning empty-height 140..123 | generator height 128"),
		one("nested and weighted", lab(all(placed(moss, `{'type': 'height_range', 'height': {'type': 'weighted_list', 'distribution': [{'weight': 1, 'data':
			{'type': 'trapezoid', 'min_inclusive': {'above_bottom': 100}, 'max_inclusive': {'absolute': 0}}}]}}`)), square, surface, inBiome), "warning empty-height 36..0"),
		one("too short for inner", lab(moss, square, `{'type': 'height_range', 'height': {'type': 'biased_to_bottom', 'inner': 8,
			'min_inclusive': {'absolute': 0}, 'max_inclusive': {'absolute': 5}}}`, inBiome), "warning empty-height lower inner"),
		one("one level", lab(moss, square, heights(`{'absolute': 9}`, `{'absolute': 9}`), inBiome)),
		one("a predicate", lab(moss, square, surface, filter(`{'type': 'height_range', 'min_inclusive': {'absolute': 9}, 'max_inclusive': {'absolute': 0}}`), inBiome),
			"warning empty-height never holds"),
	)
}

func TestCost(t *testing.T) {
	geode := `{'type': 'geode', 'layers': {}, 'crack': {}, 'invalid_blocks_threshold': 1, 'blocks': {'filling_provider': {'id': 'air'},
		'inner_layer_provider': {'id': 'glass'}, 'alternate_inner_layer_provider': {'id': 'glass'}, 'middle_layer_provider': {'id': 'glass'},
		'outer_layer_provider': {'id': 'glass'}, 'inner_placements': ['glass'], 'cannot_replace': [], 'invalid_blocks': []}}`
	solid := filter(`{'type': 'solid'}`)
	testVariants(t, "none",
		one("nested counts", lab(all(placed(all(placed(moss, count(64), spread(2))), count(64), spread(2))), count(64), square, surface, inBiome),
			"warning costly 262,144 attempts | 64 × 64 × 64"),
		one("past any budget", lab(moss, count(4096), count(4096), count(4096), square, underground, inBiome), "warning costly 68,719,476,736"),
		one("behind a filter", lab(moss, count(4096), square, underground, solid, count(4096), spread(3), inBiome), "warning costly up to 16,777,216"),
		one("many geodes", lab(geode, count(100), square, underground, inBiome), "warning costly geode 100 times"),
		one("many trees", lab(tree(2, false), count(4096), square, surface, inBiome), "warning costly tree 4,096 times", "warning tree-ungrounded"),
		one("behind a filter for land", lab(moss, count(256), square, `{'type': 'surface_water_depth_filter', 'max_water_depth': 0}`, surface, inBiome, count(512), spread(7)),
			"warning costly 131,072"),
		one("a thick forest", lab(tree(2, false), count(256), square, surface, onSoil, inBiome)),
		one("one geode", lab(geode, square, underground, inBiome)),
		one("the largest count", lab(moss, count(4096), square, underground, inBiome)),
		one("rarity first", lab(moss, rarity(1000), count(256), count(256), square, underground, inBiome)),
	)
}

func TestReach(t *testing.T) {
	disk := `{'type': 'disk', 'state_provider': {'id': 'sand'}, 'target': {'type': 'solid'}, 'radius': 8, 'half_height': 1}`
	patch := func(radius int) string {
		return fmt.Sprintf(`{'type': 'vegetation_patch', 'replaceable': 'grass_block', 'ground_state': {'id': 'moss_block'}, 'surface': 'floor', 'depth': 1,
			'vertical_range': 9, 'xz_radius': %d, 'extra_bottom_block_chance': 0, 'vegetation_chance': 0.1, 'extra_edge_column_chance': 0, 'vegetation_feature': %s}`,
			radius, placed(poppy))
	}
	beam := `{'type': 'block_column', 'direction': 'west', 'allowed_placement': {'type': 'true'}, 'prioritize_tip': false,
		'layers': [{'height': 20, 'provider': {'id': 'glass'}}]}`
	weighted := func(weight int) string {
		return fmt.Sprintf(`{'type': 'weighted_random_selector', 'features': [{'weight': %d, 'data': 'lab:far'}, {'weight': 99, 'data': %s}]}`, weight, placed(moss))
	}
	far := []string{"lab:worldgen/placed_feature/far", placed(moss, offset("0", "0", "-16"), offset("0", "0", "-8"))}
	oldPatch := `{'type': 'random_patch', 'config': {'tries': 64, 'xz_spread': 24, 'feature': {'placement': [], 'feature':
		{'type': 'simple_block', 'config': {'to_place': {'type': 'simple_state_provider', 'state': {'Name': 'moss_block'}}}}}}}`
	testVariants(t, "none",
		one("to the edge", lab(moss, count(9), square, surface, inBiome, spread(16))),
		one("one past it", lab(moss, square, surface, inBiome, offset("16", "0", "0"), offset("1", "0", "0")), "warning far-write x reaches 17..32 | 6.25% | seed"),
		one("there and back", lab(moss, square, surface, inBiome, offset("16", "0", "0"), offset("16", "0", "0"), offset("-16", "0", "0"))),
		one("in_square thrice", lab(moss, count(4), square, surface, inBiome, square, square), "warning far-write 0..45 | seed"),
		one("a disk's radius", lab(disk, square, spread(12), surface, inBiome), "warning far-write -20..35 | seed"),
		one("a disk that fits", lab(disk, square, spread(8), surface, inBiome)),
		one("a wide patch", lab(patch(20), square, surface, inBiome), "warning far-write -20..35 | seed"),
		one("a patch's ragged edge", lab(strings.Replace(patch(16), "column_chance': 0", "column_chance': 0.5", 1), square, surface, inBiome), "warning far-write -17..32 | seed"),
		one("a patch to the edge", lab(patch(16), square, surface, inBiome)),
		one("a patch that fits", lab(patch(12), square, surface, inBiome)),
		one("a tree's crown", lab(tree(8, true), square, spread(14), surface, onSoil, inBiome), "warning far-write seed"),
		one("a long column", lab(beam, square, surface, inBiome), "warning far-write x reaches -19..15 | seed"),
		one("a rare branch by id", lab(weighted(1), square, surface, inBiome).with(far...), "warning far-write far.json | lab:thing > weighted_random_selector > lab:far | once in 200 chunks | seed"),
		one("a branch of no weight", lab(weighted(0), square, surface, inBiome).with(far...)),
		one("an old patch", lab(oldPatch, square, surface, inBiome).with(meta, oldMeta(48, 48)), "warning far-write -24..39 | seed"),
	)
}

func TestYield(t *testing.T) {
	onGrass := `{'type': 'matching_blocks', 'blocks': 'grass_block'%s}`
	const air, water = `{'type': 'matching_blocks', 'blocks': 'air'}`, `{'type': 'matching_fluids', 'fluids': 'water'}`
	onTop := func(heightmap string) string { return `{'type': 'heightmap', 'heightmap': '` + heightmap + `'}` }
	between := func(low, high int) string {
		return heights(fmt.Sprintf(`{'absolute': %d}`, low), fmt.Sprintf(`{'absolute': %d}`, high))
	}
	nether := dimensionOf("the_nether", "nether", "'lab:heath', 'lab:fen'")
	roots := `{'type': 'simple_block', 'to_place': {'id': 'crimson_roots'}}`
	testVariants(t, "none",
		one("size 1", lab(ore(1, "stone"), square, underground, inBiome), "warning places-nothing feature.size"),
		one("size 2, shared", lab("'lab:gold'", square, underground, inBiome).with("lab:worldgen/feature/gold", ore(2, "stone"),
			"lab:worldgen/placed_feature/more", placed("'lab:gold'", square, underground, inBiome), fen, listing("more")), "warning places-nothing gold.json"),
		one("size 0", lab(ore(0, "stone"), square, underground, inBiome)),
		one("size 3", lab(ore(3, "stone"), square, underground, inBiome)),
		one("the wrong rock", lab(ore(9, "netherrack"), count(9), square, underground, inBiome), "warning places-nothing replaces netherrack"),
		one("a rock that trials lack", lab(ore(9, "purple_terracotta"), count(9), square, underground, inBiome), "note places-nothing no target matches"),
		one("no height", lab(poppy, count(9), square, inBiome), "warning places-nothing chooses a height"),
		one("above the world", lab(moss, square, heights(`{'absolute': 400}`, `{'absolute': 500}`), inBiome), "warning places-nothing -64 to 319"),
		one("looks at itself", lab(poppy, count(9), square, surface, filter(fmt.Sprintf(onGrass, "")), inBiome), "warning places-nothing placement[3] | offset"),
		one("looks below", lab(poppy, count(9), square, surface, filter(fmt.Sprintf(onGrass, ", 'offset': [0, -1, 0]")), inBiome)),
		one("looks at itself, further in", lab(all(placed(poppy, filter(fmt.Sprintf(onGrass, "")))), count(9), square, surface, inBiome), "warning places-nothing features[0].placement[0] | [0, -1, 0]"),
		one("looks below, from too high", lab(poppy, count(9), square, surface, offset("0", "1", "0"), filter(fmt.Sprintf(onGrass, ", 'offset': [0, -1, 0]")), inBiome),
			"warning places-nothing [0, -2, 0]"),
		one("wants air in the ground", lab(poppy, count(9), square, surface, offset("0", "-1", "0"), filter(air), inBiome), "warning places-nothing one block higher"),
		one("wants water above the surface", lab(moss, count(9), square, onTop("WORLD_SURFACE"), filter(water), inBiome), "warning places-nothing another heightmap"),
		one("wants water on the floor", lab(moss, count(9), square, surface, filter(water), inBiome)),
		one("wants what another feature placed", lab(moss, count(9), square, onTop("WORLD_SURFACE_WG"), filter(`{'type': 'matching_blocks', 'blocks': 'oak_log'}`), inBiome)),
		one("wants two blocks in one", lab(poppy, count(9), square, underground, filter(`{'type': 'all_of', 'predicates': [`+air+`, `+fmt.Sprintf(onGrass, "")+`]}`), inBiome),
			"warning places-nothing two things at once"),
		one("a threshold reversed", lab(moss, count(9), square, underground,
			`{'type': 'surface_relative_threshold_filter', 'heightmap': 'OCEAN_FLOOR', 'min_inclusive': -9, 'max_inclusive': -20}`, inBiome), "warning places-nothing swap"),
		one("on the Nether's roof", lab(roots, count(9), square, surface, inBiome).with(yard, nether), "warning places-nothing bedrock | count_on_every_layer"),
		one("a block for the Nether's roof", lab(moss, square, surface, inBiome).with(yard, nether)),
		one("above the Nether's terrain", lab(ore(9, "netherrack"), count(9), square, between(150, 200), inBiome).with(yard, nether), "warning places-nothing y 0 to 127"),
		one("just under the Nether", lab(ore(9, "netherrack"), count(9), square, between(-60, -10), inBiome).with(yard, nether), "warning places-nothing outside lab:yard"),
		one("stone, too deep", lab(ore(9, "stone"), count(9), square, between(-60, -20), inBiome), "warning places-nothing deepslate_ore_replaceables"),
		one("deepslate, too high", lab(ore(9, "deepslate"), count(9), square, between(30, 60), inBiome), "warning places-nothing above y 8"),
		one("an ore with no height", lab(ore(9, "deepslate"), count(9), square, inBiome), "warning places-nothing chooses a height"),
		one("an ore in the bedrock", lab(ore(9, "bedrock"), count(9), square, inBiome)),
		one("an ore raised from the bottom", lab(ore(9, "deepslate"), count(9), square, offset("0", uniform(4, 16), "0"), inBiome)),
		one("very rare", lab(poppy, rarity(1000000), square, surface, inBiome)),
		one("an empty tag to pick from", lab(`{'type': 'simple_random_selector', 'features': '#lab:none'}`, square, surface, inBiome).
			with("lab:tags/worldgen/placed_feature/none", `{'values': []}`), "error invalid-value #lab:none is empty"),
	)
}

func TestTrialsAreMadeWhereTheFeatureIs(t *testing.T) {
	for name, p := range map[string]pack{
		"inline": soundLab().with(fen, biomeOf("["+sound+"]")),
		"in a second dimension": lab(ore(9, "netherrack"), count(9), square, underground, inBiome).
			with("lab:dimension/zone", dimensionOf("the_nether", "nether", "'lab:heath'")),
	} {
		report := mustRun(t, Request{Data: workspace.Options{Vanilla: "none", Packs: []string{p.write(t)}}, Ignore: []string{"no-game-data"}})
		if len(report.Findings) > 0 {
			t.Errorf("%s: got\n%s", name, report.GitHub())
		}
	}
}

func TestLeaves(t *testing.T) {
	onBone := strings.Replace(tree(2, false), "oak_log", "bone_block", 1)
	growing := func(feature string) pack { return lab(feature, square, surface, onSoil, inBiome) }
	testVariants(t, "none",
		one("a narrow crown", growing(tree(3, false))),
		one("a wide crown", growing(all(placed(tree(7, false)))), "warning leaves-decay feature.features[0].feature | narrow the crown"),
		one("persistent", growing(tree(7, true))),
		one("a lone leaf", growing(`{'type': 'simple_block', 'to_place': {'id': 'oak_leaves'}}`), "warning leaves-decay"),
		one("a leaf that gets a tick", growing(`{'type': 'simple_block', 'to_place': {'id': 'oak_leaves'}, 'schedule_tick': true}`)),
		one("a trunk of bone", growing(onBone), "warning leaves-decay no log | prevents_nearby_leaf_decay"),
		one("bone that counts as a log", growing(onBone).with("minecraft:tags/block/logs", `{'values': ['bone_block']}`)),
		one("from a sapling", pack{"minecraft:worldgen/feature/oak": tree(8, false)}, "warning leaves-decay minecraft:oak"),
	)
}

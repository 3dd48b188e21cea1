package check

import (
	"fmt"
	"strings"
	"testing"

	"hzsh/runtime/workspace"
	"hzsh/testdata/reference"
)

var onSoil = filter(`{'type': 'would_survive', 'state': 'oak_sapling'}`)

func heightmap(name string) string { return `{'type': 'heightmap', 'heightmap': '` + name + `'}` }

func below(block string) string {
	return `{'type': 'matching_blocks', 'blocks': '` + block + `', 'offset': [0, -1, 0]}`
}

// single takes the block's id in quotes, and any properties after it.
func single(state string) string {
	return `{'type': 'simple_block', 'to_place': {'id': ` + state + `}}`
}

func column(direction, state string) string {
	return fmt.Sprintf(`{'type': 'block_column', 'direction': '%s', 'allowed_placement': {'type': 'true'},
		'prioritize_tip': false, 'layers': [{'height': 3, 'provider': {'id': %s}}]}`, direction, state)
}

func bed(replaces, ground, chance, vegetation string) string {
	return fmt.Sprintf(`{'type': 'vegetation_patch', 'replaceable': '%s', 'ground_state': {'id': '%s'}, 'surface': 'floor',
		'depth': 1, 'vertical_range': 5, 'xz_radius': 2, 'extra_bottom_block_chance': 0, 'extra_edge_column_chance': 0,
		'vegetation_chance': %s, 'vegetation_feature': %s}`, replaces, ground, chance, vegetation)
}

func inTurn(features ...string) string {
	return `{'type': 'sequence', 'features': [` + strings.Join(features, ", ") + `]}`
}

func byChance(chance, picked, otherwise string) string {
	return fmt.Sprintf(`{'type': 'random_selector', 'features': [{'chance': %s, 'feature': %s}], 'default': %s}`,
		chance, picked, otherwise)
}

func TestTreeGround(t *testing.T) {
	oak, top := tree(2, true), heightmap("WORLD_SURFACE")
	changed := func(old, replacement string) string { return strings.Replace(oak, old, replacement, 1) }
	growing := func(feature string, modifiers ...string) pack {
		return lab(feature, append(append([]string{count(4), square}, modifiers...), inBiome)...)
	}
	const dry = `{'type': 'surface_water_depth_filter', 'max_water_depth': 0}`
	const scan = `{'type': 'environment_scan', 'direction_of_search': 'down', 'max_steps': 32,
		'target_condition': {'type': 'solid', 'offset': [0, -1, 0]}}`
	air := filter(`{'type': 'matching_block_tag', 'tag': 'air'}`)
	sky := heights(`{'absolute': 70}`, `{'absolute': 100}`)
	testVariants(t, "none",
		one("on the surface", growing(oak, top), "warning tree-ungrounded placement[2] | on water and on other trees | oak_sapling"),
		one("on the sea floor", growing(oak, heightmap("OCEAN_FLOOR_WG")), "warning tree-ungrounded lands under water"),
		one("only in air", growing(oak, top, air), "warning tree-ungrounded on water"),
		one("on dry land, crowded", growing(oak, dry, surface), "warning tree-ungrounded lands on other trees"),
		one("on dry land, rare", lab(oak, rarity(9), square, dry, surface, inBiome), "note tree-ungrounded"),
		one("on dry terrain", growing(oak, dry, heightmap("OCEAN_FLOOR_WG"))),
		one("at any height", growing(oak, sky), "warning tree-ungrounded mid-air"),
		one("one branch", growing(byChance("0.5", placed(oak, onSoil), placed(oak)), top), "warning tree-ungrounded feature.default"),
		one("each branch tested", growing(byChance("0.5", placed(oak, onSoil), placed(oak, onSoil)), top)),
		one("a branch that cannot run", growing(byChance("1", placed(oak, onSoil), placed(oak)), top)),
		one("a test of the block below", growing(oak, top, filter(below("grass_block")))),
		one("a test against water", growing(oak, top, filter(`{'type': 'not', 'predicate': `+below("water")+`}`))),
		one("a scan", growing(oak, sky, scan)),
		one("every layer", lab(oak, `{'type': 'count_on_every_layer', 'count': 2}`, inBiome)),
		one("in a patch", growing(bed("grass_block", "podzol", "0.1", placed(oak)), top)),
		one("after a test in a sequence", growing(inTurn(placed(`{'type': 'no_op'}`, onSoil), placed(oak)), top)),
		one("a crown on something else", growing(oak, top, offset("0", "6", "0"))),
		one("a rock", growing(changed("oak_log", "cobblestone"), top)),
		one("a bare log", growing(changed(`'oak_leaves', 'properties': {'persistent': 'true'}`, `'air'`), top)),
		one("a bush", growing(changed("'base_height': 6", "'base_height': 1"), top)),
	)
}

func TestAModsModifierMayTestTheGround(t *testing.T) {
	p := lab(tree(2, true), count(4), square, heightmap("WORLD_SURFACE"), `{'type': 'woods:on_soil'}`, inBiome)
	report := mustRun(t, Request{Data: workspace.Options{Vanilla: "none", Packs: []string{p.write(t)}}})
	if countOf(report, "tree-ungrounded") > 0 {
		t.Errorf("got\n%s", report.GitHub())
	}
}

// What each block needs is from the specification of survival.
func TestSurvival(t *testing.T) {
	const lantern = `'lantern', 'properties': {'hanging': 'true'}`
	decorated := func(state, side string) string {
		return strings.Replace(tree(2, true), "'decorators': []", `'decorators': [{'type': 'attached_to_leaves', 'probability': 0.3,
			'exclusion_radius_xz': 1, 'exclusion_radius_y': 0, 'required_empty_blocks': 1, 'directions': ['`+side+`'],
			'block_provider': {'id': `+state+`}}]`, 1)
	}
	onGround := func(feature string, modifiers ...string) pack {
		return lab(feature, append([]string{count(8), square, surface, inBiome}, modifiers...)...)
	}
	under := func(block string) string {
		return filter(`{'type': 'matching_blocks', 'blocks': '` + block + `', 'offset': [0, 1, 0]}`)
	}
	hung := func(feature, from string) pack {
		return lab(feature, count(8), square, underground, under(from), inBiome)
	}
	mix := `{'type': 'simple_block', 'to_place': {'type': 'weighted', 'entries':
		[{'data': 'dead_bush', 'weight': 3}, {'data': 'poppy', 'weight': 1}]}}`
	replacer := placed(ore(9, "lantern"), count(9), square, underground, inBiome)
	testVariants(t, "none",
		one("a lantern on a tree", onGround(decorated(lantern, "down"), onSoil), "warning cannot-survive lantern needs | under oak_leaves"),
		one("from a sapling", pack{"minecraft:worldgen/feature/oak": decorated(lantern, "down")}, "warning cannot-survive lantern"),
		one("in a branch that cannot run", onGround(byChance("0", placed(decorated(lantern, "down")), placed(moss))), "note cannot-survive"),
		one("a mark for a later feature", onGround(decorated(lantern, "down"), onSoil).
			with("lab:worldgen/placed_feature/later", replacer, heath, listing("thing", "later"))),
		one("moss on a tree", onGround(decorated("'pale_hanging_moss'", "down"), onSoil)),
		one("a vine that faces away", onGround(decorated(`'vine', 'properties': {'north': 'true'}`, "down"), onSoil), "warning cannot-survive vine"),
		one("a lantern that waits for leaves", hung(single(lantern), "#leaves"), "warning cannot-survive never places it"),
		one("a lantern that waits for logs", hung(single(lantern), "oak_log")),
		one("a lantern under the sky", onGround(single(lantern)), "warning cannot-survive lantern"),
		one("vines that wait for leaves", hung(column("down", "'cave_vines_plant'"), "oak_leaves"), "warning cannot-survive first block update"),
		one("a vine with no face", onGround(single("'vine'")), "warning cannot-survive at least one face"),
		one("a column of vines on nothing", onGround(column("up", `'vine', 'properties': {'east': 'true'}`)), "warning cannot-survive against nothing | synthetic ground"),
		one("a poppy on sand", onGround(poppy, filter(below("sand"))), "warning cannot-survive poppy needs #supports_vegetation below | on sand"),
		one("a poppy in a mix on sand", onGround(mix, filter(below("sand"))), "warning cannot-survive poppy"),
		one("sand that counts as soil", onGround(poppy, filter(below("sand"))).
			with("minecraft:tags/block/supports_vegetation", `{'values': ['sand']}`)),
		one("sugar cane on sand", onGround(single("'sugar_cane'"), filter(below("sand")))),
		one("wheat on farmland", onGround(single("'wheat'"), filter(below("farmland")))),
		one("a poppy on a patch of stone", onGround(bed("grass_block", "stone", "0.5", placed(poppy))), "warning cannot-survive on stone"),
		one("a poppy on a block that is laid first", onGround(inTurn(placed(moss), placed(poppy, offset("0", "1", "0"))))),
		one("sugar cane that may find water", onGround(strings.Replace(tree(2, true), "oak_log", "sugar_cane", 1), onSoil)),
		one("cactus on ground that is made up", onGround(column("up", "'cactus'")), "note cannot-survive cactus"),
	)
}

func TestOnGeneratedTerrain(t *testing.T) {
	const sandy = "lab:worldgen/placed_feature/sandy"
	cactus := lab(single("'cactus'"), count(8), square, surface, inBiome)
	disk := `{'type': 'disk', 'state_provider': {'id': 'sand'}, 'target': {'type': 'solid'}, 'radius': 3, 'half_height': 1}`
	testVariants(t, reference.Path(t, "vanilla/26.3"),
		one("a plant with no soil", cactus, "warning places-nothing the generated terrain of lab:yard | #supports_cactus"),
		one("a column with no soil", lab(column("up", "'cactus'"), count(8), square, surface, inBiome), "warning cannot-survive generated terrain"),
		one("a filter for ground that is not there", lab(moss, count(8), square, surface, filter(below("sand")), inBiome),
			"warning places-nothing ground such as sand"),
		one("soil from another feature", cactus.with(sandy, placed(disk, square, surface, inBiome), heath, listing("sandy", "thing"))),
	)
}

func TestRockFromOtherFeatures(t *testing.T) {
	const maker = "lab:worldgen/placed_feature/maker"
	after := func(feature, rock string, modifiers ...string) pack {
		chain := append([]string{count(9), square}, append(modifiers, inBiome)...)
		return lab(ore(9, rock), chain...).with(maker, placed(feature, chain...), heath, listing("maker", "thing"))
	}
	blob := func(rock string) string { return strings.Replace(ore(64, "stone"), "gold_ore", rock, 1) }
	high := heights(`{'absolute': 30}`, `{'absolute': 50}`)
	testVariants(t, "none",
		one("blobs", after(blob("netherrack"), "netherrack", high), "note places-nothing synthetic ground"),
		one("blobs of another rock", after(blob("basalt"), "netherrack", high), "warning places-nothing replaces netherrack"),
		one("tuff above its stratum", after(blob("tuff"), "tuff", high)),
		one("islands", after(`{'type': 'end_island'}`, "end_stone", high)),
	)
}

func TestBranchesThatCannotRun(t *testing.T) {
	const inner, nested = "lab:worldgen/placed_feature/inner", "biome-filter-nested"
	filtered := placed(poppy, inBiome)
	running := func(feature string, modifiers ...string) pack {
		return lab(feature, append([]string{square, surface, inBiome}, modifiers...)...)
	}
	weighted := `{'type': 'weighted_random_selector', 'features': [{'weight': 0, 'data': ` + filtered + `},
		{'weight': 1, 'data': ` + placed(moss) + `}]}`
	never := filter(`{'type': 'all_of', 'predicates': [` + below("sand") + `, ` + below("stone") + `]}`)
	failing := placed(moss, count(0))
	far := []string{offset("16", "0", "0"), offset("16", "0", "0"), offset("16", "0", "0")}
	asksFar := placed(moss, append(far, filter(`{'type': 'matching_biomes', 'biomes': 'lab:heath'}`))...)
	emptyPick := placed(`{'type': 'simple_random_selector', 'features': '#lab:none'}`)
	testVariants(t, "none",
		one("a chance of 0", running(byChance("0", filtered, placed(moss))), "note "+nested+" cannot run"),
		one("a small chance", running(byChance("0.001", filtered, placed(moss))), "error "+nested),
		one("a default after a chance of 1", running(byChance("1", placed(moss), filtered)), "note "+nested),
		one("a weight of 0", running(weighted), "note "+nested),
		one("a patch with no vegetation", running(bed("grass_block", "podzol", "0", filtered)), "note "+nested),
		one("a count of 0 outside", running(all(filtered), count(0)), "note "+nested),
		one("a count of 0 before", running(all(placed(moss), placed(poppy, count(0), inBiome))), "note "+nested),
		one("a count of 0 after", running(all(placed(moss), placed(poppy, inBiome, count(0)))), "error "+nested),
		one("a filter that never passes", running(all(placed(moss), placed(poppy, never, inBiome))), "note "+nested),
		one("after a failure in a sequence", running(inTurn(placed(moss), failing, filtered)), "note "+nested),
		one("after a failure in an overlay", running(all(failing, filtered)), "error "+nested),
		one("after no_op in a sequence", running(inTurn(placed(`{'type': 'no_op'}`), filtered)), "error "+nested),
		one("in another file", running(byChance("0", "'lab:inner'", placed(moss))).with(inner, placed(all(filtered))), "note "+nested),
		one("by a second way", running(all(placed(byChance("0", "'lab:inner'", placed(moss))), "'lab:inner'")).
			with(inner, placed(all(filtered))), "error "+nested),
		one("a far query", running(inTurn(placed(moss), failing, asksFar))),
		one("a far write", running(all(placed(moss), placed(moss, append([]string{never}, far...)...)))),
		one("an empty range", running(byChance("0", placed(moss, heights(`{'absolute': 9}`, `{'absolute': 0}`)), placed(moss)))),
		one("leaves", running(byChance("0", placed(tree(8, false)), placed(moss))), "note leaves-decay"),
		one("an empty tag", running(byChance("0", emptyPick, placed(moss))).
			with("lab:tags/worldgen/placed_feature/none", `{'values': []}`), "note invalid-value #lab:none is empty"),
	)
}

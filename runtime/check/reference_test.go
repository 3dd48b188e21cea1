package check

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"hzsh/runtime/synthetic"
	"hzsh/runtime/workspace"
	"hzsh/testdata/reference"
	"hzsh/worldgen/block"
)

// cases gives what each of the reference's small packs must get, from its
// model-labelled expectation. Those with nothing are for other commands.
var cases = map[string][]string{
	"biome_check_early":   {"warning biome-filter-early biome (index 2) precedes heightmap (index 3) | y -64"},
	"biome_check_missing": {"warning biome-filter-missing lab:fen"},
	"biome_shadowed":      {"warning shadowed pack2 replaces | pack1's biome minecraft:plains | lab:reds is in no biome"},
	"chunk_corner":        {"warning no-spread x=0, z=0"},
	"costly_counts":       {"warning costly lab:thing makes 1,048,576 attempts a chunk | about 256 placements"},
	"deep_world_gap":      nil,
	"empty_height":        {"warning empty-height lab:thing | lab:yard (generator height 128) | 150..127 | always 150"},
	"far_rare_nested":     {"warning far-write 20..35 | once in 4,000 chunks | lab:thing > random_selector | seed"},
	"far_spread":          {"warning far-write x and z reach -32..47 | allowed -16..31 | 17.9% | seed | chunk", "error far-query -32..47 | seed"},
	"lake_undercuts_tree": nil,
	"leaves_decay":        {"warning leaves-decay distance 7 | from the origin"},
	"order_duplicate":     {"error order-duplicate duplicate | lab:reds is at indices 0 and 2 of step 9 | lab:heath"},
	"order_pair":          {"error order-cycle step 9 | lab:heath puts lab:reds (index 0) before lab:yellows (index 1) | heath.json | fen.json | 1 edit"},
	"ore_pillars":         {"warning stacked-positions 12 origins | 1 distinct XZ"},
	"ore_size_two":        {"warning places-nothing feature.size | 12 attempts | 0 blocks"},
	"rarity_zero":         {"error invalid-value placement[0].chance | count 0 | no_op"},
	"removed_type":        {"error unknown-type removed in 26.1 | minecraft:count | minecraft:offset", "error unknown-field config"},
	"tag_wrong_folder":    {"warning ignored-folder tags/worldgen/placed_features/ is never read | #lab:blooms is empty | lab:reds is in no biome"},
	"unbound_id":          {"error unknown-id heath.json:20 | features[9][0] | lab:redz does not exist | lab:reds?"},
	"under_overhang":      nil,
}

// controls are the findings that a case's repair still deserves. That of far_spread
// asks for a biome at -16..31, which is beyond the safe -14..29.
var controls = map[string][]string{"far_spread": {"error far-query -16..31 | seed"}}

func packsIn(dir string) []string {
	if stacked, _ := filepath.Glob(filepath.Join(dir, "pack[0-9]")); len(stacked) > 0 {
		return stacked
	}
	return []string{dir}
}

func TestCases(t *testing.T) {
	root := reference.Path(t, "cases")
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, vanilla := range []string{"none", reference.Path(t, "vanilla/26.3")} {
				run := func(dir string) Report {
					return mustRun(t, Request{Data: workspace.Options{Vanilla: vanilla, Packs: packsIn(dir)}, Ignore: []string{"no-game-data"}})
				}
				expect(t, run(filepath.Join(root, name)), cases[name]...)
				fixed := filepath.Join(root, name, "fixed")
				if _, err := os.Stat(fixed); err != nil {
					continue
				}
				if report := run(fixed); len(report.Findings) > len(controls[name]) {
					t.Errorf("got findings on the control:\n%s", report.GitHub())
				} else {
					expect(t, report, controls[name]...)
				}
			}
		})
	}
}

func TestCaseUnderAnOverhang(t *testing.T) {
	request := Request{Data: workspace.Options{Vanilla: "none"}}
	request.World.Layers = []synthetic.Layer{
		{Height: 8, State: block.MustState("grass_block")}, {Height: 20, State: block.Air}, {Height: 1, State: block.MustState("stone")},
	}
	request.Data.Packs = []string{reference.Path(t, "cases/under_overhang")}
	expect(t, mustRun(t, request), "warning places-nothing placement[3] | landed on stone")
	request.Data.Packs = []string{reference.Path(t, "cases/under_overhang/fixed")}
	expect(t, mustRun(t, request))
}

// With no game data the game's files count as an author's, so every check and
// trial runs on them.
func TestVanillaIsClean(t *testing.T) {
	current := reference.Path(t, "vanilla/26.3")
	for name, data := range map[string]workspace.Options{
		"as the game's data": {Vanilla: current},
		"as a copy":          {Vanilla: current, Packs: []string{current}},
		"as an author's":     {Vanilla: "none", Packs: []string{current}},
		"1.20.1":             {Vanilla: reference.Path(t, "vanilla/1.20.1")},
		"1.21.11":            {Vanilla: reference.Path(t, "vanilla/1.21.11")},
		"26.2":               {Vanilla: reference.Path(t, "vanilla/26.2")},
		"from 1.21.1":        {Vanilla: current, Packs: []string{reference.Path(t, "vanilla/1.21.1")}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			expect(t, mustRun(t, Request{Data: data}))
		})
	}
}

func TestOverVanilla(t *testing.T) {
	const plains = "minecraft:worldgen/biome/plains"
	swapped := `['minecraft:patch_sugar_cane', 'minecraft:patch_pumpkin']`
	testVariants(t, reference.Path(t, "vanilla/26.3"),
		one("against the game's order", pack{plains: biomeOf(swapped)}, "error order-cycle plains.json | 1 edit will do: in minecraft:plains"),
		one("in 1.21.1's order", pack{plains: biomeOf(swapped), meta: oldMeta(48, 48)}),
		one("the game's trees, nested", lab(all("'minecraft:trees_plains'"), inBiome), "error biome-filter-nested thing.json", "warning biome-filter-early"),
		one("a filter for the game's selector", pack{"minecraft:worldgen/placed_feature/oak_checked": placed("'oak'", onSoil, inBiome)}, "error biome-filter-nested oak_checked.json"),
		one("the game's ore, too small", pack{"minecraft:worldgen/feature/ore_gold": ore(2, "stone")}, "warning places-nothing ore_gold.json"),
		one("the game's ore, switched off", pack{"minecraft:worldgen/feature/ore_gold": ore(0, "stone")}),
		one("the game's tree, moved far", lab("'minecraft:mega_jungle_tree'", square, spread(14), surface, onSoil, inBiome), "warning far-write thing.json | seed"),
		one("the game's ore in a short world", lab(moss, square, underground, inBiome).with(yard, dimensionOf("the_nether", "nether", "'lab:heath'"), heath, biomeOf("['lab:thing', 'ore_coal_upper']")),
			"note empty-height ore_coal_upper", "warning biome-unused"),
		one("an id that never was", pack{"minecraft:worldgen/placed_feature/ore_coal": sound}, "warning dead-override minecraft:ore_coal_lower"),
		one("a biome that never was", pack{"minecraft:worldgen/biome/plain": listing()}, "warning dead-override minecraft:plains?"),
		variant{"a removal undone", []pack{{plains: listing()}, {thing: sound, plains: biomeOf("['patch_pumpkin', 'lab:thing']")}}, []string{"warning shadowed brings back minecraft:patch_pumpkin"}},
		one("an id that has gone since", pack{plains: biomeOf("['minecraft:trees_birch_and_oak', 'seagrass_simple']"), meta: oldMeta(48, 48)}),
		one("a missing namespace", soundLab().with(heath, biomeOf("['thing']")), "error unknown-id lab:thing?"),
	)
}

// Each of these was read against its file, by a model.
func TestRealPacks(t *testing.T) {
	for name, want := range map[string][]string{
		"better-trees": append(slices.Repeat([]string{"warning unknown-field sapling_provider"}, 22),
			"warning dead-override super_birch_bees_05",
			"warning unused better_trees:giant_bamboo", "warning far-write mega_jungle_tree.json | seed"),
		"carrotcore": append(slices.Repeat([]string{"warning dead-override"}, 6),
			"warning outdated overworld.json | natural | effects", "warning outdated overworld_caves.json | natural"),
		"content-lock": append(slices.Repeat([]string{"warning unknown-id tags/worldgen/structure | the game drops"}, 5),
			"warning no-spread minecraft:ore_diamond"),
		"tectonic":        slices.Repeat([]string{"warning unknown-type without the mod tectonic"}, 8),
		"farmers-delight": nil,
		"undergarden":     nil,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			data := workspace.Options{Vanilla: reference.Path(t, "vanilla/26.3"), Packs: []string{reference.Path(t, "packs/"+name)}}
			expect(t, mustRun(t, Request{Data: data}), want...)
		})
	}
}

func BenchmarkVanilla(b *testing.B) {
	request := Request{Data: workspace.Options{Vanilla: reference.Path(b, "vanilla/26.3")}}
	for b.Loop() {
		mustRun(b, request)
	}
}

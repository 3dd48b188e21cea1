package survival_test

import (
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/scenetest"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/survival"
	"hzsh/worldgen/world"
)

// The expected values in this file are specified: worked out from the game's rules.

// Each row has states, the scenes in which they survive, and those in which
// they do not. Scenes are separated by |, and "" is the empty one.
var rules = []struct{ states, survive, perish string }{
	{"poppy short_grass oak_sapling red_shrub pink_petals", "down:grass_block|down:farmland|down:dirt here:stone", "|down:sand|down:clay"},
	{"dead_bush short_dry_grass tall_dry_grass", "down:sand|down:red_terracotta|down:dirt", "down:stone"},
	{"azalea flowering_azalea mangrove_propagule", "down:clay|down:mud", "down:sand|up:mangrove_leaves"},
	{"wither_rose", "down:netherrack", "down:crimson_nylium"},
	{"nether_sprouts crimson_roots warped_roots crimson_fungus warped_fungus", "down:warped_nylium|down:soul_soil", "down:netherrack"},
	{"nether_wart", "down:soul_sand", "down:soul_soil|down:dirt"},
	{"pumpkin_stem attached_melon_stem wheat beetroots pitcher_crop", "down:farmland", "down:dirt"},
	{"soul_fire", "down:soul_soil", "down:stone"},
	{"tall_grass sunflower pitcher_plant", "down:dirt", "down:stone|down:tall_grass"},
	{"lilac[half=upper]", "down:lilac", "down:dirt|down:peony|down:lilac[half=upper]"},
	{"pitcher_crop[half=upper]", "down:pitcher_crop", "down:farmland"},
	{"red_mushroom", "down:mycelium|down:crimson_nylium", "down:stone"},
	{"cactus", "down:sand|down:cactus east:water", "down:dirt|down:sand west:oak_sign|down:sand east:lava[level=3]|down:sand up:water"},
	{"cactus_flower", "down:cactus|down:oak_fence", "down:oak_leaves"},
	{"sugar_cane", "down:sugar_cane|down:sand down.west:water[level=2]|down:dirt down.north:frosted_ice|down:mud down.east:kelp",
		"down:sand|down:sand west:water|down:stone down.west:water"},
	{"bamboo bamboo_sapling", "down:gravel|down:bamboo", "down:stone"},
	{"mangrove_propagule[hanging=true]", "up:mangrove_leaves", "up:oak_leaves|down:mud"},
	{"small_dripleaf", "down:clay|down:dirt here:water", "down:dirt|down:dirt here:water[level=1]"},
	{"small_dripleaf[half=upper]", "down:small_dripleaf", "down:clay"},
	{"big_dripleaf", "down:big_dripleaf|down:big_dripleaf_stem|down:moss_block", "down:pale_moss_block"},
	{"big_dripleaf_stem", "down:clay up:big_dripleaf|down:big_dripleaf_stem up:big_dripleaf_stem", "down:clay|down:big_dripleaf up:big_dripleaf"},
	{"cocoa[facing=east]", "east:jungle_log", "west:jungle_log|east:oak_log"},
	{"chorus_plant", "down:end_stone|east:chorus_plant east.down:chorus_plant|down:end_stone east:chorus_plant",
		"east:chorus_plant|down:end_stone up:stone east:chorus_plant"},
	{"chorus_flower", "down:end_stone|down:chorus_plant|east:chorus_plant",
		"|east:chorus_plant west:chorus_plant|east:chorus_plant west:stone|east:chorus_plant down:stone"},

	{"seagrass", "down:stone", "down:magma_block|down:oak_slab"},
	{"tall_seagrass", "down:sand here:water|down:sand here:water[level=8]", "down:sand|down:sand here:water[level=1]|down:magma_block here:water"},
	{"tall_seagrass[half=upper]", "down:tall_seagrass", "down:sand here:water"},
	{"sea_pickle", "down:oak_leaves|down:oak_fence|down:mud", "down:oak_slab|down:water"},
	{"lily_pad", "down:water|down:ice|down:seagrass", "down:water[level=1]|down:water here:water|down:packed_ice"},
	{"frogspawn", "down:water", "down:ice"},
	{"bubble_column", "down:bubble_column|down:soul_sand|down:magma_block", "down:water"},

	{"kelp kelp_plant", "down:kelp|down:kelp_plant|down:sand", "down:magma_block|up:stone|down:twisting_vines"},
	{"twisting_vines twisting_vines_plant", "down:magma_block|down:twisting_vines_plant", "up:stone"},
	{"cave_vines cave_vines_plant", "up:stone|up:cave_vines", "down:stone|up:weeping_vines|up:oak_leaves"},
	{"weeping_vines", "up:weeping_vines_plant", "down:stone"},
	{"vine[east=true,north=true]", "east:oak_leaves|north:mud|up:vine[east=true]", "west:stone|up:stone|up:vine[west=true]"},
	{"vine[up=true]", "up:stone|up:oak_slab[type=top]", "up:oak_slab|up:vine[up=true]"},
	{"vine glow_lichen", "", "down:stone up:stone east:stone"},
	{"glow_lichen[down=true,west=true] sculk_vein[down=true,west=true]", "down:stone west:oak_leaves", "down:stone|west:stone"},
	{"pale_hanging_moss", "up:pale_oak_leaves|up:pale_hanging_moss", "down:stone"},
	{"hanging_roots", "up:dirt", "up:oak_leaves"},
	{"spore_blossom", "up:oak_fence", "up:stone here:water|up:oak_leaves"},
	{"pointed_dripstone", "down:stone|down:pointed_dripstone", "up:stone|down:sulfur_spike|down:pointed_dripstone[vertical_direction=down]"},
	{"sulfur_spike[vertical_direction=down]", "up:stone|up:sulfur_spike[vertical_direction=down]", "down:stone"},
	{"shelf_mushroom ladder tripwire_hook wall_torch dead_fire_coral_wall_fan amethyst_cluster[facing=north]", "south:stone", "north:stone|south:oak_leaves"},
	{"small_amethyst_bud leaf_litter fire_coral dead_tube_coral_fan oak_door", "down:stone", "down:oak_leaves|up:stone"},

	{"moss_carpet red_carpet pale_moss_carpet", "down:water", "|down:cave_air"},
	{"pale_moss_carpet[bottom=false]", "down:pale_moss_carpet", "down:stone|down:pale_moss_carpet[bottom=false]"},
	{"snow", "down:oak_leaves|down:mud|down:snow[layers=8]|down:blue_ice", "down:ice|down:snow[layers=7]|down:farmland"},
	{"farmland", "|up:oak_fence_gate|up:moving_piston", "up:stone"},
	{"dirt_path", "up:red_carpet|up:oak_fence_gate", "up:moving_piston"},
	{"fire", "down:stone|up:oak_leaves", "east:stone|up:oak_leaves[waterlogged=true]"},

	{"torch redstone_torch candle lantern", "down:oak_fence|down:oak_fence_gate", "down:hopper|up:stone"},
	{"copper_lantern[hanging=true] bell[attachment=ceiling] oak_hanging_sign", "up:iron_chain", "down:stone|up:oak_leaves"},
	{"cake candle_cake oak_sign red_banner", "down:cobweb", "down:red_carpet"},
	{"oak_wall_sign red_wall_banner", "south:oak_sign", "north:stone"},
	{"rail powered_rail repeater comparator", "down:hopper", "down:oak_fence"},
	{"stone_pressure_plate light_weighted_pressure_plate", "down:hopper|down:oak_fence", "down:oak_leaves"},
	{"redstone_wire", "down:stone|down:hopper", "down:cauldron"},
	{"lever oak_button", "south:stone", "north:stone|down:stone"},
	{"lever[face=floor] bell", "down:stone", "south:stone|down:oak_fence"},
	{"lever[face=ceiling]", "up:stone", "down:stone"},
	{"bell[attachment=single_wall] bell[attachment=double_wall]", "north:stone", "south:stone"},
	{"oak_door[half=upper]", "down:oak_door|down:oak_door[half=upper]", "down:iron_door|down:stone"},
	{"scaffolding", "down:stone|down:scaffolding[distance=6]|east:scaffolding[distance=5]", "down:scaffolding|east:scaffolding[distance=6]"},
	{"piston_head", "south:piston[extended=true]|south:moving_piston",
		"south:piston|south:sticky_piston[extended=true]|south:piston[extended=true,facing=up]"},
}

func TestRules(t *testing.T) {
	for _, rule := range rules {
		for text := range strings.FieldsSeq(rule.states) {
			if rule.survive != "" {
				check(t, text, rule.survive, true)
			}
			check(t, text, rule.perish, false)
		}
	}
}

func check(t *testing.T, state, scenes string, want bool) {
	t.Helper()
	for scene := range strings.SplitSeq(scenes, "|") {
		r := scenetest.Region(t, scene, world.Options{})
		if got := survival.Survives(r, scenetest.State(state), scenetest.Here); got != want {
			t.Errorf("%s with %q: got %t, want %t", state, scene, got, want)
		}
	}
}

func TestEveryFamilyWithANeedHasARow(t *testing.T) {
	tested := map[block.Family]bool{}
	for _, rule := range rules {
		for text := range strings.FieldsSeq(rule.states) {
			tested[scenetest.State(text).Family()] = true
		}
	}
	for _, b := range block.All() {
		if need, _ := survival.Needs(b.Default()); (need != "") != tested[b.Family()] {
			t.Errorf("%s: needs %q, but tested is %t", b, need, tested[b.Family()])
		}
	}
}

func TestOnlyStatesWithANeedPerishInEmptySpace(t *testing.T) {
	r := scenetest.Region(t, "", world.Options{})
	for s := range block.State(block.StateCount) {
		need, _ := survival.Needs(s)
		want := need == "" || s.Family() == block.FamilyFarmland || s.Family() == block.FamilyDirtPath
		if got := survival.Survives(r, s, scenetest.Here); got != want {
			t.Fatalf("%s: got %t, want %t", s, got, want)
		}
	}
}

func TestLight(t *testing.T) {
	for _, c := range []struct {
		state, scene string
		light        int32
		want         bool
	}{
		{"wheat", "down:farmland", 8, true},
		{"wheat", "down:farmland", 7, false},
		{"pitcher_crop", "down:farmland", 7, false},
		{"pitcher_crop[half=upper]", "down:pitcher_crop", 0, true},
		{"melon_stem", "down:farmland", 0, true},
		{"brown_mushroom", "down:stone", 12, true},
		{"brown_mushroom", "down:stone", 13, false},
		{"brown_mushroom", "down:glass", 0, false},
	} {
		r := scenetest.Region(t, c.scene, world.Options{Intercept: func(e *world.Event) error {
			if e.Text == world.QueryBrightness {
				e.Value = c.light
			}
			return nil
		}})
		if got := survival.Survives(r, scenetest.State(c.state), scenetest.Here); got != c.want {
			t.Errorf("%s with %q at light %d: got %t, want %t", c.state, c.scene, c.light, got, c.want)
		}
	}
}

func TestReadsStopAtTheAnswer(t *testing.T) {
	for _, c := range []struct{ state, scene, reads string }{
		{"stone", "", ""},
		{"cactus", "east:stone", "north north east"},
		{"sugar_cane", "down:sand down.east:water", "down down.north down.north down.east down.east"},
		{"fire", "north:oak_log", "down down up north"},
	} {
		var events []world.Event
		survival.Survives(scenetest.Region(t, c.scene, scenetest.Record(world.OnRead, &events)), scenetest.State(c.state), scenetest.Here)
		if !slices.EqualFunc(events, strings.Fields(c.reads), func(e world.Event, path string) bool { return e.Pos == scenetest.Pos(path) }) {
			t.Errorf("%s with %q: got %d reads or another order, want %q", c.state, c.scene, len(events), c.reads)
		}
	}
}

func TestNeeds(t *testing.T) {
	for _, c := range []struct {
		state, need string
		side        geom.Direction
	}{
		{"poppy", "#supports_vegetation below", geom.Down},
		{"cocoa[facing=west]", "#supports_cocoa to the west", geom.West},
		{"hanging_roots", "a sturdy face above", geom.Up},
		{"oak_leaves", "", geom.Down},
	} {
		if need, side := survival.Needs(scenetest.State(c.state)); need != c.need || side != c.side {
			t.Errorf("%s: got %q and %s, want %q and %s", c.state, need, side, c.need, c.side)
		}
	}
}

func BenchmarkSurvives(b *testing.B) {
	r, poppy := scenetest.Region(b, "down:dirt", world.Options{}), block.MustState("poppy")
	for b.Loop() {
		survival.Survives(r, poppy, scenetest.Here)
	}
}

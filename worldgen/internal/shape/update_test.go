package shape_test

import (
	"strconv"
	"strings"
	"testing"

	"hzsh/testdata/scenetest"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/shape"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// The expected values in this package are specified: worked out from the rules
// as known from 1.21, not recorded from the game.

const (
	stalactite = "pointed_dripstone[vertical_direction=down]"
	wireCross  = "redstone_wire[east=side,west=side,north=side,south=side]"
	dryCoral   = "fire_coral[waterlogged=false]"
)

// A state in a scene hears from one side. An empty want is no change. Ticks
// name a block, or a fluid after a ~.
var updates = []struct{ state, scene, side, want, ticks string }{
	{"stone", "", "up", "", ""},
	{"poppy", "down:oak_log", "east", "air", ""},
	{"poppy", "down:dirt", "down", "", ""},
	{"brown_mushroom", "down:dirt", "east", "air", ""},
	{"snow", "", "up", "air", ""},
	{"mangrove_propagule[hanging=true,waterlogged=true]", "", "north", "air", "~water"},
	{"hanging_roots[waterlogged=true]", "", "up", "air", ""},
	{"hanging_roots[waterlogged=true]", "", "down", "", "~water"},
	{"cocoa", "", "north", "air", ""},
	{"cocoa", "", "south", "", ""},
	{"shelf_mushroom", "", "south", "air", ""},
	{"cactus", "", "east", "", "cactus"},
	{"farmland", "up:oak_log", "up", "", "farmland"},
	{"farmland", "up:oak_log", "east", "", ""},
	{"creaking_heart", "", "east", "", "creaking_heart"},

	{"oak_leaves[distance=1]", "east:oak_log", "east", "", ""},
	{"oak_leaves[distance=2]", "east:oak_log", "east", "", "oak_leaves"},
	{"oak_leaves[distance=1,waterlogged=true]", "", "east", "", "oak_leaves ~water"},
	{"tall_grass", "down:dirt up:oak_leaves", "up", "air", ""},
	{"tall_grass", "down:dirt up:oak_leaves", "east", "", ""},
	{"tall_grass", "down:dirt up:tall_grass[half=upper]", "up", "", ""},
	{"tall_grass", "down:dirt up:tall_grass", "up", "air", ""},
	{"tall_grass[half=upper]", "down:oak_log", "east", "air", ""},
	{"pitcher_crop[age=2]", "down:farmland", "up", "", ""},
	{"pitcher_crop[age=3]", "down:farmland", "up", "air", ""},
	{"seagrass", "down:sand", "up", "", "~water"},
	{"bamboo", "down:sand up:bamboo[age=1]", "up", "bamboo[age=1]", ""},
	{"bamboo_sapling", "down:sand up:bamboo", "up", "bamboo", ""},
	{"big_dripleaf[facing=west]", "up:big_dripleaf", "up", "big_dripleaf_stem[facing=west]", ""},
	{"big_dripleaf_stem", "down:clay", "up", "", "big_dripleaf_stem"},
	{"chorus_plant", "down:end_stone", "down", "chorus_plant[down=true]", ""},
	{"chorus_plant", "", "down", "", "chorus_plant"},
	{"chorus_flower", "", "east", "", "chorus_flower"},
	{"cave_vines[berries=true]", "down:cave_vines", "down", "cave_vines_plant[berries=true]", ""},
	{"kelp", "down:sand up:kelp", "down", "kelp_plant", ""},
	{"kelp", "", "down", "", "kelp ~water"},
	{"kelp_plant", "up:kelp", "up", "", "~water"},
	{"vine[east=true,west=true]", "east:oak_log", "up", "vine[east=true]", ""},
	{"vine[east=true]", "", "north", "air", ""},
	{"vine[east=true]", "", "down", "", ""},
	{"glow_lichen[east=true,west=true]", "", "east", "glow_lichen[west=true]", ""},
	{"glow_lichen[east=true]", "", "east", "air", ""},
	{"mushroom_stem", "up:mushroom_stem", "up", "mushroom_stem[up=false]", ""},
	{"red_mushroom_block", "east:brown_mushroom_block", "east", "", ""},
	{"red_mushroom_block[east=false]", "", "east", "", ""},
	{"pale_hanging_moss", "down:pale_hanging_moss", "east", "pale_hanging_moss[tip=false]", "pale_hanging_moss"},
	{"pale_moss_carpet[west=low]", "down:dirt east:oak_log", "up", "pale_moss_carpet[east=low]", ""},
	{"pale_moss_carpet[bottom=false,west=low]", "down:pale_moss_carpet east:oak_log", "up", "air", ""},

	{"water", "", "up", "", "~water"},
	{"lava[level=2]", "", "up", "", ""},
	{"lava[level=2]", "up:lava", "up", "", "~flowing_lava"},
	{"bubble_column", "down:soul_sand up:water", "up", "", "~water bubble_column"},
	{"grass_block[snowy=true]", "up:oak_log", "up", "grass_block", ""},
	{"podzol", "up:snow east:snow", "up", "podzol[snowy=true]", ""},
	{"podzol", "up:snow east:snow", "east", "", ""},
	{"sand", "", "up", "", "sand"},
	{"red_concrete_powder", "west:water", "up", "red_concrete", ""},
	{"red_concrete_powder", "down:water", "up", "", "red_concrete_powder"},
	{"fire[age=3]", "east:oak_log", "up", "fire[age=3,east=true]", ""},
	{"fire", "down:soul_soil", "up", "soul_fire", ""},
	{stalactite, "", "up", "", "pointed_dripstone"},
	{stalactite, "up:stone down:" + stalactite, "up", "pointed_dripstone[vertical_direction=down,thickness=frustum]", ""},
	{"sulfur_spike", "up:sulfur_spike[thickness=frustum]", "up", "sulfur_spike[thickness=base]", ""},
	{"sulfur_spike", "up:sulfur_spike[thickness=frustum] down:sulfur_spike", "up", "sulfur_spike[thickness=middle]", ""},
	{"sulfur_spike", "up:sulfur_spike[thickness=tip_merge,vertical_direction=down]", "up", "sulfur_spike[thickness=tip_merge]", ""},
	{"sulfur_spike[thickness=base]", "up:pointed_dripstone", "up", "sulfur_spike", ""},
	{dryCoral, "", "up", "", "fire_coral"},
	{dryCoral, "", "down", "air", ""},
	{"dead_" + dryCoral, "", "up", "", ""},
	{"fire_coral_block", "west:water", "down", "", ""},

	{"oak_stairs", "north:tuff_stairs[facing=west]", "east", "oak_stairs[shape=outer_left]", ""},
	{"oak_stairs", "south:tuff_stairs[facing=east]", "east", "oak_stairs[shape=inner_right]", ""},
	{"oak_stairs", "south:tuff_stairs[facing=east] east:oak_stairs", "east", "", ""},
	{"oak_stairs[shape=outer_left]", "north:tuff_stairs[facing=west,half=top]", "north", "oak_stairs", ""},
	{"oak_fence", "east:birch_fence", "east", "oak_fence[east=true]", ""},
	{"oak_fence", "east:oak_fence_gate", "east", "oak_fence[east=true]", ""},
	{"oak_fence", "north:oak_fence_gate", "north", "", ""},
	{"oak_fence", "east:nether_brick_fence", "east", "", ""},
	{"oak_fence[east=true]", "east:melon", "east", "oak_fence", ""},
	{"iron_bars", "east:tuff_wall", "east", "iron_bars[east=true]", ""},
	{"tuff_wall", "east:stone", "east", "tuff_wall[east=low]", ""},
	{"tuff_wall[west=low]", "east:stone", "east", "tuff_wall[east=low,west=low,up=false]", ""},
	{"tuff_wall[west=low]", "east:stone up:torch", "east", "tuff_wall[east=low,west=low]", ""},
	{"tuff_wall[east=low,west=low]", "up:stone", "up", "tuff_wall[east=tall,west=tall,up=false]", ""},
	{"oak_fence_gate", "west:tuff_wall", "east", "oak_fence_gate[in_wall=true]", ""},
	{"oak_door", "up:oak_door[half=upper,open=true]", "up", "oak_door[open=true]", ""},
	{"oak_door", "down:stone", "up", "air", ""},
	{"red_bed", "", "north", "air", ""},
	{"red_bed", "north:red_bed[part=head,occupied=true]", "north", "red_bed[occupied=true]", ""},
	{"chest", "west:chest[type=left]", "west", "chest[type=right]", ""},
	{"chest[type=left]", "", "east", "chest", ""},
	{"bell", "", "down", "air", ""},

	// The rest follow the corrections that were read from the code of 26.3.
	{"potent_sulfur[potent_sulfur_state=dormant]", "", "east", "potent_sulfur", ""},
	{"potent_sulfur[potent_sulfur_state=wet]", "up:water[level=1]", "up", "potent_sulfur", ""},
	{"potent_sulfur", "up:water", "east", "potent_sulfur[potent_sulfur_state=wet]", ""},
	{"potent_sulfur", "up:water down:lava", "up", "potent_sulfur[potent_sulfur_state=continuous]", ""},
	{"potent_sulfur", "up:water down:lava[level=2]", "up", "potent_sulfur[potent_sulfur_state=wet]", ""},
	{"potent_sulfur", "up:water down:magma_block", "up", "potent_sulfur[potent_sulfur_state=dormant]", ""},
	{"potent_sulfur[potent_sulfur_state=erupting]", "up:water down:magma_block", "up", "", ""},
	{"copper_chest[type=left]", "east:exposed_copper_chest[type=right]", "east", "exposed_copper_chest[type=left]", ""},
	{"copper_chest", "west:waxed_copper_chest[type=left]", "west", "waxed_copper_chest[type=right]", ""},
	{"copper_chest[type=left]", "west:exposed_copper_chest", "west", "", ""},
	{"copper_chest[type=left]", "east:chest[type=right]", "east", "copper_chest", ""},
	{"chest[type=left]", "east:trapped_chest[type=right]", "east", "chest", ""},
	{"tuff_wall[east=low,west=low]", "up:oak_fence_gate", "up", "tuff_wall[east=tall,west=tall,up=false]", ""},
	{"tuff_wall[east=low,west=low]", "up:oak_fence_gate[facing=east]", "up", "", ""},
	{"tuff_wall[east=low,west=low]", "up:oak_fence_gate[open=true]", "up", "tuff_wall[east=low,west=low,up=false]", ""},
	{"tuff_wall[east=low,west=low]", "up:chest[type=left]", "up", "tuff_wall[east=tall,west=low]", ""},
	{"campfire", "down:hay_block", "down", "campfire[signal_fire=true]", ""},
	{"soul_campfire[signal_fire=true]", "", "down", "soul_campfire", ""},
	{"campfire", "up:hay_block", "up", "", ""},
	{"tripwire", "east:tripwire", "east", "tripwire[east=true]", ""},
	{"tripwire", "east:tripwire_hook[facing=west]", "east", "tripwire[east=true]", ""},
	{"tripwire[east=true]", "east:tripwire_hook[facing=east]", "east", "tripwire", ""},
	{"attached_melon_stem", "down:farmland north:pumpkin", "north", "melon_stem[age=7]", ""},
	{"attached_pumpkin_stem", "down:farmland north:pumpkin", "north", "", ""},
	{"attached_pumpkin_stem", "", "east", "air", ""},
	{"bell[attachment=double_wall]", "", "north", "bell[attachment=single_wall,facing=south]", ""},
	{"bell[attachment=double_wall]", "north:oak_stairs", "north", "", ""},
	{"bell[attachment=double_wall]", "", "east", "", ""},
	{"bell[attachment=single_wall]", "south:stone", "south", "bell[attachment=double_wall]", ""},
	{"bell[attachment=single_wall]", "south:oak_stairs[facing=south]", "south", "", ""},
	{"repeater", "east:repeater[facing=east,powered=true]", "west", "repeater[locked=true]", ""},
	{"repeater", "east:repeater[facing=east,powered=true]", "north", "", ""},
	{"repeater[locked=true]", "east:repeater[facing=west,powered=true]", "east", "repeater", ""},
	{"repeater", "east:comparator[facing=east,powered=true]", "east", "", ""},
	{"repeater", "", "down", "air", ""},
	{"nether_portal", "", "up", "air", ""},
	{"nether_portal", "", "north", "", ""},
	{"nether_portal", "east:nether_portal", "east", "", ""},
	{"note_block", "up:player_head down:clay", "down", "note_block[instrument=custom_head]", ""},
	{"note_block", "up:zombie_wall_head down:clay", "up", "note_block[instrument=flute]", ""},
	{"note_block", "down:clay", "east", "", ""},
	{"note_block[instrument=bit]", "down:zombie_head", "down", "note_block", ""},
	{"note_block", "down:waxed_weathered_cut_copper", "down", "note_block[instrument=trumpet_weathered]", ""},
	{"note_block", "down:soul_sand", "down", "note_block[instrument=cow_bell]", ""},
	{"note_block", "down:red_sand", "down", "note_block[instrument=snare]", ""},
	{"note_block", "down:glass_pane", "down", "note_block[instrument=hat]", ""},
	{"note_block", "down:tuff_wall", "down", "note_block[instrument=basedrum]", ""},
	{"note_block", "down:oak_planks", "down", "note_block[instrument=bass]", ""},
	{"redstone_wire", "", "down", "air", ""},
	{"redstone_wire", "", "up", "", ""},
	{"redstone_wire", "", "east", "", ""},
	{"redstone_wire", "east:lever", "east", "redstone_wire[east=side,west=side]", ""},
	{"redstone_wire", "east:lever north:target", "up", "redstone_wire[east=side,north=side]", ""},
	{"redstone_wire[east=side,west=side]", "", "east", wireCross, ""},
	{"redstone_wire[east=side]", "east:stone east.up:redstone_wire", "east", "redstone_wire[east=up]", ""},
	{"redstone_wire[east=up]", "east:oak_slab[type=top] east.up:redstone_wire", "east", "redstone_wire[east=side]", ""},
	{"redstone_wire", "up:stone east:stone east.up:redstone_wire", "up", "", ""},
	{"redstone_wire", "up:glass east:stone east.up:redstone_wire", "up", "redstone_wire[east=up,west=side]", ""},
	{"redstone_wire", "north.down:redstone_wire east:mud east.down:redstone_wire", "up", "redstone_wire[north=side,south=side]", ""},
	{"redstone_wire", "east:repeater west:observer[facing=east]", "up", "", ""},
	{wireCross, "east:repeater[facing=west] west:observer[facing=west]", "east", "redstone_wire[east=side,west=side]", ""},
	{"observer", "", "south", "", "observer"},
	{"observer[powered=true]", "", "south", "", ""},
	{"observer", "", "north", "", ""},
	{"water", "down:magma_block", "down", "", "~water water"},
	{"water", "down:soul_sand", "up", "", "~water"},
	{"water[level=1]", "down:soul_sand", "down", "", ""},
}

func TestUpdate(t *testing.T) {
	for _, c := range updates {
		var events []world.Event
		r := scenetest.Region(t, c.scene, scenetest.Record(world.OnEffect|world.OnWrite, &events))
		s, d := scenetest.State(c.state), scenetest.Direction(c.side)
		want := s
		if c.want != "" {
			want = scenetest.State(c.want)
		}
		if got := shape.Update(r, s, scenetest.Here, d, r.Block(scenetest.Here.Side(d))); got != want {
			t.Errorf("%s with %q from %s: got %s, want %s", c.state, c.scene, c.side, got, want)
		}
		var ticks []string
		for _, e := range events {
			ticks = append(ticks, map[string]string{"fluid_tick": "~"}[e.Text]+strings.TrimPrefix(e.Subject, "minecraft:"))
		}
		if got := strings.Join(ticks, " "); got != c.ticks || len(ticks) != len(strings.Fields(c.ticks)) {
			t.Errorf("%s with %q from %s: got ticks %q, want %q", c.state, c.scene, c.side, ticks, c.ticks)
		}
	}
}

func TestEveryStateTakesAnyNews(t *testing.T) {
	r := scenetest.Region(t, "down:dirt up:water north:oak_stairs east:tuff_wall west:chest", world.Options{})
	for s := range block.State(block.StateCount) {
		if got := shape.FromNeighbours(r, s, scenetest.Here); got >= block.StateCount {
			t.Fatalf("%s became state %d, which does not exist", s, got)
		}
	}
}

func TestAComparatorLocksARepeaterOnlyWithAnOutput(t *testing.T) {
	r := scenetest.Region(t, "east:comparator[facing=east,powered=true]", world.Options{})
	r.SetBlockEntity(scenetest.Pos("east"), nbt.Compound{"id": nbt.String("minecraft:comparator"), "OutputSignal": nbt.Int(3)})
	got := shape.Update(r, scenetest.State("repeater"), scenetest.Here, geom.Up, block.Air)
	if want := scenetest.State("repeater[locked=true]"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAPortalNeedsItsWholeFrame(t *testing.T) {
	portal := scenetest.State("nether_portal[axis=z]")
	for _, c := range []struct {
		name          string
		width, height int32
		hole          geom.Pos // from the lowest portal block
		stays         bool
	}{
		{"the smallest, with no corner", 2, 3, geom.Pos{Y: -1, Z: -1}, true},
		{"the largest", 21, 21, geom.Pos{X: 1}, true},
		{"too narrow", 1, 3, geom.Pos{X: 1}, false},
		{"too low", 2, 2, geom.Pos{X: 1}, false},
		{"too wide", 22, 3, geom.Pos{X: 1}, false},
		{"a gap in the top", 2, 3, geom.Pos{Y: 3, Z: 1}, false},
		{"a gap in the portal", 3, 3, geom.Pos{Y: 1, Z: 1}, false},
	} {
		r, here := scenetest.Region(t, "", world.Options{}), scenetest.Here
		inside := geom.Box{Min: here, Max: here.Offset(0, c.height-1, c.width-1)}
		for p := range inside.Grow(0, 1, 1).All() {
			r.Set(p, scenetest.State("obsidian"), world.Quiet)
		}
		for p := range inside.All() {
			r.Set(p, portal, world.Quiet)
		}
		r.Set(here.Add(c.hole), block.Air, world.Quiet)
		if got := shape.FromNeighbours(r, portal, here); (got == portal) != c.stays {
			t.Errorf("%s: got %s, want it to stay: %t", c.name, got, c.stays)
		}
	}
}

func TestFromNeighbours(t *testing.T) {
	r := scenetest.Region(t, "north:stone west:oak_fence south:oak_leaves", world.Options{})
	got := shape.FromNeighbours(r, scenetest.State("oak_fence[east=true]"), scenetest.Here)
	if want := scenetest.State("oak_fence[north=true,west=true]"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestANewTipDrawsItsAgeFromTheSecondStream(t *testing.T) {
	twin := random.NewLegacy(7)
	r := scenetest.Region(t, "", world.Options{LevelRand: twin.Copy()})
	got := shape.Update(r, scenetest.State("kelp_plant"), scenetest.Here, geom.Up, block.Air)
	if want := block.MustState("kelp", "age", strconv.Itoa(int(twin.IntN(25)))); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if r.LevelRand().Long() != twin.Long() || r.Rand.Draws() != 0 {
		t.Error("want one draw, from the second stream")
	}
}

func TestAFallingStalactiteKeepsItsThickness(t *testing.T) {
	r := scenetest.Region(t, "down:"+stalactite, world.Options{})
	s := scenetest.State(stalactite)
	shape.Update(r, s, scenetest.Here, geom.Up, block.Air)
	if got := shape.Update(r, s, scenetest.Here, geom.Down, s); got != s {
		t.Errorf("got %s, want %s", got, s)
	}
}

func TestPlaceMossyCarpet(t *testing.T) {
	// The walls to the north and west go on above, and that to the east does not.
	const scene = "down:dirt north:stone north.up:stone west:stone west.up:stone east:stone"
	heights := map[bool][2]string{true: {"tall", "low"}, false: {"low", "none"}}
	for seed := range int64(16) {
		twin := random.NewXoroshiro(seed)
		r := scenetest.Region(t, scene, world.Options{LevelRand: twin.Copy()})
		shape.PlaceMossyCarpet(r, scenetest.Here, world.Quiet)
		north := twin.Bool()
		west := twin.Bool()
		base := block.MustState("pale_moss_carpet", "east", "low", "north", heights[north][0], "west", heights[west][0])
		topper := block.MustState("pale_moss_carpet", "bottom", "false", "north", heights[north][1], "west", heights[west][1])
		if !north && !west {
			topper = block.Air
		}
		if got, above := r.Block(scenetest.Here), r.Block(scenetest.Pos("up")); got != base || above != topper {
			t.Errorf("seed %d: got %s under %s, want %s under %s", seed, got, above, base, topper)
		}
		if r.LevelRand().Long() != twin.Long() {
			t.Errorf("seed %d: want exactly two draws", seed)
		}
	}
}

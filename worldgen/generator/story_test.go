package generator_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/terraintest"
	"hzsh/worldgen/block"
	"hzsh/worldgen/carver"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/material"
	"hzsh/worldgen/random"
)

func storyOf(t *testing.T, terrain *generator.Terrain, p geom.Pos) generator.Story {
	t.Helper()
	story, err := terrain.Story(t.Context(), p)
	must(t, err)
	return story
}

// A storyTrial holds stories against chunks that were made with no watch, and stopped at each stage.
type storyTrial struct {
	*testing.T
	seen map[string]int // how often each kind of story came up
}

func (t storyTrial) run(in *terraintest.Inventor, bind func(generator.Options) *generator.Terrain) {
	seed, pos := in.Int64(), inventPlaces(in)[0]
	terrains := map[generator.Stage]*generator.Terrain{}
	for _, until := range []generator.Stage{generator.Fill, generator.Materials, generator.Carvers} {
		terrains[until] = bind(generator.Options{Seed: seed, Until: until, Budget: 1 << 30})
	}
	plain := bind(generator.Options{Seed: seed, Budget: 1 << 30, Plain: true})
	blockAfter := func(stage generator.Stage, p geom.Pos) block.State {
		return chunkOf(t, terrains[stage], pos).RawBlock(p)
	}

	// One position for each history of blocks, in the mask and out of it, finds the rare stories.
	type history struct {
		blocks [3]block.State
		masked bool
	}
	d, mask, tried := plain.Outline().Dimension, plain.Mask(t.Context(), pos), map[history]bool{}
	for range 20_000 {
		p := pos.Corner(d.MinY).Offset(in.Between(0, 15), in.Between(0, d.Height-1), in.Between(0, 15))
		want := history{[3]block.State{blockAfter(generator.Fill, p), blockAfter(generator.Materials, p), blockAfter(generator.Carvers, p)}, mask.Has(p)}
		if tried[want] || len(tried) == 16 {
			continue
		}
		tried[want] = true
		s := storyOf(t.T, terrains[generator.Carvers], p)
		got := history{[3]block.State{s.Fill.After, s.Materials.After, s.Carvers.After}, s.Carvers.Outcome != generator.Missed}
		if got != want {
			t.Fatalf("at %v: got %v, want %v", p, got, want)
		}
		t.checkReasons(s, plain.Outline().DefaultBlock)
		if len(tried)%4 == 0 {
			t.checkOthersAgree(s, plain, terrains[generator.Fill], terrains[generator.Materials])
		}
	}
}

func (t storyTrial) checkOthersAgree(s generator.Story, plain, filled, dressed *generator.Terrain) {
	// A density that is NaN does not equal itself.
	same := func(a, b generator.Story) bool { return reflect.DeepEqual(a, b) || s.Fill.Density != s.Fill.Density }
	if got := storyOf(t.T, plain, s.Pos); !same(got, s) {
		t.Fatalf("at %v: the story differs without shortcuts", s.Pos)
	}
	s.Carvers = nil
	if got := storyOf(t.T, dressed, s.Pos); !same(got, s) {
		t.Fatalf("at %v: the story differs until materials", s.Pos)
	}
	s.Materials = nil
	if got := storyOf(t.T, filled, s.Pos); !same(got, s) {
		t.Fatalf("at %v: the story differs until the fill", s.Pos)
	}
}

// checkReasons works each block out again from the reasons alone.
func (t storyTrial) checkReasons(s generator.Story, rock block.State) {
	state := block.Air
	switch {
	case s.Fill.Outside:
		t.seen["outside"]++
	case s.Fill.Density > 0:
		state = rock
	default:
		state = t.flood(s.Fill.Flooding, s.Pos, rock)
	}
	if state != s.Fill.After {
		t.Fatalf("at %v: the fill %+v explains %v", s.Pos, s.Fill, state)
	}
	for _, event := range s.Materials.Events {
		state = t.apply(event, state)
	}
	if state != s.Materials.After {
		t.Fatalf("at %v: the materials %+v explain %v", s.Pos, s.Materials, state)
	}
	c := s.Carvers
	if c.Bared != nil {
		t.seen["bared"]++
		if state != block.MustState("dirt") || len(c.Bared.Starts) == 0 {
			t.Fatalf("at %v: %v was bared by %v", s.Pos, state, c.Bared.Starts)
		}
		state = t.apply(c.Bared.Event, state)
	}
	t.seen[fmt.Sprint("outcome ", c.Outcome)]++
	if c.Flooding != nil {
		state = t.flood(c.Flooding, s.Pos, state)
	}
	if state != c.After || (c.Outcome == generator.Missed) != (len(c.Starts) == 0) {
		t.Fatalf("at %v: the carvers %+v explain %v", s.Pos, c, state)
	}
}

func (t storyTrial) flood(f *generator.Flooding, p geom.Pos, wall block.State) block.State {
	level := f.Sea
	switch {
	case f.Wall != nil:
		t.seen["wall"]++
		if f.Wall[0].Centre == f.Wall[1].Centre {
			t.Fatalf("at %v: got a wall between an aquifer and itself", p)
		}
		return wall
	case f.Aquifer != nil && f.Aquifer.Dry:
		t.seen["dry aquifer"]++
		return block.Air
	case f.Aquifer != nil:
		t.seen["aquifer"]++
		level = &f.Aquifer.FluidLevel
	default:
		t.seen["sea"]++
	}
	if p.Y < level.Level {
		return level.Fluid
	}
	return block.Air
}

func (t storyTrial) apply(event material.Event, before block.State) block.State {
	t.seen[fmt.Sprint("cause ", event.Cause)]++
	if event.Cause == material.NoRule {
		return before
	}
	field := map[material.Cause]string{material.BlockRule: "result_state", material.Vein: string(event.Part)}[event.Cause]
	if field == "" {
		return event.After
	}
	attributes := codec.Attributes(event.Path[len(event.Path)-1].Rule)
	i := slices.IndexFunc(attributes, func(a codec.Attribute) bool { return a.Field.Name == field })
	return attributes[i].Value.Value.(block.State)
}

func (t storyTrial) wantSeen(kinds ...string) {
	for _, kind := range kinds {
		if t.seen[kind] == 0 && !testing.Short() {
			t.Errorf("got no story with %q among %v, want one for the test to mean much", kind, t.seen)
		}
	}
}

// The expected blocks are those of Terrain.Chunk.
func TestStoriesInInventedDimensions(t *testing.T) {
	trial := storyTrial{t, map[string]int{}}
	terraintest.Cases(t, 60, func(in *terraintest.Inventor) {
		dimension := in.Dimension()
		registry := in.Pack.Load(t)
		trial.run(in, func(options generator.Options) *generator.Terrain { return mustBind(t, registry, dimension, options) })
	})
	trial.wantSeen("outside", "sea", "aquifer", "dry aquifer", "wall", "bared",
		fmt.Sprint("outcome ", generator.Carved), fmt.Sprint("outcome ", generator.Walled))
	for cause := material.NoRule; cause <= material.Iceberg; cause++ {
		trial.wantSeen(fmt.Sprint("cause ", cause))
	}
}

// The expected blocks are those of Terrain.Chunk.
func TestStoriesInVanilla(t *testing.T) {
	trial := storyTrial{t, map[string]int{}}
	terraintest.Cases(t, 10, func(in *terraintest.Inventor) {
		dimension := terraintest.Pick(in, "overworld", "overworld", "overworld", "nether", "end")
		trial.run(in, func(options generator.Options) *generator.Terrain { return vanillaTerrain(t, dimension, options) })
	})
	trial.wantSeen("sea", "aquifer", fmt.Sprint("outcome ", generator.Carved))
}

// The expected chunks are those of a terrain that told no story.
func TestStoriesLeaveNoTrace(t *testing.T) {
	told, fresh := busyLab().mustBind(t), busyLab().mustBind(t)
	for x := range int32(3) {
		pos := geom.ChunkPos{X: x}
		storyOf(t, told, pos.Corner(12))
		if difference := chunkDifference(fresh.Outline().Dimension, chunkOf(t, told, pos), chunkOf(t, fresh, pos)); difference != "" {
			t.Errorf("chunk %v: %s", pos, difference)
		}
	}
}

// Specified: from here on, the expected values are worked from the definitions in each test.

func pathOf(event material.Event) string {
	var names []string
	for _, link := range event.Path {
		name := link.Rule.Meta().Title()
		if link.Held != nil {
			name += "(" + link.Held.Meta().Title() + ")"
		}
		names = append(names, name)
	}
	return strings.Join(names, " ")
}

func above(y int) object {
	return object{"type": "y_above", "anchor": object{"absolute": y}, "surface_depth_multiplier": 0, "add_stone_depth": false}
}

func TestStoryPaths(t *testing.T) {
	l := newLab()
	top := l.pack.Add(datapack.MaterialConditions, "test:top", terraintest.Text(terraintest.StoneDepth("floor", 0)))
	sand := l.pack.Add(datapack.MaterialRules, "test:sand", terraintest.Text(terraintest.Block("sand")))
	high := l.pack.Add(datapack.MaterialRules, "test:high", terraintest.Text(terraintest.Sequence(
		terraintest.When(top, sand),
		terraintest.When(above(25), object{"type": "bandlands"}))))
	l.settings["material_rule"] = terraintest.Sequence(
		terraintest.When(above(20), high),
		terraintest.When(above(15), sand),
		terraintest.When(above(10), terraintest.Vein(1, 1, -1, 1)),
		terraintest.When(above(5), terraintest.Vein(1, 0, -1, 0)))
	terrain := l.mustBind(t)
	for _, c := range []struct {
		y     int32
		cause material.Cause
		part  material.VeinPart
		path  string
	}{
		{31, material.BlockRule, "", "sequence condition(y_above) test:high condition(test:top) test:sand"},
		{30, material.Bands, "", "sequence condition(y_above) test:high condition(y_above) bandlands"},
		{24, material.BlockRule, "", "sequence condition(y_above) test:sand"}, // test:high was asked, and gave nothing
		{10, material.Vein, material.RawOre, "sequence condition(y_above) ore_vein"},
		{9, material.Vein, material.Filler, "sequence condition(y_above) ore_vein"},
		{4, material.NoRule, "", ""},
	} {
		s := storyOf(t, terrain, geom.Pos{X: -3, Y: c.y, Z: 40})
		if len(s.Materials.Events) != 1 || s.Biome.String() != "test:mild" || s.Fill.Density != 1 {
			t.Fatalf("y %d: got %+v and %+v in %v, want one event in test:mild at a density of 1", c.y, s.Fill, s.Materials, s.Biome)
		}
		if e := s.Materials.Events[0]; e.Cause != c.cause || e.Part != c.part || pathOf(e) != c.path {
			t.Errorf("y %d: got cause %d, part %q and the path %q, want %+v", c.y, e.Cause, e.Part, pathOf(e), c)
		}
	}
}

// The bedrock at the bottom of the world is the first thing that the overworld's rule tests for.
func TestStoryOfVanillasBedrock(t *testing.T) {
	s := storyOf(t, vanillaTerrain(t, "overworld", generator.Options{}), geom.Pos{Y: -64})
	if got, want := pathOf(s.Materials.Events[0]), "minecraft:overworld minecraft:bedrock_floor(vertical_gradient) block"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// The density at a block is its x, and for seed 0 the aquifer of cell 0,0,0 is centred at 4,6,9.
func TestStoryOfTheFill(t *testing.T) {
	l := newLab()
	l.router["final_density"] = terraintest.Gradient("x", -16, 16, -24, 8)
	l.settings["sea_level"] = 12
	s := storyOf(t, l.mustBind(t), geom.Pos{X: 4, Y: 6, Z: 9})
	if sea := s.Fill.Flooding.Sea; s.Fill.Density != -4 || sea == nil || *sea != (generator.FluidLevel{Fluid: block.Water, Level: 12}) {
		t.Errorf("got a density of %v and the sea %v, want -4 and water below 12", s.Fill.Density, sea)
	}
	l.aquifers(200)
	l.settings["aquifers"].(object)["exclusion"] = 1
	s = storyOf(t, l.mustBind(t), geom.Pos{X: 4, Y: 6, Z: 9})
	if got, want := s.Fill.Flooding.Aquifer, (generator.Aquifer{Centre: geom.Pos{X: 4, Y: 6, Z: 9}, Dry: true}); got == nil || *got != want {
		t.Errorf("got the aquifer %v, want %v", got, want)
	}
}

// A canyon draws its chance, then its x and z. These take three steps from that origin
// with a radius over 4, so they cut it unless they skip all three, as 1 in 64 does.
func TestStoryOfACarver(t *testing.T) {
	const seed = 77
	l := newLab()
	l.options.Seed = seed
	idle := cave(1, 1)
	idle["probability"] = 0
	pit := canyon(0.03)
	pit["shape"].(object)["horizontal_radius_factor"] = 3
	pit["shape"].(object)["y_scale"] = 2
	l.carvers(l.pack.Add(datapack.Carvers, "test:idle", terraintest.Text(idle)), l.pack.Add(datapack.Carvers, "test:pit", terraintest.Text(pit)))
	cut := l.mustBind(t)
	l.pack.Add(datapack.TagsOf(datapack.Blocks), "uncarvable", `{"values": ["stone"]}`)
	hard := l.mustBind(t)

	found := 0
	for x := int32(-3); x < 3; x++ {
		r := random.NewLegacy(0)
		r.SetLargeFeatureSeed(seed+1, x, 5) // the second in the biome's list
		r.Float()
		origin := geom.Pos{X: x*16 + r.IntN(16), Y: 12}
		origin.Z = 5*16 + r.IntN(16)
		s := storyOf(t, cut, origin)
		if s.Carvers.Outcome == generator.Missed {
			continue
		}
		found++
		isWanted := func(s carver.Start) bool {
			return s.Carver.Meta().ID() == "test:pit" && s.Shape == carver.Canyon && s.Origin == origin
		}
		if s.Carvers.Outcome != generator.Carved || len(s.Carvers.Starts) != 1 || !isWanted(s.Carvers.Starts[0]) {
			t.Errorf("at %v: got %+v, want it carved by the test:pit that began there", origin, s.Carvers)
		}
		s = storyOf(t, hard, origin)
		if s.Carvers.Outcome != generator.Uncarvable || s.Carvers.After != block.MustState("stone") || !isWanted(s.Carvers.Starts[0]) {
			t.Errorf("at %v: got %+v, want stone that test:pit could not carve", origin, s.Carvers)
		}
	}
	if found < 5 {
		t.Errorf("only %d canyons of 6 cut their origins", found)
	}
}

func TestStoryOfAFlatWorld(t *testing.T) {
	dimension := flatDimension(layer(1, "bedrock"), layer(0, "stone"), layer(2, "dirt"), layer(1, "snow"))
	terrain := mustBind(t, terraintest.Pack{}.Load(t), dimension, generator.Options{})
	for y, want := range map[int32]generator.FillStory{
		-16: {After: block.MustState("bedrock"), Layer: &generator.LayerStory{Index: 0, Block: block.Must("bedrock")}},
		-14: {After: block.MustState("dirt"), Layer: &generator.LayerStory{Index: 2, Block: block.Must("dirt")}},
		-13: {After: block.Air, Layer: &generator.LayerStory{Index: 3, Block: block.Must("snow"), Late: true}},
		-12: {After: block.Air, Outside: true},
	} {
		s := storyOf(t, terrain, geom.Pos{X: 99, Y: y})
		if !reflect.DeepEqual(*s.Fill, want) || s.Biome.String() != "minecraft:plains" {
			t.Errorf("y %d: got %+v with the layer %+v, want %+v", y, s, s.Fill.Layer, want.Layer)
		}
	}
}

func TestStoryLimits(t *testing.T) {
	l := newLab()
	for _, p := range []geom.Pos{{Y: -1}, {Y: 32}, {X: 1<<31 - 1}} {
		if _, err := l.mustBind(t).Story(t.Context(), p); err == nil {
			t.Errorf("at %v: got no error", p)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := l.mustBind(t).Story(ctx, geom.Pos{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the interruption", err)
	}
	l.options.Until = generator.Biomes
	if s := storyOf(t, l.mustBind(t), geom.Pos{}); s.Fill != nil || s.Biome.String() != "test:mild" {
		t.Errorf("got %+v, want a biome and no stage", s)
	}
	l.options = generator.Options{Budget: 100}
	if _, err := l.mustBind(t).Story(t.Context(), geom.Pos{}); err == nil || !strings.Contains(err.Error(), overBudget) {
		t.Errorf("got %v, want the budget to run out", err)
	}
}

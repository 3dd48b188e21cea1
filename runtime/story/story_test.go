package story_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"hzsh/runtime/console"
	"hzsh/runtime/story"
	"hzsh/testdata/terraintest"
	"hzsh/worldgen/block"
	"hzsh/worldgen/carver"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/material"
)

// Specified: the expected values in this file are worked from each test's definitions or story.

type object = terraintest.Object

func check(t *testing.T, s generator.Story, wantText string, wantJSON ...string) {
	t.Helper()
	steps := story.Steps(s)
	var branches []console.Branch
	for _, step := range steps {
		branches = append(branches, step.Branch(console.Screen{}))
	}
	if got := (console.Screen{}).Tree(branches...); strings.TrimSpace(got) != strings.TrimSpace(wantText) {
		t.Errorf("got\n%s\nwant%s", got, wantText)
	}
	data, err := json.Marshal(steps)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range wantJSON {
		if !strings.Contains(string(data), want) {
			t.Errorf("got %s, want it to hold %s", data, want)
		}
	}
}

func TestARulesPath(t *testing.T) {
	pack := terraintest.Pack{}
	pack.AddBiome("test:mild", 0.8)
	top := pack.Add(datapack.MaterialConditions, "test:top", terraintest.Text(terraintest.StoneDepth("floor", 0)))
	sand := pack.Add(datapack.MaterialRules, "test:sand", terraintest.Text(terraintest.Block("sand")))
	settings := terraintest.Settings(0, 32)
	settings["noise_router"].(object)["final_density"] = 0.25
	settings["material_rule"] = terraintest.Sequence(
		terraintest.When(top, terraintest.When(object{"type": "not", "invert": object{"type": "steep"}}, sand)))
	dimension := terraintest.Dimension(terraintest.Space(0, 32), settings, object{"type": "fixed", "biome": "test:mild"})
	pack.Add(datapack.Dimensions, "test:land", terraintest.Text(dimension))
	terrain, err := pack.Load(t).Terrain("test:land", generator.Options{})
	if err != nil {
		t.Fatal(err)
	}
	s, err := terrain.Story(t.Context(), geom.Pos{Y: 31})
	if err != nil {
		t.Fatal(err)
	}
	check(t, s, `
fill  stone
└─ final_density is 0.25; above 0 there is rock
materials  stone → sand
├─ it is the top block of its rock  (test:top)
├─ the ground does not fall steeply to the north or the east  (not)
├─ in the rule test:sand
└─ so the rule gives sand  (sand.json:1:1)`,
		`{"stage":"fill","cause":"density","after":"minecraft:stone","density":0.25}`,
		`{"stage":"materials","cause":"rule","before":"minecraft:stone","after":"minecraft:sand","rules":[{"type":"condition",`,
		`"held":{"type":"stone_depth","id":"test:top",`)
}

var (
	stone = block.MustState("stone")
	pool  = generator.Aquifer{Centre: geom.Pos{X: 1, Y: 2, Z: 3}, FluidLevel: generator.FluidLevel{Fluid: block.Water, Level: 20}}
	dry   = generator.Aquifer{Centre: geom.Pos{X: -9}, Dry: true}
)

func TestOpenSpace(t *testing.T) {
	fill := &generator.FillStory{Density: float32(math.NaN()), Flooding: &generator.Flooding{Sea: &pool.FluidLevel}}
	check(t, generator.Story{Fill: fill, Materials: &generator.MaterialStory{}, Carvers: &generator.CarverStory{}}, `
fill  air
├─ final_density is NaN; at 0 or below there is open space
└─ no aquifer decides here, and the sea has water up to y 19 only`,
		`[{"stage":"fill","cause":"sea","after":"minecraft:air","density":"NaN","sea":{"fluid":"minecraft:water[level=0]","level":20}}]`)
}

func TestCarvers(t *testing.T) {
	inventor := terraintest.NewInventor(1)
	id := inventor.Pack.Add(datapack.Carvers, "test:worm", terraintest.Text(inventor.Carver()))
	worm := terraintest.MustDecode[carver.Carver](t, inventor.Pack.Load(t), carver.Carvers, terraintest.Text(id))
	starts := []carver.Start{{Carver: worm, Shape: carver.Tunnel, Origin: geom.Pos{X: -1, Y: 7, Z: 32}}}
	s := generator.Story{
		Fill:      &generator.FillStory{Outside: true},
		Materials: &generator.MaterialStory{Events: []material.Event{{Cause: material.Pillar, After: stone}, {After: stone}}},
		Carvers: &generator.CarverStory{
			After:    stone,
			Bared:    &generator.Bared{Event: material.Event{After: stone}, Starts: starts},
			Outcome:  generator.Walled,
			Starts:   starts,
			Flooding: &generator.Flooding{Wall: &[2]generator.Aquifer{pool, dry}},
		},
	}
	check(t, s, `
fill  air
└─ the generator makes nothing at this height
materials  air → stone
└─ it is in a pillar, which the game builds in eroded_badlands before it asks the material rule
materials  stays stone
└─ no material rule gives a block here
carvers  stays stone
├─ the block above is in a tunnel of the carver test:worm, which began at -1,7,32 in chunk -1,2
├─ that cut through grass and left this dirt bare, so the material rule is asked again
└─ no material rule gives a block here
carvers  stays stone
├─ it is in a tunnel of the carver test:worm, which began at -1,7,32 in chunk -1,2
├─ but a wall is kept here, between two aquifers that differ
├─ one is centred at 1,2,3, and has water up to y 19
└─ the other is centred at -9,0,0, and is dry`,
		`"between":[{"centre":[1,2,3],"fluid":"minecraft:water[level=0]","level":20},{"centre":[-9,0,0]}]`,
		`"id":"test:worm","shape":"tunnel","chunk":[-1,2],"origin":[-1,7,32]}`)

	s.Materials = nil
	s.Carvers = &generator.CarverStory{After: block.Water, Outcome: generator.Carved, Starts: starts, Flooding: &generator.Flooding{Aquifer: &pool}}
	check(t, s, `
fill  air
└─ the generator makes nothing at this height
carvers  air → water[level=0]
├─ it is in a tunnel of the carver test:worm, which began at -1,7,32 in chunk -1,2
└─ the nearest aquifer is centred at 1,2,3, and has water up to y 19`,
		`{"stage":"carvers","cause":"carved","before":"minecraft:air","after":"minecraft:water[level=0]","aquifer":`)
}

func TestALateLayer(t *testing.T) {
	fill := &generator.FillStory{Layer: &generator.LayerStory{Index: 3, Block: block.Must("snow"), Late: true}}
	check(t, generator.Story{Fill: fill}, `
fill  air
└─ it is in layers[3] of the superflat world, whose snow does not block motion, and so is placed after the features`,
		`"layer":{"index":3,"block":"minecraft:snow","late":true}`)
}

func TestConditionsInWords(t *testing.T) {
	inventor := terraintest.NewInventor(1)
	inventor.AddBiomes()
	registry := inventor.Pack.Load(t)
	for text, want := range map[string]string{
		`{"type": "not", "invert": {"type": "biome", "biome_is": ["test:cold", "frozen_ocean"]}}`:                                "its biome is not one of test:cold, frozen_ocean",
		`{"type": "noise_threshold", "noise": "surface", "min_threshold": -0.5, "max_threshold": 1e308}`:                         "the noise surface is at least -0.5",
		`{"type": "y_above", "anchor": {"absolute": 97}, "surface_depth_multiplier": -2, "add_stone_depth": false}`:              "it is at or above y 97 - 2 × the surface depth",
		`{"type": "y_above", "anchor": {"below_top": 5}, "surface_depth_multiplier": 0, "add_stone_depth": true}`:                "the space over its rock is at or above below_top(5)",
		`{"type": "water", "offset": -1, "surface_depth_multiplier": 0, "add_stone_depth": false}`:                               "it is not under a fluid",
		`{"type": "water", "offset": -2, "surface_depth_multiplier": 0, "add_stone_depth": false}`:                               "it is not under a fluid, or it is at or above the fluid's surface - 2",
		`{"type": "stone_depth", "offset": 2, "add_surface_depth": true, "secondary_depth_range": 6, "surface_type": "ceiling"}`: "it is among the bottom blocks of its rock (3 + the surface depth + up to 6)",
	} {
		if got := terraintest.MustDecode[material.Condition](t, registry, material.Conditions, text).Words(true); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

package feature_test

import (
	"fmt"
	"testing"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// BenchmarkVein fills solid stone with veins that do not touch, and then starts
// on a fresh fork, so the time includes copying the sections that they write to.
func BenchmarkVein(b *testing.B) {
	rock := flatWorld(b, overworld(b), 0, []layer{{319, "stone"}}, "minecraft:plains")
	for _, vein := range []struct{ size, spacing int32 }{{9, 5}, {33, 11}, {64, 16}} {
		b.Run(fmt.Sprint(vein.size), func(b *testing.B) {
			f := decoded(b, fmt.Sprintf(`{"placement": [], "feature": {"type": "ore", "size": %d, "discard_chance_on_air_exposure": 0,
				"targets": [{"state": "iron_ore", "target": {"predicate_type": "tag_match", "tag": "stone_ore_replaceables"}}]}}`, vein.size)).Feature
			stream, perRow := random.NewWorldgen(random.NewXoroshiro(1)), 32/vein.spacing
			var c *placement.Context
			var w *world.World
			for i := int32(0); b.Loop(); i = (i + 1) % (perRow * perRow * 8) {
				if i == 0 {
					w = freshFork(rock, w)
					c = placement.NewContext(world.NewRegion(b.Context(), w, geom.ChunkPos{}, stream, world.Options{}), nil)
				}
				c.PlaceFeature(f, geom.Pos{X: i%perRow*vein.spacing - 4, Y: i / (perRow * perRow) * vein.spacing, Z: i/perRow%perRow*vein.spacing - 4})
			}
			if len(w.Changed()) == 0 || c.Failed() {
				b.Fatalf("no ore was placed: %v", c.Err())
			}
		})
	}
}

// freshFork frees the last fork, as a sweep does.
func freshFork(base, last *world.World) *world.World {
	if last != nil {
		for _, chunk := range last.Changed() {
			last.Forget(chunk)
		}
	}
	return base.Fork()
}

func decoded(tb testing.TB, text string) *placement.Placed {
	tree := must(jsontree.Parse("test.json", []byte(text)))(tb)
	return must(vanilla(tb).Codec().Decode(placement.PlacedFeatures, tree))(tb).(*placement.Placed)
}

// chain returns a function that sends 4,096 positions through five modifiers.
func chain(tb testing.TB) func() {
	placed := decoded(tb, `{"feature": {"type": "no_op"}, "placement": [{"type": "count", "count": 4096}, {"type": "in_square"},
		{"type": "height_range", "height": {"type": "uniform", "min_inclusive": {"absolute": 0}, "max_inclusive": {"absolute": 50}}},
		{"type": "biome"}, {"type": "rarity_filter", "chance": 2}]}`)
	w := flatWorld(tb, overworld(tb), 0, []layer{{64, "stone"}}, "minecraft:plains")
	c := placement.NewContext(world.NewRegion(tb.Context(), w, geom.ChunkPos{}, random.NewWorldgen(random.NewXoroshiro(1)), world.Options{}), nil)
	var placer placement.Placer
	return func() {
		if !placer.PlaceWithBiomeCheck(c, placed, geom.Pos{}) {
			tb.Fatalf("no position got through: %v", c.Err())
		}
	}
}

func BenchmarkChain(b *testing.B) {
	run := chain(b)
	b.ReportAllocs()
	for b.Loop() {
		run()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/4096, "ns/position")
}

func TestAChainAllocatesNothing(t *testing.T) {
	if n := testing.AllocsPerRun(3, chain(t)); n != 0 {
		t.Errorf("got %v allocations, want none", n)
	}
}

// BenchmarkCaveAndIce places each feature in a fresh fork of flat terrain, so
// the time includes copying the sections and heightmaps that it writes to.
func BenchmarkCaveAndIce(b *testing.B) {
	var (
		land  = []layer{{64, "stone"}, {65, "grass_block"}}
		hill  = []layer{{110, "stone"}, {111, "grass_block"}}
		cave  = []layer{{0, "stone"}, {20, "air"}, {65, "stone"}}
		ocean = []layer{{30, "stone"}, {62, "water"}}
	)
	for _, bench := range []struct {
		feature, biome string
		layers         []layer
		origin         geom.Pos
	}{
		{"lake_lava", "plains", land, geom.Pos{X: 8, Y: 10, Z: 8}},
		{"monster_room", "plains", land, geom.Pos{X: 8, Y: 10, Z: 8}},
		{"dripstone_cluster", "plains", cave, geom.Pos{X: 8, Y: 10, Z: 8}},
		{"large_dripstone", "plains", cave, geom.Pos{X: 8, Y: 10, Z: 8}},
		{"sculk_patch_deep_dark", "plains", cave, geom.Pos{X: 8, Y: 1, Z: 8}},
		{"iceberg_packed", "frozen_ocean", ocean, geom.Pos{X: 8, Z: 8}},
		{"freeze_top_layer", "plains", land, geom.Pos{}},
		{"freeze_top_layer", "snowy_plains", land, geom.Pos{}},
		{"freeze_top_layer", "windswept_hills", hill, geom.Pos{}},
		{"freeze_top_layer", "frozen_ocean", ocean, geom.Pos{}},
	} {
		b.Run(bench.feature+"/"+bench.biome, func(b *testing.B) {
			f := must(vanilla(b).Feature("minecraft:" + bench.feature))(b)
			terrain := flatWorld(b, overworld(b), 0, bench.layers, "minecraft:"+bench.biome)
			stream := random.NewWorldgen(random.NewXoroshiro(1))
			for seed := int64(0); b.Loop(); seed++ {
				c := placement.NewContext(world.NewRegion(b.Context(), terrain.ForkWithSeed(seed), geom.ChunkPos{}, stream, world.Options{}), nil)
				c.PlaceFeature(f, bench.origin)
				if err := c.Close(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkGeode fills solid stone with geodes that do not touch, and then starts
// on a fresh fork, so the time includes copying the sections that they write to.
func BenchmarkGeode(b *testing.B) {
	const spacing, perWorld = 22, 2 * 2 * 12
	rock := flatWorld(b, overworld(b), 0, []layer{{319, "stone"}}, "minecraft:plains")
	f := must(vanilla(b).Feature("minecraft:amethyst_geode"))(b)
	stream := random.NewWorldgen(random.NewXoroshiro(1))
	var c *placement.Context
	var w *world.World
	for i := int32(0); b.Loop(); i = (i + 1) % perWorld {
		if i == 0 {
			w = freshFork(rock, w)
			c = placement.NewContext(world.NewRegion(b.Context(), w, geom.ChunkPos{}, stream, world.Options{}), nil)
		}
		if !c.PlaceFeature(f, geom.Pos{X: i%2*spacing - 8, Y: i / 4 * spacing, Z: i/2%2*spacing - 8}) {
			b.Fatalf("geode %d was not placed: %v", i, c.Err())
		}
	}
}

// BenchmarkGlowLichen times one attempt at each of the three kinds of place.
func BenchmarkGlowLichen(b *testing.B) {
	cave := flatWorld(b, overworld(b), 0, []layer{{0, "stone"}, {20, "air"}, {65, "stone"}}, "minecraft:plains")
	f := must(vanilla(b).Feature("minecraft:glow_lichen"))(b)
	for _, place := range []struct {
		name string
		y    int32
	}{{"rock", 0}, {"midair", 10}, {"ceiling", 20}} {
		b.Run(place.name, func(b *testing.B) {
			stream := random.NewWorldgen(random.NewXoroshiro(1))
			var c *placement.Context
			for i := int32(0); b.Loop(); i = (i + 1) % 256 {
				if i == 0 {
					c = placement.NewContext(world.NewRegion(b.Context(), cave.Fork(), geom.ChunkPos{}, stream, world.Options{}), nil)
				}
				c.PlaceFeature(f, geom.Pos{X: i % 16 * 2, Y: place.y, Z: i / 16 * 2})
			}
		})
	}
}

// BenchmarkTree plants an orchard on grass, one write zone after another, as
// densely as the trees stay apart. The time includes copying each section and
// heightmap that is written to, and keeping the leaves' ticks.
func BenchmarkTree(b *testing.B) {
	const (
		zoneWidth = 48
		maxZones  = 16 // then the world starts afresh, to bound its memory
	)
	meadow := flatWorld(b, overworld(b), 0, []layer{{64, "stone"}, {65, "grass_block"}}, "minecraft:plains")
	for _, tree := range []struct {
		name    string
		spacing int32
	}{{"oak", 6}, {"fancy_oak", 12}, {"oak_leaf_litter", 12}, {"spruce", 8}, {"dark_oak", 12}, {"cherry", 16}, {"red_poplar", 12}} {
		b.Run(tree.name, func(b *testing.B) {
			f := must(vanilla(b).Feature("minecraft:" + tree.name))(b)
			stream := random.NewWorldgen(random.NewXoroshiro(1))
			perRow := zoneWidth / tree.spacing
			var orchard *world.World
			var c *placement.Context
			for i := int32(0); b.Loop(); i = (i + 1) % (perRow * perRow * maxZones) {
				if i == 0 {
					orchard = meadow.Fork()
				}
				zone, n := i/(perRow*perRow), i%(perRow*perRow)
				if n == 0 {
					c = placement.NewContext(world.NewRegion(b.Context(), orchard, geom.ChunkPos{X: 3*zone + 1, Z: 1}, stream, world.Options{}), nil)
				}
				foot := geom.Pos{X: zone*zoneWidth + n%perRow*tree.spacing, Y: 66, Z: n / perRow * tree.spacing}
				if !c.PlaceFeature(f, foot.Offset(tree.spacing/2, 0, tree.spacing/2)) {
					b.Fatalf("tree %d did not grow: %v", i, c.Err())
				}
			}
		})
	}
}

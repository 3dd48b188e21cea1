package synthetic

import (
	"context"
	"encoding/binary"
	"errors"
	"hash/fnv"
	"slices"
	"sync"
	"testing"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

var dimensions = map[string]world.Dimension{
	overworldDimension: {Name: overworldDimension, MinY: -64, Height: 384, GenMinY: -64, GenHeight: 384, SeaLevel: 63},
	netherDimension:    {Name: netherDimension, Height: 256, GenHeight: 128, SeaLevel: 32},
	endDimension:       {Name: endDimension, Height: 256, GenHeight: 128},
}

func vanilla(name string) world.Biome { return world.BiomeNamed("minecraft:" + name) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func sourceOf(name string, o Options) world.Source {
	p := must(Lookup(name))
	return must(p.Source(dimensions[p.Dimension], o))
}

var sample = []geom.ChunkPos{{}, {X: -3, Z: 2}, {X: 40, Z: -7}, {X: 1<<27 - 1, Z: -1 << 27}}

// digest hashes the blocks and biomes of the sample chunks.
func digest(s world.Source) uint64 {
	h := fnv.New64a()
	for _, pos := range sample {
		c := must(s.Chunk(context.Background(), pos))
		for i := range c.SectionCount() {
			h.Write(must(binary.Append(nil, binary.LittleEndian, c.Section(i)[:])))
			h.Write([]byte(c.Biome(geom.Pos{X: int32(i), Y: int32(4*i - 16)}).String()))
		}
	}
	return h.Sum64()
}

// everySurface is a checkerboard with a biome for each surface.
func everySurface() Layout {
	var biomes []world.Biome
	for _, s := range surfaces() {
		biomes = append(biomes, world.BiomeNamed("test:"+append(s.words, "plain")[0]))
	}
	return must(Checkerboard(biomes, 4))
}

func TestHeightmapsAreThoseThatPrimingFinds(t *testing.T) {
	odd := []world.Dimension{
		{MinY: 0, Height: 16, GenHeight: 16, SeaLevel: 63},
		{MinY: -128, Height: 64, GenMinY: -128, GenHeight: 64, SeaLevel: -90},
		{MinY: 32, Height: 1024, GenHeight: 2048, SeaLevel: 600},
	}
	for _, p := range Presets() {
		for _, d := range append(odd, dimensions[overworldDimension], dimensions[netherDimension], dimensions[endDimension]) {
			s := must(p.Source(d, Options{Seed: 5, Biomes: everySurface()}))
			for _, pos := range sample {
				got := must(s.Chunk(t.Context(), pos))
				want := got.Clone()
				want.PrimeHeights()
				for _, h := range world.Heightmaps {
					if *got.Heights(h) != *want.Heights(h) {
						t.Fatalf("%s in %+v, chunk %v: %v differs", p.Name, d, pos, h)
					}
				}
			}
		}
	}
}

func TestChunksAreTheSameFromAnyGoroutineAndAfterRebuilding(t *testing.T) {
	hot := func(world.Biome) world.Climate { return world.Climate{Temperature: 2} }
	for _, p := range Presets() {
		s := sourceOf(p.Name, Options{Seed: -9, Biomes: everySurface(), Climate: hot})
		want := digest(must(Rebuild(s.Recipe(), dimensions[p.Dimension])))
		var group sync.WaitGroup
		for range 3 {
			group.Go(func() {
				if got := digest(s); got != want {
					t.Errorf("%s: got digest %x, want %x", p.Name, got, want)
				}
			})
		}
		group.Wait()
		if other := digest(sourceOf(p.Name, Options{Seed: 1, Biomes: everySurface(), Climate: hot})); other == want && p.Seeded() {
			t.Errorf("%s is the same under two seeds", p.Name)
		}
		if !p.Seeded() && digest(sourceOf(p.Name, Options{Seed: 1})) != digest(sourceOf(p.Name, Options{Seed: 2})) {
			t.Errorf("%s differs under two seeds", p.Name)
		}
	}
}

func TestGroundHasNoSeamsBetweenChunks(t *testing.T) {
	w := world.New(dimensions[overworldDimension], 0, sourceOf("hills", Options{Seed: 3}))
	height := func(x, z int32) int32 { return must(w.Height(t.Context(), world.OceanFloor, x, z)) }
	for i := int32(-200); i < 200; i++ {
		for _, step := range []int32{height(i+1, 5) - height(i, 5), height(-5, i+1) - height(-5, i)} {
			if step < -2 || step > 2 {
				t.Fatalf("got a step of %d blocks at %d", step, i)
			}
		}
	}
}

func TestSurfaceSuitsTheBiome(t *testing.T) {
	for _, test := range []struct {
		biome         string
		temperature   float32
		top, suitable string
	}{
		{"minecraft:plains", 0.8, "grass_block[snowy=false]", "hills"},
		{"minecraft:cherry_grove", 0.5, "grass_block[snowy=false]", "hills"},
		{"minecraft:grove", -0.2, "snow_block", "hills"},
		{"minecraft:savanna", 2, "grass_block[snowy=false]", "hills"},
		{"minecraft:badlands", 2, "red_sand", "hills"},
		{"minecraft:mangrove_swamp", 0.8, "mud", "swamp"},
		{"minecraft:warm_ocean", 0.5, "sand", "ocean"},
		{"minecraft:soul_sand_valley", 2, "soul_sand", "nether"},
		{"pack:cave/mossy", 0.5, "grass_block[snowy=false]", "caves"},
		{"pack:scorched_waste", 2, "sand", "hills"},
		{"pack:legend", 0.5, "grass_block[snowy=false]", "hills"},
	} {
		b, climate := world.BiomeNamed(test.biome), world.Climate{Temperature: test.temperature}
		s := sourceOf("flat", Options{Biomes: Single(b), Climate: func(world.Biome) world.Climate { return climate }})
		if got := must(s.Chunk(t.Context(), geom.ChunkPos{})).Block(geom.Pos{Y: 69}).String(); got != "minecraft:"+test.top {
			t.Errorf("%s: got top block %s, want %s", b, got, test.top)
		}
		if got := Fitting(b, climate, overworldDimension); got != test.suitable {
			t.Errorf("%s: got preset %s, want %s", b, got, test.suitable)
		}
	}
}

func TestFunctionLayout(t *testing.T) {
	failure := errors.New("no biome out here")
	s := sourceOf("hills", Options{Biomes: Function(func(p geom.Pos) (world.Biome, error) {
		if p.X > 100 {
			return world.Biome{}, failure
		} else if p.Y < 0 {
			return vanilla("deep_dark"), nil
		}
		return vanilla("desert"), nil
	})})
	if got := must(s.Chunk(t.Context(), geom.ChunkPos{})).Biomes(); !slices.Equal(got, []world.Biome{vanilla("deep_dark"), vanilla("desert")}) {
		t.Errorf("got biomes %v", got)
	}
	if _, err := s.Chunk(t.Context(), geom.ChunkPos{X: 9}); !errors.Is(err, failure) {
		t.Errorf("got error %v, want %v", err, failure)
	}
	scripted := func(s world.Source) bool { return s.(*generator).Scripted() }
	if !scripted(s) || s.Recipe().Kind != "" || scripted(sourceOf("hills", Options{})) {
		t.Error("want only a function's terrain to be serial and without a recipe")
	}
}

func BenchmarkChunk(b *testing.B) {
	for _, p := range Presets() {
		s := sourceOf(p.Name, Options{Seed: 1})
		b.Run(p.Name, func(b *testing.B) {
			for i := int32(0); b.Loop(); i++ {
				must(s.Chunk(b.Context(), geom.ChunkPos{X: i & 63, Z: i >> 6}))
			}
		})
	}
}

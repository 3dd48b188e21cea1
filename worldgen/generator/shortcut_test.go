package generator_test

import (
	"fmt"
	"slices"
	"testing"

	"hzsh/testdata/terraintest"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// The expected values in this file are the plain path's, unless a test says otherwise.

// bindDimension binds a dimension that is given as the value of its JSON.
func bindDimension(t testing.TB, r *datapack.Registry, dimension any, options generator.Options) (*generator.Terrain, error) {
	d, err := terraintest.Decode[*generator.Dimension](r, generator.Dimensions, terraintest.Text(dimension))
	if err != nil {
		return nil, err
	}
	return generator.New(d, "test:dimension", r, options)
}

func mustBind(t testing.TB, r *datapack.Registry, dimension any, options generator.Options) *generator.Terrain {
	t.Helper()
	terrain, err := bindDimension(t, r, dimension, options)
	must(t, err)
	return terrain
}

// chunkDifference describes the first difference in blocks, biomes or marks, or returns "".
func chunkDifference(d world.Dimension, got, want *world.Chunk) string {
	for i := range d.Height * 256 {
		p := geom.Pos{X: i & 15, Y: d.MinY + i>>8, Z: i >> 4 & 15}
		if got.RawBlock(p) != want.RawBlock(p) {
			return fmt.Sprintf("at %v: got %v, want %v", p, got.RawBlock(p), want.RawBlock(p))
		}
	}
	for i := range d.Height * 4 {
		cell := geom.Pos{X: i & 3, Y: d.MinY>>2 + i>>4, Z: i >> 2 & 3}
		if got.Biome(cell) != want.Biome(cell) {
			return fmt.Sprintf("in cell %v: got %v, want %v", cell, got.Biome(cell), want.Biome(cell))
		}
	}
	if !slices.Equal(got.Marks(), want.Marks()) {
		return fmt.Sprintf("got the marks %v, want %v", got.Marks(), want.Marks())
	}
	return ""
}

// compareWithPlain makes the plain chunks in the opposite order, so that whatever one
// chunk leaves for the next cannot be the same mistake on both sides.
func compareWithPlain(t *testing.T, quick, plain *generator.Terrain, places []geom.ChunkPos) (chunks []*world.Chunk) {
	t.Helper()
	for _, pos := range places {
		chunks = append(chunks, chunkOf(t, quick, pos))
	}
	for i, pos := range slices.Backward(places) {
		if difference := chunkDifference(quick.Outline().Dimension, chunks[i], chunkOf(t, plain, pos)); difference != "" {
			t.Fatalf("chunk %v: %s", pos, difference)
		}
	}
	return chunks
}

// inventPlaces returns neighbours, and a chunk that falls on the same slots of the aquifers' tables.
func inventPlaces(in *terraintest.Inventor) []geom.ChunkPos {
	reach := terraintest.Pick[int32](in, 2, 300, 1_800_000)
	x, z := in.Between(-reach, reach), in.Between(-reach, reach)
	places := []geom.ChunkPos{{X: x, Z: z}, {X: x + in.Between(-1, 1), Z: z + 1}, {X: x + 32, Z: z}}
	in.Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
	return places
}

func TestShortcutsInVanilla(t *testing.T) {
	terraintest.Cases(t, 10, func(in *terraintest.Inventor) {
		seed, dimension := in.Int64(), terraintest.Pick(in, "overworld", "overworld", "overworld", "nether", "end")
		quick := vanillaTerrain(t, dimension, generator.Options{Seed: seed})
		compareWithPlain(t, quick, vanillaTerrain(t, dimension, generator.Options{Seed: seed, Plain: true}), inventPlaces(in))
	})
}

func TestShortcutsInVanillasOtherSettings(t *testing.T) {
	all := []string{"caves", "floating_islands", "amplified", "large_biomes"}
	if testing.Short() {
		all = all[:1]
	}
	for _, settings := range all {
		dimension := terraintest.Dimension("overworld", settings, terraintest.Object{"type": "multi_noise", "preset": "overworld"})
		terraintest.Cases(t, 1, func(in *terraintest.Inventor) {
			seed := in.Int64()
			quick := mustBind(t, game(t, "26.3"), dimension, generator.Options{Seed: seed})
			compareWithPlain(t, quick, mustBind(t, game(t, "26.3"), dimension, generator.Options{Seed: seed, Plain: true}), inventPlaces(in))
		})
	}
}

// hasSpire reports whether the materials raised any column of a chunk above its fill.
func hasSpire(t *testing.T, terrain *generator.Terrain, pos geom.ChunkPos) bool {
	c := chunkOf(t, terrain, pos)
	for i := range int32(16) {
		p := pos.Corner(0).Offset(i&3*4, 0, i>>2*4)
		filled, err := terrain.Height(t.Context(), world.WorldSurface, p.X, p.Z)
		must(t, err)
		if !c.RawBlock(p.AtY(filled)).IsAir() {
			return true
		}
	}
	return false
}

func TestShortcutsAmongVanillasSpires(t *testing.T) {
	for _, biome := range []string{"minecraft:eroded_badlands", "minecraft:frozen_ocean"} {
		terraintest.Cases(t, 1, func(in *terraintest.Inventor) {
			options := generator.Options{Seed: in.Int64()}
			quick := vanillaTerrain(t, "overworld", options)
			options.Plain = true
			for range 100_000 {
				pos := geom.ChunkPos{X: in.Between(-9000, 9000), Z: in.Between(-9000, 9000)}
				found, err := quick.SampleBiome(t.Context(), geom.Pos{X: pos.X * 4, Y: 20, Z: pos.Z * 4})
				must(t, err)
				if found.String() == biome && hasSpire(t, quick, pos) {
					compareWithPlain(t, quick, vanillaTerrain(t, "overworld", options), []geom.ChunkPos{pos, {X: pos.X - 1, Z: pos.Z}})
					return
				}
			}
			t.Fatalf("found no spire in %s", biome)
		})
	}
}

func TestShortcutsInInventedDimensions(t *testing.T) {
	var tried, marked int
	terraintest.Cases(t, 60, func(in *terraintest.Inventor) {
		dimension := in.Dimension()
		in.Pack.Add(datapack.Dimensions, "test:dimension", terraintest.Text(dimension))
		registry, options := in.Pack.Load(t), generator.Options{Seed: in.Int64(), Budget: 1 << 30}
		quick := mustBind(t, registry, dimension, options)
		options.Plain = true
		chunks := compareWithPlain(t, quick, mustBind(t, registry, dimension, options), inventPlaces(in))
		tried++
		if len(chunks[0].Marks()) > 0 {
			marked++
		}
	})
	if marked < tried/6 {
		t.Errorf("got marks in %d dimensions of %d, want more for the comparison to mean much", marked, tried)
	}
}

// A pillar rises above the volume that veins are sampled over, and there they are asked for
// points. Here such a point finds the fill's volume still in a cache, which only that height asks.
func TestShortcutsWherePillarsMeetACache(t *testing.T) {
	l := newLab()
	l.space, l.settings["noise"] = terraintest.Space(48, 48), object{"min_y": 48, "height": 48}
	l.pack.AddBiome("eroded_badlands", 2)
	l.source["biome"] = "eroded_badlands"
	l.pack.Add(datapack.Noises, "badlands_pillar", `{"base_octave": 0, "base_amplitude": 9}`)
	fromVolume := object{"type": "negate", "input": terraintest.Cache(terraintest.Telltale())}
	l.router["final_density"] = terraintest.Join("add", fromVolume, terraintest.Gradient("y", 48, 52, 0, -2))
	chance := terraintest.Curve(terraintest.Gradient("y", 63, 64, -1, 1), 0, terraintest.Curve(fromVolume, 0, 1))
	l.settings["material_rule"] = terraintest.Vein(object{"type": "spline", "spline": chance}, 0, 0, 0)
	quick := l.mustBind(t)
	l.options.Plain = true
	c := compareWithPlain(t, quick, l.mustBind(t), []geom.ChunkPos{{}})[0]
	if !slices.Contains(c.Section(1)[:], block.MustState("tuff")) {
		t.Error("got no vein in any pillar, want one wherever the cache answers")
	}
}

// checkLookups holds Column, Height and Biome against a chunk that has only been filled.
func checkLookups(t *testing.T, in *terraintest.Inventor, terrain *generator.Terrain) {
	d, pos := terrain.Outline().Dimension, inventPlaces(in)[0]
	for range 4 {
		p := pos.Corner(d.MinY+in.Between(-20, d.Height+20)).Offset(in.Between(0, 15), 0, in.Between(0, 15))
		column, err := terrain.Column(t.Context(), p.X, p.Z)
		must(t, err)
		height, err := terrain.Height(t.Context(), world.WorldSurface, p.X, p.Z)
		must(t, err)
		cell := p.BiomeCell()
		biome, err := terrain.Biome(t.Context(), cell)
		must(t, err)

		c := chunkOf(t, terrain, pos)
		want := columnIn(c, p.X, p.Z, d.MinY, int(d.Height))
		if !slices.Equal(column, want) {
			t.Fatalf("at %v: got the column %v, want %v", p, column, want)
		}
		above := want[height-d.MinY:]
		if slices.ContainsFunc(above, func(s block.State) bool { return !s.IsAir() }) || height > d.MinY && want[height-d.MinY-1].IsAir() {
			t.Fatalf("at %v: got the height %d for the column %v", p, height, want)
		}
		if biome != c.Biome(cell) {
			t.Fatalf("in cell %v: got %v, want %v", cell, biome, c.Biome(cell))
		}
	}
}

// The expected values are those of whole chunks.
func TestLookupsInInventedDimensions(t *testing.T) {
	terraintest.Cases(t, 60, func(in *terraintest.Inventor) {
		dimension := in.Dimension()
		checkLookups(t, in, mustBind(t, in.Pack.Load(t), dimension, generator.Options{Seed: in.Int64(), Until: generator.Fill}))
	})
}

// The expected values are those of whole chunks.
func TestLookupsInVanilla(t *testing.T) {
	terraintest.Cases(t, 10, func(in *terraintest.Inventor) {
		dimension := terraintest.Pick(in, "overworld", "overworld", "nether", "end")
		checkLookups(t, in, vanillaTerrain(t, dimension, generator.Options{Seed: in.Int64(), Until: generator.Fill}))
	})
}

// Specified: computed from the rule for seed 0, and not recorded.
func TestAquiferCentres(t *testing.T) {
	terrain := vanillaTerrain(t, "overworld", generator.Options{})
	for cell, want := range map[geom.Pos]geom.Pos{{}: {X: 4, Y: 6, Z: 9}, {X: -1, Y: -3, Z: 2}: {X: -13, Y: -30, Z: 32}} {
		if got := terrain.AquiferCentre(t.Context(), cell); got != want {
			t.Errorf("cell %v: got %v, want %v", cell, got, want)
		}
	}
}

package climate_test

import (
	"math"
	"slices"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/testdata/terraintest"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/world"
)

// A boundSource is a Map, with its own roots for the router's six functions.
type boundSource struct {
	*climate.Map
	t       *testing.T
	roots   []density.Root
	program *density.Program
}

func bind(t *testing.T, r *datapack.Registry, source climate.Source, seed int64, e climate.Edition, router ...any) boundSource {
	b, s := density.NewBuilder(seed, false), boundSource{t: t}
	var f []density.Function
	for _, function := range router {
		f = append(f, terraintest.MustDecode[density.Function](t, r, density.Functions, terraintest.Text(function)))
		s.roots = append(s.roots, b.Add(f[len(f)-1]))
	}
	var err error
	s.Map, err = climate.NewMap(source, b, &climate.Router{Temperature: f[0], Vegetation: f[1], Continents: f[2], Erosion: f[3], Depth: f[4], Ridges: f[5]}, e)
	must(t, err)
	s.program, err = b.Finish()
	must(t, err)
	return s
}

func (s boundSource) context(mode density.Mode) *density.Context {
	c := s.program.NewContext()
	c.Reset(world.NewMeter(s.t.Context(), 0), mode)
	return c
}

func (s boundSource) biomeAt(cell geom.Pos) string {
	return s.Biomes[s.At(s.context(density.Lone), cell)].String()
}

func (s boundSource) climateAt(cell geom.Pos) (quantised [6]int64) {
	for axis, root := range s.roots {
		quantised[axis] = jmath.Long(s.context(density.Lone).Point(root, geom.Pos{X: cell.X * 4, Y: cell.Y * 4, Z: cell.Z * 4}) * 10000)
	}
	return quantised
}

func vanillaOverworld(t *testing.T, seed int64) boundSource {
	r, err := datapack.Load(datapack.Options{Vanilla: reference.Path(t, "vanilla/26.3")})
	must(t, err)
	settings := reference.JSON[struct {
		Router terraintest.Object `json:"noise_router"`
	}](t, "vanilla/26.3/data/minecraft/worldgen/noise_settings/overworld.json")
	var router []any
	for _, key := range terraintest.ClimateKeys {
		router = append(router, settings.Router[key])
	}
	return bind(t, r, preset(t, "overworld"), seed, climate.Edition26_3, router...)
}

// Recorded from 26.3.
func TestRecordedClimates(t *testing.T) {
	for _, c := range []struct {
		seed    int64
		cell    geom.Pos
		climate [6]int64
		biome   string
	}{
		{1, geom.Pos{X: 3413, Y: 9, Z: -2601}, [6]int64{-503, 1811, 6455, -79, 2223, 1909}, "minecraft:dripstone_caves"},
		{123456789012345, geom.Pos{X: 5, Y: 60, Z: -1000}, [6]int64{7891, -717, -540, -3681, -13306, 2269}, "minecraft:desert"},
	} {
		s := vanillaOverworld(t, c.seed)
		if s.climateAt(c.cell) != c.climate || s.biomeAt(c.cell) != c.biome {
			t.Errorf("%+v: got %v and %s", c, s.climateAt(c.cell), s.biomeAt(c.cell))
		}
	}
}

// Specified: worked from the rule, whose shift is the scale plus 2 and wraps at 32.
func TestCheckerboard(t *testing.T) {
	pack := terraintest.Pack{}
	for _, id := range []string{"test:a", "test:b", "test:c"} {
		pack.AddBiome(id, 0)
	}
	r := pack.Load(t)
	for _, c := range []struct {
		scale, x, z int32
		want        string
	}{
		{0, 3, 3, "test:b"}, {0, 4, 3, "test:a"}, {0, 4, 4, "test:b"}, {0, -1, 0, "test:c"}, {0, -1, -1, "test:b"},
		{2, 15, 0, "test:b"}, {2, 16, 32, "test:c"},
		{29, -1, 5, "test:c"}, {30, 1, 2, "test:c"}, {31, 2, 0, "test:a"}, {62, 5, 0, "test:a"},
	} {
		source := sourceOf(t, r, terraintest.Object{"type": "checkerboard", "scale": c.scale, "biomes": []string{"test:b", "test:a", "test:b", "test:c"}})
		if got := source.Biomes(climate.Edition26_3); !slices.Equal(got, []string{"test:b", "test:a", "test:c"}) {
			t.Fatalf("got the biomes %v", got)
		}
		s, cell := bind(t, r, source, 0, climate.Edition26_3, 0, 0, 0, 0, 0, 0), geom.Pos{X: c.x, Z: c.z}
		cells := s.Chunk(s.context(density.InChunk), world.Dimension{Height: 16}, geom.ChunkPos{X: c.x >> 2, Z: c.z >> 2})
		if stored := s.Biomes[cells.At(cell)].String(); stored != c.want || s.biomeAt(cell) != c.want {
			t.Errorf("%+v: got %s in its chunk and %s alone", c, stored, s.biomeAt(cell))
		}
	}
}

// Specified: both sides of each threshold, and of the main island's edge.
func TestTheEnd(t *testing.T) {
	r := terraintest.Pack{}.Load(t)
	source := sourceOf(t, r, terraintest.Object{"type": "the_end"})
	for _, c := range []struct {
		chunkX  int32
		erosion any
		want    string
	}{
		{64, 1, "the_end"}, {-64, 1, "the_end"}, {1 << 16, 1, "end_highlands"},
		{65, 0.2501, "end_highlands"}, {65, 0.25, "end_midlands"}, {65, -0.0625, "end_midlands"},
		{65, -0.0626, "end_barrens"}, {65, -0.21875, "end_barrens"}, {65, -0.2188, "small_end_islands"},
		{65, terraintest.Gradient("x", 65*16+7, 65*16+9, -1, 1), "end_midlands"}, // 0 only in the middle of the chunk
	} {
		s := bind(t, r, source, 0, climate.Edition26_3, 0, 0, 0, c.erosion, 0, 0)
		if got := s.biomeAt(geom.Pos{X: c.chunkX * 4}); got != "minecraft:"+c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

// Specified: above and below the world, the nearest cell counts.
func TestCellsBeyondTheWorld(t *testing.T) {
	r := terraintest.Pack{}.Load(t)
	s := bind(t, r, preset(t, "nether"), 0, climate.Edition26_3, terraintest.Gradient("y", -16, 12, -0.5, 0.4), 0, 0, 0, 0, 0)
	cells := s.Chunk(s.context(density.InChunk), world.Dimension{MinY: -16, Height: 32}, geom.ChunkPos{})
	for y, want := range map[int32]string{math.MinInt32: "basalt_deltas", -5: "basalt_deltas", 0: "nether_wastes", 4: "crimson_forest", math.MaxInt32: "crimson_forest"} {
		if got := s.Biomes[cells.At(geom.Pos{Y: y})].String(); got != "minecraft:"+want {
			t.Errorf("cell %d: got %s, want %s", y, got, want)
		}
	}
}

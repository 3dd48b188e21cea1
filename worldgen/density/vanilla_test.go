package density_test

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"strconv"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/testdata/terraintest"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// Specified: the figures in this file were computed from the specification's rules
// by two other implementations, for seed 42. They are not recordings.

type vanilla struct{ *datapack.Registry }

func loadVanilla(t *testing.T) vanilla {
	registry, err := datapack.Load(datapack.Options{Vanilla: reference.Path(t, "vanilla/26.3")})
	must(t, err)
	return vanilla{registry}
}

// bind binds a function, given by id or by its key in the router, in both evaluators.
func (v vanilla) bind(t *testing.T, settings, name string) (*density.Sampler, *term) {
	m := &model{seed: 42, noises: map[string]*modelNoise{}}
	m.file = func(registry, id string) string {
		text, err := v.File(registry, id).Bytes()
		must(t, err)
		return string(text)
	}
	file := parseJSON(m.file(datapack.NoiseSettings, "minecraft:"+settings)).(map[string]any)
	m.legacy = file["legacy_random_source"].(bool)
	text := strconv.Quote(name)
	if f, ok := file["noise_router"].(map[string]any)[name]; ok {
		text = terraintest.Text(f)
	}
	sampler, err := density.NewSampler(terraintest.MustDecode[density.Function](t, v.Registry, density.Functions, text), m.seed, m.legacy)
	must(t, err)
	return sampler, m.root(text)
}

func TestSpecifiedPoints(t *testing.T) {
	v := loadVanilla(t)
	for _, c := range []struct {
		settings, function string
		x                  int32
		want               uint32
	}{
		{"overworld", "shift_z", 101, 0xbd93b8f8},
		{"overworld", "overworld/continents", 101, 0xbe24ddd3},
		{"overworld", "overworld/depth", 101, 0x3e63d552},
		{"overworld", "overworld/base_3d_noise", 101, 0x3d1ede74},
		{"overworld", "overworld/sloped_cheese", 101, 0x40a7ba3f},
		{"overworld", "overworld/final_density", 101, 0x3dcc8302},
		{"nether", "nether/base_3d_noise", 101, 0xbe07e3ae},
		{"nether", "temperature", 101, 0x3e953e87},
		{"nether", "vegetation", 101, 0x3f162485},
		{"end", "end/islands", 1501, 0x3ed835ee},
	} {
		p := geom.Pos{X: c.x, Y: 37, Z: -203}
		sampler, root := v.bind(t, c.settings, c.function)
		got, err := sampler.Point(world.NewMeter(t.Context(), 0), p)
		must(t, err)
		modelled := (&modelContext{budget: math.MaxInt}).point(root, p)
		if math.Float32bits(got) != c.want || math.Float32bits(modelled) != c.want {
			t.Errorf("%s: got %08x, and %08x from the model, want %08x", c.function, math.Float32bits(got), math.Float32bits(modelled), c.want)
		}
	}
}

func TestSpecifiedVolumes(t *testing.T) {
	v := loadVanilla(t)
	volume := func(settings string, start geom.Pos, height int32) (geom.Grid, []float32) {
		sampler, _ := v.bind(t, settings, "final_density")
		grid := geom.BlockGrid(start, geom.Pos{X: 16, Y: height, Z: 16})
		values, err := sampler.Volume(world.NewMeter(t.Context(), 0), grid)
		must(t, err)
		return grid, values
	}
	for _, c := range []struct {
		settings     string
		minY, height int32
		want         uint64
	}{
		{"overworld", -64, 384, 0x128d3406c09b36f2},
		{"nether", 0, 128, 0x25af8cbc5a2fb5dc},
		{"end", 0, 128, 0x569289946b7013fe},
	} {
		_, values := volume(c.settings, geom.Pos{Y: c.minY}, c.height)
		hash := fnv.New64a()
		must(t, binary.Write(hash, binary.BigEndian, values))
		if hash.Sum64() != c.want {
			t.Errorf("%s: got the hash %016x, want %016x", c.settings, hash.Sum64(), c.want)
		}
	}

	// This is one bit below the same position as a point.
	grid, values := volume("overworld", geom.Pos{X: 96, Y: -64, Z: -208}, 384)
	i, _ := grid.Find(geom.Pos{X: 101, Y: 37, Z: -203})
	if got := math.Float32bits(values[i]); got != 0x3dcc8301 {
		t.Errorf("got %08x in the chunk's volume, want 3dcc8301", got)
	}
}

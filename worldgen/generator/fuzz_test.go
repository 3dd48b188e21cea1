package generator_test

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/terraintest"
	"hzsh/worldgen/carver"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/density"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/material"
	"hzsh/worldgen/world"
)

// fuzzSeeds returns a pack, and JSON of every family of terrain that refers to it.
func fuzzSeeds(t testing.TB) (*datapack.Registry, []string) {
	in := terraintest.NewInventor(0)
	in.AddBiomes()
	flat := terraintest.Object{"type": "flat", "settings": terraintest.Object{
		"biome": "test:mild", "structure_overrides": []string{}, "layers": []terraintest.Object{{"height": 2, "block": "dirt"}, {"height": 1, "block": "snow"}},
	}}
	settings := terraintest.Settings(0, 16)
	settings["spawn_target"] = []terraintest.Object{{"test:f": []float32{-1, 0.5}}}
	settings["debug_functions"] = []terraintest.Object{{"label": "one", "function": 1}}
	flatWorld := terraintest.Object{"type": "overworld", "generator": flat}
	values := []any{
		flat, flatWorld, settings, terraintest.Space(-16, 32), in.Dimension(),
		terraintest.Dimension(terraintest.Space(0, 16), settings, terraintest.Object{"type": "the_end"}),
		terraintest.Object{"dimensions": terraintest.Object{"overworld": flatWorld}},
		terraintest.Object{"dimensions": terraintest.Object{"overworld": flatWorld, "minecraft:overworld": terraintest.Object{"type": "the_end", "generator": flat}}},
		terraintest.Object{"type": "multi_noise", "preset": "nether"},
		terraintest.Object{"type": "multi_noise", "biomes": in.Entries(2, terraintest.Biomes)},
		terraintest.Object{"type": "checkerboard", "biomes": terraintest.Biomes},
		terraintest.Object{"type": "debug"},
		terraintest.Object{"preset": "overworld"},
		json.RawMessage(in.Pack[terraintest.Path(datapack.Noises, "surface")]),
	}
	for range 8 {
		values = append(values, in.Carver(), in.Rule(1, 8), in.Condition(8), in.Condition(8))
		for range 6 {
			values = append(values, terraintest.Join("add", in.Function(1), in.Function(2)))
		}
	}
	var texts []string
	for _, value := range values {
		texts = append(texts, terraintest.Text(value))
	}
	return in.Pack.Load(t), texts
}

// FuzzTerrainDecoders reads its text as each family of terrain. What decodes must be
// written as JSON that decodes to the same again, and must have an outline if it is a dimension.
func FuzzTerrainDecoders(f *testing.F) {
	registry, seeds := fuzzSeeds(f)
	for _, text := range seeds {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, family := range generator.Families() {
			def, err := terraintest.Decode[codec.Definition](registry, family, text)
			if err != nil {
				continue
			}
			tree, err := codec.Encode(def)
			must(t, err)
			written := string(tree.Compact())
			again := terraintest.MustDecode[codec.Definition](t, registry, family, written)
			if !codec.Equal(def, again) || codec.DigestOf(def) != codec.DigestOf(again) {
				t.Fatalf("as a %s, it is written %s, which decodes to another", family.Name, written)
			}
			if d, ok := def.(*generator.Dimension); ok {
				d.Outline("test:fuzz", climate.Edition26_3)
			}
		}
	})
}

// FuzzTerrain runs its text as a dimension, or as one part of a small one. The seed
// picks the place, and some numbers of the text to make extreme. No pack may crash or
// hang us, and where both paths give a chunk it must be the same.
func FuzzTerrain(f *testing.F) {
	registry, seeds := fuzzSeeds(f)
	for i, text := range seeds {
		f.Add(text, uint64(i))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		var value any
		if json.Unmarshal([]byte(text), &value) != nil {
			return
		}
		in := terraintest.NewInventor(seed)
		if in.OneIn(2) {
			value = exaggerate(in, value, 2+strings.Count(text, ":")/4)
		}
		t.Log(terraintest.Text(value))
		runAsPart(t, in, registry, value)
	})
}

// exaggerate replaces one in so many of a value's numbers.
func exaggerate(in *terraintest.Inventor, value any, odds int) any {
	switch value := value.(type) {
	case terraintest.Object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			value[key] = exaggerate(in, value[key], odds)
		}
	case []any:
		for i := range value {
			value[i] = exaggerate(in, value[i], odds)
		}
	case float64:
		if in.OneIn(odds) {
			return terraintest.Pick[float64](in, 0, 1, -1, 1000, 4096, 2016, -2032, 1e6, -1e6, math.MaxInt32, math.MinInt32, 3e38, 1e300, 1e-40)
		}
	}
	return value
}

// oneCarver gives every biome the same carver.
type oneCarver struct {
	*datapack.Registry
	carver carver.Carver
}

func (p oneCarver) Carvers(string) ([]carver.Carver, error) {
	if p.carver == nil {
		return nil, nil
	}
	return []carver.Carver{p.carver}, nil
}

const fuzzBudget = 1 << 18

func runAsPart(t *testing.T, in *terraintest.Inventor, registry *datapack.Registry, part any) {
	text := terraintest.Text(part)
	is := func(family *codec.Family) bool {
		_, err := terraintest.Decode[codec.Definition](registry, family, text)
		return err == nil
	}
	settings, packs := terraintest.Settings(0, 16), oneCarver{Registry: registry}
	router := settings["noise_router"].(terraintest.Object)
	router["final_density"] = terraintest.Gradient("y", 0, 12, 1, -1)
	settings["sea_level"] = 9
	dimension := terraintest.Dimension(terraintest.Space(0, 16), settings, terraintest.Object{"type": "fixed", "biome": terraintest.Pick(in, terraintest.Biomes...)})
	switch {
	case is(density.Functions):
		sampleAnywhere(t, in, terraintest.MustDecode[density.Function](t, registry, density.Functions, text))
		placeFunction(in, dimension["generator"].(terraintest.Object), part)
	case is(material.Rules):
		settings["material_rule"] = part
	case is(material.Conditions):
		settings["material_rule"] = terraintest.When(part, terraintest.Block("sand"))
	case is(carver.Carvers):
		packs.carver = terraintest.MustDecode[carver.Carver](t, registry, carver.Carvers, text)
	case is(climate.Sources):
		dimension["generator"].(terraintest.Object)["biome_source"] = part
	case is(generator.NoiseSettings):
		dimension["generator"].(terraintest.Object)["settings"] = part
	case is(generator.Generators):
		dimension["generator"] = part
	case is(generator.DimensionTypes):
		dimension["type"] = part
	case is(generator.Dimensions):
		dimension, _ = part.(terraintest.Object)
	default:
		return
	}
	if d, err := terraintest.Decode[*generator.Dimension](registry, generator.Dimensions, terraintest.Text(dimension)); err == nil {
		makeBothWays(t, in, d, packs)
	}
}

// placeFunction gives a density function one of the roles that settings have.
func placeFunction(in *terraintest.Inventor, noiseGenerator terraintest.Object, f any) {
	settings := noiseGenerator["settings"].(terraintest.Object)
	router := settings["noise_router"].(terraintest.Object)
	switch in.IntN(5) {
	case 0:
		router["final_density"] = f
	case 1:
		settings["material_rule"] = terraintest.Vein(f, f, f, 0.5)
	case 2:
		router["chunk_surface_level"] = f
		settings["material_rule"] = terraintest.When(terraintest.Object{"type": "above_preliminary_surface"}, terraintest.Block("sand"))
	case 3:
		router[terraintest.Pick(in, terraintest.ClimateKeys...)] = f
		noiseGenerator["biome_source"] = in.BiomeSource()
	default:
		settings["aquifers"] = terraintest.Object{"barrier": f, "fluid_level_floodedness": f, "fluid_level_spread": f, "lava": f, "exclusion": 0, "surface_level": f}
	}
}

func sampleAnywhere(t *testing.T, in *terraintest.Inventor, f density.Function) {
	sampler, err := density.NewSampler(f, in.Int64(), in.OneIn(2))
	if err != nil {
		return
	}
	anywhere := func() int32 {
		return terraintest.Pick(in, in.Between(-20, 20), int32(in.Uint32()), math.MinInt32, math.MaxInt32)
	}
	step := func() int32 { return terraintest.Pick[int32](in, 1, 1, 3, 4, 5000, math.MaxInt32) }
	p := geom.Pos{X: anywhere(), Y: anywhere(), Z: anywhere()}
	// Either may fail, but neither may panic.
	sampler.Point(world.NewMeter(t.Context(), fuzzBudget), p)
	sampler.Volume(world.NewMeter(t.Context(), fuzzBudget), geom.Grid{Start: p, Count: geom.Pos{X: 2, Y: 3, Z: 2}, Step: geom.Pos{X: step(), Y: step(), Z: step()}})
}

func makeBothWays(t *testing.T, in *terraintest.Inventor, d *generator.Dimension, packs generator.Packs) {
	const edge = 1<<27 - 1<<10
	seed, pos := in.Int64(), geom.ChunkPos{X: terraintest.Pick(in, 0, in.Between(-999, 999), edge, -edge), Z: in.Between(-99, 99)}
	var chunks []*world.Chunk
	for _, plain := range []bool{false, true} {
		terrain, err := generator.New(d, "test:fuzz", packs, generator.Options{Seed: seed, Budget: fuzzBudget, Plain: plain})
		if err != nil {
			return
		}
		c, err := terrain.Chunk(t.Context(), pos)
		if err != nil {
			return
		}
		chunks = append(chunks, c)
	}
	if difference := chunkDifference(d.Outline("", packs.Edition()).Dimension, chunks[0], chunks[1]); difference != "" {
		t.Fatalf("chunk %v: %s", pos, difference)
	}
}

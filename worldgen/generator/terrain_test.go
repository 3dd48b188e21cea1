package generator_test

import (
	"errors"
	"sync"
	"testing"

	"hzsh/testdata/terraintest"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// busyLab uses every stage, and all that a pack can change from outside the dimension's own file.
func busyLab() *lab {
	l := newLab()
	l.frozenOcean()
	l.pack.Add(datapack.Noises, "iceberg_pillar", `{"base_octave": -2}`)
	l.pack.Add(datapack.Noises, "test:twin", `{"base_octave": -3}`)
	l.pack.AddBiome("test:mild", 0.8, l.pack.Add(datapack.Carvers, "test:carver", terraintest.Text(rare(cave(1, 2)))))
	l.pack.Add(datapack.TagsOf(datapack.Biomes), "test:sandy", `{"values": ["test:mild"]}`)
	l.pack.Add(datapack.TagsOf(datapack.Biomes), "test:board", `{"values": ["test:mild", "frozen_ocean"]}`)
	l.source = object{"type": "checkerboard", "biomes": "#test:board", "scale": 0}
	l.router["final_density"] = l.pack.Add(datapack.Densities, "test:ground", terraintest.Text(noiseOf("test:noise")))
	l.settings["sea_level"] = 12
	l.aquifers(30)
	deep := terraintest.StoneDepth("floor", 0)
	deep["add_surface_depth"] = true
	l.settings["material_rule"] = terraintest.Sequence(
		terraintest.When(l.pack.Add(datapack.MaterialConditions, "test:deep", terraintest.Text(deep)), terraintest.Block("dirt")),
		terraintest.When(object{"type": "temperature"}, terraintest.Block("ice")),
		terraintest.When(object{"type": "biome", "biome_is": "#test:sandy"}, terraintest.Block("sand")),
		l.pack.Add(datapack.MaterialRules, "test:rest", `{"type": "bandlands"}`))
	return l
}

func rare(carver object) object {
	carver["probability"] = 0.3
	return carver
}

// checkDigestFollows wants two terrains to differ both in their blocks and in their digests.
func checkDigestFollows(t *testing.T, change string, before, after *generator.Terrain) {
	t.Helper()
	differ := false
	for x := int32(0); x < 4 && !differ; x++ {
		pos := geom.ChunkPos{X: x}
		differ = chunkDifference(before.Outline().Dimension, chunkOf(t, before, pos), chunkOf(t, after, pos)) != ""
	}
	if !differ {
		t.Errorf("%s changed no block, so it tests nothing", change)
	}
	if before.Digest() == after.Digest() {
		t.Errorf("%s did not change the digest", change)
	}
}

func TestDigestFollowsWhatChangesBlocks(t *testing.T) {
	file := func(registry, id string, value any) func(*lab) {
		return func(l *lab) { l.pack.Add(registry, id, terraintest.Text(value)) }
	}
	otherNoise := object{"base_octave": -1, "base_amplitude": 3}
	before := busyLab().mustBind(t)
	for name, change := range map[string]func(*lab){
		"the sea level":      func(l *lab) { l.settings["sea_level"] = 20 },
		"the kind of stream": func(l *lab) { l.settings["legacy_random_source"] = true },
		"the world's height": func(l *lab) { l.space["height"] = 16 },
		"the world's bottom": func(l *lab) { l.space["min_y"] = 16 },
		"the aquifers":       func(l *lab) { l.aquifers(-30) },
		"a temperature":      func(l *lab) { l.pack.AddBiome("test:mild", 0, "test:carver") },
		"a list of carvers":  func(l *lab) { l.carvers("test:carver", "test:carver") },
		"a frozen biome":     func(l *lab) { l.pack[terraintest.Path(datapack.Biomes, "frozen_ocean")] = plainBiome(0) },
		"a density function": file(datapack.Densities, "test:ground", 1),
		"the id of a noise":  file(datapack.Densities, "test:ground", noiseOf("test:twin")),
		"a noise":            file(datapack.Noises, "test:noise", otherNoise),
		"the surface noise":  file(datapack.Noises, "surface", otherNoise),
		"the bands' noise":   file(datapack.Noises, "clay_bands_offset", otherNoise),
		"an iceberg's noise": file(datapack.Noises, "iceberg_pillar", otherNoise),
		"a rule":             file(datapack.MaterialRules, "test:rest", terraintest.Block("clay")),
		"a condition":        file(datapack.MaterialConditions, "test:deep", object{"type": "hole"}),
		"a carver":           file(datapack.Carvers, "test:carver", rare(cave(2, 2))),
		"a condition's tag":  file(datapack.TagsOf(datapack.Biomes), "test:sandy", object{"values": []string{}}),
		"the order of a tag": file(datapack.TagsOf(datapack.Biomes), "test:board", object{"values": []string{"frozen_ocean", "test:mild"}}),
		"what can be carved": file(datapack.TagsOf(datapack.Blocks), "uncarvable", object{"values": []string{"dirt", "sand"}}),
	} {
		l := busyLab()
		change(l)
		checkDigestFollows(t, name, before, l.mustBind(t))
	}

	l := busyLab()
	l.options = generator.Options{Seed: 5, Plain: true, Budget: 99}
	l.space["ambient_light"] = 0.5
	file(datapack.Noises, "test:unused", otherNoise)(l)
	if l.mustBind(t).Digest() != before.Digest() {
		t.Error("the digest changed with the options, or with what terrain does not read")
	}
}

func TestDigestFollowsAModsBlockIntoATag(t *testing.T) {
	withUncarvable := func(ids ...string) *generator.Terrain {
		l := busyLab()
		l.settings["default_block"] = "mod:shale"
		l.settings["material_rule"] = terraintest.Sequence()
		l.pack.Add(datapack.TagsOf(datapack.Blocks), "uncarvable", terraintest.Text(object{"values": ids}))
		return l.mustBind(t)
	}
	checkDigestFollows(t, "the tag", withUncarvable("bedrock"), withUncarvable("bedrock", "mod:shale"))
}

// plainBiome returns the file of a biome that has no temperature modifier.
func plainBiome(temperature float32) string {
	pack := terraintest.Pack{}
	pack.AddBiome("test:plain", temperature)
	return pack[terraintest.Path(datapack.Biomes, "test:plain")]
}

// The expected chunks are those that one goroutine makes.
func TestGoroutinesShareATerrain(t *testing.T) {
	const goroutines, places = 6, 6
	shared, alone := busyLab().mustBind(t), busyLab().mustBind(t)
	var chunks [goroutines][places]*world.Chunk
	var wg sync.WaitGroup
	for g := range chunks {
		wg.Go(func() {
			for i := range int32(places) {
				x := (i + int32(g/2)) % places // in pairs, which ask for the same chunk at once
				_, columnErr := shared.Column(t.Context(), x*16, 0)
				_, biomeErr := shared.Biome(t.Context(), geom.Pos{X: x * 4})
				_, sampleErr := shared.SampleBiome(t.Context(), geom.Pos{X: x * 4})
				c, err := shared.Chunk(t.Context(), geom.ChunkPos{X: x})
				if err := errors.Join(columnErr, biomeErr, sampleErr, err); err != nil {
					t.Error(err)
					return
				}
				chunks[g][x] = c
			}
		})
	}
	wg.Wait()
	if t.Failed() {
		return
	}
	for x, c := range chunks[0] {
		if difference := chunkDifference(alone.Outline().Dimension, c, chunkOf(t, alone, geom.ChunkPos{X: int32(x)})); difference != "" {
			t.Errorf("chunk %d: %s", x, difference)
		}
	}
	for _, got := range chunks {
		if got != chunks[0] {
			t.Fatal("two goroutines got different copies of a chunk, want it made once")
		}
	}
}

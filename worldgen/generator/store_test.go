package generator_test

import (
	"bytes"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"hzsh/testdata/terraintest"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// The expected values in this file are those of the same terrain without a store.

// A testStore keeps everything, and counts what it is given.
type testStore struct {
	data  map[generator.Key][]byte
	saved int
}

func newTestStore() *testStore { return &testStore{data: map[generator.Key][]byte{}} }

func (s *testStore) Load(key generator.Key) []byte { return s.data[key] }

func (s *testStore) Save(key generator.Key, data []byte) bool {
	s.data[key] = data
	s.saved++
	return true
}

// compareWithFresh holds a terrain that has a store against one that has none. It returns the latter's chunk.
func compareWithFresh(t *testing.T, bind func(generator.Store) *generator.Terrain, store *testStore, pos geom.ChunkPos) *world.Chunk {
	t.Helper()
	kept, fresh := bind(store), bind(nil)
	got, want := chunkOf(t, kept, pos), chunkOf(t, fresh, pos)
	if difference := chunkDifference(fresh.Outline().Dimension, got, want); difference != "" {
		t.Fatalf("chunk %v: %s", pos, difference)
	}
	if !slices.Equal(got.Biomes(), want.Biomes()) || got.Stage != want.Stage {
		t.Fatalf("got the biomes %v at stage %v, want %v at %v", got.Biomes(), got.Stage, want.Biomes(), want.Stage)
	}
	for _, h := range world.Heightmaps {
		if *got.Heights(h) != *want.Heights(h) {
			t.Fatalf("%v: got %v, want %v", h, got.Heights(h), want.Heights(h))
		}
	}
	places := []geom.ChunkPos{pos, {X: 70, Z: -9}}
	gotSketches, err := kept.Sketches(t.Context(), places)
	must(t, err)
	wantSketches, err := fresh.Sketches(t.Context(), places)
	must(t, err)
	if !reflect.DeepEqual(gotSketches, wantSketches) {
		t.Fatalf("got the sketches %v, want %v", gotSketches, wantSketches)
	}
	return want
}

func checkRoundTrip(t *testing.T, bind func(generator.Store) *generator.Terrain, pos geom.ChunkPos) {
	t.Helper()
	store := newTestStore()
	compareWithFresh(t, bind, store, pos)
	compareWithFresh(t, bind, store, pos)
	if store.saved != 2 {
		t.Errorf("got %d things saved, want the chunk and the sketches, once each", store.saved)
	}
}

func TestStoreGivesVanillaBack(t *testing.T) {
	terraintest.Cases(t, 10, func(in *terraintest.Inventor) {
		options := generator.Options{Seed: in.Int64(), Until: terraintest.Pick(in, generator.Carvers, generator.Carvers, generator.Biomes)}
		dimension := terraintest.Pick(in, "overworld", "overworld", "nether", "end")
		checkRoundTrip(t, func(store generator.Store) *generator.Terrain {
			options.Store = store
			return vanillaTerrain(t, dimension, options)
		}, inventPlaces(in)[0])
	})
}

// binder returns a function that binds the dimension test:dimension of a pack.
func binder(t *testing.T, pack terraintest.Pack, options generator.Options) func(generator.Store) *generator.Terrain {
	registry := pack.Load(t)
	return func(store generator.Store) *generator.Terrain {
		options.Store = store
		terrain, err := registry.Terrain("test:dimension", options)
		must(t, err)
		return terrain
	}
}

func TestStoreGivesInventedDimensionsBack(t *testing.T) {
	terraintest.Cases(t, 20, func(in *terraintest.Inventor) {
		dimension := terraintest.Text(in.Dimension())
		in.Pack.Add(datapack.Dimensions, "test:dimension", dimension)
		checkRoundTrip(t, binder(t, in.Pack, generator.Options{Seed: in.Int64(), Budget: 1 << 30}), inventPlaces(in)[0])
	})
}

// plainPack has one dimension, of a mod's rock below y 8.
func plainPack() terraintest.Pack {
	in := terraintest.NewInventor(0)
	in.AddBiomes()
	settings := terraintest.Settings(0, 32)
	settings["default_block"] = terraintest.Object{"id": "mod:shale", "properties": terraintest.Object{"grain": "fine", "wet": "true"}}
	settings["noise_router"].(terraintest.Object)["final_density"] = terraintest.Gradient("y", 0, 16, 1, -1)
	source := terraintest.Object{"type": "fixed", "biome": terraintest.Biomes[0]}
	in.Pack.Add(datapack.Dimensions, "test:dimension", terraintest.Text(terraintest.Dimension(terraintest.Space(0, 32), settings, source)))
	return in.Pack
}

func TestStoreNamesAModsBlocks(t *testing.T) {
	store := newTestStore()
	bind := binder(t, plainPack(), generator.Options{Until: generator.Fill})
	chunkOf(t, bind(store), geom.ChunkPos{})
	// Another process has other numbers for such blocks, so the name must be what counts.
	for key, data := range store.data {
		store.data[key] = bytes.ReplaceAll(data, []byte("mod:shale"), []byte("mod:slate"))
	}
	want, err := block.Placeholder("mod:slate", map[string]string{"grain": "fine", "wet": "true"})
	must(t, err)
	if got := chunkOf(t, bind(store), geom.ChunkPos{}).Block(geom.Pos{Y: 3}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestStoreSurvivesBytesThatAreCutShort(t *testing.T) {
	store := newTestStore()
	bind := binder(t, plainPack(), generator.Options{})
	compareWithFresh(t, bind, store, geom.ChunkPos{})
	whole := maps.Clone(store.data)
	for length := 1; length < 120; length++ {
		for key, data := range whole {
			store.data[key] = data[:min(length, len(data)-1)]
		}
		compareWithFresh(t, bind, store, geom.ChunkPos{})
	}
}

var jsonNumber = regexp.MustCompile(`[:\[,]-?[0-9][0-9.e+-]*`)

// withOneNumberChanged returns a copy of a pack, which may no longer load.
func withOneNumberChanged(in *terraintest.Inventor) terraintest.Pack {
	pack := maps.Clone(in.Pack)
	for {
		path := terraintest.Pick(in, slices.Sorted(maps.Keys(pack))...)
		if in.OneIn(3) {
			path = terraintest.Path(datapack.Dimensions, "test:dimension")
		}
		text := pack[path]
		if numbers := jsonNumber.FindAllStringIndex(text, -1); numbers != nil {
			at := terraintest.Pick(in, numbers...)
			old, _ := strconv.ParseFloat(text[at[0]+1:at[1]], 64)
			changed := terraintest.Pick(in, old+1, old/2, old-16, -old)
			pack[path] = text[:at[0]+1] + strconv.FormatFloat(changed, 'f', -1, 32) + text[at[1]:]
			return pack
		}
	}
}

func TestStoreIsKeyedByAllThatTerrainDependsOn(t *testing.T) {
	var tried, changed int
	terraintest.Cases(t, 12, func(in *terraintest.Inventor) {
		dimension := terraintest.Text(in.Dimension())
		in.Pack.Add(datapack.Dimensions, "test:dimension", dimension)
		store, pos := newTestStore(), inventPlaces(in)[0]
		options := generator.Options{Seed: in.Int64(), Budget: 1 << 30}
		bind := binder(t, in.Pack, options)
		original := compareWithFresh(t, bind, store, pos)
		for _, other := range []generator.Options{{Seed: 1, Budget: 1 << 30}, {Seed: options.Seed, Until: generator.Fill, Budget: 1 << 30}} {
			compareWithFresh(t, binder(t, in.Pack, other), store, pos)
		}
		for range 12 {
			pack := withOneNumberChanged(in)
			if _, err := pack.Load(t).Terrain("test:dimension", options); err != nil {
				continue
			}
			tried++
			edited := compareWithFresh(t, binder(t, pack, options), store, pos)
			if chunkDifference(bind(nil).Outline().Dimension, edited, original) != "" {
				changed++
			}
		}
	})
	if changed <= tried/20 {
		t.Errorf("got other terrain from %d edits of %d, want more for the comparison to mean much", changed, tried)
	}
}

func TestStoreDoesNotHideAChunkThatIsOverBudget(t *testing.T) {
	store := newTestStore()
	chunkOf(t, binder(t, plainPack(), generator.Options{})(store), geom.ChunkPos{})
	if _, err := binder(t, plainPack(), generator.Options{Budget: 10})(store).Chunk(t.Context(), geom.ChunkPos{}); err == nil {
		t.Error("got a chunk, want the error that a first run gives")
	}
}

// BenchmarkStoredChunk reads chunks of the overworld back from memory.
func BenchmarkStoredChunk(b *testing.B) {
	const count = 1024 // more than a Terrain keeps at hand
	store := newTestStore()
	terrain := vanillaTerrain(b, "overworld", generator.Options{Seed: 12345, Store: store})
	for i := range int32(count) {
		chunkOf(b, terrain, geom.ChunkPos{X: i >> 5, Z: i & 31})
	}
	for i := int32(0); b.Loop(); i = (i + 1) % count {
		chunkOf(b, terrain, geom.ChunkPos{X: i >> 5, Z: i & 31})
	}
	size := 0
	for _, data := range store.data {
		size += len(data)
	}
	b.ReportMetric(float64(size)/count, "bytes/chunk")
}

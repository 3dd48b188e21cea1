package generator_test

import (
	"fmt"
	"sync"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/testdata/terraintest"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var games sync.Map // version to *datapack.Registry

// game returns the data of one version of the game.
func game(t testing.TB, version string) *datapack.Registry {
	t.Helper()
	path := reference.Path(t, "vanilla/"+version)
	registry, ok := games.Load(version)
	if !ok {
		loaded, err := datapack.Load(datapack.Options{Vanilla: path})
		must(t, err)
		registry, _ = games.LoadOrStore(version, loaded)
	}
	return registry.(*datapack.Registry)
}

// decode reads JSON by the rules for files.
func decode[T codec.Definition](t testing.TB, r *datapack.Registry, f *codec.Family, format string, args ...any) T {
	t.Helper()
	return terraintest.MustDecode[T](t, r, f, fmt.Sprintf(format, args...))
}

// vanillaTerrain returns the terrain of one of 26.3's dimensions.
func vanillaTerrain(t testing.TB, dimension string, options generator.Options) *generator.Terrain {
	t.Helper()
	terrain, err := game(t, "26.3").Terrain(datapack.DimensionID(dimension), options)
	must(t, err)
	return terrain
}

func chunkOf(t testing.TB, terrain *generator.Terrain, pos geom.ChunkPos) *world.Chunk {
	t.Helper()
	c, err := terrain.Chunk(t.Context(), pos)
	must(t, err)
	return c
}

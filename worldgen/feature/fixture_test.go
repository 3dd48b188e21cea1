package feature_test

import (
	"encoding/json"
	"sync"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/testdata/scenetest"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/world"
)

var loaded struct {
	sync.Once
	registry *datapack.Registry
	err      error
}

// vanilla returns the game's 26.3 data, which all the tests share.
func vanilla(t testing.TB) *datapack.Registry {
	path := reference.Path(t, "vanilla/26.3")
	loaded.Do(func() { loaded.registry, loaded.err = datapack.Load(datapack.Options{Vanilla: path}) })
	return must(loaded.registry, loaded.err)(t)
}

func overworld(t testing.TB) world.Dimension {
	return must(vanilla(t).Dimension(datapack.Overworld))(t).Dimension
}

// must ends the test if a call failed: must(call())(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// A layer is written [top y, block].
type layer struct {
	top   int32
	state string
}

func (l *layer) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]any{&l.top, &l.state})
}

func flatWorld(t testing.TB, d world.Dimension, seed int64, layers []layer, biome string) *world.World {
	var column []block.State
	for _, l := range layers {
		for state := scenetest.State(l.state); d.MinY+int32(len(column)) <= l.top; {
			column = append(column, state)
		}
	}
	chunk := world.FlatChunk(d, column)
	chunk.FillBiome(world.BiomeNamed(biome))
	w := world.New(d, seed, world.Repeat(chunk, world.Recipe{}))
	w.SetRules(vanilla(t).Rules())
	return w
}

package climate_test

import (
	"fmt"
	"testing"

	"hzsh/testdata/terraintest"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
)

// The expected biomes in this file are those of the cells one at a time, which is the plain path.

// checkScatter asks for cells along a strip, as a map does. Some come twice.
func checkScatter(t *testing.T, in *terraintest.Inventor, s boundSource) {
	start := geom.Pos{X: in.Between(-9999, 9999), Y: in.Between(-8, 30), Z: in.Between(-9999, 9999)}
	cells, apart := make([]geom.Pos, in.Between(1, 300)), terraintest.Pick[int32](in, 1, 1, 5)
	for i := range cells {
		cells[i] = start.Offset(int32(i)/4*apart-in.Between(0, 1), in.Between(0, 2), in.Between(0, 4))
	}
	for i, index := range s.AtEach(s.context(density.Lone), cells) {
		if got, want := s.Biomes[index].String(), s.biomeAt(cells[i]); got != want {
			t.Fatalf("cell %v: got %s, want %s", cells[i], got, want)
		}
	}
}

func TestScatterInInventedLists(t *testing.T) {
	terraintest.Cases(t, 60, func(in *terraintest.Inventor) {
		var biomes []string
		for i := range 12 {
			biomes = append(biomes, fmt.Sprint("test:biome", i))
			in.Pack.AddBiome(biomes[i], 0)
		}
		var router []any
		for range terraintest.ClimateKeys {
			// A climate that changes slowly makes a short list, and one that is rounded makes ties.
			slow := terraintest.Object{"type": "noise", "noise": in.Noise(), "xz_scale": 1.0 / 32, "y_scale": 1.0 / 32}
			rounded := terraintest.Object{"type": "round", "input": slow, "multiple": 0.125}
			router = append(router, terraintest.Pick[any](in, slow, slow, rounded, rounded, in.Climate()))
		}
		entries := in.Entries(terraintest.Pick(in, 1, 7, 37, 100, 400), biomes)
		r := in.Pack.Load(t)
		source := sourceOf(t, r, terraintest.Object{"type": "multi_noise", "biomes": entries})
		checkScatter(t, in, bind(t, r, source, in.Int64(), climate.Edition26_3, router...))
	})
}

func TestScatterInTheOverworld(t *testing.T) {
	s := vanillaOverworld(t, 7)
	terraintest.Cases(t, 30, func(in *terraintest.Inventor) { checkScatter(t, in, s) })
}

package generator_test

import (
	"math"
	"slices"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// The expected values are the full generator's: a column's blocks, and one cell's biome.

func TestGroundIsTheTopOfTheColumn(t *testing.T) {
	t.Parallel()
	for _, dimension := range []string{"overworld", "the_nether", "the_end"} {
		terrain := vanillaTerrain(t, dimension, generator.Options{Seed: 7})
		outline := terrain.Outline()
		const columns = 200
		same := 0
		for i := range int32(columns) {
			x, z := i*1001, i*-1737
			column, err := terrain.Column(t.Context(), x, z)
			must(t, err)
			column = column[:min(outline.GenHeight, outline.Height)]
			isRock := func(s block.State) bool { return s == outline.DefaultBlock }
			for outline.Ceiling && len(column) > 0 && isRock(column[len(column)-1]) {
				column = column[:len(column)-1]
			}
			for len(column) > 0 && !isRock(column[len(column)-1]) {
				column = column[:len(column)-1]
			}
			got, err := terrain.Ground(t.Context(), x, z)
			must(t, err)
			if got == outline.MinY+int32(len(column)) || len(column) == 0 && got == outline.GenHeight {
				same++
			}
		}
		t.Logf("%s: %d of %d", dimension, same, columns)
		if same < columns-4 { // an aquifer's wall may stand on top
			t.Errorf("%s: got the column's height in %d of %d", dimension, same, columns)
		}
	}
}

func TestBiomesAlongAreThoseOfTheCells(t *testing.T) {
	t.Parallel()
	terrain := vanillaTerrain(t, "overworld", generator.Options{Seed: 7})
	const columns = 200
	var same, layered int
	for i := range int32(columns) {
		x, z := i*1001, i*-1737
		var want []world.Biome
		for y := int32(-64); y < 320; y += generator.BiomeLevels {
			b, err := terrain.SampleBiome(t.Context(), geom.Pos{X: x, Y: y, Z: z}.BiomeCell())
			must(t, err)
			if !slices.Contains(want, b) {
				want = append(want, b)
			}
		}
		got, err := terrain.BiomesAlong(t.Context(), x, z)
		must(t, err)
		if slices.Equal(got, want) {
			same++
		}
		if len(got) > 1 {
			layered++
		}
	}
	if same < columns-2 || layered == 0 { // two biomes can tie
		t.Errorf("of %d columns, got the cells' biomes in %d, and several biomes in %d", columns, same, layered)
	}
}

// Some cells lie as far apart as any can. The small budget is enough for one cell, but not for a row.
func TestSampleBiomesAreThoseOfTheCells(t *testing.T) {
	t.Parallel()
	cells := []geom.Pos{{X: math.MinInt32, Z: math.MaxInt32}, {X: math.MaxInt32, Z: math.MinInt32}}
	for i := range int32(1500) {
		cells = append(cells, geom.Pos{X: i / 3 * (1 + i/1000*20), Y: 15 + i%2, Z: i % 3})
	}
	for _, dimension := range []string{"overworld", "the_nether", "the_end"} {
		for _, budget := range []int64{0, 1 << 13} {
			terrain := vanillaTerrain(t, dimension, generator.Options{Seed: 7, Budget: budget})
			got, err := terrain.SampleBiomes(t.Context(), cells)
			must(t, err)
			for i, cell := range cells {
				want, err := terrain.SampleBiome(t.Context(), cell)
				must(t, err)
				if got[i] != want {
					t.Fatalf("%s, cell %v: got %v, want %v", dimension, cell, got[i], want)
				}
			}
		}
	}
}

func BenchmarkGround(b *testing.B) {
	terrain := vanillaTerrain(b, "overworld", generator.Options{Seed: 7})
	for i := int32(0); b.Loop(); i++ {
		_, err := terrain.Ground(b.Context(), i%1000*16, i/1000*16)
		must(b, err)
	}
}

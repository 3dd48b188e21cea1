package generator_test

import (
	"testing"

	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A sketch is held against the column and the biome that the full generator gives.
func TestSketchIsNearTheColumn(t *testing.T) {
	t.Parallel()
	terrain := vanillaTerrain(t, "overworld", generator.Options{Seed: 7})
	const columns = 100
	var near, sameBiome int
	for i := range int32(columns) {
		x, z := i*1000+8, i*-1736+8
		sketch, err := terrain.Sketch(t.Context(), x, z)
		must(t, err)
		height, err := terrain.Height(t.Context(), world.OceanFloorWG, x, z)
		must(t, err)
		if max(sketch.Surface-height, height-sketch.Surface) <= 16 {
			near++
		}
		biome, err := terrain.SampleBiome(t.Context(), geom.Pos{X: x >> 2, Y: max(sketch.Surface, 63) >> 2, Z: z >> 2})
		must(t, err)
		if biome == sketch.Biomes[0] {
			sameBiome++
		}
	}
	// A peak or a cave's mouth can be missed, and two biomes can tie.
	if near < 90 || sameBiome < 99 {
		t.Errorf("of %d columns, got %d within 16 levels and %d with the same biome, want 90 and 99", columns, near, sameBiome)
	}
}

func BenchmarkSketch(b *testing.B) {
	terrain := vanillaTerrain(b, "overworld", generator.Options{Seed: 7})
	for i := int32(0); b.Loop(); i++ {
		_, err := terrain.Sketch(b.Context(), i%1000*1000+8, i*-48+8)
		must(b, err)
	}
}

package generator_test

import (
	"testing"

	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
)

// BenchmarkChunk makes squares of 16 by 16 chunks, which lie far apart so as to meet
// every kind of land. Its time is for one chunk, with its share of the square's margin.
func BenchmarkChunk(b *testing.B) {
	for _, c := range []struct {
		name, dimension string
		options         generator.Options
	}{
		{"overworld", "overworld", generator.Options{}},
		{"overworld-biomes", "overworld", generator.Options{Until: generator.Biomes}},
		{"overworld-fill", "overworld", generator.Options{Until: generator.Fill}},
		{"overworld-plain", "overworld", generator.Options{Plain: true}},
		{"nether", "nether", generator.Options{}},
		{"end", "end", generator.Options{}},
	} {
		b.Run(c.name, func(b *testing.B) {
			c.options.Seed = 12345
			terrain := vanillaTerrain(b, c.dimension, c.options)
			b.ReportAllocs()
			for i := int32(0); b.Loop(); i++ {
				square := i >> 8
				chunkOf(b, terrain, geom.ChunkPos{X: square*131 + i>>4&15, Z: square*-57 + i&15})
			}
		})
	}
}

// BenchmarkLoneChunk makes chunks that share nothing with one another.
func BenchmarkLoneChunk(b *testing.B) {
	terrain := vanillaTerrain(b, "overworld", generator.Options{Seed: 12345})
	for i := int32(0); b.Loop(); i++ {
		chunkOf(b, terrain, geom.ChunkPos{X: i * 131, Z: i * -57})
	}
}

// BenchmarkBind binds the overworld to a new seed.
func BenchmarkBind(b *testing.B) {
	vanillaTerrain(b, "overworld", generator.Options{})
	for seed := int64(0); b.Loop(); seed++ {
		vanillaTerrain(b, "overworld", generator.Options{Seed: seed})
	}
}

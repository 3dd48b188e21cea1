package world

import (
	"testing"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
)

// Specified: where a region spares the zoom, it gives the zoom's biome, and fails where that would.
func TestBiomeAgreesWithZoom(t *testing.T) {
	d, pick := Dimension{MinY: -16, Height: 48}, random.NewLegacy(1)
	plains, desert := BiomeNamed("minecraft:plains"), BiomeNamed("minecraft:desert")
	for mixed := range int32(10) {
		w := New(d, 7, Repeat(NewChunk(d), Recipe{}))
		for i := range int32(9) {
			c := NewChunk(d)
			c.SetBiomes(func(geom.Pos) Biome {
				if i < mixed && pick.IntN(8) == 0 {
					return desert
				}
				return plains
			})
			w.SetChunk(geom.ChunkPos{X: i%3 - 1, Z: i/3 - 1}, c)
		}
		for range 2_000 {
			r := NewRegion(t.Context(), w, geom.ChunkPos{}, pick, Options{})
			for i := range min(pick.IntN(30), 9) {
				r.Chunk(geom.ChunkPos{X: i%3 - 1, Z: i/3 - 1})
			}
			p := geom.Pos{X: pick.Between(-19, 34), Y: pick.Between(-24, 40), Z: pick.Between(-19, 34)}
			got := r.Biome(p)
			want, err := cellBiome(w.zoom.Cell(p), r.loadForBiome)
			if failure := r.Close(); got != want || (failure == nil) != (err == nil) {
				t.Fatalf("at %v: got %v and %v, want %v and %v", p, got, failure, want, err)
			}
		}
	}
}

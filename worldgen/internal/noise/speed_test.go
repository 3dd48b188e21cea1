package noise

import (
	"testing"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
)

// BenchmarkFill fills the corners of a chunk's cells. Its figure is for one sample of one lattice.
func BenchmarkFill(b *testing.B) {
	n := NewNormal(random.NewXoroshiro(1), FromLegacy(-8, []float64{1, 1, 1, 1}))
	f := Filler{Grid: geom.Grid{Count: geom.Pos{X: 5, Y: 49, Z: 5}, Step: geom.Pos{X: 4, Y: 8, Z: 4}}}
	f.Runs = f.Grid.AppendColumns(nil)
	out := make([]float32, f.Grid.Len())
	for b.Loop() {
		n.Fill(out, &f, 1, 1)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(out)*n.Layers()), "ns/sample")
}

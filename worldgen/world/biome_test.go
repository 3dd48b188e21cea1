package world

import (
	"slices"
	"testing"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
)

// The expected cells are those of the positions one at a time.
func TestZoomOfManyPositions(t *testing.T) {
	r := random.NewXoroshiro(1)
	zoom, positions := NewZoom(r.Long()), make([]geom.Pos, 5000)
	for i := range positions {
		positions[i] = geom.Pos{X: r.Between(-20, 20), Y: r.Between(-20, 20), Z: r.Between(-50, 50)}
	}
	cells := slices.Clone(positions)
	zoom.Cells(cells)
	for i, p := range positions {
		if want := zoom.Cell(p); cells[i] != want {
			t.Fatalf("at %v: got %v, want %v", p, cells[i], want)
		}
	}
}

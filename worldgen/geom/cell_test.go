package geom_test

import (
	"testing"

	"hzsh/worldgen/geom"
)

// The expected values are worked out from the sizes: 4 blocks to a cell, and 16 to a chunk.
func TestCellsAndIndicesRoundDown(t *testing.T) {
	p := geom.Pos{X: -17, Y: -1, Z: 22}
	cell := p.BiomeCell()
	if want := (geom.Pos{X: -5, Y: -1, Z: 5}); cell != want {
		t.Errorf("got the cell %v, want %v", cell, want)
	}
	if got, want := cell.CellCorner(), (geom.Pos{X: -20, Y: -4, Z: 20}); got != want {
		t.Errorf("got the corner %v, want %v", got, want)
	}
	if got, want := cell.CellChunk(), (geom.ChunkPos{X: -2, Z: 1}); got != want {
		t.Errorf("got the chunk %v, want %v", got, want)
	}
	if got, want := p.Chunk().FirstCell(), (geom.Pos{X: -8, Z: 4}); got != want {
		t.Errorf("got the first cell %v, want %v", got, want)
	}
	if got, want := p.ColumnIndex(), int32(6*16+15); got != want {
		t.Errorf("got the column %d, want %d", got, want)
	}
	if got, want := p.IndexInSection(), int32(15*256+6*16+15); got != want {
		t.Errorf("got the index %d, want %d", got, want)
	}
}

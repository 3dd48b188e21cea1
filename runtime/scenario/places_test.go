package scenario

import (
	"slices"
	"testing"

	"hzsh/runtime/survey"
	"hzsh/worldgen/geom"
)

func TestSpiralFillsSquares(t *testing.T) {
	var seen []geom.ChunkPos
	for i := range 15 * 15 {
		seen = append(seen, spiral(i))
	}
	for pos := range survey.Square(geom.ChunkPos{}, 15*15).All() {
		if !slices.Contains(seen, pos) {
			t.Errorf("chunk %v is missed", pos)
		}
	}
}

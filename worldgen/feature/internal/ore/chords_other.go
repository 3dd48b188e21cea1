//go:build !amd64

package ore

import "hzsh/worldgen/world"

func addChords(slices [][world.CellsHeight]uint32, firstX int32, ys span, b *ball) (sure bool) {
	return addPlainChords(slices, firstX, ys, b)
}

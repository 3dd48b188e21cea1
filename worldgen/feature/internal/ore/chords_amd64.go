package ore

import (
	"golang.org/x/sys/cpu"

	"hzsh/worldgen/world"
)

// addChords is addPlainChords, eight levels at a time if the CPU has AVX2.
func addChords(slices [][world.CellsHeight]uint32, firstX int32, ys span, b *ball) (sure bool) {
	if !cpu.X86.HasAVX2 {
		return addPlainChords(slices, firstX, ys, b)
	}
	const lanes = 8
	sure = true
	for y := ys.first &^ (lanes - 1); y < ys.end && len(slices) > 0; y += lanes {
		sure = addChordsAVX2(&slices[0][y : y+lanes][0], len(slices), firstX, y, b) && sure
	}
	return sure
}

// addChordsAVX2 works on eight rows in each of count slices, which must be at least one.
//
//go:noescape
func addChordsAVX2(rows *uint32, count int, firstX, firstY int32, b *ball) (sure bool)

package ore

import (
	"math"

	"hzsh/worldgen/internal/vector"
	"hzsh/worldgen/world"
)

// A ball is a sphere within a veinBox, roughly. The centre of cell i lies at i + 1,
// so that no coordinate is negative.
type ball struct {
	x, y, z, radius fixed
	xs, ys          span // its rows. Neither is empty, as the radius is at least a half.
	station         int  // in the chain
}

// margin is 2^-14 of a cell's face, in the square of a fixed. Rounding moves a squared
// length within a ball by less than half of that.
const margin = 0x1p34

// cellsWithin returns the cells whose centres may lie within a radius of a coordinate.
func cellsWithin(radius, coordinate fixed) span {
	radius += one >> 14
	return span{int32(coordinate-radius) >> fractionBits, int32(coordinate+radius) >> fractionBits}
}

// addChords adds the cells that are surely inside some balls. It reports
// whether all the others are surely outside.
//
// A row crosses a ball in a chord, so a square root finds all its cells. That is
// done for a ball that is a little too small, and for one that is a little too large.
func addChords(cells *world.Cells, balls []ball) (sure bool) {
	if vector.Enabled {
		return chordKernel(cells, balls)
	}
	sure = true
	for i := range balls {
		sure = balls[i].addChords(cells) && sure
	}
	return sure
}

func (b *ball) addChords(cells *world.Cells) (sure bool) {
	square := func(length fixed) float32 { return float32(float32(length) * float32(length)) }
	var unsure uint32
	for y := b.ys.first; y < b.ys.end; y++ {
		disc := square(b.radius) - square(fixed(y+1)*one-b.y)
		small, large := disc-margin, disc+margin
		for x := b.xs.first; x < b.xs.end; x++ {
			across := square(fixed(x+1)*one - b.x)
			inside := b.chord(small - across)
			cells[x][y] |= inside
			unsure |= inside ^ b.chord(large-across)
		}
	}
	return unsure == 0
}

// chord has a bit for each cell of a row whose squared distance from the ball's z is within a limit.
func (b *ball) chord(limit float32) uint32 {
	half := fixed(float32(math.Sqrt(float64(max(limit, 0)))))
	return 1<<(uint32(b.z+half)>>fractionBits%32) - 1<<(uint32(b.z-half)>>fractionBits%32)
}

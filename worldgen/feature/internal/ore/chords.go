package ore

import (
	"math"

	"hzsh/worldgen/internal/vector"
	"hzsh/worldgen/world"
)

// A ball is a sphere within a claim, rounded to float32. The centre of cell i lies
// at i + 1, so that no coordinate is negative, and a cast rounds down.
type ball struct {
	x, y, z, radius float32
	xs, ys          span // its rows. Neither is empty, as the radius is at least a half.
	station         int  // in the chain
}

// doubt bounds what that rounding can do to a squared length within a ball, which is under 7e-5.
const doubt = 0x1p-13

// cellsWithin returns the cells whose centres may lie within a radius of a coordinate.
func cellsWithin(radius, coordinate float32) span {
	return span{int32(coordinate - radius - doubt), int32(coordinate + radius + doubt)}
}

// addChords adds the cells that are surely inside some balls. It reports
// whether all the others are surely outside.
//
// A row crosses a ball in a chord, so one square root finds all its cells. The
// chord is made a little too short, and then the nearest cell beyond it is tested.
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
	sure = true
	for x := b.xs.first; x < b.xs.end; x++ {
		dx := float32(x+1) - b.x
		disc := float32(b.radius*b.radius) - float32(dx*dx)
		for y := b.ys.first; y < b.ys.end; y++ {
			dy := float32(y+1) - b.y
			rest := disc - float32(dy*dy)
			half := float32(math.Sqrt(float64(max(rest-doubt, 0))))
			north, south := uint32(b.z-half), uint32(b.z+half)
			cells[x][y] |= 1<<(south%32) - 1<<(north%32)
			before, after := b.z-float32(north), float32(south+1)-b.z
			if before*before < rest+doubt || after*after < rest+doubt {
				sure = false
			}
		}
	}
	return sure
}

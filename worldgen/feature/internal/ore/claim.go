package ore

import (
	"math"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A claim is the box that a vein works in, and the cells of it that its spheres
// cover. The largest is 26 × 14 × 26, and no sphere is large enough to poke out of it.
type claim struct {
	corner  geom.Pos
	covered world.Cells
}

// A span is some of a claim's cells along one axis, up to but not including end.
type span struct{ first, end int32 }

func (s span) empty() bool        { return s.first >= s.end }
func (s span) joined(o span) span { return span{min(s.first, o.first), max(s.end, o.end)} }
func (s span) within(o span) span { return span{max(s.first, o.first), min(s.end, o.end)} }

// A ball is a sphere within a claim, rounded to float32. The centre of cell i lies
// at i + 1, so that no coordinate is negative, and a cast rounds down.
type ball struct{ x, y, z, radius float32 }

// doubt bounds what that rounding can do to a squared length within a ball, twice over.
const doubt = 0x1p-13

// cellsWithin returns the cells whose centres may lie within a radius of a coordinate.
func cellsWithin(radius, coordinate float32) span {
	return span{int32(coordinate - radius - doubt), int32(coordinate + radius + doubt)}
}

// cover adds the cells of a sphere, and returns the box that they lie in.
func (c *claim) cover(centre point, radius float64) (xs, ys, zs span) {
	local := func(coordinate float64, corner int32) float32 { return float32(coordinate - float64(corner) + 0.5) }
	b := ball{local(centre.x, c.corner.X), local(centre.y, c.corner.Y), local(centre.z, c.corner.Z), float32(radius)}
	xs, ys, zs = cellsWithin(b.radius, b.x), cellsWithin(b.radius, b.y), cellsWithin(b.radius, b.z)
	if !addChords(c.covered[xs.first:xs.end], xs.first, ys, &b) {
		c.addEachCell(centre, radius, xs, ys, zs)
	}
	return xs, ys, zs
}

// addPlainChords adds the cells that are surely inside a ball, to slices of a claim
// that start at firstX. It reports whether all the others are surely outside.
//
// A row crosses the ball in a chord, so a square root finds all its cells. That
// is done for a ball a little too small and for one a little too large.
func addPlainChords(slices [][world.CellsHeight]uint32, firstX int32, ys span, b *ball) (sure bool) {
	var unsure uint32
	for i := range slices {
		dx := float32(firstX+int32(i)+1) - b.x
		disc := float32(b.radius*b.radius) - float32(dx*dx)
		for y := ys.first; y < ys.end; y++ {
			dy := float32(y+1) - b.y
			rest := disc - float32(dy*dy)
			inside := chord(b.z, rest-doubt)
			slices[i][y] |= inside
			unsure |= inside ^ chord(b.z, rest+doubt)
		}
	}
	return unsure == 0
}

// chord has a bit for each cell whose squared distance from the middle is less than limit.
func chord(middle, limit float32) uint32 {
	half := float32(math.Sqrt(float64(max(limit, 0))))
	return 1<<(uint32(middle+half)%32) - 1<<(uint32(middle-half)%32)
}

// addEachCell adds the cells of a box that the game, with its own rounding, finds in a sphere.
func (c *claim) addEachCell(centre point, radius float64, xs, ys, zs span) {
	square := func(corner, cell int32, centre float64) float64 {
		d := (float64(corner) + float64(cell) + 0.5 - centre) / radius
		return float64(d * d)
	}
	for x := xs.first; x < xs.end; x++ {
		for y := ys.first; y < ys.end; y++ {
			across := square(c.corner.X, x, centre.x) + square(c.corner.Y, y, centre.y)
			for z := zs.first; z < zs.end; z++ {
				if across+square(c.corner.Z, z, centre.z) < 1 {
					c.covered[x][y] |= 1 << z
				}
			}
		}
	}
}

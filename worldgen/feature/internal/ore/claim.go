package ore

import (
	"math"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// Room for the largest box, 26 × 14 × 26, and for the rows of the widest sphere, of radius 4.5.
const (
	maxWidth  = 32
	maxHeight = 16
	maxRows   = 10 * 10
)

// A claim is the box that a vein works in, and the cells of it already tried.
// No sphere is large enough to poke out of it.
type claim struct {
	corner geom.Pos
	tried  [maxWidth][maxHeight]uint32 // by x and y, with a bit for each z
}

// A row is some cells of a claim that differ only in z, which has a bit for each.
type row struct {
	x, y uint8
	z    uint32
}

// Lengths within a claim are fixed-point numbers of cells. Working them out is
// off by less than slack.
const (
	fractionBits = 20
	oneCell      = 1 << fractionBits
	slack        = 4
)

// fixed returns a coordinate as a length from the centre of the cell before the
// claim's first, so that it is positive.
func fixed(coordinate float64, corner int32) float64 {
	return float64((coordinate - float64(corner) + 0.5) * oneCell)
}

// cellsWithin returns the cells whose centres may lie within a radius of a
// coordinate: from first up to but not including end.
func cellsWithin(radius, coordinate float64) (first, end int64) {
	return (int64(coordinate-radius) - slack) >> fractionBits, (int64(coordinate+radius) + slack) >> fractionBits
}

// take returns the cells of a sphere that no earlier one has taken, in the
// game's order.
//
// A row crosses the sphere in a chord, so one square root finds all its cells.
// Only where an end of the chord is too near a cell's centre to call are they
// tested one by one, with the game's own rounding.
func (b *claim) take(centre point, radius float64, d *world.Dimension, rows *[maxRows]row) []row {
	cx, cy, cz := fixed(centre.x, b.corner.X), fixed(centre.y, b.corner.Y), int64(fixed(centre.z, b.corner.Z))
	r := float64(radius * oneCell)
	firstX, endX := cellsWithin(r, cx)
	firstY, endY := cellsWithin(r, cy)
	floor := int64(d.MinY) - int64(b.corner.Y)
	firstY, endY = max(firstY, floor, 0), min(endY, floor+int64(d.Height), maxHeight)
	n := 0
	for x := max(firstX, 0); x < min(endX, maxWidth); x++ {
		dx := float64((x+1)*oneCell) - cx
		disc, tried := float64(r*r)-float64(dx*dx), &b.tried[x]
		for y := firstY; y < endY; y++ {
			dy := float64((y+1)*oneCell) - cy
			rest := disc - float64(dy*dy)
			half := int64(math.Sqrt(math.Abs(rest))) &^ (int64(math.Float64bits(rest)) >> 63) // 0 if the row misses
			north, south := cz-half, cz+half
			cells := uint32(1)<<(south>>fractionBits&31) - uint32(1)<<(north>>fractionBits&31)
			if (north+slack)&(oneCell-1) < 2*slack || (south+slack)&(oneCell-1) < 2*slack {
				cells = cellByCell(centre, radius, b.corner.Offset(int32(x), int32(y), 0))
			}
			cells &^= tried[y]
			tried[y] |= cells
			if rows[n] = (row{uint8(x), uint8(y), cells}); cells != 0 {
				n++
			}
		}
	}
	return rows[:n]
}

// cellByCell has a bit for each cell of the row from start that the game finds in a sphere.
func cellByCell(centre point, radius float64, start geom.Pos) (cells uint32) {
	square := func(cell, centre float64) float64 {
		d := (cell + 0.5 - centre) / radius
		return float64(d * d)
	}
	across := square(float64(start.X), centre.x) + square(float64(start.Y), centre.y)
	for z := range maxWidth {
		if across+square(float64(start.Z)+float64(z), centre.z) < 1 {
			cells |= 1 << z
		}
	}
	return cells
}

package ore

import (
	"math/bits"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A veinBox is the box that a vein works in, and the cells of it that its spheres
// cover. The largest is 26 × 14 × 26, and no sphere is large enough to poke out of it.
//
// Its rows run along z, which the game's loop takes fastest. The rows of a section
// run along x, so a veinBox that is filled in no set order is mirrored: its x is the world's z.
type veinBox struct {
	chain
	corner   geom.Pos
	mirrored bool

	balls      []ball      // one for each sphere that is kept, in order
	xs, ys, zs span        // of all the balls
	covered    world.Cells // by x and y, with a bit for each z. Outside xs it is stale.
	room       [maxSize]ball
}

// A span is some of a veinBox's cells along one axis, up to but not including end.
type span struct{ first, end int32 }

func (s span) empty() bool        { return s.first >= s.end }
func (s span) joined(o span) span { return span{min(s.first, o.first), max(s.end, o.end)} }
func (s span) within(o span) span { return span{max(s.first, o.first), min(s.end, o.end)} }

// mirror exchanges x and z. The balls must then be found again.
func (c *veinBox) mirror() {
	c.mirrored = !c.mirrored
	c.corner.X, c.corner.Z = c.corner.Z, c.corner.X
	start, end := &c.axis.start, &c.axis.end
	start.x, start.z = start.z, start.x
	end.x, end.z = end.z, end.x
}

// findBalls finds the balls of the chain, which must have a sphere. They cover nothing yet.
func (c *veinBox) findBalls() {
	local := func(coordinate float64, corner int32) fixed { return fix(coordinate - float64(corner) + 0.5) }
	start, end := c.axis.start, c.axis.end
	x, y, z := local(start.x, c.corner.X), local(start.y, c.corner.Y), local(start.z, c.corner.Z)
	dx, dy, dz := fix(end.x-start.x), fix(end.y-start.y), fix(end.z-start.z)

	none := span{first: world.CellsWidth}
	xs, ys, zs := none, none, none
	balls := c.room[:bits.OnesCount64(c.kept)]
	for n, kept := 0, c.kept; n < len(balls); n, kept = n+1, kept&(kept-1) {
		b := &balls[n]
		b.station = bits.TrailingZeros64(kept)
		at, radius := &c.stations[b.station], c.rough[b.station]
		b.x = x + at.of(dx)
		b.y = y + at.of(dy)
		b.z = z + at.of(dz)
		b.radius = radius
		b.xs = cellsWithin(radius, b.x)
		b.ys = cellsWithin(radius, b.y)
		xs = xs.joined(b.xs)
		ys = ys.joined(b.ys)
		zs = zs.joined(cellsWithin(radius, b.z))
	}
	c.balls = balls
	c.xs = xs
	c.ys = ys
	c.zs = zs
	clear(c.covered[xs.first:xs.end])
}

// cover adds the cells of some of the balls.
func (c *veinBox) cover(balls []ball) {
	if addChords(&c.covered, balls) {
		return
	}
	for i := range balls {
		if len(balls) == 1 || !addChords(&c.covered, balls[i:i+1]) {
			c.addEachCell(&balls[i])
		}
	}
}

// addEachCell adds the cells that the game, with its own rounding, finds in a ball's sphere.
func (c *veinBox) addEachCell(b *ball) {
	centre, radius, zs := c.centre(b.station), c.radii[b.station], cellsWithin(b.radius, b.z)
	square := func(corner, cell int32, centre float64) float64 {
		d := (float64(corner) + float64(cell) + 0.5 - centre) / radius
		return float64(d * d)
	}
	for x := b.xs.first; x < b.xs.end; x++ {
		for y := b.ys.first; y < b.ys.end; y++ {
			xx, yy := square(c.corner.X, x, centre.x), square(c.corner.Y, y, centre.y)
			for z := zs.first; z < zs.end; z++ {
				zz := square(c.corner.Z, z, centre.z)
				sum := xx + yy + zz
				if c.mirrored {
					sum = zz + yy + xx
				}
				if sum < 1 {
					c.covered[x][y] |= 1 << z
				}
			}
		}
	}
}

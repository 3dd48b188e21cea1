// Package sweep visits areas in the orders that features use. Each visit is
// charged to the work budget in advance, so one that is too large never starts.
package sweep

import (
	"iter"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// Square visits the offsets dx, dz from -radius to radius, dz fastest.
func Square(r *world.Region, radius int32) iter.Seq2[int32, int32] {
	return Rectangle(r, radius, radius)
}

// Rectangle is Square with a radius for each axis. A negative one gives nothing.
func Rectangle(r *world.Region, xRadius, zRadius int32) iter.Seq2[int32, int32] {
	return func(yield func(dx, dz int32) bool) {
		area := geom.Box{}.Grow(xRadius, 0, zRadius).Volume()
		if area == 0 || !r.Spend(area) {
			return
		}
		for dx := -xRadius; dx <= xRadius && !r.Failed(); dx++ {
			for dz := -zRadius; dz <= zRadius; dz++ {
				if !yield(dx, dz) {
					return
				}
			}
		}
	}
}

// Box visits the cells between two corners: x fastest, then y, then z. If a
// corner has wrapped around the end of the integers, the box spans nearly all
// of them, and the game all but hangs.
func Box(r *world.Region, a, b geom.Pos) iter.Seq[geom.Pos] {
	return func(yield func(geom.Pos) bool) {
		if box := geom.Between(a, b); r.Spend(box.Volume()) {
			box.All()(yield)
		}
	}
}

// Around is Box for the cells within a reach of the centre along each axis.
func Around(r *world.Region, centre geom.Pos, x, y, z int32) iter.Seq[geom.Pos] {
	return Box(r, centre.Offset(-x, -y, -z), centre.Offset(x, y, z))
}

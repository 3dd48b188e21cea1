package cave

import (
	"iter"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
)

// diamond visits the cells within a reach of centre on each axis, and within the
// greatest of those by Manhattan distance. It goes outward, one distance at a
// time; within each, x is slowest, and a cell comes just before its mirror in z.
func diamond(centre, reach geom.Pos) iter.Seq[geom.Pos] {
	return func(yield func(geom.Pos) bool) {
		for distance := range max(reach.X, reach.Y, reach.Z) + 1 {
			lastX := min(reach.X, distance)
			for x := -lastX; x <= lastX; x++ {
				lastY := min(reach.Y, distance-jmath.Abs(x))
				for y := -lastY; y <= lastY; y++ {
					z := distance - jmath.Abs(x) - jmath.Abs(y)
					if z > reach.Z {
						continue
					}
					if !yield(centre.Offset(x, y, z)) || z != 0 && !yield(centre.Offset(x, y, -z)) {
						return
					}
				}
			}
		}
	}
}

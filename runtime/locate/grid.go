package locate

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
)

// cellSize is the side of the cells in which biomes are stored.
const cellSize = 4

// A grid is the columns of cells that a search tries. They lie at multiples of a spacing,
// which is finest about the centre, where a miss would matter most and costs least to avoid.
// Each spacing divides the next, so the columns of a wide one are among those of all finer.
type grid struct {
	centre          geom.Pos
	radius, spacing int32
}

// A column is 4 by 4 blocks, over the whole height of the world.
type column struct {
	corner   geom.Pos // its lowest x and z
	distance float64  // of its middle from the grid's centre
}

func (g grid) column(x, z int32) column {
	const toMiddle = (cellSize - 1) / 2.0
	dx := float64(x-g.centre.X) + toMiddle
	dz := float64(z-g.centre.Z) + toMiddle
	return column{geom.Pos{X: x, Z: z}, math.Sqrt(float64(dx*dx) + float64(dz*dz))}
}

// distanceTo leaves out the difference in height.
func (g grid) distanceTo(p geom.Pos) float64 { return math.Sqrt(p.AtY(0).DistanceSquared(g.centre)) }

func nearestFirst(a, b column) int {
	return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.corner.X, b.corner.X), cmp.Compare(a.corner.Z, b.corner.Z))
}

// spacingAt returns the spacing at a distance: 4 within 128 blocks, 8 within 256, and so on up to the grid's own.
func (g grid) spacingAt(distance int32) int32 {
	const columnsOut = 32 // how many spacings from the centre each one lasts
	spacing := int32(cellSize)
	for spacing < g.spacing && distance >= spacing*columnsOut {
		spacing *= 2
	}
	return spacing
}

// batches gives all the columns, nearest first, in shares that are worth a goroutine.
func (g grid) batches() iter.Seq[[]column] {
	const batchSize = 128
	return func(yield func([]column) bool) {
		// A column reaches a little nearer than its middle.
		for inner := int32(0); inner < g.radius+cellSize; {
			spacing := g.spacingAt(inner)
			outer := min(inner+2*spacing, g.radius+cellSize)
			for batch := range slices.Chunk(g.ring(inner, outer, spacing), batchSize) {
				if !yield(batch) {
					return
				}
			}
			inner = outer
		}
	}
}

// ring returns the columns from one distance up to, but not including, another.
func (g grid) ring(inner, outer, spacing int32) (columns []column) {
	roundDown := func(n int32) int32 { return jmath.FloorDiv(n, spacing) * spacing }
	// Rows are cut by corners, with a margin for the way from there to the middles.
	near, far := int64(max(inner-cellSize, 0)), int64(outer+cellSize)
	for z := roundDown(g.centre.Z - int32(far)); z <= g.centre.Z+int32(far); z += spacing {
		dz := int64(z - g.centre.Z)
		hole := jmath.Floor(math.Sqrt(float64(max(near*near-dz*dz, 0))))
		reach := jmath.Ceil(math.Sqrt(float64(max(far*far-dz*dz, 0))))
		for x := roundDown(g.centre.X - reach); x <= g.centre.X+reach; x += spacing {
			if jmath.Abs(x-g.centre.X) < hole {
				x = max(x, roundDown(g.centre.X+hole))
			}
			if c := g.column(x, z); c.distance >= float64(inner) && c.distance < float64(outer) {
				columns = append(columns, c)
			}
		}
	}
	slices.SortFunc(columns, nearestFirst)
	return columns
}

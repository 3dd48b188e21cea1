package survey

import (
	"iter"
	"math"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
)

// An Area is the first Count chunks of a rectangle, taken with x outer and z inner.
type Area struct {
	Min, Max geom.ChunkPos
	Count    int64
}

// Rectangle returns all the chunks between two corners.
func Rectangle(low, high geom.ChunkPos) Area {
	return Area{low, high, (int64(high.X) - int64(low.X) + 1) * (int64(high.Z) - int64(low.Z) + 1)}
}

// Square returns count chunks about a centre, as near to a square as can be.
// Sixty-four about (0, 0) run from -4 to 3.
func Square(centre geom.ChunkPos, count int32) Area {
	depth := max(jmath.Ceil(math.Sqrt(float64(count))), 1)
	width := (count-1)/depth + 1
	low := geom.ChunkPos{X: centre.X - width/2, Z: centre.Z - depth/2}
	return Area{low, geom.ChunkPos{X: low.X + width - 1, Z: low.Z + depth - 1}, int64(count)}
}

// Grown returns a whole rectangle with so many more chunks on each side.
func (a Area) Grown(by int32) Area {
	return Rectangle(geom.ChunkPos{X: a.Min.X - by, Z: a.Min.Z - by}, geom.ChunkPos{X: a.Max.X + by, Z: a.Max.Z + by})
}

// Around returns the rectangle that holds some chunks, with their number for its count.
func Around(chunks []geom.ChunkPos) Area {
	if len(chunks) == 0 {
		return Area{}
	}
	area := Area{Min: chunks[0], Max: chunks[0], Count: int64(len(chunks))}
	for _, chunk := range chunks {
		area.Min = geom.ChunkPos{X: min(area.Min.X, chunk.X), Z: min(area.Min.Z, chunk.Z)}
		area.Max = geom.ChunkPos{X: max(area.Max.X, chunk.X), Z: max(area.Max.Z, chunk.Z)}
	}
	return area
}

// At returns chunk number i, counted from 0.
func (a Area) At(i int64) geom.ChunkPos {
	depth := int64(a.Max.Z) - int64(a.Min.Z) + 1
	return geom.ChunkPos{X: a.Min.X + int32(i/depth), Z: a.Min.Z + int32(i%depth)}
}

// All visits the chunks in order.
func (a Area) All() iter.Seq[geom.ChunkPos] {
	return func(yield func(geom.ChunkPos) bool) {
		for i := range a.Count {
			if !yield(a.At(i)) {
				return
			}
		}
	}
}

// Plots cuts an area into strips of so many chunks along z, and each strip into
// pieces of at most that number squared. The slice is used again.
func (a Area) Plots(side int64) iter.Seq[[]geom.ChunkPos] {
	return func(yield func([]geom.ChunkPos) bool) {
		var plot []geom.ChunkPos
		depth := int64(a.Max.Z) - int64(a.Min.Z) + 1
		for z := int64(0); z < min(depth, a.Count); z += side {
			width := min(depth-z, side)
			for first := z; first < a.Count; first += depth {
				for i := first; i < min(first+width, a.Count); i++ {
					plot = append(plot, a.At(i))
				}
				if int64(len(plot))+width > side*side || a.Count-first <= depth {
					if !yield(plot) {
						return
					}
					plot = plot[:0]
				}
			}
		}
	}
}

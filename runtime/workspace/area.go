package workspace

import (
	"fmt"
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

// MaxChunks bounds the area that a user may ask for: hours of work, and far more
// than any statistic needs.
const MaxChunks = 1 << 24

// Check reports an area of more than MaxChunks.
func (a Area) Check() error {
	if a.Count > MaxChunks {
		return fmt.Errorf("got %d chunks, past the limit of %d", a.Count, MaxChunks)
	}
	return nil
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

// At returns chunk number i, counted from 0.
func (a Area) At(i int64) geom.ChunkPos {
	depth := int64(a.Max.Z) - int64(a.Min.Z) + 1
	return geom.ChunkPos{X: a.Min.X + int32(i/depth), Z: a.Min.Z + int32(i%depth)}
}

// All visits the chunks in order.
func (a Area) All() iter.Seq[geom.ChunkPos] {
	return func(yield func(geom.ChunkPos) bool) {
		for i := int64(0); i < a.Count && yield(a.At(i)); i++ {
		}
	}
}

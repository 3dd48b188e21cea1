package survey

import (
	"iter"
	"math"
	"slices"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
)

// An Area is the first Count chunks of a rectangle, or of a list of chunks that lie within
// it. They are taken with x outer and z inner.
type Area struct {
	Min, Max geom.ChunkPos
	Count    int64

	listed []geom.ChunkPos // nil for the whole rectangle
}

// Listed returns the area of some chunks, each once. There must be at least one.
func Listed(chunks []geom.ChunkPos) Area {
	chunks = slices.Compact(slices.SortedFunc(slices.Values(chunks), geom.ChunkPos.Compare))
	area := Around(chunks)
	if area.Count != Rectangle(area.Min, area.Max).Count {
		area.listed = chunks
	}
	return area
}

// HasGaps reports whether the area was listed, and its chunks do not fill their rectangle.
func (a Area) HasGaps() bool { return a.listed != nil }

// Rectangle returns all the chunks between two corners.
func Rectangle(low, high geom.ChunkPos) Area {
	return Area{Min: low, Max: high, Count: (int64(high.X) - int64(low.X) + 1) * (int64(high.Z) - int64(low.Z) + 1)}
}

// Square returns count chunks about a centre, as near to a square as can be.
// Sixty-four about (0, 0) run from -4 to 3.
func Square(centre geom.ChunkPos, count int32) Area {
	depth := max(jmath.Ceil(math.Sqrt(float64(count))), 1)
	width := (count-1)/depth + 1
	low := geom.ChunkPos{X: centre.X - width/2, Z: centre.Z - depth/2}
	return Area{Min: low, Max: geom.ChunkPos{X: low.X + width - 1, Z: low.Z + depth - 1}, Count: int64(count)}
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
	if a.listed != nil {
		return a.listed[i]
	}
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
	if a.listed != nil {
		return slices.Values(a.listedPlots(side))
	}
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

// listedPlots divides the listed chunks among squares of a side.
func (a Area) listedPlots(side int64) (plots [][]geom.ChunkPos) {
	numbers := map[[2]int64]int{}
	for chunk := range a.All() {
		square := [2]int64{(int64(chunk.X) - int64(a.Min.X)) / side, (int64(chunk.Z) - int64(a.Min.Z)) / side}
		number, met := numbers[square]
		if !met {
			number = len(plots)
			numbers[square] = number
			plots = append(plots, nil)
		}
		plots[number] = append(plots[number], chunk)
	}
	return plots
}

package explain

import (
	"fmt"
	"strings"

	"hzsh/runtime/lint"
	"hzsh/runtime/outline"
	"hzsh/runtime/trace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
)

// A tally is a Stage that is being counted.
type tally struct {
	def      codec.Definition
	index    int32 // of a modifier in its chain
	children []*tally

	in, out, blocks int64
	y               span   // of a modifier's outputs
	movedY          bool   // one of those had another y than its input
	biome           string // that a biome filter passed
	reasons, notes  causeCounts

	cachedLabel string
}

// A root is the tally of an outermost feature.
type root struct {
	tally
	name    string
	origins origins
	far     farWrites
	failure error

	// asInDecoration says that it was started at a chunk's corner, at the bottom of the world.
	asInDecoration bool
	// flow and ranges are the static analysis, which is made when first needed.
	analysed bool
	flow     *lint.Flow // nil for a bare feature
	ranges   lint.Ranges
}

// origins counts the positions that reach an outermost feature.
type origins struct {
	count   int64
	chunks  int64 // that had any
	stacked int64 // those in the same column as an earlier one, the first of their chunk

	inChunk     bool     // the current chunk has had one
	firstColumn geom.Pos // of the current chunk
}

func (o *origins) nextChunk() { o.inChunk = false }

func (o *origins) add(p geom.Pos) {
	o.count++
	column := p.AtY(0)
	switch {
	case !o.inChunk:
		o.inChunk = true
		o.firstColumn = column
		o.chunks++
	case column == o.firstColumn:
		o.stacked++
	}
}

// allStacked reports whether each chunk's origins were in one column, and some chunk had several.
func (o *origins) allStacked() bool { return o.stacked > 0 && o.stacked+o.chunks == o.count }

// farWrites counts the writes that the game drops, and describes the first.
type farWrites struct {
	count int64
	first string
}

func (f *farWrites) add(stack []visit, p geom.Pos, chunk geom.ChunkPos) {
	f.count++
	if f.count > 1 {
		return
	}
	var frame *trace.Frame
	for _, v := range stack {
		frame = &trace.Frame{Def: v.def, Parent: frame}
	}
	path := outline.Short(strings.Join(frame.Path(), " > "))
	f.first = fmt.Sprintf("%v from chunk %d,%d, by %s", trace.PointOf(p), chunk.X, chunk.Z, path)
}

// writeCounts counts writes by what came of them.
type writeCounts struct{ changed, same, outside, far int64 }

// whyNoChange says why the writes since an earlier count changed nothing.
func (w writeCounts) whyNoChange(earlier writeCounts) string {
	switch {
	case w.far > earlier.far:
		return "its blocks fall outside the 3×3 chunks"
	case w.outside > earlier.outside:
		return "its blocks fall above or below the world"
	case w.same > earlier.same:
		return "its blocks were there already"
	}
	return "it writes no block"
}

package atlas

import (
	"context"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// A mark is a block that the mapped feature placed. A map may have millions, so it is kept small.
type mark struct {
	block, before block.Block
	origin        int32 // where that run of the feature started, among its watcher's origins
}

// A slot is the position of a block within the map of a feature: 10 bits each for the column and
// the row, and 12 for y, which is enough for the tallest world.
type slot uint32

// slotOf reports whether the position is on the map.
func (f frame) slotOf(p geom.Pos) (slot, bool) {
	column, row, isShown := f.index(p)
	return slot(p.Y)<<20 | slot(row)<<10 | slot(column), isShown
}

func (f frame) posOf(s slot) geom.Pos {
	return f.at(int32(s&1023), int32(s>>10&1023)).AtY(int32(s) >> 20)
}

// A watcher is the world.Observer that keeps one feature's blocks, wherever that runs:
// listed by a biome, or inside another feature.
type watcher struct {
	what    codec.Definition
	frame   frame
	marks   map[slot]mark
	origins []geom.Pos // the same one may come again

	depth  int // of the definitions that are running
	inside int // the depth at which what is running, or 0
	origin geom.Pos
}

// Kinds implements world.Observer.
func (*watcher) Kinds() world.EventKind {
	return world.OnRoot | world.OnBegin | world.OnEnd | world.OnWrite
}

// Observe implements world.Observer.
func (w *watcher) Observe(e *world.Event) {
	switch e.Kind {
	case world.OnRoot:
		w.depth = 0
		w.inside = 0
	case world.OnBegin:
		w.begin(e)
	case world.OnEnd:
		if w.depth == w.inside {
			w.inside = 0
		}
		w.depth--
	case world.OnWrite:
		// A write that changes only properties, as to the distance of another tree's leaves, places nothing.
		if e.OK && e.Before.Block() != e.State.Block() {
			w.write(e)
		}
	}
}

func (w *watcher) begin(e *world.Event) {
	w.depth++
	if w.inside == 0 && isSame(e.Def, w.what) {
		w.inside = w.depth
		w.origin = e.Pos
		return
	}
	// A placed feature starts at its chunk's corner, and its sites are where it puts its feature.
	if _, isPlaced := w.what.(*placement.Placed); isPlaced && w.inside != 0 && w.depth == w.inside+1 {
		w.origin = e.Pos
	}
}

func (w *watcher) write(e *world.Event) {
	at, isShown := w.frame.slotOf(e.Pos)
	if !isShown {
		return
	}
	if w.inside == 0 {
		delete(w.marks, at)
		return
	}
	if len(w.origins) == 0 || w.origins[len(w.origins)-1] != w.origin {
		w.origins = append(w.origins, w.origin)
	}
	m := mark{block: e.State.Block(), before: e.Before.Block(), origin: int32(len(w.origins) - 1)}
	if earlier, ok := w.marks[at]; ok {
		m.before = earlier.before
	}
	w.marks[at] = m
}

// keepLasting keeps only the marks that a settled world still has, and that changed it.
func (w *watcher) keepLasting(ctx context.Context, blocks *world.World) error {
	for at, m := range w.marks {
		now, err := blocks.Block(ctx, w.frame.posOf(at))
		if err != nil {
			return err
		}
		if now.Block() != m.block || m.block == m.before {
			delete(w.marks, at)
		}
	}
	return nil
}

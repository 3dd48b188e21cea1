package atlas

import (
	"context"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// A mark is a block that the mapped feature placed.
type mark struct {
	block, before block.Block
	origin        geom.Pos // where that run of the feature started
}

// A watcher is the world.Observer that keeps one feature's blocks, wherever that runs:
// listed by a biome, or inside another feature.
type watcher struct {
	what  codec.Definition
	frame frame
	marks map[geom.Pos]mark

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
	if w.inside == 0 {
		delete(w.marks, e.Pos)
		return
	}
	if _, _, isShown := w.frame.index(e.Pos); !isShown {
		return
	}
	m := mark{block: e.State.Block(), before: e.Before.Block(), origin: w.origin}
	if earlier, ok := w.marks[e.Pos]; ok {
		m.before = earlier.before
	}
	w.marks[e.Pos] = m
}

// lasting returns the marks that a settled world still has, and that changed it.
func (w *watcher) lasting(ctx context.Context, blocks *world.World) (map[geom.Pos]mark, error) {
	for pos, m := range w.marks {
		now, err := blocks.Block(ctx, pos)
		if err != nil {
			return nil, err
		}
		if now.Block() != m.block || m.block == m.before {
			delete(w.marks, pos)
		}
	}
	return w.marks, nil
}

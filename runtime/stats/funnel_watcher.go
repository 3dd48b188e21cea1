package stats

import (
	"slices"

	"hzsh/runtime/explain"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A funnelWatcher is the world.Observer that shows explain's recorder the runs of some features.
// It needs the chunks one after another, on one core.
type funnelWatcher struct {
	recorder *explain.Recorder
	wanted   []codec.Definition // none for all
	plot     []geom.ChunkPos    // unless nil, the only chunks to watch
	ran      []codec.Definition // in the order of the recorder's features
	watching bool
}

func newFunnelWatcher(w *workspace.World, wanted []codec.Definition) *funnelWatcher {
	return &funnelWatcher{recorder: explain.NewRecorder(w), wanted: wanted}
}

// Kinds implements world.Observer.
func (w *funnelWatcher) Kinds() world.EventKind { return w.recorder.Kinds() }

// Observe implements world.Observer.
func (w *funnelWatcher) Observe(e *world.Event) {
	if e.Kind == world.OnRoot {
		isWanted := len(w.wanted) == 0 || slices.Contains(w.wanted, e.Def)
		w.watching = isWanted && (w.plot == nil || slices.Contains(w.plot, e.Pos.Chunk()))
		if w.watching && !slices.Contains(w.ran, e.Def) {
			w.ran = append(w.ran, e.Def)
		}
	}
	if w.watching {
		w.recorder.Observe(e)
	}
}

// funnelOf returns nil for a feature that did not run.
func (w *funnelWatcher) funnelOf(def codec.Definition) *explain.Feature {
	i := slices.Index(w.ran, def)
	if i < 0 {
		return nil
	}
	return w.recorder.Features()[i]
}

package why

import (
	"context"
	"slices"

	"hzsh/runtime/replay"
	"hzsh/runtime/survey"
	"hzsh/runtime/trace"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/geom"
)

// ofWorld tells the ground of a world that exists already, and then what was done to it.
func ofWorld(ctx context.Context, w *workspace.World, p geom.Pos, pace survey.Pace) (*Report, error) {
	r, err := begin(ctx, w, p)
	if err != nil {
		return nil, err
	}
	if files, isSave := w.Blocks().Source().(*anvil.Save); isSave {
		save, err := replay.Open(w.Workspace(), specOf(w, files))
		if err == nil {
			r, err = ofSave(ctx, save, p, pace)
			if err != nil {
				return nil, err
			}
		} else {
			// The world has the block all the same, and may have written over it.
			r.Ground = Saved
			r.Unexplained = err.Error()
		}
	}
	ground := len(r.History)
	found := r.State // in the save
	if r.MatchesSave == nil && ground > 0 {
		found = r.History[ground-1].After
	}
	if err := r.addWrites(ctx, w); err != nil {
		return nil, err
	}
	r.History = slices.Insert(r.History, ground, r.bridge(found, r.History[ground:])...)
	return r, nil
}

// bridge returns the events that lead from the story of a world's ground, where it found
// a block, to the writes that it has recorded.
func (r *Report) bridge(found string, writes []Event) (events []Event) {
	if r.MatchesSave != nil && found != r.Generated && (len(writes) > 0 || found != r.State) {
		events = append(events, Event{Stage: stageSave, Before: r.Generated, After: found})
	}
	next := r.State
	if len(writes) > 0 {
		next = writes[0].Before
	}
	if found != "" && next != "" && next != found {
		// A file keeps no history, and neither does a run with record=False.
		events = append(events, eventOf(trace.Entry{Call: stageUnrecorded, Before: found, After: next}))
	}
	return events
}

// specOf returns the spec of the save that a world was opened from.
func specOf(w *workspace.World, files *anvil.Save) worldspec.Spec {
	d := w.Blocks().Dimension()
	spec := worldspec.Spec{Path: files.Path(), Dimension: d.Name, Light: &d.Light}
	// The game used the save's own seed, whichever the world places features by. A
	// world that was opened with no seed at all has 0, which says nothing.
	if _, err := files.Seed(); err != nil && w.Blocks().Seed() != 0 {
		spec = spec.WithSeed(w.Blocks().Seed())
	}
	return spec
}

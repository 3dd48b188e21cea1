package workspace

import (
	"context"
	"errors"
	"slices"

	"hzsh/runtime/trace"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A call is one recorded change to a world. The calls form a list, latest first.
// None ever changes, so forks share them.
type call struct {
	verb   string        // place, decorate, set, fill, replace ...
	writes []trace.Write // Writes made by set or fill name no feature.
	box    *geom.Box     // of an edit whose writes were too many to keep

	previous *call
	total    int // the weight of this call and all before it
}

// maxHistory bounds the weight of a world's calls: a few hundred megabytes.
const maxHistory = 1 << 22

// weight is roughly a call's memory, counted in writes.
func (c call) weight() int { return len(c.writes) + 4 }

// after returns a copy of c that follows previous, which may be nil.
func (c call) after(previous *call) *call {
	c.previous = previous
	c.total = c.weight()
	if previous != nil {
		c.total += previous.total
	}
	return &c
}

// latest returns a history of c and as many calls before it as fit in a weight.
func (c call) latest(limit int) (history *call) {
	kept, weight := []*call{&c}, c.weight()
	for older := c.previous; older != nil; older = older.previous {
		weight += older.weight()
		if weight > limit {
			break
		}
		kept = append(kept, older)
	}
	for _, each := range slices.Backward(kept) {
		history = each.after(history)
	}
	return history
}

// errRunning is the error for changing a world from inside a run on it.
var errRunning = errors.New("the world is in the middle of a run; " +
	"inside a custom function, change it through the function's first argument")

// begin starts a call that changes the world. One that is not recorded cannot
// be undone, and so neither can those before it.
func (w *World) begin(recorded bool) error {
	if w.running {
		return errRunning
	}
	w.revision++
	if !recorded {
		w.blocks.DropCheckpoints()
		w.undo = nil
		w.partial = true
		return nil
	}
	w.blocks.Checkpoint()
	if len(w.undo) == world.MaxUndo {
		w.undo = slices.Delete(w.undo, 0, 1)
	}
	w.undo = append(w.undo, w.history)
	return nil
}

// Revision returns a number that grows whenever a call sets out to change the world, even one that then fails.
func (w *World) Revision() int { return w.revision }

// remember adds a call to the history. When that is full, its older half goes.
func (w *World) remember(c call) {
	w.history = c.after(w.history)
	if w.history.total > maxHistory && w.history.previous != nil {
		w.history = w.history.latest(maxHistory / 2)
		w.partial = true
	}
}

// Undo reverts the last recorded call, and reports whether there was one.
func (w *World) Undo() (bool, error) {
	if w.running {
		return false, errRunning
	}
	if !w.blocks.Undo() {
		return false, nil
	}
	w.revision++
	last := len(w.undo) - 1
	w.history = w.undo[last]
	w.undo = w.undo[:last]
	return true, nil
}

// Why returns the history of the block at p, as far as calls were recorded.
func (w *World) Why(ctx context.Context, p geom.Pos) (trace.History, error) {
	state, err := w.blocks.Block(ctx, p)
	h := trace.History{Pos: trace.PointOf(p), State: state.String(), Entries: []trace.Entry{}, Partial: w.partial}
	foundLater := h.State // by the next write; "" if that is not known
	for c := w.history; c != nil; c = c.previous {
		if c.box != nil && c.box.Contains(p) {
			h.Entries = append(h.Entries, trace.Entry{Call: c.verb})
			foundLater = ""
		}
		for _, write := range slices.Backward(c.writes) {
			if write.Pos != p {
				continue
			}
			entry := write.Entry(c.verb)
			if foundLater != "" && foundLater != entry.After {
				h.Entries = append(h.Entries, trace.Entry{Call: "unrecorded", Before: entry.After, After: foundLater})
			}
			h.Entries = append(h.Entries, entry)
			foundLater = entry.Before
		}
	}
	slices.Reverse(h.Entries)
	return h, err
}

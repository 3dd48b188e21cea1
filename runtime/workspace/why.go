package workspace

import (
	"slices"

	"hzsh/runtime/trace"
	"hzsh/worldgen/geom"
)

// unrecorded is the call that a history blames for a change which no recorded one made.
const unrecorded = "unrecorded"

// Why returns the history of the block at p, as far as calls were recorded.
func (w *World) Why(p geom.Pos) (trace.History, error) {
	state, err := w.Blocks().Block(p)
	h := trace.History{Pos: trace.PointOf(p), State: state.String(), Entries: []trace.Entry{}, Partial: w.partial}
	later := h.State // what the next write found; "" if that is not known
	for call := w.history; call != nil; call = call.previous {
		if call.box != nil && call.box.Contains(p) {
			h.Entries, later = append(h.Entries, trace.Entry{Call: call.verb}), ""
		}
		for _, write := range slices.Backward(call.writes) {
			if write.Pos != p {
				continue
			}
			entry := write.Entry(call.verb)
			if later != "" && later != entry.After {
				h.Entries = append(h.Entries, trace.Entry{Call: unrecorded, Before: entry.After, After: later})
			}
			h.Entries, later = append(h.Entries, entry), entry.Before
		}
	}
	slices.Reverse(h.Entries)
	return h, err
}

// Package survey runs features over many chunks, on all cores. The result never
// depends on the number of cores.
//
// There are three ways, which differ in what they keep:
//
//   - Decorate keeps every chunk, as one call in the world's history.
//   - Run keeps none. It shows each chunk to a Meter and then frees it, so the area
//     may be of any size.
//   - InOrder is for trials that each have a world of their own, such as Task.Try.
//
// An Area says where, a Task says what to do in each chunk, and a Pace how fast.
package survey

import "hzsh/worldgen/world"

// A Pace says how work on many chunks is run. It changes no result.
type Pace struct {
	Jobs     int                     // the cores to use; 0 for all
	Progress func(done, total int64) // may be nil; is never called twice at once
	Once     bool                    // has Run take each chunk a single time, in order, for an observer that needs that
}

// Report tells Progress, if there is one.
func (p Pace) Report(done, total int64) {
	if p.Progress != nil {
		p.Progress(done, total)
	}
}

// ChangesBlock reports whether an event is a write that put another state in a world of the dimension.
func ChangesBlock(e *world.Event, d *world.Dimension) bool {
	return e.Kind == world.OnWrite && e.OK && e.Before != e.State && !d.Outside(e.Pos.Y)
}

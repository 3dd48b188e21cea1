package stats

import (
	"context"
	"time"

	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// maxTimed bounds the chunks that a profile runs a second time.
const maxTimed = 1 << 10

// timeFeatures returns each feature's time for one chunk. It runs apart from the
// counting, which would slow most the features that read and write most.
func timeFeatures(ctx context.Context, w *workspace.World, options Options) map[rootKey]time.Duration {
	timed := options.Area
	timed.Count = 0
	ready := 0 // a save may lack some of the chunks
	for ready < maxTimed && timed.Count < options.Area.Count && ctx.Err() == nil {
		if survey.Ready(ctx, w.Blocks(), options.Area.At(timed.Count)) {
			ready++
		}
		timed.Count++
	}
	spent := map[rootKey]time.Duration{}
	ran := map[geom.ChunkPos]bool{}
	newStopwatch := func(survey.Plot) *stopwatch { return &stopwatch{spent: map[rootKey]time.Duration{}} }
	collect := func(_ survey.Plot, stopwatches []*stopwatch) {
		for _, s := range stopwatches {
			addTo(spent, s.spent)
			for _, chunk := range s.ran {
				ran[chunk] = true
			}
		}
	}
	// The run that counts meets any failure again, and reports it.
	_ = survey.Run(ctx, w, options.Task, timed, options.Pace, newStopwatch, collect)
	for key := range spent {
		spent[key] /= time.Duration(len(ran))
	}
	return spent
}

// A stopwatch is the survey.Meter that times outermost features.
type stopwatch struct {
	spent   map[rootKey]time.Duration
	ran     []geom.ChunkPos
	running rootKey
	since   time.Time
}

func (*stopwatch) Kinds() world.EventKind { return world.OnRoot | world.OnEnd }

func (*stopwatch) End() {}

func (*stopwatch) Settled(int, world.Change) {}

// Begin makes the terrain, so that no feature is charged for it.
func (s *stopwatch) Begin(_ int, r *world.Region) {
	s.ran = append(s.ran, r.Centre())
	corner := r.Centre().Corner(0)
	for dx := int32(-16); dx <= 16; dx += 16 {
		for dz := int32(-16); dz <= 16; dz += 16 {
			r.Peek(corner.Offset(dx, 0, dz))
		}
	}
}

func (s *stopwatch) Observe(e *world.Event) {
	if e.Kind == world.OnRoot {
		s.running = keyOf(e)
		s.since = time.Now()
	} else if e.Def == s.running.def {
		s.spent[s.running] += time.Since(s.since)
	}
}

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

// timeFeatures returns each feature's microseconds for one chunk. It runs apart from the
// counting, which would slow most the features that read and write most.
func timeFeatures(ctx context.Context, w *workspace.World, options Options) map[rootKey]float64 {
	timed := firstReady(ctx, w, options.Area, maxTimed)
	spent := map[rootKey]float64{}
	ran := map[geom.ChunkPos]bool{}
	newMeter := func(survey.Plot) *stopwatch { return newStopwatch(func(geom.ChunkPos) bool { return true }) }
	collect := func(_ survey.Plot, stopwatches []*stopwatch) {
		for _, s := range stopwatches {
			addTo(spent, s.microseconds, 1)
			for _, chunk := range s.ran {
				ran[chunk] = true
			}
		}
	}
	// The run that counts meets any failure again, and reports it.
	_ = survey.Run(ctx, w, options.Task, timed, options.Pace, newMeter, collect)
	for key := range spent {
		spent[key] /= float64(len(ran))
	}
	return spent
}

// firstReady cuts an area short after so many chunks. Those that a save lacks do not count.
func firstReady(ctx context.Context, w *workspace.World, area survey.Area, most int) survey.Area {
	first := area
	first.Count = 0
	for ready := 0; ready < most && first.Count < area.Count && ctx.Err() == nil; first.Count++ {
		if survey.Ready(ctx, w.Blocks(), area.At(first.Count)) {
			ready++
		}
	}
	return first
}

// A stopwatch is the survey.Meter that times outermost features.
type stopwatch struct {
	microseconds map[rootKey]float64
	isTimed      func(geom.ChunkPos) bool
	ran          []geom.ChunkPos
	running      rootKey // zero in a chunk that is not timed
	since        time.Time
}

func newStopwatch(isTimed func(geom.ChunkPos) bool) *stopwatch {
	return &stopwatch{microseconds: map[rootKey]float64{}, isTimed: isTimed}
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
	switch {
	case e.Kind == world.OnRoot && s.isTimed(e.Pos.Chunk()):
		s.running = keyOf(e)
		s.since = time.Now()
	case e.Kind == world.OnRoot:
		s.running = rootKey{}
	case e.Def == s.running.def:
		s.microseconds[s.running] += float64(time.Since(s.since)) / float64(time.Microsecond)
	}
}

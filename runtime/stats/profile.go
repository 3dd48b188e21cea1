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
	timed := options.Area
	timed.Count = 0
	ready := 0 // a save may lack some of the chunks
	for ready < maxTimed && timed.Count < options.Area.Count && ctx.Err() == nil {
		if survey.Ready(ctx, w.Blocks(), options.Area.At(timed.Count)) {
			ready++
		}
		timed.Count++
	}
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

// A stopwatch is the survey.Meter that times outermost features.
type stopwatch struct {
	microseconds map[rootKey]float64
	counts       func(geom.ChunkPos) bool // whether to time a chunk
	ran          []geom.ChunkPos
	running      rootKey // zero in a chunk that is not timed
	since        time.Time
}

func newStopwatch(counts func(geom.ChunkPos) bool) *stopwatch {
	return &stopwatch{microseconds: map[rootKey]float64{}, counts: counts}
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
	case e.Kind == world.OnRoot && s.counts(e.Pos.Chunk()):
		s.running = keyOf(e)
		s.since = time.Now()
	case e.Kind == world.OnRoot:
		s.running = rootKey{}
	case e.Def == s.running.def:
		s.microseconds[s.running] += float64(time.Since(s.since)) / float64(time.Microsecond)
	}
}

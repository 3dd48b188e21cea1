package workspace

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"hzsh/runtime/internal/sweep"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A Meter watches some of a survey's chunks, in any order, on one goroutine.
type Meter interface {
	world.Observer
	// Begin is called before each chunk, with its region and the world as it was
	// before the survey. Only the 3 by 3 chunks of either may be looked at.
	Begin(r *world.Region, before *world.World)
	// End is called after each chunk.
	End()
}

// plotSide is the side, in chunks, of the plots into which a survey cuts a large
// area. Chunks of different plots do not see each other's writes. That is what
// bounds memory: the rows behind a sweep have to be kept.
const plotSide = 128

// Survey does a task in each chunk of an area as Decorate would, but keeps
// nothing, leaves w as it was, and passes over chunks that are not Ready. It
// returns what stopped it early: the first failure, or the cause of ctx. Each
// meter that counts is given to collect.
func Survey[M Meter](ctx context.Context, w *World, task Task, area Area, pace Pace, newMeter func() M, collect func(M)) error {
	w = w.Fork()
	newRoutine, err := w.routines(task)
	if err != nil {
		return err
	}
	options := world.Options{Budget: cmp.Or(task.Budget, w.workspace.options.Budget), Intercept: w.faults.interceptor()}
	plan := sweep.Plan{Jobs: pace.Jobs, Once: w.Scripted() || task.Scripted(), Forget: true}
	var done int64
	plan.Progress = func(inPlot int) { pace.report(done+int64(inPlot), area.Count) }
	for plan.Chunks = range area.plots() {
		before := w.blocks.ForkApart()
		result := sweep.Chunks(ctx, before, plan, func(blocks *world.World) *surveyor[M] {
			// A chunk that has begun runs to its end, or it would skew the counts.
			return &surveyor[M]{context.WithoutCancel(ctx), plan.Chunks, before, blocks, options, newRoutine(), newMeter()}
		})
		for _, s := range result.Workers {
			collect(s.meter)
		}
		if done += int64(result.Done); result.Err != nil {
			return result.Err
		}
	}
	return nil
}

type surveyor[M Meter] struct {
	ctx            context.Context
	chunks         []geom.ChunkPos
	before, blocks *world.World
	options        world.Options
	routine        routine
	meter          M
}

// Run implements sweep.Worker.
func (s *surveyor[M]) Run(i int, reach int32) (overreach int32, err error) {
	if !ready(s.before, s.chunks[i]) {
		return 0, nil
	}
	s.options.Reach, s.options.Observers = reach, append(s.options.Observers[:0], s.meter)
	r := world.NewRegion(s.ctx, s.blocks, s.chunks[i], decorate.NewStream(), s.options)
	s.meter.Begin(r, s.before)
	if err = s.routine(r); err != nil {
		err = fmt.Errorf("in chunk %v: %w", s.chunks[i], err)
	}
	s.meter.End()
	return r.Overreach(), err
}

// plots cuts an area into strips of plotSide chunks along z, and each strip into
// pieces of at most plotSide squared chunks. The slice is used again.
func (a Area) plots() iter.Seq[[]geom.ChunkPos] {
	return func(yield func([]geom.ChunkPos) bool) {
		var plot []geom.ChunkPos
		depth := int64(a.Max.Z) - int64(a.Min.Z) + 1
		for z := int64(0); z < min(depth, a.Count); z += plotSide {
			width := min(depth-z, plotSide)
			for first := z; first < a.Count; first += depth {
				for i := first; i < min(first+width, a.Count); i++ {
					plot = append(plot, a.At(i))
				}
				if int64(len(plot))+width > plotSide*plotSide || a.Count-first <= depth {
					if !yield(plot) {
						return
					}
					plot = plot[:0]
				}
			}
		}
	}
}

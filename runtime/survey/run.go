package survey

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"hzsh/runtime/survey/internal/sweep"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/settle"
	"hzsh/worldgen/world"
)

// A Meter watches some of a plot's chunks, in any order, on one goroutine.
type Meter interface {
	world.Observer
	// Begin is called before each chunk, with its index in the plot and its
	// region. Only the region's 3 by 3 chunks may be looked at.
	Begin(i int, r *world.Region)
	// End is called after each chunk.
	End()
	// Settled is called later, for each block that settling changes. The chunk at
	// index i marked it, and another meter may have watched that chunk.
	Settled(i int, change world.Change)
}

// A Plot is a part of an area whose chunks see each other's writes.
type Plot struct {
	Chunks []geom.ChunkPos
	Before *world.World // as it was before the survey
}

// plotSide is the side, in chunks, of the plots into which a survey cuts a large
// area. Chunks of different plots do not see each other's writes. That is what
// bounds memory: the rows behind a sweep have to be kept.
const plotSide = 128

// Run does a task in each chunk of an area as Decorate would, and settles the
// cells that it marks. Leaves keep their distances, on which no count depends.
// It keeps nothing, leaves w as it was, and passes over chunks that are not
// Ready. It returns what stopped it early: the first failure, or the cause of
// ctx. After each plot, the meters that count are given to collect.
func Run[M Meter](
	ctx context.Context, w *workspace.World, task Task, area Area, pace Pace,
	newMeter func(Plot) M, collect func(Plot, []M),
) error {
	w = w.Fork()
	passes, err := task.passes(w)
	if err != nil {
		return err
	}
	s := survey[M]{
		ctx:      ctx,
		plan:     sweep.Plan{Jobs: pace.Jobs, Once: pace.Once || task.Scripted(w), Forget: !area.HasGaps()},
		options:  w.RegionOptions(task.Budget),
		newMeter: newMeter,
	}
	var done int64 // chunks, counted once in each pass
	s.plan.Progress = func(inPlot int) { pace.Report((done+int64(inPlot))/int64(len(passes)), area.Count) }
	for chunks := range area.Plots(plotSide) {
		plot := Plot{chunks, w.Blocks().ForkApart()}
		var meters []M
		for _, pass := range passes {
			more, err := s.run(plot, pass)
			meters = append(meters, more...)
			if err != nil {
				if len(passes) == 1 { // else some features have seen more chunks than others
					collect(plot, meters)
				}
				return err
			}
			done += int64(len(chunks))
		}
		collect(plot, meters)
	}
	return nil
}

type survey[M Meter] struct {
	ctx      context.Context
	plan     sweep.Plan
	options  world.Options
	newMeter func(Plot) M
}

// run makes one pass over a plot, and returns the meters that watched it.
func (s survey[M]) run(plot Plot, newRoutine pass) (meters []M, err error) {
	s.plan.Chunks = plot.Chunks
	var marks *pendingMarks
	result := sweep.Chunks(s.ctx, plot.Before, s.plan, func(blocks *world.World) *surveyor[M] {
		if marks == nil || marks.world != blocks { // the sweep may start over, in a new fork
			marks = &pendingMarks{world: blocks, byChunk: map[geom.ChunkPos][]mark{}}
		}
		// A chunk that has begun runs to its end, or it would skew the counts.
		return &surveyor[M]{context.WithoutCancel(s.ctx), plot, marks, s.options, newRoutine(), s.newMeter(plot)}
	})
	for _, worker := range result.Workers {
		meters = append(meters, worker.meter)
	}
	if len(result.Workers) == 0 {
		return nil, result.Err
	}
	for _, chunk := range slices.SortedFunc(maps.Keys(marks.byChunk), geom.ChunkPos.Compare) {
		if err := result.Workers[0].Finish(chunk); err != nil {
			return meters, cmp.Or(result.Err, err)
		}
	}
	return meters, result.Err
}

// A surveyor is one goroutine's share of a pass.
type surveyor[M Meter] struct {
	ctx     context.Context
	plot    Plot
	marks   *pendingMarks
	options world.Options
	routine routine
	meter   M
}

// Run implements sweep.Worker.
func (s *surveyor[M]) Run(i int, reach int32) (overreach int32, err error) {
	chunk := s.plot.Chunks[i]
	if !Ready(s.ctx, s.plot.Before, chunk) {
		return 0, nil
	}
	s.options.Reach = reach
	s.options.Observers = append(s.options.Observers[:0], s.meter)
	r := world.NewRegion(s.ctx, s.marks.world, chunk, decorate.NewStream(), s.options)
	s.meter.Begin(i, r)
	err = s.routine(r)
	if err != nil {
		err = fmt.Errorf("in chunk %v: %w", chunk, err)
	}
	s.meter.End()
	s.marks.add(r.Marked(), i)
	return r.Overreach(), err
}

// Finish implements sweep.Finisher.
func (s *surveyor[M]) Finish(chunk geom.ChunkPos) error {
	marks := s.marks.take(chunk)
	if len(marks) == 0 {
		return nil
	}
	cells := make([]geom.Pos, len(marks))
	lastBy := make(map[geom.Pos]int, len(marks))
	for i, m := range marks {
		cells[i] = m.pos
		lastBy[m.pos] = m.by
	}
	return settle.Cells(s.ctx, s.marks.world, chunk, cells, func(c world.Change) { s.meter.Settled(lastBy[c.Pos], c) })
}

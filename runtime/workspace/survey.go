package workspace

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"sync"

	"hzsh/runtime/internal/sweep"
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

// Survey does a task in each chunk of an area as Decorate would, and settles the
// cells that it marks. Leaves keep their distances, on which no count depends.
// It keeps nothing, leaves w as it was, and passes over chunks that are not
// Ready. It returns what stopped it early: the first failure, or the cause of
// ctx. After each plot, the meters that count are given to collect.
func Survey[M Meter](ctx context.Context, w *World, task Task, area Area, pace Pace, newMeter func(Plot) M, collect func(Plot, []M)) error {
	w = w.Fork()
	passes, err := w.passes(task)
	if err != nil {
		return err
	}
	s := survey[M]{ctx: ctx, newMeter: newMeter}
	s.options = world.Options{Budget: cmp.Or(task.Budget, w.workspace.options.Budget), Intercept: w.faults.interceptor()}
	s.plan = sweep.Plan{Jobs: pace.Jobs, Once: w.Scripted() || task.Scripted(), Forget: true}
	var done int64 // chunks, counted once in each pass
	s.plan.Progress = func(inPlot int) { pace.report((done+int64(inPlot))/int64(len(passes)), area.Count) }
	for chunks := range area.plots() {
		plot := Plot{chunks, w.blocks.ForkApart()}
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
func (s survey[M]) run(plot Plot, newRoutine func() routine) (meters []M, err error) {
	s.plan.Chunks = plot.Chunks
	var marks *markBook
	result := sweep.Chunks(s.ctx, plot.Before, s.plan, func(blocks *world.World) *surveyor[M] {
		if marks == nil || marks.world != blocks { // the sweep may start over, in a new fork
			marks = &markBook{world: blocks, byChunk: map[geom.ChunkPos][]mark{}}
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

// A markBook holds the marks of a sweep that are yet to be settled.
type markBook struct {
	world *world.World

	mu      sync.Mutex
	byChunk map[geom.ChunkPos][]mark
}

// A mark is a cell, with the index of the chunk whose features marked it.
type mark struct {
	pos geom.Pos
	by  int
}

func (b *markBook) add(cells []geom.Pos, by int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, p := range cells {
		b.byChunk[p.Chunk()] = append(b.byChunk[p.Chunk()], mark{p, by})
	}
}

func (b *markBook) take(chunk geom.ChunkPos) []mark {
	b.mu.Lock()
	defer b.mu.Unlock()
	marks := b.byChunk[chunk]
	delete(b.byChunk, chunk)
	return marks
}

// A surveyor is one goroutine's share of a pass.
type surveyor[M Meter] struct {
	ctx     context.Context
	plot    Plot
	marks   *markBook
	options world.Options
	routine routine
	meter   M
}

// Run implements sweep.Worker.
func (s *surveyor[M]) Run(i int, reach int32) (overreach int32, err error) {
	chunk := s.plot.Chunks[i]
	if !ready(s.plot.Before, chunk) {
		return 0, nil
	}
	s.options.Reach, s.options.Observers = reach, append(s.options.Observers[:0], s.meter)
	r := world.NewRegion(s.ctx, s.marks.world, chunk, decorate.NewStream(), s.options)
	s.meter.Begin(i, r)
	if err = s.routine(r); err != nil {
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
	cells, lastBy := make([]geom.Pos, len(marks)), make(map[geom.Pos]int, len(marks))
	for i, m := range marks {
		cells[i], lastBy[m.pos] = m.pos, m.by
	}
	return settle.Cells(s.ctx, s.marks.world, chunk, cells, func(c world.Change) { s.meter.Settled(lastBy[c.Pos], c) })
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

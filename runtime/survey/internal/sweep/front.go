package sweep

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A front is one attempt at a plan. Each row of chunks, those of one x, runs in
// order and stays behind the rows before it, so the work moves as a diagonal.
type front struct {
	Plan
	ctx     context.Context
	world   *world.World
	reach   int32
	fence   int32 // the reach that regions are held to, or 0
	workers int
	lastZ   int32 // of a whole row

	mu      sync.Mutex
	moved   sync.Cond // a chunk has finished
	rows    []*row    // those with chunks left
	running int
	done    int
	stop    stop
}

// A row is the indices from next up to, but not including, end.
type row struct {
	next, end int
	taken     bool // the chunk at next is running
}

// A stop is the first chunk that failed or reached too far. Chunks before it
// still run, since one of them may stop as well.
type stop struct {
	index     int
	overreach int32
	err       error
}

func newFront(ctx context.Context, w *world.World, plan Plan, reach int32) *front {
	f := &front{Plan: plan, ctx: ctx, world: w, reach: reach, fence: reach, stop: stop{index: len(plan.Chunks)}}
	f.moved.L = &f.mu
	for i, chunk := range plan.Chunks {
		if i == 0 || chunk.X != plan.Chunks[i-1].X {
			f.rows = append(f.rows, &row{next: i})
		}
		f.rows[len(f.rows)-1].end = i + 1
		if len(f.rows) == 1 {
			f.lastZ = chunk.Z
		}
	}
	f.workers = max(min(Cores(plan.Jobs), len(f.rows)), 1)
	if plan.Once || reach > maxReach {
		f.workers = 1
		f.reach = world.MaxReach
		f.fence = 0
	}
	return f
}

func (f *front) work(worker Worker) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for r := f.take(nil); r != nil; r = f.take(r) {
		i := r.next
		f.mu.Unlock()
		overreach, err := f.run(worker, i)
		f.mu.Lock()
		f.finish(r, stop{i, overreach, err})
	}
}

// run makes a panic the chunk's failure, so that no other worker waits for it.
func (f *front) run(worker Worker, i int) (overreach int32, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error in chunk %v: %v (this is a bug in hzsh)", f.Chunks[i], r)
		}
	}()
	overreach, err = worker.Run(i, f.fence)
	if f.Forget && err == nil && overreach == 0 {
		err = f.leaveBehind(worker, f.Chunks[i])
	}
	return overreach, err
}

// take waits for a row whose next chunk can run, and returns nil if none will.
// A worker keeps to its last row while it can, for the sake of its cache.
func (f *front) take(last *row) *row {
	for f.ctx.Err() == nil {
		if r := f.choose(last); r != nil {
			r.taken = true
			f.running++
			return r
		}
		if f.running == 0 {
			break
		}
		f.moved.Wait()
	}
	return nil
}

func (f *front) choose(last *row) *row {
	if i := slices.Index(f.rows[:min(len(f.rows), maxOpenRows)], last); i >= 0 && f.ready(i) {
		return last
	}
	for i := range min(len(f.rows), maxOpenRows) {
		if f.ready(i) {
			return f.rows[i]
		}
	}
	return nil
}

// maxOpenRows bounds how far the front gets ahead of a slow chunk.
const maxOpenRows = 64

// ready reports whether the next chunk of row i is free to run: whether every
// earlier chunk that may touch what it does has finished.
func (f *front) ready(i int) bool {
	r := f.rows[i]
	if r.taken || r.next >= f.stop.index {
		return false
	}
	chunk, clearance := f.Chunks[r.next], 2*int64(f.reach)
	for _, earlier := range slices.Backward(f.rows[:i]) {
		other := f.Chunks[earlier.next]
		if int64(chunk.X)-int64(other.X) > clearance {
			break
		}
		if int64(other.Z)-int64(chunk.Z) <= clearance {
			return false
		}
	}
	return true
}

func (f *front) finish(r *row, outcome stop) {
	if (outcome.overreach > 0 || outcome.err != nil) && outcome.index < f.stop.index {
		f.stop = outcome
	}
	r.taken = false
	r.next++
	if r.next == r.end {
		i := slices.Index(f.rows, r)
		copy(f.rows[1:], f.rows[:i])
		f.rows = f.rows[1:]
	}
	f.running--
	f.done++
	if f.Progress != nil {
		f.Progress(f.done)
	}
	f.moved.Broadcast()
}

// leaveBehind finishes and frees what a chunk was the last to bear on: the corner
// behind it, and at the end of a row the whole side. Finishing keeps one chunk
// clear of the reach, since it looks at neighbours, and freeing one clear of that.
func (f *front) leaveBehind(worker Worker, chunk geom.ChunkPos) error {
	lag := f.reach + 1
	last := -lag
	if chunk.Z == f.lastZ {
		last = lag + 1
	}
	finisher, finishes := worker.(Finisher)
	for dz := -lag; dz <= last; dz++ {
		if finishes {
			if err := finisher.Finish(geom.ChunkPos{X: chunk.X - lag, Z: chunk.Z + dz}); err != nil {
				return err
			}
		}
		f.world.Forget(geom.ChunkPos{X: chunk.X - lag - 1, Z: chunk.Z + dz - 1})
	}
	return nil
}

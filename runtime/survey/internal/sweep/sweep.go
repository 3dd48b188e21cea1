// Package sweep runs the chunks of one world on all cores, with the result that
// one core gives.
//
// A chunk's features write into its neighbours, so the order of two chunks matters
// only if they are near each other. The chunks of one x are a row, which runs in
// order. A row stays far enough behind the rows before it that none of its
// chunks can touch what an earlier chunk has yet to write. So the work moves
// across the area as a diagonal front.
package sweep

import (
	"context"
	"runtime"
	"sync"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// maxReach is the furthest that chunks may read and still run side by side.
const maxReach = 3

// A Plan says which chunks to sweep, and how.
type Plan struct {
	Chunks []geom.ChunkPos // sorted by x, then z
	Jobs   int             // 0 for all cores
	// Once runs each chunk a single time, in order, on the caller's goroutine.
	// Work that has effects outside the world needs it.
	Once bool
	// Forget frees chunks that the sweep has left behind. The chunks must then
	// fill a rectangle, except that the last row may end early.
	Forget   bool
	Progress func(done int) // may be nil; is never called twice at once
}

// A Worker runs chunks on one goroutine.
type Worker interface {
	// Run runs the chunk at index i of the plan, in a region of the given
	// world.Options.Reach. It returns that region's Overreach and its error.
	Run(i int, reach int32) (overreach int32, err error)
}

// A Finisher is a Worker that has something to do to a chunk before it is forgotten.
type Finisher interface {
	// Finish is called for a chunk once nothing more will write in or beside it,
	// nor read it. It may change that chunk, and read the eight around it. Of those,
	// it finds the four finished that come before it by x and then z. The chunks
	// of the last few rows are never forgotten, and so are left to the caller.
	Finish(chunk geom.ChunkPos) error
}

// A Result is the outcome of a sweep.
type Result[W Worker] struct {
	World   *world.World // a fork that holds the writes
	Workers []W          // those that made them
	Done    int          // the chunks that ran, with one that failed
	Err     error        // of the first chunk that failed, or the context's cause
}

// Chunks runs the chunks of a plan in a fork of base, with the result of
// running them in order up to the first failure. Once ctx is done it starts no
// more, and the result is that of the chunks that ran.
//
// Two chunks run at once only if they are too far apart to touch the same
// chunk. If one reads further than was assumed, or fails when a later one has
// run, the sweep starts over with new workers: both are rare, and so nothing
// has to be kept for undoing.
func Chunks[W Worker](ctx context.Context, base *world.World, plan Plan, newWorker func(*world.World) W) Result[W] {
	reach := int32(1)
	for {
		result := Result[W]{World: base.Fork()}
		f := newFront(ctx, result.World, plan, reach)
		for range f.workers {
			result.Workers = append(result.Workers, newWorker(result.World))
		}
		parallel(f.workers, func(i int) { f.work(result.Workers[i]) })
		result.Done, result.Err = f.done, f.stop.err
		switch {
		case f.stop.overreach > 0 && ctx.Err() != nil:
			return Result[W]{World: base.Fork(), Err: context.Cause(ctx)}
		case f.stop.overreach > 0:
			reach = f.stop.overreach
		case ctx.Err() != nil && f.done < len(plan.Chunks):
			result.Err = context.Cause(ctx)
			return result
		case ctx.Err() == nil && result.Err != nil && f.done > f.stop.index+1:
			plan.Chunks = plan.Chunks[:f.stop.index+1]
		default:
			return result
		}
	}
}

// Cores returns the number of goroutines that a number of jobs stands for.
func Cores(jobs int) int {
	const most = 256
	if jobs == 0 {
		return runtime.GOMAXPROCS(0)
	}
	return min(jobs, most)
}

// parallel calls do with each of 0 to n-1 at once, and with 0 on the caller's goroutine.
func parallel(n int, do func(i int)) {
	var others sync.WaitGroup
	for i := 1; i < n; i++ {
		others.Go(func() { do(i) })
	}
	do(0)
	others.Wait()
}

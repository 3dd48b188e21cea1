package survey

import (
	"context"
	"iter"
	"sync"

	"hzsh/runtime/survey/internal/sweep"
)

// Cores returns the number of goroutines that a number of jobs stands for.
func Cores(jobs int) int { return sweep.Cores(jobs) }

// InOrder yields what run makes of each input, in the order of the inputs. It
// works a few inputs ahead on other goroutines, except with one job. The context
// given to run ends with the loop, which waits for run to return.
func InOrder[In, Out any](
	ctx context.Context, jobs int, inputs iter.Seq[In], run func(context.Context, In) Out,
) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		if Cores(jobs) == 1 {
			for in := range inputs {
				out := run(ctx, in)
				if ctx.Err() != nil || !yield(out) {
					return
				}
			}
			return
		}
		ctx, cancel := context.WithCancel(ctx)
		var running sync.WaitGroup
		defer running.Wait()
		defer cancel()

		free := make(chan struct{}, Cores(jobs))
		var queue []chan func() Out
		yieldFirst := func() bool {
			out := (<-queue[0])()
			queue = queue[1:]
			return ctx.Err() == nil && yield(out)
		}
		for in := range inputs {
			if len(queue) == 2*cap(free) && !yieldFirst() {
				return
			}
			out := make(chan func() Out, 1)
			queue = append(queue, out)
			free <- struct{}{}
			running.Go(func() {
				out <- caught(func() Out { return run(ctx, in) })
				<-free
			})
		}
		for len(queue) > 0 && yieldFirst() {
		}
	}
}

// caught does work, and returns a function that gives its result or repeats its
// panic. That carries a panic to a goroutine which can report it; on any other,
// it would end the process.
func caught[T any](work func() T) (result func() T) {
	result = sync.OnceValue(work)
	defer func() { _ = recover() }()
	result()
	return result
}

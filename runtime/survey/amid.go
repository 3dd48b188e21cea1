package survey

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// This file runs a task's features as the game does: amid those of the biomes.

// requested returns the task's features, which must all be placed features.
func (t Task) requested() (requested []decorate.Requested) {
	for _, f := range t.Features {
		requested = append(requested, decorate.Requested{Slot: f.Slot, Placed: f.What.(*placement.Placed), Origin: &f.Spot.Pos})
	}
	return requested
}

// Decorate does the task in some chunks of w, in the order given, on one core. The task's
// features must all be placed features. Its errors are those of the function Decorate.
func (t Task) Decorate(
	ctx context.Context, w *workspace.World, chunks []geom.ChunkPos, observers ...world.Observer,
) (*workspace.Run, error) {
	options := t.decorateOptions()
	options.Observers = observers
	return Decorate(ctx, w, chunks, options)
}

func (t Task) decorateOptions() DecorateOptions {
	options := DecorateOptions{Ordered: true, requested: t.requested()}
	options.Budget = t.Budget
	if len(t.Features) > 0 && !t.Amid {
		options.Only = []string{}
	}
	return options
}

// LeadUp runs in w all that comes before the task's one feature in a chunk, if the task
// is Amid. That is what the game does when that chunk alone is asked for: it decorates the
// four neighbours that come first by x and then z, and then the chunk up to the feature.
//
// A feature that fails ends its chunk, and the rest still run. The first failure is returned.
func (t Task) LeadUp(ctx context.Context, w *workspace.World, chunk geom.ChunkPos) (failure error) {
	if !t.Amid {
		return nil
	}
	for near := range Square(chunk, 9).All() {
		options := t.decorateOptions()
		if near == chunk {
			options.before = &t.Features[0].Slot
		}
		run, err := Decorate(ctx, w, []geom.ChunkPos{near}, options)
		if err != nil {
			return err
		}
		failure = cmp.Or(failure, FailureOf(run))
		if near == chunk {
			break
		}
	}
	return failure
}

// Held finishes a chunk and its neighbours in each of the Orders, on forks of an untouched
// world. It returns the number of orders, and for each change in how many its block is there in the end.
// If a feature fails, the game would never finish these chunks. Held then warns, and returns no orders.
func (t Task) Held(
	ctx context.Context, untouched *workspace.World, chunk geom.ChunkPos, changes []world.Change,
) (orders int, held []int, err error) {
	type outcome struct {
		world *world.World
		err   error
	}
	Prepare(ctx, untouched.Blocks(), Square(chunk, 25), 0)
	finish := func(ctx context.Context, order []geom.ChunkPos) outcome {
		w := untouched.Fork()
		run, err := t.Decorate(ctx, w, order)
		if err == nil {
			err = FailureOf(run)
		}
		return outcome{w.Blocks(), err}
	}
	held = make([]int, len(changes))
	for finished := range InOrder(ctx, 0, slices.Values(Orders(Square(chunk, 9))), finish) {
		if finished.err != nil {
			untouched.Registry().Warn(fmt.Errorf("these chunks cannot be finished: %w", finished.err))
			return 0, nil, nil
		}
		orders++
		for i, c := range changes {
			if state, err := finished.world.Block(ctx, c.Pos); err == nil && state.Is(c.After.Block()) {
				held[i]++
			}
		}
	}
	return orders, held, context.Cause(ctx)
}

// FailureOf returns what stopped a decoration, with the chunk and the feature, or nil.
func FailureOf(run *workspace.Run) error {
	if run.Err == nil || run.Done == 0 {
		return run.Err
	}
	return fmt.Errorf("in chunk %v, at %s: %w", run.Chunks[run.Done-1], cmp.Or(run.Halted, "its terrain"), run.Err)
}

// Prepare makes the terrain of an area on several cores, for work that then keeps to one.
// That work meets any failure again.
func Prepare(ctx context.Context, w *world.World, area Area, jobs int) {
	generate := func(ctx context.Context, chunk geom.ChunkPos) error {
		_, err := w.Chunk(ctx, chunk)
		return err
	}
	for err := range InOrder(ctx, jobs, area.All(), generate) {
		if err != nil {
			return
		}
	}
}

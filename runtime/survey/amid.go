package survey

import (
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

// guests returns the task's features, which must all be placed features.
func (t Task) guests() (guests []decorate.Guest) {
	for _, f := range t.Features {
		guests = append(guests, decorate.Guest{Slot: f.Slot, Placed: f.What.(*placement.Placed), Origin: &f.Spot.Pos})
	}
	return guests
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
	options := DecorateOptions{Ordered: true, guests: t.guests()}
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
		if run.Err != nil && failure == nil {
			failure = fmt.Errorf("%s fails in chunk %v: %w", run.Halted, near, run.Err)
		}
		if near == chunk {
			break
		}
	}
	return failure
}

// Held finishes a chunk and its neighbours in each of the Orders, on forks of an untouched
// world. It returns the number of orders, and for each change in how many its block is there in the end.
func (t Task) Held(
	ctx context.Context, untouched *workspace.World, chunk geom.ChunkPos, changes []world.Change,
) (orders int, held []int, err error) {
	Prepare(ctx, untouched.Blocks(), Square(chunk, 25), 0)
	finish := func(ctx context.Context, order []geom.ChunkPos) *world.World {
		w := untouched.Fork()
		for _, near := range order {
			_, _ = t.Decorate(ctx, w, []geom.ChunkPos{near}) // what fails leaves no blocks to hold
		}
		return w.Blocks()
	}
	held = make([]int, len(changes))
	for finished := range InOrder(ctx, 0, slices.Values(Orders(Square(chunk, 9))), finish) {
		orders++
		for i, c := range changes {
			if state, err := finished.Block(ctx, c.Pos); err == nil && state.Is(c.After.Block()) {
				held[i]++
			}
		}
	}
	return orders, held, context.Cause(ctx)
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

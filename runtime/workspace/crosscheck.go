package workspace

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// Features take short cuts past whatever nobody watches. This file is
// Options.CrossCheck, which holds those against the long way.

// crossCheck makes a run, and makes it again on forks: once with nothing watched,
// and once with everything. All three must agree.
func (w *World) crossCheck(ctx context.Context, job Job, options RunOptions) (*Run, error) {
	again := w.prepareRepeat(job, options)
	run, err := w.do(ctx, job, options)
	if err != nil || cutShort(ctx, run) {
		return run, err
	}
	watchAll := world.ObserverFunc(world.OnAll, func(*world.Event) {})
	for _, way := range []struct {
		name      string
		observers []world.Observer
	}{{"unwatched", nil}, {"watched", []world.Observer{watchAll}}} {
		fork, second, err := again.run(ctx, RunOptions{Settle: options.Settle, Observers: way.observers})
		if err == nil && !cutShort(ctx, second) {
			err = errors.Join(compareRuns(second, run), compareWorlds(fork.blocks, w.blocks))
		}
		if err != nil {
			return nil, fmt.Errorf("the same run, %s, gave a different result: %w", way.name, err)
		}
	}
	return run, nil
}

// cutShort reports whether a run ended at a point that short cuts may move.
func cutShort(ctx context.Context, run *Run) bool {
	_, over := errors.AsType[world.OverBudget](run.Err)
	return over || ctx.Err() != nil
}

func compareRuns(got, want *Run) error {
	outcome := func(r *Run) string {
		next := r.Stream.Copy().Long()
		return fmt.Sprintf("placed %v, error %v, %d draws, next long %d", r.Placed, r.Err, r.Stream.Draws(), next)
	}
	if outcome(got) != outcome(want) {
		return fmt.Errorf("got %s, want %s", outcome(got), outcome(want))
	}
	return nil
}

func compareWorlds(got, want *world.World) error {
	changes, err := want.Diff(context.Background(), got)
	if err != nil {
		return err
	}
	if len(changes) > 0 {
		first := changes[0]
		return fmt.Errorf("%d blocks differ; at %v got %v, want %v", len(changes), first.Pos, first.After, first.Before)
	}
	changed := slices.Concat(got.Changed(), want.Changed())
	slices.SortFunc(changed, geom.ChunkPos.Compare)
	for _, pos := range slices.Compact(changed) {
		if part := differingPart(got, want, pos); part != "" {
			return fmt.Errorf("the %s of chunk %v differ", part, pos)
		}
	}
	return nil
}

// differingPart looks at all but the blocks of a chunk that both worlds have.
func differingPart(got, want *world.World, pos geom.ChunkPos) string {
	a, _ := got.Chunk(context.Background(), pos)
	b, _ := want.Chunk(context.Background(), pos)
	switch {
	case !slices.Equal(a.Ticks(), b.Ticks()):
		return "ticks"
	case !slices.Equal(a.Marks(), b.Marks()):
		return "marks"
	case fmt.Sprint(a.BlockEntities(), a.Entities()) != fmt.Sprint(b.BlockEntities(), b.Entities()):
		return "entities"
	}
	for _, h := range world.Heightmaps {
		if !reflect.DeepEqual(a.Heights(h), b.Heights(h)) {
			return "heightmaps"
		}
	}
	return ""
}

package workspace

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// Features take short cuts past whatever nobody watches. This file is
// Options.CrossCheck, which holds those against the long way.

// A runner makes one run on a world, from a stream and a second stream that may be nil.
type runner func(w *World, options RunOptions, stream, level *random.Stream) (*Run, error)

// crossChecks reports whether a run is to be repeated. Functions of a script's
// own would notice that.
func (w *World) crossChecks(features ...codec.Definition) bool {
	return w.workspace.options.CrossCheck && !w.Scripted() && !Task{Features: features}.Scripted()
}

// crossCheck makes a run, and makes it again on forks: once with everything
// watched, and once with nothing. All three must agree.
func (w *World) crossCheck(ctx context.Context, options RunOptions, stream, level *random.Stream, do runner) (*Run, error) {
	unwatched := RunOptions{Unrecorded: true, Budget: options.Budget, Settle: options.Settle}
	watched := unwatched
	watched.Observers = []world.Observer{onlooker{}}
	before, firstStream, firstLevel := w.Fork(), copyOf(stream), copyOf(level)
	run, err := do(w, options, stream, level)
	if err != nil || cutShort(ctx, run) {
		return run, err
	}
	for name, options := range map[string]RunOptions{"unwatched": unwatched, "watched": watched} {
		fork := before.Fork()
		again, err := do(fork, options, copyOf(firstStream), copyOf(firstLevel))
		if err == nil && !cutShort(ctx, again) {
			err = errors.Join(compareRuns(again, run), compareWorlds(fork.blocks, w.blocks))
		}
		if err != nil {
			return nil, fmt.Errorf("the same run, %s, came out otherwise: %w", name, err)
		}
	}
	return run, nil
}

// cutShort reports whether a run ended at a point that short cuts may move.
func cutShort(ctx context.Context, run *Run) bool {
	_, over := errors.AsType[world.OverBudget](run.Err)
	return over || ctx.Err() != nil
}

func copyOf(stream *random.Stream) *random.Stream {
	if stream == nil {
		return nil
	}
	return stream.Copy()
}

// An onlooker watches everything and keeps nothing.
type onlooker struct{}

func (onlooker) Kinds() world.EventKind { return world.OnAll }
func (onlooker) Observe(*world.Event)   {}

func compareRuns(got, want *Run) error {
	outcome := func(r *Run) string {
		return fmt.Sprintf("placed %v, error %v, %d draws, next long %d", r.Placed, r.Err, r.Stream.Draws(), r.Stream.Copy().Long())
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
		return fmt.Errorf("%d blocks differ; at %v got %v, want %v", len(changes), changes[0].Pos, changes[0].After, changes[0].Before)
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
	a, _ := got.Chunk(pos)
	b, _ := want.Chunk(pos)
	switch {
	case !slices.Equal(a.Ticks(), b.Ticks()):
		return "ticks"
	case !slices.Equal(a.Marks(), b.Marks()):
		return "marks"
	case fmt.Sprint(a.BlockEntities(), a.Entities()) != fmt.Sprint(b.BlockEntities(), b.Entities()):
		return "entities"
	case slices.ContainsFunc(world.Heightmaps[:], func(h world.Heightmap) bool { return !reflect.DeepEqual(a.Heights(h), b.Heights(h)) }):
		return "heightmaps"
	}
	return ""
}

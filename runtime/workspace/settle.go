package workspace

import (
	"context"

	"hzsh/runtime/trace"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/settle"
	"hzsh/worldgen/world"
)

// settleVerb is what a block's history calls it.
const settleVerb = "settle"

func writeOf(c world.Change) trace.Write {
	return trace.Write{Pos: c.Pos, Before: c.Before, After: c.After}
}

func changesBlock(c world.Change) bool { return !c.After.Is(c.Before.Block()) }

// Settle does to some chunks what the game does when they first tick, as one
// call that can be undone. It returns each position that is then different.
func (w *World) Settle(ctx context.Context, chunks []geom.ChunkPos) ([]world.Change, error) {
	var journal trace.Journal
	err := w.apply(func() (call, error) {
		err := settle.Chunks(ctx, w.blocks, chunks, func(c world.Change) {
			journal.Writes = append(journal.Writes, writeOf(c))
		})
		return call{verb: settleVerb, writes: journal.Writes}, err
	})
	return journal.Changes(), err
}

// settleRun is the last part of a run that was asked to settle.
func (w *World) settleRun(ctx context.Context, run *Run, before *world.World) {
	var writes []trace.Write
	run.Err = settle.Since(ctx, w.blocks, before, func(c world.Change) {
		if changesBlock(c) {
			run.Settled = append(run.Settled, c)
		}
		if run.Journal != nil {
			writes = append(writes, writeOf(c))
		}
	})
	if len(writes) > 0 {
		run.Journal.Writes = append(run.Journal.Writes, writes...)
		w.remember(call{verb: settleVerb, writes: writes})
	}
}

// Fleeting returns the blocks that a recorded run placed, and that settling has
// turned into others, or would.
func (r *Run) Fleeting(ctx context.Context) ([]world.Change, error) {
	if len(r.Settled) > 0 {
		return ofPlacedBlocks(ctx, r.Settled, r.Before), nil
	}
	return Fleeting(ctx, r.Before, r.After)
}

// Fleeting returns the blocks that were placed between two forks of a world, and
// that settling would turn into others. It changes neither.
func Fleeting(ctx context.Context, before, after *world.World) ([]world.Change, error) {
	var settled []world.Change
	err := settle.Since(ctx, after.Fork(), before, func(c world.Change) {
		if changesBlock(c) {
			settled = append(settled, c)
		}
	})
	return ofPlacedBlocks(ctx, settled, before), err
}

// ofPlacedBlocks leaves out what settling did to blocks that the world had before.
func ofPlacedBlocks(ctx context.Context, settled []world.Change, before *world.World) (placed []world.Change) {
	ctx = context.WithoutCancel(ctx)
	for _, c := range settled {
		original, _ := before.Block(ctx, c.Pos) // settling has read that chunk
		if original != c.Before {
			placed = append(placed, c)
		}
	}
	return placed
}

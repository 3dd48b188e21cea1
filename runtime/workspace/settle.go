package workspace

import (
	"cmp"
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
	var asPlaced *Run
	if run.Journal != nil {
		asPlaced = run.snapshot(w.blocks)
	}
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
		run.unsettled = asPlaced
		run.Journal.Writes = append(run.Journal.Writes, writes...)
		w.remember(call{verb: settleVerb, writes: writes})
	}
}

// snapshot copies a recorded run as it stands, with the blocks as it has left them so far.
func (r *Run) snapshot(blocks *world.World) *Run {
	copied, journal := *r, *r.Journal
	copied.Journal = &journal
	copied.changes = journal.Changes
	copied.After = blocks.Fork()
	return &copied
}

// Unsettled returns the run as it was before any settling.
func (r *Run) Unsettled() *Run { return cmp.Or(r.unsettled, r) }

// Fleeting returns the blocks that were placed between two forks of a world, and
// that settling would turn into others. It changes neither.
func Fleeting(ctx context.Context, before, after *world.World) (fleeting []world.Change, err error) {
	err = settle.Since(ctx, after.Fork(), before, func(c world.Change) {
		original, _ := before.Block(c.Pos) // settling has just read that chunk
		if changesBlock(c) && original != c.Before {
			fleeting = append(fleeting, c)
		}
	})
	return fleeting, err
}

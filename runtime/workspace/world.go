package workspace

import (
	"context"
	"errors"
	"slices"

	"hzsh/runtime/trace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A World is a world.World that follows its workspace's packs, and remembers
// each call that changed it. It is for one goroutine; its forks are independent.
type World struct {
	workspace *Workspace
	blocks    *world.World
	registry  *datapack.Registry // whose rules blocks is under
	faults    *faultState

	history *operation
	undo    []*operation // the history before each checkpoint
	partial bool         // some call was not recorded
	running bool
}

// An operation is one recorded call that changed a world. It never changes, so forks share it.
type operation struct {
	verb     string        // place, decorate, set, fill, replace ...
	writes   []trace.Write // those of an edit are by nobody
	box      *geom.Box     // of an edit that changed more than writes holds
	previous *operation

	total int // the weight of this call and all before it
}

// maxEditWrites bounds the blocks that one edit remembers singly.
const maxEditWrites = 1 << 16

// errRunning is the error for changing a world from inside a run on it.
var errRunning = errors.New("the world is in the middle of a run; inside a custom function, change it through the function's first argument")

// Adopt makes w a world of this workspace.
func (ws *Workspace) Adopt(w *world.World) *World { return &World{workspace: ws, blocks: w} }

// Workspace returns the workspace that w belongs to.
func (w *World) Workspace() *Workspace { return w.workspace }

// Blocks returns the engine's world, under the current packs. Changing it goes
// unrecorded.
func (w *World) Blocks() *world.World {
	// A registry that failed to load has made no world, and Use never keeps one.
	if registry, err := w.workspace.Registry(); err == nil && registry != w.registry && !w.running {
		w.registry = registry
		w.blocks.SetRules(registry.Rules())
	}
	return w.blocks
}

// Fork returns an independent copy, with the same history and nothing to undo.
func (w *World) Fork() *World { return w.ForkWithSeed(w.blocks.Seed()) }

// ForkWithSeed is Fork, but the copy places features by another seed.
func (w *World) ForkWithSeed(seed int64) *World {
	blocks := w.Blocks().ForkWithSeed(seed)
	return &World{workspace: w.workspace, blocks: blocks, registry: w.registry, faults: w.faults.clone(), history: w.history, partial: w.partial}
}

// ForkApart is Fork, but the terrain that the copy touches is freed with it.
func (w *World) ForkApart() *World {
	fork := w.Fork()
	fork.blocks = fork.blocks.ForkApart()
	return fork
}

// Undo reverts the last recorded call, and reports whether there was one.
func (w *World) Undo() (bool, error) {
	if w.running {
		return false, errRunning
	}
	if !w.blocks.Undo() {
		return false, nil
	}
	last := len(w.undo) - 1
	w.history, w.undo = w.undo[last], w.undo[:last]
	return true, nil
}

// begin starts a call that changes the world. One that is not recorded cannot
// be undone, and so neither can those before it.
func (w *World) begin(record bool) error {
	if w.running {
		return errRunning
	}
	if blocks := w.Blocks(); record {
		blocks.Checkpoint()
		w.undo = append(slices.Delete(w.undo, 0, max(len(w.undo)+1-world.MaxUndo, 0)), w.history)
	} else {
		blocks.DropCheckpoints()
		w.undo, w.partial = nil, true
	}
	return nil
}

func (w *World) remember(call operation) {
	w.history = call.after(w.history)
	if w.history.total > maxHistory && w.history.previous != nil {
		w.history, w.partial = w.history.latest(maxHistory/2), true
	}
}

// maxHistory bounds the weight of a world's calls: a few hundred megabytes.
const maxHistory = 1 << 22

// weight is roughly a call's memory, counted in writes.
func (c operation) weight() int { return len(c.writes) + 4 }

// after returns a copy of c that follows previous, which may be nil.
func (c operation) after(previous *operation) *operation {
	c.previous, c.total = previous, c.weight()
	if previous != nil {
		c.total += previous.total
	}
	return &c
}

// latest returns a history of c and as many calls before it as fit in a weight.
func (c operation) latest(weight int) (history *operation) {
	kept := []*operation{&c}
	for call := c.previous; call != nil && c.total-call.total+call.weight() <= weight; call = call.previous {
		kept = append(kept, call)
	}
	for _, call := range slices.Backward(kept) {
		history = call.after(history)
	}
	return history
}

// apply runs an edit as one call that can be undone. An edit that fails leaves
// no trace. The edit returns what to remember of it.
func (w *World) apply(edit func(*world.World) (operation, error)) error {
	if err := w.begin(true); err != nil {
		return err
	}
	call, err := edit(w.blocks)
	if err != nil {
		_, undoErr := w.Undo()
		return errors.Join(err, undoErr)
	}
	w.remember(call)
	return nil
}

// Set edits one block of the terrain.
func (w *World) Set(p geom.Pos, state block.State) error {
	return w.apply(func(blocks *world.World) (operation, error) {
		before, err := blocks.Block(p)
		if err == nil {
			err = blocks.Set(p, state)
		}
		return operation{verb: "set", writes: []trace.Write{{Pos: p, Before: before, After: state}}}, err
	})
}

// Edit replaces each block of a box by what change makes of it, and returns how
// many then differ.
func (w *World) Edit(ctx context.Context, verb string, box geom.Box, change func(block.State) block.State) (edited int, err error) {
	err = w.apply(func(blocks *world.World) (operation, error) {
		call := operation{verb: verb}
		edited, err = blocks.Edit(ctx, box, func(p geom.Pos, before block.State) block.State {
			after := change(before)
			if after != before && len(call.writes) < maxEditWrites {
				call.writes = append(call.writes, trace.Write{Pos: p, Before: before, After: after})
			}
			return after
		})
		if edited > maxEditWrites {
			call.writes, call.box = nil, &box
		}
		return call, err
	})
	return edited, err
}

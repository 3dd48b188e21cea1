package workspace

import (
	"context"
	"errors"
	"fmt"

	"hzsh/runtime/trace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// This file is the calls that change a world without running a feature.

// apply makes an edit as one call that can be undone. The edit returns what to
// remember of it. One that fails is taken back.
func (w *World) apply(edit func() (call, error)) error {
	if err := w.begin(true); err != nil {
		return err
	}
	c, err := edit()
	if err != nil {
		_, undoErr := w.Undo()
		return errors.Join(err, undoErr)
	}
	w.remember(c)
	return nil
}

// Set edits one block.
func (w *World) Set(ctx context.Context, p geom.Pos, state block.State) error {
	return w.apply(func() (call, error) {
		before, err := w.blocks.Block(ctx, p)
		if err != nil {
			return call{}, err
		}
		write := trace.Write{Pos: p, Before: before, After: state}
		return call{verb: "set", writes: []trace.Write{write}}, w.blocks.Set(ctx, p, state)
	})
}

// maxEditWrites bounds the blocks that one edit remembers singly.
const maxEditWrites = 1 << 16

// Edit replaces each block of a box by what change makes of it, and returns how
// many then differ. The verb is what a block's history calls it.
func (w *World) Edit(ctx context.Context, verb string, box geom.Box, change func(block.State) block.State) (int, error) {
	var edited int
	err := w.apply(func() (c call, err error) {
		var writes []trace.Write
		edited, err = w.blocks.Edit(ctx, box, func(p geom.Pos, before block.State) block.State {
			after := change(before)
			if after != before && len(writes) < maxEditWrites {
				writes = append(writes, trace.Write{Pos: p, Before: before, After: after})
			}
			return after
		})
		if edited > maxEditWrites {
			return call{verb: verb, box: &box}, err
		}
		return call{verb: verb, writes: writes}, err
	})
	return edited, err
}

// Rewrite is Edit for a change that works on the engine's world. The history
// remembers only the box that it keeps to.
func (w *World) Rewrite(verb string, box geom.Box, change func(*world.World) error) error {
	return w.apply(func() (call, error) { return call{verb: verb, box: &box}, change(w.blocks) })
}

// maxBiomeChunks bounds the chunks of one SetBiome.
const maxBiomeChunks = 1 << 12

// SetBiome gives a biome to each cell of 4 by 4 by 4 blocks that a box touches.
func (w *World) SetBiome(ctx context.Context, box geom.Box, b world.Biome) error {
	low, high := box.Min.Chunk(), box.Max.Chunk()
	if count := int64(high.X-low.X+1) * int64(high.Z-low.Z+1); count > maxBiomeChunks {
		return fmt.Errorf("got a box over %d chunks, want at most %d", count, maxBiomeChunks)
	}
	cells := geom.Box{Min: box.Min.BiomeCell(), Max: box.Max.BiomeCell()}
	return w.apply(func() (call, error) {
		for x := low.X; x <= high.X; x++ {
			for z := low.Z; z <= high.Z; z++ {
				if err := w.setBiomeIn(ctx, geom.ChunkPos{X: x, Z: z}, cells, b); err != nil {
					return call{}, err
				}
			}
		}
		return call{verb: "set_biome"}, nil
	})
}

func (w *World) setBiomeIn(ctx context.Context, pos geom.ChunkPos, cells geom.Box, b world.Biome) error {
	c, err := w.blocks.EditChunk(ctx, pos)
	if err != nil {
		return err
	}
	before := *c // SetBiomes replaces the cells that it has
	corner := pos.Corner(0).BiomeCell()
	c.SetBiomes(func(cell geom.Pos) world.Biome {
		if cells.Contains(cell.Add(corner)) {
			return b
		}
		return before.Biome(cell)
	})
	return context.Cause(ctx)
}

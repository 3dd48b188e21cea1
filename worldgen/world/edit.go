package world

import (
	"context"
	"fmt"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// The methods in this file edit terrain. Unlike a feature's writes, they have
// no write zone, and all six heightmaps follow them.

// MaxSections bounds the sections that one scan or edit may touch: about
// 300 MB of blocks.
const MaxSections = 1 << 15

// Set stores one block.
func (w *World) Set(ctx context.Context, p geom.Pos, state block.State) error {
	if d := w.dimension; d.Outside(p.Y) {
		return fmt.Errorf("got y %d, want %d to %d", p.Y, d.MinY, d.MaxY())
	}
	c, err := w.EditChunk(ctx, p.Chunk())
	if err == nil {
		w.edit(c, p, state)
	}
	return err
}

// Edit replaces each block of the box that lies in the world by what change
// makes of it, and returns how many then differ.
func (w *World) Edit(ctx context.Context, box geom.Box, change func(geom.Pos, block.State) block.State) (int, error) {
	edited := 0
	err := w.eachChunk(ctx, box, true, func(c *Chunk, part geom.Box) {
		for p := range part.All() {
			old := c.RawBlock(p)
			if state := change(p, old); state != old {
				w.edit(c, p, state)
				edited++
			}
		}
	})
	return edited, err
}

func (w *World) edit(c *Chunk, p geom.Pos, state block.State) {
	c.store(p, state)
	c.follow(allMaps, p, groundFor(state, w.rules.Tags), w.rules.Tags)
}

// eachChunk clips the box to the world and visits its part in each chunk. With edit, the chunks may be changed.
func (w *World) eachChunk(ctx context.Context, box geom.Box, edit bool, visit func(*Chunk, geom.Box)) error {
	box.Min.Y, box.Max.Y = max(box.Min.Y, w.dimension.MinY), min(box.Max.Y, w.dimension.MaxY())
	return eachPart(ctx, box, func(pos geom.ChunkPos, part geom.Box) error {
		c, err := w.Chunk(ctx, pos)
		if err != nil {
			return err
		}
		if edit {
			c = w.own(pos, c)
		}
		visit(c, part)
		return nil
	})
}

// eachPart visits the part of a box that is in each chunk, up to the first error.
func eachPart(ctx context.Context, box geom.Box, visit func(geom.ChunkPos, geom.Box) error) error {
	if box.Min.Y > box.Max.Y {
		return nil
	}
	first, last := box.Min.Chunk(), box.Max.Chunk()
	sections := geom.Box{
		Min: geom.Pos{X: first.X, Y: box.Min.Y >> 4, Z: first.Z},
		Max: geom.Pos{X: last.X, Y: box.Max.Y >> 4, Z: last.Z},
	}
	if n := sections.Volume(); n > MaxSections {
		return fmt.Errorf("the box touches %d sections of 16×16×16 blocks, past the limit of %d", n, MaxSections)
	}
	for x := first.X; x <= last.X; x++ {
		for z := first.Z; z <= last.Z; z++ {
			if err := context.Cause(ctx); err != nil {
				return err
			}
			part := box
			part.Min.X, part.Max.X = max(box.Min.X, x<<4), min(box.Max.X, x<<4|15)
			part.Min.Z, part.Max.Z = max(box.Min.Z, z<<4), min(box.Max.Z, z<<4|15)
			if err := visit(geom.ChunkPos{X: x, Z: z}, part); err != nil {
				return err
			}
		}
	}
	return nil
}

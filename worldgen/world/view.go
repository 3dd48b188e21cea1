package world

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// The methods in this file only look. None changes what a feature does next.

// Block returns the block at p, as Chunk.Block does.
func (w *World) Block(ctx context.Context, p geom.Pos) (block.State, error) {
	c, err := w.Chunk(ctx, p.Chunk())
	if err != nil {
		return block.VoidAir, err
	}
	return c.Block(p), nil
}

// Height returns the first free y of a column. It primes no heightmap.
func (w *World) Height(ctx context.Context, h Heightmap, x, z int32) (int32, error) {
	p := geom.Pos{X: x, Z: z}
	c, err := w.Chunk(ctx, p.Chunk())
	if err != nil {
		return 0, err
	}
	if columns := c.Heights(h); columns != nil {
		return int32(columns[p.ColumnIndex()]), nil
	}
	return c.freeAbove(h, p.AtY(c.top()), w.rules.Tags), nil
}

// Biome returns the biome at a block, through the Zoom.
func (w *World) Biome(ctx context.Context, p geom.Pos) (Biome, error) {
	return w.CellBiome(ctx, w.zoom.Cell(p))
}

// CellBiome returns the biome of a cell, given in units of four blocks. It makes no chunk if the source can do without.
func (w *World) CellBiome(ctx context.Context, cell geom.Pos) (Biome, error) {
	source, knowsBiomes := w.Source().(BiomeSource)
	if knowsBiomes && w.changedChunk(cell.CellChunk()) == nil {
		return source.Biome(ctx, cell)
	}
	return cellBiome(cell, func(pos geom.ChunkPos) (*Chunk, error) { return w.Chunk(ctx, pos) })
}

func cellBiome(cell geom.Pos, chunkAt func(geom.ChunkPos) (*Chunk, error)) (Biome, error) {
	pos := cell.CellChunk()
	c, err := chunkAt(pos)
	if err != nil {
		return AnyBiome, err
	}
	if c.Stage < StageBiomes {
		return AnyBiome, fmt.Errorf("chunk %v: got stage %v, want at least %v to read a biome", pos, c.Stage, StageBiomes)
	}
	return c.Biome(cell), nil
}

// Scan calls visit with each block of the box that lies in the world, chunk by
// chunk. The box may touch at most MaxSections sections.
func (w *World) Scan(ctx context.Context, box geom.Box, visit func(geom.Pos, block.State)) error {
	return w.eachChunk(ctx, box, false, func(c *Chunk, part geom.Box) {
		for p := range part.All() {
			visit(p, c.Block(p))
		}
	})
}

// A Change is a block that differs between two moments, or two worlds.
type Change struct {
	Pos           geom.Pos
	Before, After block.State
}

// Diff returns what turns w into other, chunk by chunk, and in each from the
// bottom up. The two must have the same terrain, since it has no end.
func (w *World) Diff(ctx context.Context, other *World) ([]Change, error) {
	if !w.sharesTerrain(other) {
		return nil, errors.New("the worlds have different terrain; give a box to compare")
	}
	places := append(w.Changed(), other.Changed()...)
	slices.SortFunc(places, geom.ChunkPos.Compare)
	var changes []Change
	for _, pos := range slices.Compact(places) {
		before, err := w.Chunk(ctx, pos)
		after, otherErr := other.Chunk(ctx, pos)
		if err := errors.Join(err, otherErr, context.Cause(ctx)); err != nil {
			return nil, err
		}
		changes = slices.AppendSeq(changes, before.ChangesTo(after, pos))
	}
	return changes, nil
}

// maxChanges bounds what DiffBox returns.
const maxChanges = 1 << 22

// DiffBox is Diff within a box, for any two worlds. Above and below a world is air.
// The box may touch at most MaxSections sections.
func (w *World) DiffBox(ctx context.Context, other *World, box geom.Box) ([]Change, error) {
	box.Min.Y = max(box.Min.Y, min(w.dimension.MinY, other.dimension.MinY))
	box.Max.Y = min(box.Max.Y, max(w.dimension.MaxY(), other.dimension.MaxY()))
	var changes []Change
	err := eachPart(ctx, box, func(pos geom.ChunkPos, part geom.Box) error {
		before, err := w.Chunk(ctx, pos)
		if err != nil {
			return err
		}
		after, err := other.Chunk(ctx, pos)
		if err != nil {
			return err
		}
		for y := part.Min.Y; y <= part.Max.Y; y++ {
			for i := range int32(256) {
				p := pos.Corner(y).Offset(i&15, 0, i>>4)
				if was, is := before.RawBlock(p), after.RawBlock(p); was != is && part.Contains(p) {
					changes = append(changes, Change{p, was, is})
				}
			}
		}
		if len(changes) > maxChanges {
			return fmt.Errorf("the worlds differ in more than the limit of %d blocks; compare a smaller box", maxChanges)
		}
		return nil
	})
	return changes, err
}

func (w *World) sharesTerrain(other *World) bool {
	a, b := w.Source().Recipe(), other.Source().Recipe()
	sameSource := w.Source() == other.Source() || a.Kind != "" && a.Kind == b.Kind && maps.Equal(a.Settings, b.Settings)
	return sameSource && w.dimension.MinY == other.dimension.MinY && w.dimension.Height == other.dimension.Height
}

// ChangesTo visits the blocks that differ in a chunk of the same heights, from the bottom up. Both lie at pos.
func (c *Chunk) ChangesTo(other *Chunk, pos geom.ChunkPos) iter.Seq[Change] {
	return func(yield func(Change) bool) {
		for i := range c.sections {
			before, after := c.Section(i), other.Section(i)
			if before == after {
				continue
			}
			corner := pos.Corner(c.minY + int32(i)<<4)
			// Most runs of eight blocks are the same, and take one comparison.
			const run = 8
			for first := int32(0); first < SectionVolume; first += run {
				was, is := (*[run]block.State)(before[first:]), (*[run]block.State)(after[first:])
				if *was == *is {
					continue
				}
				p := corner.Offset(first&15, first>>8, first>>4&15)
				for x := range int32(run) {
					if was[x] != is[x] && !yield(Change{p.Offset(x, 0, 0), was[x], is[x]}) {
						return
					}
				}
			}
		}
	}
}

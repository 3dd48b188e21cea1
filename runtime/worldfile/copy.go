package worldfile

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/structure"
	"hzsh/worldgen/world"
)

// Copy returns the part of a box that lies in the world as a template, air
// included, with its block entities and entities.
func Copy(ctx context.Context, w *world.World, box geom.Box) (*structure.Template, error) {
	d := w.Dimension()
	if box.Max.Y < d.MinY || box.Min.Y > d.MaxY() {
		return nil, fmt.Errorf("got a box from y %d to %d, want one within %d to %d",
			box.Min.Y, box.Max.Y, d.MinY, d.MaxY())
	}
	box.Min.Y = max(box.Min.Y, d.MinY)
	box.Max.Y = min(box.Max.Y, d.MaxY())
	if n := box.Volume(); n > structure.MaxBlocks {
		return nil, fmt.Errorf("got a box of %d blocks, past the limit of %d", n, structure.MaxBlocks)
	}
	if n := sectionsOf(box); n > world.MaxSections {
		return nil, fmt.Errorf("the box touches %d sections of 16×16×16 blocks, past the limit of %d",
			n, world.MaxSections)
	}
	return capture(ctx, w, box, box.All(), int(box.Volume()))
}

// copyChanges returns a template of only the changed blocks, as they now are,
// and the position of its lowest corner. It has the entities that stand in the
// changed blocks' chunks, within the box around those blocks.
func copyChanges(ctx context.Context, w *world.World, changes []world.Change) (*structure.Template, geom.Pos, error) {
	if len(changes) == 0 {
		return nil, geom.Pos{}, errors.New("no block has changed, so there is nothing to save")
	}
	box := geom.Between(changes[0].Pos, changes[0].Pos)
	for _, change := range changes {
		box = box.Including(change.Pos)
	}
	positions := func(yield func(geom.Pos) bool) {
		for _, change := range changes {
			if !yield(change.Pos) {
				return
			}
		}
	}
	t, err := capture(ctx, w, box, positions, len(changes))
	return t, box.Min, err
}

func sectionOf(p geom.Pos) geom.Pos { return geom.Pos{X: p.X >> 4, Y: p.Y >> 4, Z: p.Z >> 4} }

func sectionsOf(box geom.Box) int64 {
	return geom.Between(sectionOf(box.Min), sectionOf(box.Max)).Volume()
}

// capture makes a template of count positions in the box.
func capture(
	ctx context.Context, w *world.World, box geom.Box, positions iter.Seq[geom.Pos], count int,
) (*structure.Template, error) {
	t := &structure.Template{Size: box.Size(), Blocks: make([]structure.Block, 0, count)}
	var palette savedata.PaletteBuilder[block.State]
	chunks := map[geom.ChunkPos]*world.Chunk{}
	for p := range positions {
		c := chunks[p.Chunk()]
		if c == nil {
			var err error
			c, err = loadChunk(ctx, w, p.Chunk())
			if err != nil {
				return nil, err
			}
			chunks[p.Chunk()] = c
			t.Entities = appendEntities(t.Entities, c, box)
		}
		state := c.RawBlock(p)
		b := structure.Block{Pos: p.Sub(box.Min), Index: palette.Index(state)}
		if kind := state.Block(); kind.HasBlockEntity() || kind.IsPlaceholder() {
			b.Data = c.BlockEntity(p)
		}
		t.Blocks = append(t.Blocks, b)
	}
	t.Palettes = [][]block.State{palette.Values}
	return t, nil
}

// loadChunk returns a chunk, or the reason why ctx has ended. Making chunks is the slow
// part of every loop in this package, so this is where they notice an interruption.
func loadChunk(ctx context.Context, w *world.World, pos geom.ChunkPos) (*world.Chunk, error) {
	c, err := w.Chunk(ctx, pos)
	if err != nil {
		return nil, err
	}
	return c, context.Cause(ctx)
}

// appendEntities adds the chunk's entities that are in the box, relative to its lowest corner.
func appendEntities(entities []structure.Entity, c *world.Chunk, box geom.Box) []structure.Entity {
	toCorner := structure.Placement{Origin: geom.Pos{}.Sub(box.Min)}
	for _, e := range c.Entities() {
		if !box.Contains(e.Pos()) {
			continue
		}
		cell, err := savedata.Pos(e.Data, "block_pos") // only hanging entities, such as paintings, have one
		if err != nil {
			cell = e.Pos()
		}
		entities = append(entities, toCorner.Entity(structure.Entity{Entity: e, Block: cell}))
	}
	return entities
}

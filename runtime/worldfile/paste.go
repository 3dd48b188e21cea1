package worldfile

import (
	"context"
	"fmt"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/structure"
	"hzsh/worldgen/world"
)

// Paste puts a template, in its first palette, into a world. It edits terrain:
// nothing is drawn, no block reacts to its neighbours, and all six heightmaps
// follow. After an error the world is as it was.
func Paste(ctx context.Context, w *world.World, t *structure.Template, at structure.Placement) error {
	if err := checkPaste(ctx, w, t, at); err != nil {
		return err
	}
	for _, b := range t.Blocks {
		p := at.Pos(b.Pos)
		if err := w.Set(ctx, p, t.Palettes[0][b.Index].Rotate(at.Rotation)); err != nil {
			return err
		}
		c, err := w.EditChunk(ctx, p.Chunk())
		if err != nil {
			return err
		}
		c.SetBlockEntity(p, b.Data)
	}
	for _, e := range t.Entities {
		e = at.Entity(e)
		c, err := w.EditChunk(ctx, e.Pos().Chunk())
		if err != nil {
			return err
		}
		c.AddEntity(e.Entity)
	}
	return nil
}

// checkPaste finds beforehand whatever could stop a paste half way.
func checkPaste(ctx context.Context, w *world.World, t *structure.Template, at structure.Placement) error {
	d := w.Dimension()
	sections := map[geom.Pos]bool{}
	touch := func(p geom.Pos) error {
		if sections[sectionOf(p)] {
			return nil
		}
		sections[sectionOf(p)] = true
		if len(sections) > world.MaxSections {
			return fmt.Errorf("the template touches more than the limit of %d sections of 16×16×16 blocks",
				world.MaxSections)
		}
		_, err := loadChunk(ctx, w, p.Chunk())
		return err
	}
	blockEntities := map[geom.ChunkPos]int{}
	for _, b := range t.Blocks {
		p := at.Pos(b.Pos)
		if d.Outside(p.Y) {
			return fmt.Errorf("the template reaches y %d, want %d to %d", p.Y, d.MinY, d.MaxY())
		}
		if b.Data != nil {
			blockEntities[p.Chunk()]++
			if err := savedata.CheckBlockEntities(blockEntities[p.Chunk()]); err != nil {
				return err
			}
		}
		if err := touch(p); err != nil {
			return err
		}
	}
	for _, e := range t.Entities {
		if err := touch(at.Entity(e).Pos()); err != nil {
			return err
		}
	}
	return nil
}

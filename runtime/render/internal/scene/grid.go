// Package scene chooses what a picture shows of a run or a world: which box,
// and which of the blocks in it.
package scene

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"hzsh/runtime/survey"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// The most that a picture holds: 32 by 32 chunks, if they are 128 blocks high.
const (
	MaxWidth  = 512
	MaxHeight = 4096
	MaxVolume = MaxWidth * MaxWidth * 128
)

// A Grid is a box of a world's blocks, with air all round it. It shares the world's
// chunks, so the world must not change while it is in use. Goroutines may share it.
type Grid struct {
	Box    geom.Box
	size   geom.Pos
	world  *world.World
	bottom int32               // of the world
	area   survey.Area         // the chunks that the box touches
	chunks []*world.Chunk      // in the order of the area
	keep   func(geom.Pos) bool // nil keeps every block
}

// Check refuses a box that is too large for a picture.
func Check(box geom.Box) error {
	if size := box.Size(); box.Volume() > MaxVolume || max(size.X, size.Z) > MaxWidth || size.Y > MaxHeight {
		return fmt.Errorf("got a box from %v to %v, want at most %d blocks across, %d high and %d in all for a picture",
			box.Min, box.Max, MaxWidth, MaxHeight, MaxVolume)
	}
	return nil
}

// Read returns a box of a world. Chunks that a save lacks are left as air, unless
// that is all of them.
func Read(ctx context.Context, w *world.World, box geom.Box) (*Grid, error) {
	if err := Check(box); err != nil {
		return nil, err
	}
	g := &Grid{Box: box, size: box.Size(), world: w, bottom: w.Dimension().MinY, area: survey.Rectangle(box.Min.Chunk(), box.Max.Chunk())}
	missing := int64(0)
	for pos := range g.area.All() {
		chunk, err := w.Chunk(ctx, pos)
		if errors.Is(err, anvil.ErrNotSaved) && missing+1 < g.area.Count {
			missing++
			chunk = world.NewChunk(w.Dimension())
			err = nil
			chunk.Stage = world.StageEmpty // it has no biomes either
		}
		if err := cmp.Or(context.Cause(ctx), err); err != nil {
			return nil, err
		}
		g.chunks = append(g.chunks, chunk)
	}
	return g, nil
}

// Index numbers the positions of the box: x runs fastest, then z, then y.
func (g *Grid) Index(p geom.Pos) int {
	p = p.Sub(g.Box.Min)
	return int((p.Y*g.size.Z+p.Z)*g.size.X + p.X)
}

func (g *Grid) chunkAt(p geom.Pos) *world.Chunk {
	pos, depth := p.Chunk(), g.area.Max.Z-g.area.Min.Z+1
	return g.chunks[(pos.X-g.area.Min.X)*depth+pos.Z-g.area.Min.Z]
}

// At returns the block at p. Every kind of air is plain air.
func (g *Grid) At(p geom.Pos) block.State {
	if !g.Box.Contains(p) {
		return block.Air
	}
	s := g.chunkAt(p).RawBlock(p)
	if s.IsAir() || g.keep != nil && !g.keep(p) {
		return block.Air
	}
	return s
}

// ReadRow is At for all the width of the box, which is the length of row. The y and z
// are counted from the box's lowest corner, and must lie in the box.
func (g *Grid) ReadRow(row []block.State, y, z int32) {
	start := g.Box.Min.Offset(0, y, z)
	section := (int64(start.Y) - int64(g.bottom)) >> 4
	if section < 0 || section >= int64(g.chunks[0].SectionCount()) {
		clear(row)
		return
	}
	for x := 0; x < len(row); {
		p := start.Offset(int32(x), 0, 0)
		blocks := g.chunkAt(p).Section(int(section))[p.Y&15<<8|p.Z&15<<4:][:16]
		x += copy(row[x:], blocks[p.X&15:])
	}
	for x, s := range row {
		if s == block.CaveAir || s == block.VoidAir {
			row[x] = block.Air
		}
	}
	if g.keep == nil {
		return
	}
	for x, s := range row {
		if s != block.Air && !g.keep(start.Offset(int32(x), 0, 0)) {
			row[x] = block.Air
		}
	}
}

// only returns a grid with air in place of what keep refuses.
func (g *Grid) only(keep func(geom.Pos) bool) *Grid {
	kept := *g
	kept.keep = keep
	return &kept
}

// Centre returns the middle block of a box.
func Centre(box geom.Box) geom.Pos {
	size := box.Size()
	return box.Min.Offset(size.X/2, size.Y/2, size.Z/2)
}

// Package scene chooses what a picture shows of a run or a world: which box,
// and which of the blocks in it.
package scene

import (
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

// A Grid is a copy of a box of blocks, with air all round it.
type Grid struct {
	Box    geom.Box
	States []block.State // by Index
	size   geom.Pos
}

// Check refuses a box that is too large for a picture.
func Check(box geom.Box) error {
	if size := box.Size(); box.Volume() > MaxVolume || max(size.X, size.Z) > MaxWidth || size.Y > MaxHeight {
		return fmt.Errorf("got a box from %v to %v, want at most %d blocks across, %d high and %d in all for a picture",
			box.Min, box.Max, MaxWidth, MaxHeight, MaxVolume)
	}
	return nil
}

// Read copies a box of a world. Chunks that a save lacks are left as air, unless
// that is all of them.
func Read(ctx context.Context, w *world.World, box geom.Box) (*Grid, error) {
	if err := Check(box); err != nil {
		return nil, err
	}
	g := &Grid{box, make([]block.State, box.Volume()), box.Size()}
	area, missing := survey.Rectangle(box.Min.Chunk(), box.Max.Chunk()), int64(0)
	for chunk := range area.All() {
		low, high := chunk.Corner(box.Min.Y), chunk.Corner(box.Max.Y).Offset(15, 0, 15)
		low.X, low.Z = max(low.X, box.Min.X), max(low.Z, box.Min.Z)
		high.X, high.Z = min(high.X, box.Max.X), min(high.Z, box.Max.Z)
		err := w.Scan(ctx, geom.Between(low, high), func(p geom.Pos, s block.State) {
			if !s.IsAir() {
				g.States[g.Index(p)] = s
			}
		})
		if errors.Is(err, anvil.ErrNotSaved) {
			if missing++; missing < area.Count {
				continue
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return g, nil
}

// Index numbers the positions of the box: x runs fastest, then z, then y.
func (g *Grid) Index(p geom.Pos) int {
	p = p.Sub(g.Box.Min)
	return int((p.Y*g.size.Z+p.Z)*g.size.X + p.X)
}

// At returns the block at p.
func (g *Grid) At(p geom.Pos) block.State {
	if !g.Box.Contains(p) {
		return block.Air
	}
	return g.States[g.Index(p)]
}

// Only returns a copy of g with air in place of what keep refuses.
func (g *Grid) Only(keep func(geom.Pos) bool) *Grid {
	kept := &Grid{g.Box, make([]block.State, len(g.States)), g.size}
	for p := range g.Box.All() {
		if i := g.Index(p); g.States[i] != block.Air && keep(p) {
			kept.States[i] = g.States[i]
		}
	}
	return kept
}

// Centre returns the middle block of a box.
func Centre(box geom.Box) geom.Pos {
	size := box.Size()
	return box.Min.Offset(size.X/2, size.Y/2, size.Z/2)
}

package scene

import (
	"context"
	"errors"

	"hzsh/runtime/survey"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// rock reports whether s is something that cannot be seen through or past.
func rock(s block.State) bool { return s.SolidRender() }

// levels has a y for each column of a chunk, in the order of its heightmaps.
type levels [16 * 16]int32

func (l *levels) at(p geom.Pos) int32 { return l[p.ColumnIndex()] }

// highest returns the y of each column's highest block that is wanted, or the lowest y.
func highest(chunk *world.Chunk, d world.Dimension, wanted func(block.State) bool) *levels {
	found, surface := new(levels), chunk.Heights(world.WorldSurface)
	for column := range int32(len(found)) {
		p := geom.Pos{X: column & 15, Y: d.MaxY(), Z: column >> 4}
		if surface != nil {
			p.Y = max(int32(surface[column]), d.MinY)
		}
		for p.Y > d.MinY && !wanted(chunk.Block(p)) {
			p.Y--
		}
		found[column] = p.Y
	}
	return found
}

// A groundFinder finds where the ground of a world lies, and keeps the first error.
type groundFinder struct {
	ctx   context.Context
	world *world.World
	err   error
}

// relief returns the lowest ground under a box, and the highest block of any kind.
func (s *groundFinder) relief(box geom.Box) (low, high int32) {
	d := s.world.Dimension()
	low, high = d.MaxY(), d.MinY
	for pos := range survey.Rectangle(box.Min.Chunk(), box.Max.Chunk()).All() {
		chunk, err := s.world.Chunk(s.ctx, pos)
		if errors.Is(err, anvil.ErrNotSaved) {
			continue
		}
		if err != nil {
			s.err = err
			break
		}
		ground := highest(chunk, d, rock)
		top := highest(chunk, d, func(s block.State) bool { return !s.IsAir() })
		corner := pos.Corner(box.Min.Y)
		for p := range geom.Between(corner, corner.Offset(15, 0, 15)).All() {
			if box.Contains(p) {
				low = min(low, ground.at(p))
				high = max(high, top.at(p))
			}
		}
	}
	return min(low, high), high
}

// surface returns box with the heights that show the lie of the land.
func (s *groundFinder) surface(box geom.Box) geom.Box {
	low, high := s.relief(box)
	box.Min.Y, box.Max.Y = low-soilDepth, high
	return box
}

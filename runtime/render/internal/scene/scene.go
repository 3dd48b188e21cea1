package scene

import (
	"context"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A Scene is the blocks of a frame, and which of them a run changed.
type Scene struct {
	*Grid
	other *Grid // the same box at the other end of the run
}

// New reads a box of the world that is shown. The other is the world at the run's other
// end, or the same one if there is no run.
func New(ctx context.Context, shown, other *world.World, box geom.Box) (*Scene, error) {
	shownGrid, err := Read(ctx, shown, box)
	if err != nil {
		return nil, err
	}
	otherGrid, err := Read(ctx, other, box)
	return &Scene{shownGrid, otherGrid}, err
}

// Changed reports whether the run changed the block that is shown at p.
func (s *Scene) Changed(p geom.Pos) bool { return s.At(p) != s.other.At(p) }

// Styled returns what a style leaves of the scene. The signs of eye say which
// corner is the nearest.
func (s *Scene) Styled(style Style, eye geom.Pos) *Scene {
	styled := *s
	switch style {
	case Floors:
		styled.Grid = s.only(func(p geom.Pos) bool { return s.nearFloor(p) || !rock(s.other.At(p)) })
	case Alone:
		styled.Grid = s.only(s.Changed)
	case Opened:
		styled.Grid = s.only(func(p geom.Pos) bool { return s.Changed(p) && !s.inNearCorner(p, eye) })
	}
	return &styled
}

// nearFloor reports whether p is no rock, or lies just under a cave's floor.
func (s *Scene) nearFloor(p geom.Pos) bool {
	for up := range int32(soilDepth + 1) {
		if above := p.Up(up); s.Box.Contains(above) && !rock(s.At(above)) {
			return true
		}
	}
	return false
}

// inNearCorner reports whether p is in the part that is cut from a hollow thing:
// the top of it, and a wedge on the side of the eye.
func (s *Scene) inNearCorner(p, eye geom.Pos) bool {
	from, height := p.Sub(Centre(s.Box)), s.Box.Size().Y
	ahead := func(offset, toward int32) bool { return toward == 0 || offset*toward >= 0 }
	if eye.X == 0 && eye.Z == 0 {
		return from.Y > 0
	}
	return from.Y > height/6 || from.Y > -height/4 && ahead(from.X, eye.X) && ahead(from.Z, eye.Z)
}

// Busiest returns the layer along an axis that shows the most of the changes,
// or else the middle one.
func Busiest(box geom.Box, changes *Changes, axis geom.Axis) int32 {
	type kind struct {
		at int32
		of block.Block
	}
	seen, scores := map[kind]int{}, map[int32]int{}
	for c := range changes.All {
		if box.Contains(c.Pos) {
			k := kind{c.Pos.Along(axis), c.After.Block()}
			// Each further block of a kind counts for less, so that a trunk outweighs more leaves.
			seen[k]++
			scores[k.at] += 1 + 64/seen[k]
		}
	}
	centre := Centre(box)
	best := centre.Along(axis)
	for at := box.Min.Along(axis); at <= box.Max.Along(axis); at++ {
		if scores[at] > scores[best] {
			best = at
		}
	}
	return best
}

package locate

import (
	"cmp"
	"context"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A Setting says what a player would find at a position.
type Setting string

// The settings, best first.
const (
	Surface Setting = "surface" // on the ground or the water, under the sky
	Floor   Setting = "floor"   // on a floor in a cave, or under the dimension's roof
	Buried  Setting = "buried"  // below the surface, with no room to stand
	Aloft   Setting = "air"     // above the ground, or where there is none
)

func (s Setting) hasFooting() bool { return s == Surface || s == Floor }

// A place is a position that has a wanted biome.
type place struct {
	pos      geom.Pos
	biome    world.Biome
	setting  Setting
	distance float64
	arrival  geom.Pos // pos, or else the best footing above or below it, if there is any
}

// land returns the best place in a column, or nil if no block there has the biome. Only
// if anywhere is set will it settle for a place without footing.
func (s *search) land(ctx context.Context, c column, anywhere bool) (*place, error) {
	chunk, err := s.blocks.Chunk(ctx, c.corner.Chunk())
	if err != nil {
		return nil, err
	}
	shafts := s.shaftsOf(chunk, c)
	for _, setting := range []Setting{Surface, Floor, Buried, Aloft} {
		if !setting.hasFooting() && !anywhere {
			break
		}
		for _, shaft := range shafts {
			found, err := s.landIn(ctx, shaft, setting)
			if found != nil || err != nil {
				return found, err
			}
		}
	}
	return nil, nil
}

// landIn returns the best place of one setting in a shaft, or nil.
func (s *search) landIn(ctx context.Context, in shaft, setting Setting) (*place, error) {
	var places []place
	for _, y := range in.levels[setting] {
		pos := in.pos.AtY(y)
		biome, err := s.blocks.Biome(ctx, pos)
		if err != nil && s.saved != nil && ctx.Err() == nil {
			continue // the cell that gives this block its biome lies past the edge of the save
		}
		if err != nil {
			return nil, err
		}
		if s.wants(biome) {
			places = append(places, place{pos: pos, biome: biome, setting: setting, distance: s.grid.distanceTo(pos), arrival: pos})
		}
	}
	if len(places) == 0 {
		return nil, nil
	}
	if setting.hasFooting() {
		return &places[0], nil
	}
	found := &places[len(places)/2] // well inside the biome
	if footing := slices.Concat(in.levels[Surface], in.levels[Floor]); len(footing) > 0 {
		found.arrival.Y = footing[0]
	}
	return found, nil
}

// A shaft is one block's width of a column, with its levels sorted by their settings.
type shaft struct {
	pos    geom.Pos
	levels map[Setting][]int32 // floors with the most headroom first, and the rest from the top down
}

// shaftsOf returns those of a column that lie within the radius, nearest first.
func (s *search) shaftsOf(chunk *world.Chunk, c column) (shafts []shaft) {
	for i := range int32(cellSize * cellSize) {
		pos := c.corner.Offset(i%cellSize, 0, i/cellSize)
		if s.grid.distanceTo(pos) <= float64(s.grid.radius) {
			shafts = append(shafts, shaft{pos, s.levelsOf(chunk, pos)})
		}
	}
	slices.SortStableFunc(shafts, func(a, b shaft) int { return cmp.Compare(s.grid.distanceTo(a.pos), s.grid.distanceTo(b.pos)) })
	return shafts
}

func (s *search) levelsOf(chunk *world.Chunk, pos geom.Pos) map[Setting][]int32 {
	const playerHeight = 2
	d := s.blocks.Dimension()
	levels := map[Setting][]int32{}
	headroom := map[int32]int{}
	underSky := true
	open := playerHeight // the blocks from y up that a player can be in; there is room above the world
	for y := d.MaxY(); y >= d.MinY; y-- {
		if isOpen(chunk.Block(pos.AtY(y))) {
			open++
		} else {
			open = 0
			underSky = false
		}
		canStand := open >= playerHeight && holdsPlayer(chunk.Block(pos.AtY(y-1)))
		setting := Buried
		switch {
		case underSky && canStand && !s.ceiling: // the top of a roof is no place to be sent
			setting = Surface
		case underSky:
			setting = Aloft
		case canStand:
			setting = Floor
			headroom[y] = open
		}
		levels[setting] = append(levels[setting], y)
	}
	slices.SortStableFunc(levels[Floor], func(a, b int32) int { return cmp.Compare(headroom[b], headroom[a]) })
	return levels
}

func isOpen(s block.State) bool { return !s.HasCollision() && s.Fluid().IsEmpty() }

// holdsPlayer reports whether a player can stand on a block, or swim in it.
func holdsPlayer(s block.State) bool { return s.HasCollision() || s.Is(block.Water.Block()) }

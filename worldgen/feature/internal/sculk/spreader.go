package sculk

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/survival"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

// shunnedByVeins are the blocks that a vein never spreads onto.
var shunnedByVeins = block.NewSet(sculk, block.Must("sculk_catalyst"), block.Must("moving_piston"))

// A face is one side of a cell, seen from within.
type face struct {
	cell geom.Pos
	side geom.Direction
}

// A creep leads from a face of a cell to one that adjoins it.
type creep struct {
	offset geom.Pos
	side   geom.Direction
	cell   uint32 // one bit, which stands for the offset
}

// creeps are the ways on from a face, by its side and then by direction: up an
// inner corner, else along the same plane, else around an outer corner.
var creeps = func() (table [6][6][3]creep) {
	to := func(offset geom.Pos, side geom.Direction) creep {
		return creep{offset, side, 1 << (13 + offset.X + 3*offset.Y + 9*offset.Z)}
	}
	for _, side := range geom.Directions {
		for _, d := range geom.Directions {
			if d.Axis() != side.Axis() {
				table[side][d] = [3]creep{to(geom.Pos{}, d), to(d.Step(), side), to(d.Step().Side(side), d.Opposite())}
			}
		}
	}
	return table
}()

// reach has the cells of those ways together.
var reach = func() (table [6][6]uint32) {
	for side := range creeps {
		for d, ways := range creeps[side] {
			table[side][d] = ways[0].cell | ways[1].cell | ways[2].cell
		}
	}
	return table
}()

// A spreader lets a block that covers faces creep out from one cell.
type spreader struct {
	*world.Region
	block   block.Block
	from    geom.Pos
	inPlace bool // it never leaves the cell

	// filled has the cells around that were found to have no room. Spreading makes
	// none, so they are read again only for an observer.
	filled uint32
}

func covers(s block.State, side geom.Direction) bool { return s.Bool(block.Side(side)) }

func shuffledDirections(r *random.Stream) [6]geom.Direction {
	directions := geom.Directions
	random.Shuffle(r, directions[:])
	return directions
}

// covering returns what old, the state in f's cell, becomes when f is covered.
// It reports false if f is covered already or gives no grip.
func (s *spreader) covering(old block.State, f face) (block.State, bool) {
	if old.Is(s.block) && covers(old, f.side) || !survival.Grips(s.Region, f.cell, f.side) {
		return old, false
	}
	if !old.Is(s.block) {
		old = s.block.Default().WithBool(block.Waterlogged, old.Fluid().Fluid() == block.WaterFluid)
	}
	return old.WithBool(block.Side(f.side), true), true
}

// spreadOnce spreads from one face of source, in the first random direction that works.
func (s *spreader) spreadOnce(source block.State, side geom.Direction) {
	for _, d := range shuffledDirections(s.Rand) {
		if d.Axis() != side.Axis() && !covers(source, d) && s.spread(side, d) {
			return
		}
	}
}

// spreadAll spreads from each face of source toward each side that it does not
// cover, and reports whether any worked. A source of another block counts as all
// six faces. It stays as it was read, whatever is written meanwhile.
func (s *spreader) spreadAll(source block.State) (grew bool) {
	var covered [6]bool
	own := source.Is(s.block)
	if own {
		for _, d := range geom.Directions {
			covered[d] = covers(source, d)
		}
	}
	for _, side := range geom.Directions {
		if own && !covered[side] {
			continue
		}
		for _, d := range geom.Directions {
			if reach[side][d]&^s.filled != 0 && !covered[d] {
				grew = s.spread(side, d) || grew
			}
		}
	}
	return grew
}

// spread covers the first face that it can, from one side toward d.
func (s *spreader) spread(side, d geom.Direction) bool {
	ways := creeps[side][d][:]
	if s.inPlace {
		ways = ways[:1]
	}
	for i := range ways {
		way := &ways[i]
		if s.filled&way.cell != 0 {
			continue
		}
		to := face{s.from.Add(way.offset), way.side}
		old := s.Block(to.cell)
		if !s.hasRoom(old) {
			if !s.Watching(world.OnRead) {
				s.filled |= way.cell
			}
			continue
		}
		if s.block == vein && (s.plainlyBars(old, to) || !s.veinMayEnter(old, to)) {
			continue
		}
		if covered, ok := s.covering(old, to); ok {
			s.Mark(to.cell)
			return s.Set(to.cell, covered, world.Quiet)
		}
	}
	return false
}

// hasRoom reports whether the block could take the place of old. A vein also
// replaces plants and the like.
func (s *spreader) hasRoom(old block.State) bool {
	return old.IsAir() || old.Is(s.block) || old == block.Water || s.block == vein && old.Replaceable()
}

// plainlyBars reports whether a vein is kept off a face for one of the usual reasons,
// which the game finds only after other reads. While those are watched, it never is.
func (s *spreader) plainlyBars(old block.State, to face) bool {
	if s.Watching(world.OnRead | world.OnQuery) {
		return false
	}
	support, back := s.Block(to.cell.Side(to.side)), to.side.Opposite()
	return old.Is(vein) && covers(old, to.side) || support.Is(sculk) || !support.Sturdy(back) && !support.FullCollisionFace(back)
}

// veinMayEnter keeps a vein off sculk, out of solid corners, and away from lava and fire.
func (s *spreader) veinMayEnter(old block.State, to face) bool {
	if shunnedByVeins.Has(s.Block(to.cell.Side(to.side))) {
		return false
	}
	if s.from.Manhattan(to.cell) == 2 && s.Sturdy(s.from.Side(to.side.Opposite()), to.side) {
		return false
	}
	fluid := old.Fluid()
	return (fluid.IsEmpty() || fluid.Fluid() == block.WaterFluid) && !s.Tags.Has(tag.Fire, old)
}

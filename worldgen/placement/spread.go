package placement

import (
	"fmt"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// The modifiers in this file give many different positions.

type fixed struct {
	codec.Def
	Positions []geom.Pos `doc:"In world coordinates. A repeated one is given twice."`
}

func (m *fixed) Modify(_ *Context, p geom.Pos, emit func(geom.Pos)) {
	for _, each := range m.Positions {
		if each.Chunk() == p.Chunk() {
			emit(each)
		}
	}
}

func (m *fixed) Traits() ModifierTraits {
	return ModifierTraits{Fixed: true, Positions: m.Positions, Arranges: true, SetsHeight: true}
}

func (*fixed) DropReason() string { return "none of its positions is in the chunk" }

// maxCuboid is the volume of the largest box that the sizes allow.
const maxCuboid = 17 * 17 * 17

type cuboid struct {
	codec.Def
	XZSize          value.Int `range:"1..16" doc:"Sampled for x and again for z. A size of n spans n + 1 blocks."`
	YSize           value.Int `range:"1..16" doc:"Sampled first."`
	IncludeEdges    bool      `default:"true" doc:"Whether to give the twelve edges and their corners."`
	IncludeInterior bool      `default:"true" doc:"Whether to give what lies inside the faces."`
}

func (m *cuboid) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) {
	height := m.YSize.Sample(c.Rand)
	width := m.XZSize.Sample(c.Rand)
	length := m.XZSize.Sample(c.Rand)
	// A clamped provider can give more than its declared bounds, so a larger box is paid for in advance.
	side := func(size int32) int64 { return min(max(int64(size)+1, 1), 1<<20) }
	if volume := side(width) * side(height) * side(length); volume > maxCuboid && !c.Spend(volume) {
		return
	}
	for x := range width + 1 {
		for y := range height + 1 {
			for z := range length + 1 {
				faces := atEnd(x, width) + atEnd(y, height) + atEnd(z, length)
				if (m.IncludeEdges || faces < 2) && (m.IncludeInterior || faces > 0) {
					emit(p.Offset(x, y, z))
				}
			}
		}
	}
}

// Traits counts the whole box, even if its edges or its interior are left out.
func (m *cuboid) Traits() ModifierTraits {
	width := value.HistogramOf(m.XZSize)
	height := value.HistogramOf(m.YSize)
	side := width.Mean() + 1
	across := value.Evenly(0, width.High())
	return ModifierTraits{
		Repeats:  new(side * side * (height.Mean() + 1)),
		Offset:   &Offset{X: across, Y: value.Evenly(0, height.High()), Z: across},
		Arranges: true,
	}
}

func atEnd(i, last int32) int {
	if i == 0 || i == last {
		return 1
	}
	return 0
}

// scanShare is the part of the work budget that count_on_every_layer may use
// for one position: 65,536 steps of 2^20. A fixed 65,536 would refuse chains
// that the game runs, such as a count of 256 on ordinary ground.
const scanShare = 16

var (
	bedrock = block.Must("bedrock")
	water   = block.Water.Block()
	lava    = block.Lava.Block()
)

type everyLayer struct {
	codec.Def
	Count value.Int `range:"0..256" label:"true" doc:"Tries on each floor. It is sampled again before every try, and after the last."`
}

func (m *everyLayer) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) {
	scan := floorScan{Context: c}
	for layer, found := 0, true; found && !c.Failed(); layer++ {
		found = false
		for try := int32(0); try < m.Count.Sample(c.Rand); try++ {
			column := scatter(c, p)
			top := column.AtY(c.Height(world.MotionBlocking, column.X, column.Z))
			if floor, ok := scan.find(top, layer); ok {
				emit(floor)
				found = true
			}
		}
	}
}

// Traits counts one floor.
func (m *everyLayer) Traits() ModifierTraits {
	tries := value.HistogramOf(m.Count).Mean()
	return ModifierTraits{Repeats: &tries, Scatters: true, SetsHeight: true, ReadsBlocks: true, FindsGround: true}
}

func (*everyLayer) DropReason() string { return "no column that was tried has a floor" }

// A floorScan counts its steps over all the columns that it searches.
type floorScan struct {
	*Context
	steps int64
}

// find returns the position on the floor that has so many others above it.
func (s *floorScan) find(p geom.Pos, floorsAbove int) (geom.Pos, bool) {
	for open := isOpen(s.Block(p)); p.Y >= s.MinY()+1 && s.step(); p.Y-- {
		below := s.Block(p.Down(1))
		if open && !isOpen(below) && !below.Is(bedrock) {
			if floorsAbove == 0 {
				return p, true
			}
			floorsAbove--
		}
		open = isOpen(below)
	}
	return p, false
}

func (s *floorScan) step() bool {
	s.steps++
	if s.steps > s.Budget()/scanShare {
		s.Fail(fmt.Errorf("the scan goes past the limit of %d steps", s.Budget()/scanShare))
	}
	return s.Spend(1)
}

// isOpen goes by block, so a bubble column or a waterlogged plant is a floor.
func isOpen(s block.State) bool { return s.IsAir() || s.Is(water) || s.Is(lava) }

package placement

import (
	"fmt"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// The modifiers in this file move a position, and give at most one.

type inSquare struct{ codec.Def }

func (m *inSquare) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) { moveOnce(m, c, p, emit) }

func (*inSquare) move(c *Context, p geom.Pos) (geom.Pos, bool) {
	return scatter(c, p), true
}

func (*inSquare) Traits() ModifierTraits { return ModifierTraits{Scatters: true} }

func scatter(c *Context, p geom.Pos) geom.Pos {
	x := c.Rand.IntN(16)
	z := c.Rand.IntN(16)
	return p.Offset(x, 0, z)
}

type offset struct {
	codec.Def
	X value.Int `range:"-16..16" doc:"Blocks east. It is sampled first."`
	Y value.Int `range:"-16..16" doc:"Blocks up."`
	Z value.Int `range:"-16..16" doc:"Blocks south."`
}

func (m *offset) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) { moveOnce(m, c, p, emit) }

func (m *offset) move(c *Context, p geom.Pos) (geom.Pos, bool) {
	x := m.X.Sample(c.Rand)
	y := m.Y.Sample(c.Rand)
	z := m.Z.Sample(c.Rand)
	return p.Offset(x, y, z), true
}

func (m *offset) Traits() ModifierTraits {
	return ModifierTraits{Offset: &Offset{value.HistogramOf(m.X), value.HistogramOf(m.Y), value.HistogramOf(m.Z)}}
}

type heightRange struct {
	codec.Def
	Height value.Height `doc:"The new y."`
}

func (m *heightRange) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) { moveOnce(m, c, p, emit) }

func (m *heightRange) move(c *Context, p geom.Pos) (geom.Pos, bool) {
	return p.AtY(m.Height.Sample(c.Rand, c.Dimension().Extent())), true
}

func (m *heightRange) Traits() ModifierTraits {
	return ModifierTraits{SetsHeight: true, Heights: m.Height}
}

type onHeightmap struct {
	codec.Def
	Heightmap world.Heightmap `doc:"What counts as the ground."`
}

func (m *onHeightmap) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) { moveOnce(m, c, p, emit) }

// move compares with the world's minimum, which need not be the generator's.
func (m *onHeightmap) move(c *Context, p geom.Pos) (geom.Pos, bool) {
	y := c.Height(m.Heightmap, p.X, p.Z)
	return p.AtY(y), y > c.MinY()
}

func (m *onHeightmap) Traits() ModifierTraits {
	return ModifierTraits{SetsHeight: true, LandsOn: new(m.Heightmap), ReadsBlocks: true, FollowsSurface: true}
}

func (m *onHeightmap) DropReason() string {
	return "the column has no ground for " + m.Heightmap.String()
}

type environmentScan struct {
	codec.Def
	Direction geom.Direction      `key:"direction_of_search" oneof:"up down" doc:"Which way to move."`
	Target    predicate.Predicate `key:"target_condition" doc:"Where to stop."`
	MaxSteps  int32               `range:"1..32" doc:"The most blocks to move."`
	Allowed   predicate.Predicate `key:"allowed_search_condition" default:"{'type':'minecraft:true'}" doc:"What may be passed through."`
}

func (m *environmentScan) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) {
	moveOnce(m, c, p, emit)
}

// move still tests the target on the first block that may not be passed
// through, unless that is the one it starts on.
func (m *environmentScan) move(c *Context, p geom.Pos) (geom.Pos, bool) {
	if !c.Test(m.Allowed, p) {
		return p, false
	}
	for range m.MaxSteps {
		if c.Test(m.Target, p) {
			return p, true
		}
		p = p.Side(m.Direction)
		if c.Outside(p) {
			return p, false
		}
		if !c.Test(m.Allowed, p) {
			break
		}
	}
	return p, c.Test(m.Target, p)
}

func (m *environmentScan) Traits() ModifierTraits {
	return ModifierTraits{Filters: true, Scans: true, StopsAt: m.Target, ReadsBlocks: true, FindsGround: true}
}

func (m *environmentScan) DropReason() string {
	return fmt.Sprintf("the scan %v, of at most %d blocks, did not find %s",
		m.Direction, m.MaxSteps, predicate.Wants(m.Target))
}

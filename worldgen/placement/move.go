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

func (*inSquare) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) { emit(scatter(c, p)) }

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

func (m *offset) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) {
	x := m.X.Sample(c.Rand)
	y := m.Y.Sample(c.Rand)
	z := m.Z.Sample(c.Rand)
	emit(p.Offset(x, y, z))
}

func (m *offset) Traits() ModifierTraits {
	return ModifierTraits{Offset: &Offset{value.HistogramOf(m.X), value.HistogramOf(m.Y), value.HistogramOf(m.Z)}}
}

type heightRange struct {
	codec.Def
	Height value.Height `doc:"The new y."`
}

func (m *heightRange) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) {
	emit(p.AtY(m.Height.Sample(c.Rand, c.Dimension().Extent())))
}

func (m *heightRange) Traits() ModifierTraits {
	return ModifierTraits{SetsHeight: true, Heights: m.Height}
}

type onHeightmap struct {
	codec.Def
	Heightmap world.Heightmap `doc:"What counts as the ground."`
}

// Modify compares with the world's minimum, which need not be the generator's.
func (m *onHeightmap) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) {
	if y := c.Height(m.Heightmap, p.X, p.Z); y > c.MinY() {
		emit(p.AtY(y))
	}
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

// Modify still tests the target on the first block that may not be passed
// through, unless that is the one it starts on.
func (m *environmentScan) Modify(c *Context, p geom.Pos, emit func(geom.Pos)) {
	if !c.Test(m.Allowed, p) {
		return
	}
	for range m.MaxSteps {
		if c.Test(m.Target, p) {
			emit(p)
			return
		}
		if p = p.Side(m.Direction); c.Outside(p) {
			return
		}
		if !c.Test(m.Allowed, p) {
			break
		}
	}
	if c.Test(m.Target, p) {
		emit(p)
	}
}

func (m *environmentScan) Traits() ModifierTraits {
	return ModifierTraits{Filters: true, Scans: true, StopsAt: m.Target, ReadsBlocks: true, FindsGround: true}
}

func (m *environmentScan) DropReason() string {
	return fmt.Sprintf("the scan %v, of at most %d blocks, did not find %s",
		m.Direction, m.MaxSteps, predicate.Wants(m.Target))
}

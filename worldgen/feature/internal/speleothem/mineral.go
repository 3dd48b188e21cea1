package speleothem

import (
	"fmt"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

var (
	water = block.Water.Block()
	lava  = block.Lava.Block()
)

func isOpen(s block.State) bool { return s.IsAir() || s.Is(water) }

func holdsWater(c *placement.Context, s block.State) bool {
	return c.Tags.HasFluid(tag.WaterFluids, s.Fluid())
}

// A mineral is what speleothems are made of and grow on.
type mineral struct {
	BaseBlock         block.State    `doc:"The full block that they grow from. Its properties are ignored."`
	PointedBlock      block.State    `doc:"The block that they are made of, such as pointed_dripstone. Its properties are ignored."`
	ReplaceableBlocks codec.BlockSet `doc:"The blocks that the base block may replace. These also bear speleothems."`
}

func (m *mineral) bears(s block.State) bool {
	return s.Is(m.BaseBlock.Block()) || m.ReplaceableBlocks.Has(s)
}

// coat turns p into the base block, and reports whether it could.
func (m *mineral) coat(c *placement.Context, p geom.Pos) bool {
	replaceable := m.ReplaceableBlocks.Has(c.Block(p))
	if replaceable {
		c.Set(p, m.BaseBlock.Block().Default(), world.Quiet)
	}
	return replaceable
}

// grow builds a speleothem that starts at p and points toward d, through
// whatever is in its way. A merged tip is one that meets another.
func (m *mineral) grow(c *placement.Context, p geom.Pos, d geom.Direction, length int32, merged bool) {
	if length <= 0 {
		return
	}
	if root := p.Side(d.Opposite()); !m.bears(c.Block(root)) {
		c.Note("a speleothem cannot grow from this block", root)
		return
	}
	pointed := m.PointedBlock.Block().Default().WithDirection(block.VerticalDirection, d)
	for i := range length {
		segment, ok := pointed.WithValue(block.Thickness, thickness(i, length, merged))
		if !ok {
			c.Fail(fmt.Errorf("got the pointed_block %s, want one with a thickness, such as minecraft:pointed_dripstone", pointed.Block()))
			return
		}
		at := p.Toward(d, i)
		c.Set(at, segment.WithBool(block.Waterlogged, holdsWater(c, c.Block(at))), world.Quiet)
	}
}

// thickness names the shape of the segment that is i blocks from the root.
func thickness(i, length int32, merged bool) string {
	switch {
	case i == length-1 && merged:
		return "tip_merge"
	case i == length-1:
		return "tip"
	case i == length-2:
		return "frustum"
	case i == 0:
		return "base"
	}
	return "middle"
}

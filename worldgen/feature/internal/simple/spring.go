package simple

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

type spring struct {
	codec.Def
	State              block.FluidState `doc:"The fluid."`
	RequiresBlockBelow bool             `default:"true" doc:"Whether the block below must be one of valid_blocks."`
	RockCount          int32            `default:"4" doc:"Exactly how many of the five blocks beside and below must be valid_blocks."`
	HoleCount          int32            `default:"1" doc:"Exactly how many of those five must be air."`
	ValidBlocks        codec.BlockSet   `doc:"The rock. The block above must be rock, and the origin rock or air."`
}

func (f *spring) Place(c *placement.Context, origin geom.Pos) bool {
	if !f.ValidBlocks.Has(c.Block(origin.Up(1))) {
		return c.Refuse("the block above is not in valid_blocks", origin.Up(1))
	}
	if f.RequiresBlockBelow && !f.ValidBlocks.Has(c.Block(origin.Down(1))) {
		return c.Refuse("the block below is not in valid_blocks", origin.Down(1))
	}
	if here := c.Block(origin); !here.IsAir() && !f.ValidBlocks.Has(here) {
		return c.Refuse("the origin is neither air nor in valid_blocks", origin)
	}
	rocks := countWalls(c, origin, f.ValidBlocks.Has)
	holes := countWalls(c, origin, block.State.IsAir)
	switch {
	case rocks < f.RockCount:
		return c.GiveUp("too little rock around it for rock_count", origin)
	case rocks > f.RockCount:
		return c.GiveUp("too much rock around it for rock_count", origin)
	case holes != f.HoleCount:
		return c.GiveUp("the air around it does not match hole_count", origin)
	}
	c.Set(origin, f.State.Block(), world.Quiet)
	c.ScheduleFluid(origin, f.State.Fluid(), 0)
	return true
}

// countWalls counts the blocks beside and below p that match.
func countWalls(c *placement.Context, p geom.Pos, matches func(block.State) bool) (n int32) {
	for _, d := range [...]geom.Direction{geom.West, geom.East, geom.North, geom.South, geom.Down} {
		if matches(c.Block(p.Side(d))) {
			n++
		}
	}
	return n
}

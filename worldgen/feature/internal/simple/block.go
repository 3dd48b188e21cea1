package simple

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/shape"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/state"
	"hzsh/worldgen/survival"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

const noState = "the provider gave nothing"

type simpleBlock struct {
	codec.Def
	ToPlace      state.Provider `label:"true" doc:"The block. It replaces whatever is at the origin."`
	ScheduleTick bool           `default:"false" doc:"Whether the block gets a tick once its chunk is loaded."`
}

func (f *simpleBlock) Place(c *placement.Context, origin geom.Pos) bool {
	s, ok := c.OptionalState(f.ToPlace, origin)
	if !ok {
		return c.GiveUp(noState, origin)
	}
	if !survival.Survives(c.Region, s, origin) {
		if c.Watching(world.OnNote) {
			need, side := survival.Needs(s)
			c.Note(s.Block().Name()+" needs "+need, origin.Side(side))
		}
		return false
	}
	switch {
	case s.Family().IsDoublePlant():
		if above := c.Block(origin.Up(1)); !above.IsAir() && !(above.Replaceable() && above.Fluid() == s.Fluid()) {
			return c.Refuse("no room for the upper half", origin.Up(1))
		}
		placeHalf(c, s, "lower", origin)
		placeHalf(c, s, "upper", origin.Up(1))
	case s.Family() == block.FamilyMossyCarpet:
		shape.PlaceMossyCarpet(c.Region, origin, world.Quiet)
	default:
		c.Set(origin, s, world.Quiet)
	}
	if f.ScheduleTick {
		// The tick is for whatever is there now, even if the write was rejected.
		c.ScheduleBlock(origin, c.Block(origin).Block(), 1)
	}
	return true
}

// Traits takes whatever is not plainly solid for a plant.
func (f *simpleBlock) Traits() placement.FeatureTraits {
	s, isConstant := state.Constant(f.ToPlace)
	solid := isConstant && s.BlocksMotion()
	return placement.FeatureTraits{
		Reach:         placement.ReachOrigin,
		Stacks:        solid,
		NeedsGround:   !solid,
		Foot:          state.Choices(f.ToPlace),
		TestsSurvival: true,
		TicksBlocks:   f.ScheduleTick,
	}
}

func placeHalf(c *placement.Context, s block.State, half string, p geom.Pos) {
	s, _ = s.WithValue(block.Half, half)
	if s.Has(block.Waterlogged) {
		s = s.WithBool(block.Waterlogged, c.Tags.HasFluid(tag.WaterFluids, c.Fluid(p)))
	}
	c.Set(p, s, world.Quiet)
}

package simple

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/state"
	"hzsh/worldgen/world"
)

type pillar struct {
	codec.Def
	Block            state.Provider      `doc:"The pillar's blocks."`
	CanReplace       predicate.Predicate `default:"{'type':'minecraft:true'}" doc:"Where the pillar may grow. It ends at the first block that fails."`
	Direction        geom.Direction      `oneof:"up down" doc:"Which way it grows from the origin."`
	ChanceToContinue float32             `default:"1.0" range:"0..1" doc:"The chance of each block, the first included."`
	CapFeature       *placement.Placed   `default:"null" doc:"What runs at the last block, or one step behind the origin if there is none."`
}

func (f *pillar) Place(c *placement.Context, origin geom.Pos) bool {
	p := origin
	for c.Spend(1) && f.reaches(c, p) {
		c.Set(p, c.State(f.Block, p), world.Quiet)
		p = p.Side(f.Direction)
	}
	if f.CapFeature != nil {
		c.Place(f.CapFeature, p.Toward(f.Direction, -1))
	}
	return true
}

// reaches draws even at a chance of 1, and even outside the world.
func (f *pillar) reaches(c *placement.Context, p geom.Pos) bool {
	switch {
	case !c.Test(f.CanReplace, p):
		return c.Refuse("can_replace ends the pillar", p)
	case c.Rand.Float() >= f.ChanceToContinue:
		return c.GiveUp("chance_to_continue ends the pillar", p)
	case c.Outside(p):
		return c.GiveUp("the pillar ends at the edge of the world", p)
	}
	return true
}

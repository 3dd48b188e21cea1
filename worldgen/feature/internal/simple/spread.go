package simple

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/state"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

type neighborSpread struct {
	codec.Def
	Block             state.Provider      `doc:"The clump's blocks. The origin gets one without any test."`
	AcceptedNeighbors codec.BlockSet      `doc:"A new block must touch exactly one of these."`
	CanReplace        predicate.Predicate `doc:"Where a new block may go."`
	Attempts          value.Int           `range:"1..3000" doc:"How many positions are tried."`
	XZOffset          value.Int           `range:"-16..16" doc:"How far a try is from the origin, sampled for x and again for z."`
	YOffset           value.Int           `range:"-16..16" doc:"How far a try is above the origin."`
}

func (f *neighborSpread) Place(c *placement.Context, origin geom.Pos) bool {
	c.Set(origin, c.State(f.Block, origin), world.Quiet)
	for left := f.Attempts.Sample(c.Rand); left > 0 && c.Spend(1); left-- {
		dx := f.XZOffset.Sample(c.Rand)
		dy := f.YOffset.Sample(c.Rand)
		dz := f.XZOffset.Sample(c.Rand)
		if p := origin.Offset(dx, dy, dz); f.spreadsTo(c, p) {
			c.Set(p, c.State(f.Block, p), world.Quiet)
		}
	}
	return true
}

func (f *neighborSpread) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{
		Radius:   new(value.HistogramOf(f.XZOffset)),
		Thickens: true,
		Cost:     value.HistogramOf(f.Attempts).Mean(),
	}
}

func (f *neighborSpread) spreadsTo(c *placement.Context, p geom.Pos) bool {
	if !c.Test(f.CanReplace, p) {
		return c.Refuse("can_replace fails", p)
	}
	touching := false
	for _, d := range geom.Directions {
		if !f.AcceptedNeighbors.Has(c.Block(p.Side(d))) {
			continue
		}
		if touching {
			return c.GiveUp("more than one of accepted_neighbors touches it", p)
		}
		touching = true
	}
	return touching || c.GiveUp("none of accepted_neighbors touches it", p)
}

package sculk

import (
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
)

const maxCharges = 32

type patch struct {
	codec.Def
	ChargeCount     int32 `range:"1..32" doc:"The number of charges released in each round."`
	AmountPerCharge int32 `range:"1..500" doc:"The strength of each. Turning a block to sculk costs 1."`
	SpreadAttempts  int32 `range:"1..64" doc:"The length of a round. A charge moves on every second attempt."`
	GrowthRounds    int32 `range:"0..8" doc:"The later rounds, which only grow sensors and shriekers on the sculk that is there."`
	SpreadRounds    int32 `range:"0..8" doc:"The first rounds, which also spread veins and sculk."`
}

func (f *patch) Place(c *placement.Context, origin geom.Pos) bool {
	if s := c.Block(origin); !conducts(s) {
		if !s.IsAir() && s != block.Water {
			return c.Refuse("the origin is not air, still water, sculk or a vein", origin)
		}
		if !slices.ContainsFunc(geom.Directions[:], func(d geom.Direction) bool {
			return c.Shaped(c.Block(origin.Side(d)), origin.Side(d)).FullCollision()
		}) {
			return c.GiveUp("no full block touches the origin", origin)
		}
	}
	for i := range f.SpreadRounds + f.GrowthRounds {
		f.run(&round{Region: c.Region, origin: origin, spreading: i < f.SpreadRounds})
	}
	return true
}

func (*patch) Traits() placement.FeatureTraits { return placement.FeatureTraits{Thickens: true} }

func (f *patch) run(r *round) {
	var storage [maxCharges]charge
	charges := storage[:f.ChargeCount]
	for i := range charges {
		charges[i] = charge{pos: r.origin, amount: f.AmountPerCharge, fresh: true, patient: true}
	}
	// Every charge rests for one attempt after each move, so all rest together.
	for attempt := int32(0); attempt < f.SpreadAttempts && r.Spend(int64(len(charges))); attempt += 2 {
		for i := range charges {
			if charges[i].amount > 0 {
				r.advance(&charges[i])
			}
		}
	}
}

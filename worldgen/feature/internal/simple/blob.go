package simple

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature/internal/sweep"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/world"
)

type blob struct {
	codec.Def
	State      block.State         `doc:"The boulder's block. It replaces anything."`
	CanPlaceOn predicate.Predicate `doc:"The ground. The boulder sinks until this holds just below it."`
}

func (f *blob) Place(c *placement.Context, origin geom.Pos) bool {
	centre := origin
	for c.Spend(1) && centre.Y > c.MinY()+3 && !c.Test(f.CanPlaceOn, centre.Down(1)) {
		centre = centre.Down(1)
	}
	if centre.Y <= c.MinY()+3 {
		return c.Refuse("nothing below passes can_place_on", origin.Down(1))
	}
	for range 3 {
		f.placeLump(c, centre)
		centre.X += c.Rand.IntN(2) - 1
		centre.Y -= c.Rand.IntN(2)
		centre.Z += c.Rand.IntN(2) - 1
	}
	return true
}

func (f *blob) placeLump(c *placement.Context, centre geom.Pos) {
	x := c.Rand.IntN(2)
	y := c.Rand.IntN(2)
	z := c.Rand.IntN(2)
	radius := float32(float32(x+y+z)*0.333) + 0.5
	for p := range sweep.Around(c.Region, centre, x, y, z) {
		if p.DistanceSquared(centre) <= float64(radius*radius) {
			c.Set(p, f.State, world.Updated)
		}
	}
}

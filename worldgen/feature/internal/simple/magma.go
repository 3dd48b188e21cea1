package simple

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature/internal/column"
	"hzsh/worldgen/feature/internal/sweep"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

var magma = block.MustState("magma_block")

type underwaterMagma struct {
	codec.Def
	FloorSearchRange int32   `range:"0..512" doc:"How many blocks are searched for the floor, the origin included."`
	Radius           int32   `key:"placement_radius_around_floor" range:"0..64" doc:"How far from that floor magma may go, along each axis."`
	Probability      float32 `key:"placement_probability_per_valid_position" range:"0..1" doc:"The chance for each block that is hidden from below and from the sides."`
}

func (f *underwaterMagma) Place(c *placement.Context, origin geom.Pos) bool {
	gap, inWater := column.Scan(c.Region, origin, f.FloorSearchRange, isWater, func(s block.State) bool { return !isWater(s) })
	if !inWater {
		return c.Refuse("the origin is not water", origin)
	}
	floor := origin.AtY(gap.Floor.Y)
	if !gap.Floor.Found {
		return c.Refuse("no floor within floor_search_range", floor)
	}
	placed := false
	for p := range sweep.Around(c.Region, floor, f.Radius, f.Radius, f.Radius) {
		if c.Rand.Float() < f.Probability && isEmbedded(c, p) {
			c.Set(p, magma, world.Quiet)
			placed = true
		}
	}
	return placed || c.GiveUp("no hidden block near the floor passed its chance", floor)
}

func isWater(s block.State) bool { return s.Is(block.Water.Block()) }

// isEmbedded reports whether p is a block that can be seen only from above.
func isEmbedded(c *placement.Context, p geom.Pos) bool {
	if s := c.Block(p); isWater(s) || s.IsAir() {
		return false
	}
	for _, d := range [...]geom.Direction{geom.Down, geom.North, geom.East, geom.South, geom.West} {
		if !c.Block(p.Side(d)).OccludesFace(d.Opposite()) {
			return c.Refuse("the magma would show from the side or from below", p.Side(d))
		}
	}
	return true
}

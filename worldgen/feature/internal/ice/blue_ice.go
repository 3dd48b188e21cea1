package ice

import (
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

const blueIceTries = 200

type blueIcePatch struct{ codec.Def }

func (*blueIcePatch) Place(c *placement.Context, origin geom.Pos) bool {
	switch {
	case origin.Y >= c.SeaLevel():
		return c.GiveUp("not below sea level", origin)
	case !c.Block(origin).Is(water) && !c.Block(origin.Down(1)).Is(water):
		return c.Refuse("no water here or just below", origin)
	case !touches(c, origin, packedIce, geom.Directions[geom.Up:]):
		return c.GiveUp("no packed ice above or beside", origin)
	}
	c.Set(origin, blueIce.Default(), world.Quiet)
	for range blueIceTries {
		y := c.Rand.Difference(5, 6)
		spread := 3 + min(y/2, 0) // it narrows downward
		x := c.Rand.Difference(spread, spread)
		z := c.Rand.Difference(spread, spread)
		p := origin.Offset(x, y, z)
		if s := c.Block(p); (s.IsAir() || s.Is(water) || s.Is(packedIce) || s == Ice) && touches(c, p, blueIce, geom.Directions[:]) {
			c.Set(p, blueIce.Default(), world.Quiet)
		}
	}
	return true
}

func touches(c *placement.Context, p geom.Pos, b block.Block, sides []geom.Direction) bool {
	return slices.ContainsFunc(sides, func(d geom.Direction) bool { return c.Block(p.Side(d)).Is(b) })
}

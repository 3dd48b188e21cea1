package plant

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/survival"
	"hzsh/worldgen/world"
)

var vine = block.MustState("vine")

type vines struct{ codec.Def }

func (*vines) Place(c *placement.Context, origin geom.Pos) bool {
	if !c.IsAir(origin) {
		return c.Refuse(needsAir, origin)
	}
	for _, d := range geom.Directions {
		if d != geom.Down && survival.Grips(c.Region, origin, d) {
			c.Set(origin, vine.WithBool(block.Side(d), true), world.Quiet)
			return true
		}
	}
	return c.GiveUp("no wall or ceiling to cling to", origin)
}

package speleothem

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
)

type single struct {
	codec.Def
	mineral
	TallerChance  float32 `key:"chance_of_taller_generation" default:"0.2" range:"0..1" doc:"The chance that it is two blocks long, if there is room."`
	SpreadChance  float32 `key:"chance_of_directional_spread" default:"0.7" range:"0..1" doc:"The chance that the patch spreads to each of the four sides."`
	SpreadChance2 float32 `key:"chance_of_spread_radius2" default:"0.5" range:"0..1" doc:"The chance that it then takes a second step, in any direction."`
	SpreadChance3 float32 `key:"chance_of_spread_radius3" default:"0.5" range:"0..1" doc:"The chance that it then takes a third."`
}

func (f *single) Place(c *placement.Context, origin geom.Pos) bool {
	hangs, stands := f.bears(c.Block(origin.Up(1))), f.bears(c.Block(origin.Down(1)))
	if !hangs && !stands {
		return c.GiveUp("no base or replaceable block above or below", origin)
	}
	tip := geom.Up
	if hangs && (!stands || c.Rand.Bool()) {
		tip = geom.Down
	}
	f.spreadPatch(c, origin.Side(tip.Opposite()))
	length := int32(1)
	if c.Rand.Float() < f.TallerChance && isOpen(c.Block(origin.Side(tip))) {
		length = 2
	}
	f.grow(c, origin, tip, length, false)
	return true
}

func (f *single) spreadPatch(c *placement.Context, root geom.Pos) {
	f.coat(c, root)
	for _, d := range geom.Horizontals {
		if c.Rand.Float() > f.SpreadChance {
			continue
		}
		p := root.Side(d)
		f.coat(c, p)
		for _, chance := range [...]float32{f.SpreadChance2, f.SpreadChance3} {
			if c.Rand.Float() > chance {
				break
			}
			p = p.Side(random.Pick(c.Rand, geom.Directions[:]))
			f.coat(c, p)
		}
	}
}

package simple

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

type fillLayer struct {
	codec.Def
	Height int32       `range:"0..4064" doc:"How far the layer is above the bottom of the world. The origin's own height plays no part."`
	State  block.State `doc:"What replaces the air, east and south of the origin."`
}

// Place asks for the bottom of the world anew in each column, as the game does.
func (f *fillLayer) Place(c *placement.Context, origin geom.Pos) bool {
	for dx := range int32(16) {
		for dz := range int32(16) {
			if p := origin.Offset(dx, 0, dz).AtY(c.MinY() + f.Height); c.IsAir(p) {
				c.Set(p, f.State, world.Quiet)
			} else {
				c.Note("the layer replaces only air", p)
			}
		}
	}
	return c.Spend(16 * 16)
}

func (*fillLayer) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{WholeChunk: true, Cost: 16 * 16}
}

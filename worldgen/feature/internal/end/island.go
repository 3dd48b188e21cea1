package end

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature/internal/sweep"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

type island struct{ codec.Def }

// Place stacks ever smaller disks downward from the origin.
func (*island) Place(c *placement.Context, origin geom.Pos) bool {
	radius := float32(c.Rand.Between(4, 6))
	for centre := origin; radius > 0.5; centre = centre.Down(1) {
		for dx, dz := range sweep.Square(c.Region, jmath.Ceil(radius)) {
			if float32(dx*dx+dz*dz) <= (radius+1)*(radius+1) {
				c.Set(centre.Offset(dx, 0, dz), endStone, world.Updated)
			}
		}
		radius -= float32(c.Rand.IntN(2)) + 0.5
	}
	return true
}

func (*island) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{Lays: []block.State{endStone}}
}

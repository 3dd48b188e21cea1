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

var (
	stone       = block.MustState("stone")
	cobblestone = block.MustState("cobblestone")
)

type voidPlatform struct{ codec.Def }

func (*voidPlatform) Place(c *placement.Context, origin geom.Pos) bool {
	chunk := origin.Chunk()
	if max(jmath.Abs(chunk.X), jmath.Abs(chunk.Z)) > 1 {
		c.GiveUp("the platform lies only in the chunks from -1,-1 to 1,1", origin)
		return true
	}
	centre := geom.Pos{X: 8, Y: origin.Y + 3, Z: 8}
	platform := geom.Between(centre, centre).Grow(16, 0, 16)
	corner := chunk.Corner(centre.Y)
	for p := range sweep.Box(c.Region, corner, corner.Offset(15, 0, 15)) {
		if p == centre {
			c.Set(p, cobblestone, world.Quiet)
		} else if platform.Contains(p) {
			c.Set(p, stone, world.Quiet)
		}
	}
	return true
}

func (*voidPlatform) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{WholeChunk: true, Reach: placement.ReachOrigin}
}

type arrivalPlatform struct{ codec.Def }

func (*arrivalPlatform) Place(c *placement.Context, origin geom.Pos) bool {
	for dz, dx := range sweep.Square(c.Region, 2) { // x fastest
		for i, s := range [...]block.State{obsidian, block.Air, block.Air, block.Air} {
			if p := origin.Offset(dx, int32(i)-1, dz); !c.Block(p).Is(s.Block()) {
				c.Set(p, s, world.Updated)
			}
		}
	}
	return true
}

func (*arrivalPlatform) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{WholeChunk: true, Reach: placement.ReachOrigin}
}

package cave

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/survival"
	"hzsh/worldgen/world"
)

var torch = block.MustState("torch")

type bonusChest struct{ codec.Def }

func (*bonusChest) Place(c *placement.Context, origin geom.Pos) bool {
	if !c.Spend(16 * 16) {
		return false
	}
	corner := origin.Chunk().Corner(0)
	xs := shuffledSpan(c.Rand, corner.X)
	zs := shuffledSpan(c.Rand, corner.Z)
	for _, x := range xs {
		for _, z := range zs {
			p := geom.Pos{X: x, Y: c.Height(world.MotionBlockingNoLeaves, x, z), Z: z}
			if !c.Block(p).HasCollision() {
				placeBonusChest(c, p)
				return true
			}
		}
	}
	return c.GiveUp("no column of the chunk has room for a chest", origin)
}

func (*bonusChest) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{WholeChunk: true, Reach: placement.ReachOrigin}
}

// shuffledSpan returns a chunk's sixteen coordinates on one axis, in random order.
func shuffledSpan(r *random.Stream, first int32) (span [16]int32) {
	for i := range int32(len(span)) {
		span[i] = first + i
	}
	random.Shuffle(r, span[:])
	return span
}

func placeBonusChest(c *placement.Context, p geom.Pos) {
	c.Set(p, chest.Default(), world.Quiet)
	stockChest(c.Region, p, "minecraft:chests/spawn_bonus_chest")
	for _, d := range geom.Horizontals {
		// A torch needs only support: it replaces whatever is there.
		if survival.Survives(c.Region, torch, p.Side(d)) {
			c.Set(p.Side(d), torch, world.Quiet)
		}
	}
}

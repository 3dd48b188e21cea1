package ice

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

type topLayer struct{ codec.Def }

func (*topLayer) Place(c *placement.Context, origin geom.Pos) bool {
	if !c.Spend(4 * 16 * 16) {
		return false
	}
	last := origin.Offset(15, 0, 15)
	biome, uniform := c.SoleBiome(origin, last)
	if !uniform {
		biome = world.AnyBiome
	}
	climate := c.Climate(biome)
	if uniform && !c.Watching(world.OnNote) {
		if ceiling, known := c.Ceiling(world.MotionBlocking, origin, last); known && climate.WarmUpTo(ceiling, c.SeaLevel()) {
			return true
		}
	}
	top := origin
	anyCovered := false
	for x := range int32(16) {
		for z := range int32(16) {
			top = origin.Offset(x, 0, z)
			top.Y = c.Height(world.MotionBlocking, top.X, top.Z)
			if !uniform {
				if b := c.Biome(top); b != biome {
					biome, climate = b, c.Climate(b)
				}
			}
			anyCovered = cover(c.Region, climate, top) || anyCovered
		}
	}
	if !anyCovered {
		c.Note("too warm or too dry, or nothing here takes snow or ice", top.Down(1))
	}
	return true
}

func (*topLayer) Traits() placement.FeatureTraits {
	columns := geom.Box{Max: geom.Pos{X: 15, Z: 15}}
	return placement.FeatureTraits{WholeChunk: true, Cost: 16 * 16, BiomeArea: &columns}
}

// cover freezes the block under top and snows on it, and reports whether it did either.
func cover(r *world.Region, climate world.Climate, top geom.Pos) bool {
	ground, temperature := top.Down(1), climate.LowlandTemperature(top)
	frozen := freezes(r, temperature, ground)
	if frozen {
		r.Set(ground, Ice, world.Quiet)
	}
	if !climate.Precipitation || !snows(r, temperature, top) {
		return frozen
	}
	r.Set(top, snowLayer.Default(), world.Quiet)
	if s := r.Block(ground); s.Has(block.Snowy) {
		r.Set(ground, s.WithBool(block.Snowy, true), world.Quiet)
	}
	return true
}

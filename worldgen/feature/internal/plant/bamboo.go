package plant

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature/internal/sweep"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/survival"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

var (
	podzol      = block.MustState("podzol")
	bambooStalk = block.MustState("bamboo", "age", "1")
	bambooCrown = [...]block.State{ // from the top down
		block.MustState("bamboo", "age", "1", "leaves", "large", "stage", "1"),
		block.MustState("bamboo", "age", "1", "leaves", "large"),
		block.MustState("bamboo", "age", "1", "leaves", "small"),
	}
)

type bamboo struct {
	codec.Def
	Probability float32 `range:"0..1" doc:"The chance that the soil around the stalk turns to podzol."`
}

// Place counts as placed wherever the origin is air, even if nothing can grow.
func (f *bamboo) Place(c *placement.Context, origin geom.Pos) bool {
	if !c.IsAir(origin) {
		return c.Refuse(needsAir, origin)
	}
	if !survival.Survives(c.Region, bambooStalk, origin) {
		c.Note("bamboo needs #supports_bamboo below", origin.Down(1))
		return true
	}
	wanted := c.Rand.Between(5, 16)
	if c.Rand.Float() < f.Probability {
		spreadPodzol(c, origin)
	}
	height := int32(0)
	for ; height < wanted && c.IsAir(origin.Up(height)); height++ {
		c.Set(origin.Up(height), bambooStalk, world.Quiet)
	}
	if height >= 3 {
		// The tip replaces whatever stopped the stalk.
		for i, s := range bambooCrown {
			c.Set(origin.Up(height-int32(i)), s, world.Quiet)
		}
	}
	return true
}

func (*bamboo) Traits() placement.FeatureTraits { return placement.FeatureTraits{NeedsGround: true} }

func spreadPodzol(c *placement.Context, centre geom.Pos) {
	radius := c.Rand.Between(1, 4)
	for dx, dz := range sweep.Square(c.Region, radius) {
		if dx*dx+dz*dz > radius*radius {
			continue
		}
		p := centre.Offset(dx, 0, dz)
		p.Y = c.Height(world.WorldSurface, p.X, p.Z) - 1
		if c.Tags.Has(tag.BeneathBambooPodzolReplaceable, c.Block(p)) {
			c.Set(p, podzol, world.Quiet)
		}
	}
}

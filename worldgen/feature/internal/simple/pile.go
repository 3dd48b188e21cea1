package simple

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature/internal/sweep"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/state"
	"hzsh/worldgen/world"
)

var dirtPath = block.Must("dirt_path")

type pile struct {
	codec.Def
	StateProvider state.Provider `doc:"The heap's blocks. Each needs air, and a sturdy block or a path below."`
}

func (f *pile) Place(c *placement.Context, origin geom.Pos) bool {
	if origin.Y < c.MinY()+5 {
		return c.GiveUp("a pile must be at least 5 blocks above the bottom of the world", origin)
	}
	xReach := c.Rand.Between(2, 3)
	zReach := c.Rand.Between(2, 3)
	for p := range sweep.Box(c.Region, origin.Offset(-xReach, 0, -zReach), origin.Offset(xReach, 1, zReach)) {
		if inPile(c.Rand, p.Sub(origin)) && canPile(c, p) {
			c.Set(p, c.State(f.StateProvider, p), world.Unseen)
		}
	}
	return true
}

func (*pile) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{NeedsGround: true, Thickens: true}
}

// inPile draws a radius for each cell. A few cells beyond it are kept anyway.
func inPile(rand *random.Stream, offset geom.Pos) bool {
	limit := float32(rand.Float() * 10)
	limit -= float32(rand.Float() * 6)
	return float32(offset.X*offset.X+offset.Z*offset.Z) <= limit || float64(rand.Float()) < 0.031
}

func canPile(c *placement.Context, p geom.Pos) bool {
	if !c.IsAir(p) {
		return c.Refuse("a pile replaces only air", p)
	}
	below := c.Block(p.Down(1))
	if below.Is(dirtPath) {
		return c.Rand.Bool()
	}
	return c.Shaped(below, p.Down(1)).Sturdy(geom.Up) || c.Refuse("nothing sturdy to pile on", p.Down(1))
}

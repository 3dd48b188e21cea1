package cave

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

const rimChance = 0.9

// sparedByDeltas keeps fortresses and bedrock whole. It is no tag in the game.
var sparedByDeltas = block.NewSet(
	block.Must("bedrock"), block.Must("nether_bricks"), block.Must("nether_brick_fence"),
	block.Must("nether_brick_stairs"), block.Must("nether_wart"), chest, spawner,
)

type delta struct {
	codec.Def
	Contents block.State `doc:"What fills the pool."`
	Rim      block.State `doc:"What borders it."`
	Size     value.Int   `range:"0..16" doc:"The pool's radius, drawn for x and for z."`
	RimSize  value.Int   `range:"0..16" doc:"How far the contents are shifted off the rim, drawn for x and for z. One pool in ten has no rim."`
}

func (f *delta) Place(c *placement.Context, origin geom.Pos) bool {
	var shift, reach geom.Pos
	if c.Rand.Double() < rimChance {
		shift.X = f.RimSize.Sample(c.Rand)
		shift.Z = f.RimSize.Sample(c.Rand)
	}
	reach.X = f.Size.Sample(c.Rand)
	reach.Z = f.Size.Sample(c.Rand)
	if !c.Spend(geom.Box{}.Grow(max(reach.X, 0), 0, max(reach.Z, 0)).Volume()) {
		return false
	}

	placed := false
	for p := range diamond(origin, reach) {
		if !f.isLevelGround(c, p) {
			continue
		}
		if shift.X != 0 && shift.Z != 0 {
			c.Set(p, f.Rim, world.Updated)
			placed = true
		}
		if f.isLevelGround(c, p.Add(shift)) {
			c.Set(p.Add(shift), f.Contents, world.Updated)
			placed = true
		}
	}
	return placed || c.GiveUp("no level ground with air above it and none beside or below", origin)
}

func (f *delta) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{Radius: new(value.HistogramOf(f.Size))}
}

// isLevelGround reports whether p may change, and has air above and nowhere else.
func (f *delta) isLevelGround(c *placement.Context, p geom.Pos) bool {
	if s := c.Block(p); s.Is(f.Contents.Block()) || sparedByDeltas.Has(s) {
		return false
	}
	for _, d := range geom.Directions {
		if c.IsAir(p.Side(d)) != (d == geom.Up) {
			return false
		}
	}
	return true
}

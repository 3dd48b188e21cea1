package cave

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

type replaceBlobs struct {
	codec.Def
	Target block.State `doc:"The block to replace, in any state. The blob is centred on the first one at or below the origin."`
	State  block.State `doc:"What replaces it."`
	Radius value.Int   `range:"0..12" doc:"The blob's radius, drawn for x, y and z."`
}

func (f *replaceBlobs) Place(c *placement.Context, origin geom.Pos) bool {
	target, bottom := f.Target.Block(), c.MinY()+1
	centre := origin.AtY(jmath.Clamp(origin.Y, bottom, c.MaxY()))
	for centre.Y > bottom && !c.Block(centre).Is(target) && c.Spend(1) {
		centre.Y--
	}
	if centre.Y <= bottom {
		return c.GiveUp("no target block at or below the origin", origin)
	}
	var reach geom.Pos
	reach.X = f.Radius.Sample(c.Rand)
	reach.Y = f.Radius.Sample(c.Rand)
	reach.Z = f.Radius.Sample(c.Rand)

	placed := false
	for p := range diamond(centre, reach) {
		if c.Block(p).Is(target) {
			c.Set(p, f.State, world.Updated)
			placed = true
		}
	}
	return placed
}

func (f *replaceBlobs) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{Radius: new(value.HistogramOf(f.Radius))}
}

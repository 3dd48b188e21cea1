package end

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/feature/internal/sweep"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

const (
	basinRadius = 2.5
	rimRadius   = 3.5
)

var (
	endPortal = block.MustState("end_portal")
	wallTorch = block.MustState("wall_torch")
)

type podium struct {
	codec.Def
	Active bool `default:"false" doc:"Whether the basin is filled with portal blocks."`
}

func (f *podium) Place(c *placement.Context, origin geom.Pos) bool {
	for p := range sweep.Box(c.Region, origin.Offset(-3, -1, -3), origin.Offset(3, 3, 3)) {
		if distance := p.DistanceSquared(origin); distance < rimRadius*rimRadius {
			f.put(c, p, f.blockAt(p.Y-origin.Y, distance < basinRadius*basinRadius))
		}
	}
	for dy := range int32(4) {
		c.Set(origin.Up(dy), bedrock, world.Updated)
	}
	for _, d := range geom.Horizontals {
		c.Set(origin.Up(2).Side(d), wallTorch.WithDirection(block.HorizontalFacing, d), world.Updated)
	}
	return true
}

func (*podium) Traits() placement.FeatureTraits {
	return placement.FeatureTraits{WholeChunk: true, Reach: placement.ReachOrigin}
}

func (f *podium) blockAt(dy int32, inBasin bool) block.State {
	switch {
	case dy < 0 && inBasin, dy == 0 && !inBasin:
		return bedrock
	case dy < 0:
		return endStone
	case dy == 0 && f.Active:
		return endPortal
	}
	return block.Air
}

// put writes a block. An active podium is built over what players have left
// there, so it breaks that first, except where bedrock goes.
func (f *podium) put(c *placement.Context, p geom.Pos, s block.State) {
	if f.Active && s != bedrock {
		if c.Block(p).Is(s.Block()) {
			return
		}
		c.Destroy(p)
	}
	c.Set(p, s, world.Updated)
}

package survival

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/tag"
)

var (
	carpet       = &rule{"anything but air below", geom.Down, func(at site) bool { return !at.below().IsAir() }}
	carpetTopper = &rule{"pale moss carpet with a bottom below", geom.Down, site.holdsCarpetTopper}
	snowLayer    = &rule{"a full top face below that is not #cannot_support_snow_layer", geom.Down, site.holdsSnow}
	farmland     = &rule{"no solid block above, except #maintains_farmland", geom.Up, site.keepsFarmland}
	dirtPath     = &rule{"no solid block above, except a fence gate", geom.Up, site.keepsDirtPath}
	fire         = &rule{"a sturdy face below, or a neighbour that can burn", geom.Down, site.keepsFire}
	soulFire     = nextTo(tag.SoulFireBaseBlocks, geom.Down)
)

func (at site) holdsCarpetTopper() bool {
	below := at.below()
	return below.Is(at.state.Block()) && below.Bool(block.Bottom)
}

func (at site) holdsSnow() bool {
	below := at.below()
	if at.r.Tags.Has(tag.CannotSupportSnowLayer, below) {
		return false
	}
	return at.r.Tags.Has(tag.SupportOverrideSnowLayer, below) || below.FullCollisionFace(geom.Up) || below.Int(block.Layers) == 8
}

func (at site) keepsFarmland() bool {
	above := at.above()
	return !above.Solid() || at.r.Tags.Has(tag.MaintainsFarmland, above)
}

func (at site) keepsDirtPath() bool {
	above := at.above()
	return !above.Solid() || above.Family() == block.FamilyFenceGate
}

func (at site) keepsFire() bool {
	if at.full(at.below(), geom.Down) {
		return true
	}
	for _, d := range geom.Directions {
		if at.neighbour(d).Flammable() {
			return true
		}
	}
	return false
}

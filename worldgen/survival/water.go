package survival

import (
	"hzsh/worldgen/geom"
	"hzsh/worldgen/tag"
)

var (
	seagrass     = &rule{"a sturdy face below that is not #cannot_support_seagrass", geom.Down, site.holdsSeagrass}
	tallSeagrass = &rule{"a full block of water here, and " + seagrass.need, geom.Down, site.holdsTallSeagrass}
	seaPickle    = &rule{"a block below that reaches its own top", geom.Down, site.holdsSeaPickle}
	lilyPad      = afloat(tag.SupportsLilyPadFluids, tag.SupportsLilyPad)
	frogspawn    = afloat(tag.SupportsFrogspawnFluids, tag.SupportsFrogspawn)
	bubbleColumn = &rule{"a bubble column below, or a block that makes one", geom.Down, site.holdsBubbleColumn}
)

func (at site) holdsSeagrass() bool {
	below := at.below()
	return at.full(below, geom.Down) && !at.r.Tags.Has(tag.CannotSupportSeagrass, below)
}

func (at site) holdsTallSeagrass() bool {
	here := at.r.Fluid(at.pos)
	return at.holdsSeagrass() && at.r.Tags.HasFluid(tag.WaterFluids, here) && here.Amount() == 8
}

func (at site) holdsSeaPickle() bool {
	below := at.below()
	return below.HasTopCollision() || at.full(below, geom.Down)
}

// afloat is the rule of a block that lies on a fluid or a block, and is itself dry.
func afloat(fluids tag.Fluid, blocks tag.Block) *rule {
	return &rule{blocks.String() + " below, and no fluid here", geom.Down, func(at site) bool {
		below, under, here := at.below(), at.r.Fluid(at.pos.Down(1)), at.r.Fluid(at.pos)
		return (at.r.Tags.HasFluid(fluids, under) || at.r.Tags.Has(blocks, below)) && here.IsEmpty()
	}}
}

func (at site) holdsBubbleColumn() bool {
	below := at.below()
	return below.Is(at.state.Block()) ||
		at.r.Tags.Has(tag.EnablesBubbleColumnPushUp, below) || at.r.Tags.Has(tag.EnablesBubbleColumnDragDown, below)
}

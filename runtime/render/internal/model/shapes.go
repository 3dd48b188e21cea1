package model

import (
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// build gives the state the shape of its family.
func (b builder) build() {
	b.Glows = b.named("lava", "glowstone", "shroomlight", "magma", "lantern", "torch", "froglight", "glow_", "amethyst_") ||
		b.state.Family() == block.FamilyFire || b.state.Family() == block.FamilySoulFire
	if !b.terrain() && !b.plant() && !b.carpentry() && !b.fitting() {
		b.other()
	}
}

func (b builder) terrain() bool {
	switch b.state.Family() {
	case block.FamilyAir, block.FamilyBubbleColumn:
	case block.FamilyLiquid:
		if !b.Wet {
			b.Opaque = true
			b.box(whole, all(molten(b.Color)))
		}
	case block.FamilyGlass:
		b.Clear = true
		b.box(whole, all(glazed(b.Color)))
	case block.FamilyLeaves:
		b.Bulky = true
		b.box(whole, all(b.foliage()))
	case block.FamilySnowLayer:
		b.solid(post(Unit, 0, 2*b.number("layers")))
	case block.FamilyCarpet, block.FamilyMossyCarpet:
		b.solid(post(Unit, 0, 1))
	case block.FamilySpeleothem:
		b.speleothem()
	case block.FamilyAmethystCluster:
		b.crystal()
	case block.FamilyFire, block.FamilySoulFire:
		b.cross(flames.in(b.Color, Mix(b.Color, white, 55)))
	default:
		return false
	}
	return true
}

func (b builder) speleothem() {
	byThickness := map[string][2]int32{"base": {12, 10}, "middle": {8, 8}, "frustum": {8, 6}, "tip_merge": {4, 2}, "tip": {4, 2}}
	widths := byThickness[b.value("thickness")]
	d := b.state.Direction(block.VerticalDirection)
	b.solid(pointed(post(widths[0], 0, 8), d), pointed(post(widths[1], 8, Unit), d))
}

func (b builder) crystal() {
	size, _, _ := strings.Cut(b.name, "_")
	height := map[string]int32{"small": 5, "medium": 8, "large": 11, "amethyst": 14}[size]
	k := all(faceted(Mix(b.Color, white, 25)))
	shards := []geom.Box{
		post(4, 0, height), span(2, 0, 7, 5, height/2, 10), span(10, 0, 3, 13, height*2/3, 6), span(9, 0, 11, 12, height/2, 14),
	}
	for _, s := range shards {
		b.box(pointed(s, b.facing()), k)
	}
}

func (b builder) carpentry() bool {
	switch b.state.Family() {
	case block.FamilySlab:
		if b.value("type") == "double" {
			return false
		}
		b.solid(against(b.half("type"), 8))
	case block.FamilyStairs:
		b.stairs()
	case block.FamilyFence:
		b.joined(post(4, 0, Unit), span(7, 6, 0, 9, 9, 6), span(7, 12, 0, 9, 15, 6))
	case block.FamilyWall:
		b.joined(post(8, 0, Unit), span(5, 0, 0, 11, 14, 4))
	case block.FamilyPane:
		b.joined(post(2, 0, Unit), span(7, 0, 0, 9, Unit, 7))
	case block.FamilyFenceGate:
		posts := []geom.Box{span(0, 5, 7, 2, Unit, 9), span(14, 5, 7, Unit, Unit, 9)}
		for _, s := range append(posts, span(2, 6, 7, 14, 9, 9), span(2, 12, 7, 14, 15, 9)) {
			b.solid(turned(s, b.facing()))
		}
	case block.FamilyDoor:
		b.solid(against(b.facing().Opposite(), 3))
	case block.FamilyTrapdoor:
		side := b.half("half")
		if b.value("open") == "true" {
			side = b.facing().Opposite()
		}
		b.solid(against(side, 3))
	default:
		return false
	}
	return true
}

// half returns the side that a top-or-bottom property names.
func (b builder) half(property string) geom.Direction {
	if b.value(property) == "top" {
		return geom.Up
	}
	return geom.Down
}

func (b builder) stairs() {
	base := b.half("half")
	b.solid(against(base, 8))
	left, right := span(0, 8, 0, 8, Unit, 8), span(8, 8, 0, Unit, Unit, 8)
	steps := map[string][]geom.Box{
		"straight": {left, right}, "outer_left": {left}, "outer_right": {right},
		"inner_left": {left, right, turned(left, geom.West)}, "inner_right": {left, right, turned(right, geom.East)},
	}
	for _, step := range steps[b.value("shape")] {
		b.solid(pointed(turned(step, b.facing()), base.Opposite()))
	}
}

// joined adds a centre, and toward each side that it joins the arms given for the north.
func (b builder) joined(centre geom.Box, arms ...geom.Box) {
	b.solid(centre)
	for _, d := range geom.Horizontals {
		for _, arm := range arms {
			if b.joins(d) {
				b.solid(turned(arm, d))
			}
		}
	}
}

func (b builder) fitting() bool {
	switch b.state.Family() {
	case block.FamilyTorch:
		b.box(post(2, 0, 8), all(grainy(twig, 6)))
		b.solid(post(4, 8, 12))
	case block.FamilyCandle, block.FamilyLantern, block.FamilySeaPickle, block.FamilySwitch:
		b.solid(post(6, 0, 7))
	case block.FamilyRail, block.FamilyPressurePlate, block.FamilyRedstoneWire, block.FamilyDiode:
		b.solid(post(14, 0, 1))
	case block.FamilyBed, block.FamilyCake:
		b.solid(post(Unit, 0, 8))
	case block.FamilySign, block.FamilyHangingSign:
		b.solid(post(2, 0, 8), span(0, 8, 7, Unit, Unit, 9))
	case block.FamilyWallSign:
		b.solid(turned(span(0, 4, 14, Unit, 12, Unit), b.facing()))
	case block.FamilyWallMounted:
		b.solid(turned(span(3, 7, 8, 13, 10, Unit), b.facing()))
	case block.FamilyChest:
		b.box(post(14, 0, 14), topped(framed(b.Color), lidded.in(b.Color, iron), framed(b.Color)))
	default:
		return false
	}
	return true
}

// other shapes what has no family to speak for it.
func (b builder) other() {
	switch {
	case b.named("spawner", "grate", "vault", "scaffolding"):
		b.box(whole, all(bars.in(b.Color, b.Color)))
	case b.name == "mangrove_roots":
		b.box(whole, all(tangle.in(Shade(b.Color, 120), b.Color)))
	case b.name == "cobweb":
		b.cross(tangle.in(b.Color, b.Color))
	case b.named("chain", "_rod") && !b.state.FullCollision():
		b.solid(pointed(post(2, 0, Unit), b.facing()))
	case b.named("sculk_sensor", "shrieker", "campfire"):
		b.solid(post(Unit, 0, 8))
	case b.name == "water_cauldron":
		metal := grainy(colorOf("cauldron"), 7)
		b.box(post(12, 0, 13), topped(rippled(b.Color), metal, metal))
	case b.name == "potted_fern":
		b.box(post(6, 0, 6), all(grainy(colorOf("flower_pot"), 7)))
		fern := b.library.builder(block.MustState("fern"), b.tint)
		b.cross(fern.painted(antlers))
	case b.state.FullCollision() || b.state.SolidRender() || b.named("powder_snow", "dirt_path", "farmland"):
		b.Opaque, b.Bulky = true, true
		b.solid(whole)
	case b.named("potted", "_pot", "_head", "_skull", "_egg"):
		b.solid(post(8, 0, 8))
	default:
		b.solid(post(12, 0, 13))
	}
}

package survival

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/tag"
)

var (
	hopper       = block.Must("hopper")
	piston       = block.Must("piston")
	stickyPiston = block.Must("sticky_piston")
	movingPiston = block.Must("moving_piston")

	fullFace   = onEachSide("a sturdy face", func(at site, d geom.Direction) bool { return at.full(at.neighbour(d), d) })
	solidBlock = onEachSide("a solid block", func(at site, d geom.Direction) bool { return at.neighbour(d).Solid() })
	pistonHead = onEachSide("its extended piston", site.holdsPistonHead)

	standsOnCenter  = &rule{"a sturdy centre below", geom.Down, site.standsOnCenter}
	hangsFromCenter = &rule{"a sturdy centre above that is not #unstable_bottom_center", geom.Up, site.hangsFromCenter}
	hangingSign     = &rule{"a sturdy centre above", geom.Up, func(at site) bool { return at.r.SturdyCenter(at.pos.Up(1), geom.Down) }}
	rigidFloor      = &rule{"a sturdy rim below", geom.Down, site.standsOnRim}
	pressurePlate   = &rule{"a sturdy rim or centre below", geom.Down, func(at site) bool { return at.standsOnRim() || at.standsOnCenter() }}
	redstoneWire    = &rule{"a sturdy face or a hopper below", geom.Down, site.holdsWire}
	upperDoor       = &rule{"the same door below", geom.Down, func(at site) bool { return at.below().Is(at.state.Block()) }}
	scaffolding     = &rule{"a sturdy face below, or scaffolding that is near enough to one", geom.Down, site.holdsScaffolding}
)

func (at site) standsOnCenter() bool { return at.r.SturdyCenter(at.pos.Down(1), geom.Up) }

func (at site) standsOnRim() bool { return at.r.SturdyRigid(at.pos.Down(1), geom.Up) }

func (at site) hangsFromCenter() bool {
	above := at.above()
	return !at.r.Tags.Has(tag.UnstableBottomCenter, above) && at.r.Shaped(above, at.pos.Up(1)).SturdyCenter(geom.Down)
}

func switchRule(s block.State) *rule {
	switch s.Value(block.AttachFace) {
	case "floor":
		return fullFace[geom.Down]
	case "ceiling":
		return fullFace[geom.Up]
	}
	return fullFace[behind(s)]
}

// bellRule differs from switchRule in that a bell faces its wall.
func bellRule(s block.State) *rule {
	switch s.Value(block.BellAttachment) {
	case "floor":
		return fullFace[geom.Down]
	case "ceiling":
		return hangsFromCenter
	}
	return fullFace[s.Direction(block.HorizontalFacing)]
}

func (at site) holdsWire() bool {
	below := at.below()
	return at.full(below, geom.Down) || below.Is(hopper)
}

func (at site) holdsScaffolding() bool {
	const unsupported = 7
	distance := int32(unsupported)
	if below := at.below(); below.Is(at.state.Block()) {
		distance = below.Int(block.ScaffoldingDistance)
	} else if at.full(below, geom.Down) {
		return true
	}
	for _, d := range geom.Horizontals {
		if beside := at.neighbour(d); beside.Is(at.state.Block()) {
			distance = min(distance, beside.Int(block.ScaffoldingDistance)+1)
			if distance == 1 {
				break
			}
		}
	}
	return distance < unsupported
}

func (at site) holdsPistonHead(d geom.Direction) bool {
	base, matching := at.neighbour(d), piston
	if at.state.Value(block.PistonType) == "sticky" {
		matching = stickyPiston
	}
	return (base.Is(matching) && base.Bool(block.Extended) || base.Is(movingPiston)) && base.Direction(block.Facing) == d.Opposite()
}

package shape

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

var (
	repeater     = block.Must("repeater")
	comparator   = block.Must("comparator")
	hopper       = block.Must("hopper")
	tripwireHook = block.Must("tripwire_hook")
	powered      = repeater.Property("powered")

	// signalSources take wire from any side.
	signalSources = block.Matching("redstone_wire comparator redstone_torch redstone_wall_torch redstone_block lever *_button " +
		"*_pressure_plate detector_rail tripwire_hook daylight_detector target lectern jukebox trapped_chest *lightning_rod *sculk_sensor")
	// insulators are the full cubes that carry no signal, and softConductors the lower blocks that do.
	insulators = block.Matching("*glass *_leaves ice frosted_ice glowstone sea_lantern beacon tnt redstone_block observer " +
		"piston sticky_piston chorus_flower *copper_grate *copper_bulb")
	softConductors = block.Matching("soul_sand mud")
)

func conducts(s block.State) bool {
	return softConductors.Has(s) || s.FullCollision() && !insulators.Has(s)
}

func isWire(s block.State) bool { return s.Family() == block.FamilyRedstoneWire }

// takesWire reports whether wire joins s, which lies toward d from it.
func takesWire(s block.State, d geom.Direction) bool {
	switch {
	case s.Is(repeater):
		return facing(s).Axis() == d.Axis()
	case s.Family() == block.FamilyObserver:
		return s.Direction(block.Facing) == d
	}
	return signalSources.Has(s)
}

func (c change) redstoneWire() block.State {
	switch c.side {
	case geom.Down:
		return c.breakIfSupportLost()
	case geom.Up:
		return c.refittedWire(joinedArms(c.state) == 0)
	}
	arm := c.wireArm(c.side)
	if (arm != "none") == hasArm(c.state, c.side) && joinedArms(c.state) < len(geom.Horizontals) {
		return with(c.state, block.WireSide(c.side), arm)
	}
	return c.refittedWire(false)
}

func hasArm(wire block.State, d geom.Direction) bool { return wire.Value(block.WireSide(d)) != "none" }

func joinedArms(wire block.State) (n int) {
	for _, d := range geom.Horizontals {
		if hasArm(wire, d) {
			n++
		}
	}
	return n
}

// wireArm works out how the wire meets what is toward d: up, side or none.
func (c change) wireArm(d geom.Direction) string {
	roofed := conducts(c.look(geom.Up))
	at := c.pos.Side(d)
	n := c.r.Block(at)
	bearsWire := n.Family() == block.FamilyTrapdoor || n.Is(hopper) || n.Sturdy(geom.Up)
	switch climbs := !roofed && bearsWire && isWire(c.r.Block(at.Up(1))); {
	case climbs && n.Sturdy(d.Opposite()):
		return "up"
	case climbs, takesWire(n, d), !conducts(n) && isWire(c.r.Block(at.Down(1))):
		return "side"
	}
	return "none"
}

// refittedWire works out all four arms. Wire that is joined along only one axis
// runs on to the far edge, and wire that is joined nowhere is a dot or a cross.
func (c change) refittedWire(mayBeDot bool) block.State {
	found := c.state
	for _, d := range geom.Horizontals {
		found = with(found, block.WireSide(d), c.wireArm(d))
	}
	if mayBeDot && joinedArms(found) == 0 {
		return found
	}
	s := found
	for _, d := range geom.Horizontals {
		if !hasArm(found, d) && !hasArm(found, d.Clockwise()) && !hasArm(found, d.CounterClockwise()) {
			s = with(s, block.WireSide(d), "side")
		}
	}
	return s
}

// diode locks a repeater that another diode powers from the side.
func (c change) diode() block.State {
	if c.supportLost() {
		return block.Air
	}
	ahead := facing(c.state)
	if !c.state.Is(repeater) || c.side.Axis() == ahead.Axis() {
		return c.state
	}
	right, left := c.lockedFrom(ahead.Clockwise()), c.lockedFrom(ahead.CounterClockwise())
	return c.state.WithBool(c.own("locked"), right || left)
}

func (c change) lockedFrom(d geom.Direction) bool {
	n := c.look(d)
	if n.Family() != block.FamilyDiode || !n.Bool(powered) || facing(n) != d {
		return false
	}
	if !n.Is(comparator) {
		return true
	}
	at := c.pos.Side(d)
	chunk := c.r.Chunk(at.Chunk())
	return chunk != nil && chunk.BlockEntity(at).Int("OutputSignal") > 0
}

func (c change) tripwire() block.State {
	if !c.side.Horizontal() {
		return c.state
	}
	hooked := c.neighbour.Is(tripwireHook) && facing(c.neighbour) == c.side.Opposite()
	return c.state.WithBool(block.Side(c.side), hooked || c.neighbour.Is(c.state.Block()))
}

func (c change) observer() block.State {
	return c.tickIf(c.side == c.state.Direction(block.Facing) && !c.state.Bool(powered), 2)
}

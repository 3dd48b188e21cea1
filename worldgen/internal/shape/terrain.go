package shape

import (
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/tag"
)

var (
	dragonEgg      = block.Must("dragon_egg")
	concretePowder = block.Matching("*_concrete_powder")
	soulFire       = block.MustState("soul_fire")
)

func (c change) liquid() block.State {
	// The Nether's lava is three times as quick, but a chunk that is being generated keeps no delays.
	const lavaDelay = 30
	if fluid := c.state.Fluid(); fluid.IsSource() || c.neighbour.Fluid().IsSource() {
		delay := int32(waterDelay)
		if fluid.IsLava() {
			delay = lavaDelay
		}
		c.r.ScheduleFluid(c.pos, fluid.Fluid(), delay)
	}
	bubbles := c.r.Tags.Has(tag.EnablesBubbleColumnDragDown, c.neighbour) || c.r.Tags.Has(tag.EnablesBubbleColumnPushUp, c.neighbour)
	return c.tickIf(c.side == geom.Down && c.state == block.Water && bubbles, 20)
}

// potentSulfur is a geyser under water, of a kind that the block below decides.
func (c change) potentSulfur() block.State {
	activity := c.own("potent_sulfur_state")
	if c.look(geom.Up).Fluid().Fluid() != block.WaterFluid {
		return with(c.state, activity, "dry")
	}
	below := c.look(geom.Down)
	still := below.Fluid().IsEmpty() || below.Fluid().IsSource()
	switch {
	case still && c.r.Tags.Has(tag.CausesContinuousGeyserEruptions, below):
		return with(c.state, activity, "continuous")
	case !still || !c.r.Tags.Has(tag.CausesPeriodicGeyserEruptions, below):
		return with(c.state, activity, "wet")
	case c.state.Value(activity) == "erupting":
		return c.state
	}
	return with(c.state, activity, "dormant")
}

func (c change) bubbleColumn() block.State {
	c.tickWater()
	return c.tickIf(!c.survives() || c.side == geom.Down || c.side == geom.Up && c.neighbour == block.Water, 5)
}

func (c change) snowySoil() block.State {
	if c.side != geom.Up {
		return c.state
	}
	return c.state.WithBool(block.Snowy, c.r.Tags.Has(tag.Snow, c.neighbour))
}

func (c change) falling() block.State {
	if concretePowder.Has(c.state) && c.wetsPowder() {
		return block.MustState(strings.TrimSuffix(c.state.Block().Name(), "_powder"))
	}
	if c.state.Is(dragonEgg) {
		return c.tickIf(true, 5)
	}
	return c.tickIf(true, 2)
}

// wetsPowder reports whether water reaches the block from above or beside.
func (c change) wetsPowder() bool {
	for _, d := range geom.Directions[geom.Up:] {
		if n := c.look(d); c.r.Tags.HasFluid(tag.WaterFluids, n.Fluid()) && !n.Sturdy(d.Opposite()) {
			return true
		}
	}
	return false
}

// fire lies on the floor where there is one, and otherwise clings to what can burn.
func (c change) fire() block.State {
	if !c.survives() {
		return block.Air
	}
	below := c.look(geom.Down)
	if c.r.Tags.Has(tag.SoulFireBaseBlocks, below) {
		return soulFire
	}
	s, onFloor := c.state, below.Flammable() || below.Sturdy(geom.Up)
	for _, d := range geom.Directions[geom.Up:] {
		s = s.WithBool(block.Side(d), !onFloor && c.look(d).Flammable())
	}
	return s
}

func (c change) speleothem() block.State {
	pointing := c.state.Direction(block.VerticalDirection)
	switch {
	case c.side.Horizontal(), pointing == geom.Down && c.r.HasBlockTick(c.pos, c.state.Block()):
		return c.state
	case !c.supportLost():
		return with(c.state, block.Thickness, c.thickness(pointing))
	case pointing == geom.Down:
		return c.tickIf(true, 2)
	}
	return c.tickSoon()
}

// thickness works out which part of a spike the block is, from those ahead of it and behind.
func (c change) thickness(pointing geom.Direction) string {
	points := func(s block.State, d geom.Direction) bool {
		return s.Is(c.state.Block()) && s.Direction(block.VerticalDirection) == d
	}
	ahead := c.look(pointing)
	next := ahead.Value(block.Thickness)
	switch {
	case points(ahead, pointing.Opposite()) && (next == "tip_merge" || c.state.Value(block.Thickness) == "tip_merge"):
		return "tip_merge"
	case !points(ahead, pointing):
		return "tip"
	case next == "tip" || next == "tip_merge":
		return "frustum"
	case points(c.look(pointing.Opposite()), pointing):
		return "middle"
	}
	return "base"
}

// coral that is alive and dry draws the time of its death.
func (c change) coral() block.State {
	if c.supportLost() {
		return block.Air
	}
	if !strings.Contains(c.state.Block().Name(), ":dead_") && !c.touchesWater() {
		c.tickIf(true, 60+c.r.LevelRand().IntN(40))
	}
	return c.state
}

func (c change) touchesWater() bool {
	if c.state.Bool(block.Waterlogged) {
		return true
	}
	for _, d := range geom.Directions {
		if c.r.Tags.HasFluid(tag.WaterFluids, c.look(d).Fluid()) {
			return true
		}
	}
	return false
}

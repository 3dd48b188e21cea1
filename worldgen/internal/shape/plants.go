package shape

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/survival"
	"hzsh/worldgen/tag"
)

var (
	bambooBlock  = block.Must("bamboo")
	dripleafStem = block.MustState("big_dripleaf_stem")
)

// attachedStems gives the fruit of each, and what it is without one.
var attachedStems = map[block.Block]struct {
	fruit block.Block
	alone block.State
}{
	block.Must("attached_pumpkin_stem"): {block.Must("pumpkin"), block.MustState("pumpkin_stem", "age", "7")},
	block.Must("attached_melon_stem"):   {block.Must("melon"), block.MustState("melon_stem", "age", "7")},
}

func (c change) plant() block.State {
	if c.state.Has(block.HorizontalFacing) && c.side == facing(c.state) {
		if stem, attached := attachedStems[c.state.Block()]; attached && !c.neighbour.Is(stem.fruit) {
			return stem.alone
		}
	}
	return c.breakUnlessSurviving()
}

func ageOf(s block.State) int32 { return s.Int(s.Block().Property("age")) }

func withAge(s block.State, age int32) block.State {
	s, _ = s.WithInt(s.Block().Property("age"), age)
	return s
}

// leaves only schedules the work on its distance. That is certain to be right
// only for a leaf that touches a log and says so.
func (c change) leaves() block.State {
	settled := c.r.Tags.Has(tag.PreventsNearbyLeafDecay, c.neighbour) && c.state.Int(block.Distance) == 1
	return c.tickIf(!settled, 1)
}

// otherHalfSide returns where the rest of a door or a double plant is.
func otherHalfSide(s block.State) geom.Direction {
	if s.Value(block.Half) == "lower" {
		return geom.Up
	}
	return geom.Down
}

func (c change) neighbourIsOtherHalf() bool {
	return c.neighbour.Value(block.Half) != c.state.Value(block.Half)
}

func (c change) doublePlant() block.State {
	if c.side == otherHalfSide(c.state) && !(c.neighbour.Is(c.state.Block()) && c.neighbourIsOtherHalf()) {
		return block.Air
	}
	return c.breakUnlessSurviving()
}

func (c change) pitcherCrop() block.State {
	const twoHighFrom = 3
	if ageOf(c.state) >= twoHighFrom {
		return c.doublePlant()
	}
	return c.breakUnlessSurviving()
}

func (c change) seagrass() block.State {
	if !c.survives() {
		return block.Air
	}
	c.tickWater()
	return c.state
}

// bamboo thickens under thicker bamboo.
func (c change) bamboo() block.State {
	c.tickUnlessSurviving()
	if c.side == geom.Up && c.neighbour.Is(bambooBlock) {
		return withAge(c.state, max(ageOf(c.state), ageOf(c.neighbour)))
	}
	return c.state
}

func (c change) bambooSapling() block.State {
	switch {
	case !c.survives():
		return block.Air
	case c.side == geom.Up && c.neighbour.Is(bambooBlock):
		return bambooBlock.Default()
	}
	return c.state
}

func (c change) bigDripleaf() block.State {
	if c.side == geom.Up && c.neighbour.Is(c.state.Block()) {
		return dripleafStem.WithPropertiesOf(c.state)
	}
	return c.breakIfSupportLost()
}

func (c change) dripleafStem() block.State { return c.tickIf(!c.side.Horizontal() && !c.survives(), 1) }

func (c change) chorusPlant() block.State {
	if !c.survives() {
		return c.tickSoon()
	}
	joined := c.neighbour.Is(c.state.Block()) || c.neighbour.Family() == block.FamilyChorusFlower ||
		c.side == geom.Down && c.r.Tags.Has(tag.SupportsChorusPlant, c.neighbour)
	return c.state.WithBool(block.Side(c.side), joined)
}

func (c change) chorusFlower() block.State { return c.tickIf(c.side != geom.Up && !c.survives(), 1) }

// growingPlant keeps exactly the last block of a column as its tip.
func (c change) growingPlant() block.State {
	const tipAges = 25
	plant := survival.GrowthOf(c.state)
	isTip := c.state.Is(plant.Tip)
	continues := !isTip
	switch c.side {
	case plant.Direction:
		continues = plant.Has(c.neighbour)
	case plant.Direction.Opposite():
		if !c.survives() {
			c.tickSoon()
		} else if isTip {
			continues = plant.Has(c.look(plant.Direction))
		}
	}
	switch {
	case isTip && continues:
		return plant.Body.Default().WithPropertiesOf(c.state)
	case !isTip && !continues:
		return withAge(plant.Tip.Default().WithPropertiesOf(c.state), c.r.LevelRand().IntN(tipAges))
	case c.state.Fluid().IsWater():
		c.tickWater()
	}
	return c.state
}

func (c change) vine() block.State {
	if c.side == geom.Down {
		return c.state
	}
	return airUnlessFaced(survival.HeldVine(c.r, c.state, c.pos))
}

func (c change) multiface() block.State {
	s := c.state
	if side := block.Side(c.side); s.Bool(side) {
		s = s.WithBool(side, survival.GripsState(c.r, c.neighbour, c.pos, c.side))
	}
	return airUnlessFaced(s)
}

func airUnlessFaced(s block.State) block.State {
	if survival.HasFace(s) {
		return s
	}
	return block.Air
}

func (c change) hangingMoss() block.State {
	c.tickUnlessSurviving()
	return c.state.WithBool(block.Tip, !c.look(geom.Down).Is(c.state.Block()))
}

// hugeMushroom loses its skin where it touches the same block, and never grows it back.
func (c change) hugeMushroom() block.State {
	if c.neighbour.Is(c.state.Block()) {
		return c.state.WithBool(block.Side(c.side), false)
	}
	return c.state
}

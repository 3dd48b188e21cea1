// Package shape lets blocks react to a changed neighbour, as the game does
// around a finished tree and around and within a template: plants that lost
// their soil vanish, fences join up, leaves and water schedule ticks.
package shape

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/survival"
	"hzsh/worldgen/world"
)

const waterDelay = 5

// Update returns what the state s at p becomes on learning that its neighbour
// toward d is now the given state. It writes no block, but may schedule ticks
// and draw from the region's second stream.
func Update(r *world.Region, s block.State, p geom.Pos, d geom.Direction, neighbour block.State) block.State {
	if inert(s) {
		return s
	}
	updated := s
	if react := reactions[s.Family()]; react != nil {
		updated = react(change{r, s, p, d, neighbour})
	}
	if s.Bool(block.Waterlogged) && (!updated.IsAir() || spillsWhenBroken(s.Family())) {
		r.ScheduleFluid(p, block.WaterFluid, waterDelay)
	}
	return updated
}

// inert reports whether s ignores its neighbours, as air, stone and logs do.
func inert(s block.State) bool { return reactions[s.Family()] == nil && s.Fluid().IsEmpty() }

// Fragile reports whether an Update may turn s into another block. It errs on the side of yes.
func Fragile(s block.State) bool {
	switch s.Family() {
	case block.FamilyLeaves, block.FamilyLiquid, block.FamilySnowySoil:
		return false
	case block.FamilyFalling:
		return concretePowder.Has(s)
	}
	return reactions[s.Family()] != nil
}

// spillsWhenBroken lists the families that schedule their water before they
// look at their support. The rest look first.
func spillsWhenBroken(f block.Family) bool {
	switch f {
	case block.FamilyPropagule, block.FamilySmallDripleaf, block.FamilyMultiface, block.FamilyAmethystCluster, block.FamilyLantern:
		return true
	}
	return false
}

var neighbourOrder = [6]geom.Direction{geom.West, geom.East, geom.North, geom.South, geom.Down, geom.Up}

// FromNeighbours returns what the state s at p becomes after an Update from each side.
func FromNeighbours(r *world.Region, s block.State, p geom.Pos) block.State {
	for _, d := range neighbourOrder {
		s = Update(r, s, p, d, r.Block(p.Side(d)))
	}
	return s
}

// A change is the news, for one block, of what is now on one of its sides.
type change struct {
	r         *world.Region
	state     block.State
	pos       geom.Pos
	side      geom.Direction
	neighbour block.State
}

var reactions = [1 << 8]func(change) block.State{
	block.FamilyPlant:        change.plant,
	block.FamilyCrop:         change.breakUnlessSurviving,
	block.FamilyMushroom:     change.breakUnlessSurviving,
	block.FamilySeaPickle:    change.breakUnlessSurviving,
	block.FamilyLilyPad:      change.breakUnlessSurviving,
	block.FamilyFrogspawn:    change.breakUnlessSurviving,
	block.FamilyLeafLitter:   change.breakUnlessSurviving,
	block.FamilyCarpet:       change.breakUnlessSurviving,
	block.FamilySnowLayer:    change.breakUnlessSurviving,
	block.FamilySoulFire:     change.breakUnlessSurviving,
	block.FamilyCactusFlower: change.breakUnlessSurviving,
	block.FamilyPropagule:    change.breakUnlessSurviving,

	block.FamilyCocoa:           change.breakIfSupportLost,
	block.FamilyHangingRoots:    change.breakIfSupportLost,
	block.FamilySporeBlossom:    change.breakIfSupportLost,
	block.FamilyWallMounted:     change.breakIfSupportLost,
	block.FamilyAmethystCluster: change.breakIfSupportLost,
	block.FamilyTorch:           change.breakIfSupportLost,
	block.FamilyLantern:         change.breakIfSupportLost,
	block.FamilyHangingSign:     change.breakIfSupportLost,
	block.FamilyCake:            change.breakIfSupportLost,
	block.FamilySign:            change.breakIfSupportLost,
	block.FamilyWallSign:        change.breakIfSupportLost,
	block.FamilyPressurePlate:   change.breakIfSupportLost,
	block.FamilySwitch:          change.breakIfSupportLost,
	block.FamilyPistonHead:      change.breakIfSupportLost,

	block.FamilyCactus:        change.tickUnlessSurviving,
	block.FamilySugarCane:     change.tickUnlessSurviving,
	block.FamilyFarmland:      change.tickIfSupportLost,
	block.FamilyDirtPath:      change.tickIfSupportLost,
	block.FamilyScaffolding:   change.tickSoon,
	block.FamilyCreakingHeart: change.tickSoon,

	block.FamilyLeaves:          change.leaves,
	block.FamilyDoublePlant:     change.doublePlant,
	block.FamilySmallDripleaf:   change.doublePlant,
	block.FamilyTallSeagrass:    change.doublePlant,
	block.FamilyPitcherCrop:     change.pitcherCrop,
	block.FamilySeagrass:        change.seagrass,
	block.FamilyBamboo:          change.bamboo,
	block.FamilyBambooSapling:   change.bambooSapling,
	block.FamilyBigDripleaf:     change.bigDripleaf,
	block.FamilyBigDripleafStem: change.dripleafStem,
	block.FamilyChorusPlant:     change.chorusPlant,
	block.FamilyChorusFlower:    change.chorusFlower,
	block.FamilyGrowingPlant:    change.growingPlant,
	block.FamilyVine:            change.vine,
	block.FamilyMultiface:       change.multiface,
	block.FamilyHangingMoss:     change.hangingMoss,
	block.FamilyMossyCarpet:     change.mossyCarpet,
	block.FamilyHugeMushroom:    change.hugeMushroom,

	block.FamilyLiquid:       change.liquid,
	block.FamilyBubbleColumn: change.bubbleColumn,
	block.FamilySnowySoil:    change.snowySoil,
	block.FamilyFalling:      change.falling,
	block.FamilyFire:         change.fire,
	block.FamilySpeleothem:   change.speleothem,
	block.FamilyCoral:        change.coral,
	block.FamilyCoralWallFan: change.coral,
	block.FamilyCoralBlock:   change.coral,
	block.FamilyPotentSulfur: change.potentSulfur,

	block.FamilyStairs:       change.stairs,
	block.FamilyFence:        change.fence,
	block.FamilyPane:         change.pane,
	block.FamilyWall:         change.wall,
	block.FamilyFenceGate:    change.fenceGate,
	block.FamilyDoor:         change.door,
	block.FamilyBed:          change.bed,
	block.FamilyChest:        change.chest,
	block.FamilyBell:         change.bell,
	block.FamilyCampfire:     change.campfire,
	block.FamilyNetherPortal: change.netherPortal,

	block.FamilyRedstoneWire: change.redstoneWire,
	block.FamilyDiode:        change.diode,
	block.FamilyTripwire:     change.tripwire,
	block.FamilyObserver:     change.observer,
	block.FamilyNoteBlock:    change.noteBlock,
}

// own returns the block's property of a name.
func (c change) own(name string) *block.Property { return c.state.Block().Property(name) }

// look reads the block on any side, which need not be the one that changed.
func (c change) look(d geom.Direction) block.State { return c.r.Block(c.pos.Side(d)) }

func (c change) survives() bool { return survival.Survives(c.r, c.state, c.pos) }

// supportLost reports whether the change is on the side that holds the block, and no longer does.
func (c change) supportLost() bool {
	_, support := survival.Needs(c.state)
	return c.side == support && !c.survives()
}

// breakIf gives air even for a waterlogged block, as the game does.
func (c change) breakIf(broken bool) block.State {
	if broken {
		return block.Air
	}
	return c.state
}

// tickIf leaves the block as it is, to act once the chunk is loaded.
func (c change) tickIf(condition bool, delay int32) block.State {
	if condition {
		c.r.ScheduleBlock(c.pos, c.state.Block(), delay)
	}
	return c.state
}

func (c change) tickWater() { c.r.ScheduleFluid(c.pos, block.WaterFluid, waterDelay) }

func (c change) breakUnlessSurviving() block.State { return c.breakIf(!c.survives()) }

func (c change) breakIfSupportLost() block.State { return c.breakIf(c.supportLost()) }

func (c change) tickUnlessSurviving() block.State { return c.tickIf(!c.survives(), 1) }

func (c change) tickIfSupportLost() block.State { return c.tickIf(c.supportLost(), 1) }

func (c change) tickSoon() block.State { return c.tickIf(true, 1) }

// with sets a property to a value that it is known to have.
func with(s block.State, p *block.Property, value string) block.State {
	s, _ = s.WithValue(p, value)
	return s
}

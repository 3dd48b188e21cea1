// Package survival answers whether a block state can stay at a position: a
// poppy needs soil, a torch a wall. The question never draws and never writes,
// and the block that is at the position now plays no part.
//
// Neighbours are read in the game's order and no further than it reads, since
// a read can fail or be traced.
package survival

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// Survives reports whether s could stay at p.
func Survives(r *world.Region, s block.State, p geom.Pos) bool {
	rule := ruleFor(s)
	return rule == nil || rule.holds(site{r, s, p})
}

// Needs says in a short phrase what s needs to survive, such as
// "#supports_vegetation below", and on which side it chiefly depends. The
// phrase is empty for a state that survives anywhere.
func Needs(s block.State) (need string, side geom.Direction) {
	if rule := ruleFor(s); rule != nil {
		return rule.need, rule.side
	}
	return "", geom.Down
}

// A rule is one condition for survival, with its description.
type rule struct {
	need  string
	side  geom.Direction
	holds func(site) bool
}

// site is a state that is being tried at a position.
type site struct {
	r     *world.Region
	state block.State
	pos   geom.Pos
}

func (at site) neighbour(d geom.Direction) block.State { return at.r.Block(at.pos.Side(d)) }

func (at site) below() block.State { return at.neighbour(geom.Down) }

func (at site) above() block.State { return at.neighbour(geom.Up) }

// full reports whether n, the neighbour toward d, turns a sturdy face to the site.
func (at site) full(n block.State, d geom.Direction) bool {
	return at.r.Shaped(n, at.pos.Side(d)).Sturdy(d.Opposite())
}

// familyRules has the families in which all states need the same.
var familyRules = [1 << 8]*rule{
	block.FamilyDoublePlant:     vegetation,
	block.FamilyCrop:            crop,
	block.FamilyPitcherCrop:     crop,
	block.FamilyMushroom:        mushroom,
	block.FamilyCactus:          cactus,
	block.FamilyCactusFlower:    cactusFlower,
	block.FamilySugarCane:       sugarCane,
	block.FamilyBamboo:          bamboo,
	block.FamilyBambooSapling:   bamboo,
	block.FamilySmallDripleaf:   smallDripleaf,
	block.FamilyBigDripleaf:     bigDripleaf,
	block.FamilyBigDripleafStem: bigDripleafStem,
	block.FamilyChorusPlant:     chorusPlant,
	block.FamilyChorusFlower:    chorusFlower,
	block.FamilySeagrass:        seagrass,
	block.FamilyTallSeagrass:    tallSeagrass,
	block.FamilySeaPickle:       seaPickle,
	block.FamilyLilyPad:         lilyPad,
	block.FamilyFrogspawn:       frogspawn,
	block.FamilyBubbleColumn:    bubbleColumn,
	block.FamilyHangingMoss:     hangingMoss,
	block.FamilyHangingRoots:    fullFace[geom.Up],
	block.FamilySporeBlossom:    sporeBlossom,
	block.FamilyLeafLitter:      fullFace[geom.Down],
	block.FamilyCoral:           fullFace[geom.Down],
	block.FamilyCarpet:          carpet,
	block.FamilySnowLayer:       snowLayer,
	block.FamilyFarmland:        farmland,
	block.FamilyDirtPath:        dirtPath,
	block.FamilyFire:            fire,
	block.FamilySoulFire:        soulFire,
	block.FamilyTorch:           standsOnCenter,
	block.FamilyCandle:          standsOnCenter,
	block.FamilyHangingSign:     hangingSign,
	block.FamilyCake:            solidBlock[geom.Down],
	block.FamilySign:            solidBlock[geom.Down],
	block.FamilyRail:            rigidFloor,
	block.FamilyDiode:           rigidFloor,
	block.FamilyPressurePlate:   pressurePlate,
	block.FamilyRedstoneWire:    redstoneWire,
	block.FamilyScaffolding:     scaffolding,
}

// ruleFor returns what s needs, or nil if it survives anywhere.
func ruleFor(s block.State) *rule {
	family := s.Family()
	switch family {
	case block.FamilyPlant:
		return soils[s.Block()]
	case block.FamilyPropagule:
		return either(s.Bool(block.Hanging), hangingPropagule, plantedPropagule)
	case block.FamilyCocoa:
		return cocoa[s.Direction(block.HorizontalFacing)]
	case block.FamilyGrowingPlant:
		return rooted[GrowthOf(s).Direction.Opposite()]
	case block.FamilyVine:
		return vine[firstFace(s)]
	case block.FamilyMultiface:
		return multiface[firstFace(s)]
	case block.FamilySpeleothem:
		return speleothem[s.Direction(block.VerticalDirection).Opposite()]
	case block.FamilyWallMounted, block.FamilyCoralWallFan, block.FamilyAmethystCluster:
		return fullFace[behind(s)]
	case block.FamilyMossyCarpet:
		return either(s.Bool(block.Bottom), carpet, carpetTopper)
	case block.FamilyLantern:
		return either(s.Bool(block.Hanging), hangsFromCenter, standsOnCenter)
	case block.FamilyWallSign:
		return solidBlock[behind(s)]
	case block.FamilySwitch:
		return switchRule(s)
	case block.FamilyBell:
		return bellRule(s)
	case block.FamilyDoor:
		return either(isUpperHalf(s), upperDoor, fullFace[geom.Down])
	case block.FamilyPistonHead:
		return pistonHead[behind(s)]
	}
	return either(family.IsDoublePlant() && isUpperHalf(s), upperPlant, familyRules[family])
}

func either(condition bool, yes, no *rule) *rule {
	if condition {
		return yes
	}
	return no
}

func isUpperHalf(s block.State) bool { return s.Value(block.Half) == "upper" }

// behind returns the side opposite the one that s faces.
func behind(s block.State) geom.Direction {
	if s.Has(block.Facing) {
		return s.Direction(block.Facing).Opposite()
	}
	return s.Direction(block.HorizontalFacing).Opposite()
}

// onEachSide makes a rule for each of the six sides on which the support may be.
func onEachSide(need string, holds func(site, geom.Direction) bool) (rules [6]*rule) {
	for _, d := range geom.Directions {
		rules[d] = &rule{need + " " + place(d), d, func(at site) bool { return holds(at, d) }}
	}
	return rules
}

func place(d geom.Direction) string {
	switch d {
	case geom.Down:
		return "below"
	case geom.Up:
		return "above"
	}
	return "to the " + d.String()
}

package survival

import (
	"context"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// This file answers for a state with no world at hand, for tools that reason about a feature.

// IsFaceless reports whether s is a vine, a lichen or the like with none of its faces
// set. That is its default state, and it survives nowhere.
func IsFaceless(s block.State) bool {
	if s.Family() != block.FamilyVine && s.Family() != block.FamilyMultiface {
		return false
	}
	return !slices.ContainsFunc(geom.Directions[:], func(d geom.Direction) bool {
		face := s.Block().Property(d.String())
		return face != nil && s.Bool(face)
	})
}

// needMore are the families whose survival does not follow from one neighbour.
var needMore = []block.Family{
	block.FamilyVine, block.FamilyMultiface, block.FamilyFire, block.FamilyScaffolding,
	block.FamilyChorusPlant, block.FamilyChorusFlower,
	block.FamilySmallDripleaf, block.FamilyBigDripleafStem, block.FamilyTallSeagrass,
}

// MayRestOn reports whether s may survive with any of some states on the side that
// Needs gives, if light and water are as it likes them. It errs on the side of yes.
func MayRestOn(rules *world.Rules, s block.State, supports []block.State) bool {
	rule := ruleFor(s)
	if rule == nil || slices.Contains(needMore, s.Family()) {
		return !IsFaceless(s)
	}
	d := world.Dimension{Height: 16, GenHeight: 16, Light: block.MaxLight}
	if s.Family() == block.FamilyMushroom {
		d.Light = 0
	}
	empty := world.New(d, 0, world.Repeat(world.FlatChunk(d, nil), world.Recipe{}))
	empty.SetRules(rules)
	r := world.NewRegion(context.Background(), empty, geom.ChunkPos{}, random.NewLegacy(0), world.Options{})
	middle := geom.Pos{X: 8, Y: 8, Z: 8}
	if s.Family() == block.FamilySugarCane {
		r.Set(middle.Down(1).Side(geom.North), block.Water, world.Quiet)
	}
	return slices.ContainsFunc(supports, func(support block.State) bool {
		r.RenewBudget()
		r.Set(middle.Side(rule.side), support, world.Quiet)
		return support.Block().IsPlaceholder() || rule.holds(site{r, s, middle})
	})
}

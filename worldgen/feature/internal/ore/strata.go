package ore

import (
	"math"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/world"
)

// maxStrata bounds the memory of one vein's definition. The game's ores have up to five.
const maxStrata = 16

// A stratum is a range of y in which the targets make the same of a block at any height.
type stratum struct {
	bottom, top int32
	swaps       *world.Swaps
}

// strata cover all heights, from the top down.
type strata []stratum

// strataOf returns nil if the targets must be asked about each block, as one that draws must.
func strataOf(targets []target) strata {
	bottoms := []int32{math.MinInt32}
	for _, t := range targets {
		changes, fixed := predicate.ChangesAt(t.Target)
		if !fixed {
			return nil
		}
		bottoms = append(bottoms, changes...)
	}
	slices.Sort(bottoms)
	bottoms = slices.Compact(bottoms)
	if len(bottoms) > maxStrata {
		return nil
	}
	var all strata
	top := int32(math.MaxInt32)
	for _, bottom := range slices.Backward(bottoms) {
		all = append(all, stratum{bottom, top, swapsAt(targets, bottom)})
		top = bottom - 1
	}
	return all
}

func swapsAt(targets []target, y int32) *world.Swaps {
	return world.NewSwaps(func(found block.State) (block.State, bool) {
		if i := firstMatch(targets, found, y); i >= 0 {
			return targets[i].State, true
		}
		return found, false
	})
}

// firstMatch returns the index of the first target that matches, or -1. None may draw.
func firstMatch(targets []target, found block.State, y int32) int {
	return slices.IndexFunc(targets, func(t target) bool { return t.Target.Matches(found, y, nil) })
}

// at returns the swaps for a height, or nil if there are no strata.
func (s strata) at(y int32) *world.Swaps {
	for _, each := range s {
		if y >= each.bottom {
			return each.swaps
		}
	}
	return nil
}

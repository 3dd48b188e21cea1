package upgrade

import (
	"math"
	"slices"

	"hzsh/worldgen/jsontree"
)

// This file is for the spreads of old patches that are wider than an offset can be.

// stageSpreads replaces each such offset of a placed feature by several in a row.
func (w *writer) stageSpreads(s site) {
	placement := s.Get("placement")
	if s.role != placedRole || !placement.Is(jsontree.Array) || !slices.ContainsFunc(placement.Items, isTooWide) {
		return
	}
	var modifiers []*node
	for _, modifier := range placement.Items {
		if !isTooWide(modifier) {
			modifiers = append(modifiers, modifier)
			continue
		}
		x, y, z := stages(modifier.Get("x")), stages(modifier.Get("y")), stages(modifier.Get("z"))
		count := max(len(x), len(y), len(z))
		for i := range count {
			modifiers = append(modifiers, offset(stageAt(x, i), stageAt(y, i), stageAt(z, i)))
		}
		reach := max(highest(modifier.Get("x")), highest(modifier.Get("y")))
		w.note(Differs, modifier, "",
			"a spread of %d became %d offsets in a row, since one reaches %d at most: as wide, but with other draws",
			reach, count, maxOffset)
	}
	placement.Items = modifiers
}

// isTooWide finds only the offsets that the upgrade made. An author's own is refused by the decoder.
func isTooWide(modifier *node) bool {
	for n := range modifier.All() {
		if n.Waived && isOffset(modifier) {
			return true
		}
	}
	return false
}

func stageAt(stages []*node, i int) *node {
	if i < len(stages) {
		return stages[i]
	}
	return integer(0)
}

// stages returns providers that an offset can have, whose sum scatters as widely as
// a triangle or a uniform provider around 0.
func stages(provider *node) []*node {
	const mostStages = 64 // these already reach further than the game writes
	reach := highest(provider)
	isTriangle := typeOf(provider) == "trapezoid"
	switch {
	case reach <= maxOffset:
		return []*node{provider}
	case isTriangle && reach <= 2*maxOffset:
		// The very same odds: a triangle is the difference of two draws from 0 to its reach.
		half := reach / 2
		return []*node{uniform(-half, reach-half), uniform(half-reach, half)}
	}
	varianceOf := func(reach float64) float64 { return float64(reach*(reach+1)) / 3 } // of a uniform provider
	variance := varianceOf(float64(reach))
	if isTriangle {
		variance = 2 * varianceOf(float64(float64(reach)/2))
	}
	count := min(math.Ceil(variance/varianceOf(maxOffset)), mostStages)
	each := int64(min(math.Floor(math.Sqrt(3*variance/count)), maxOffset))
	var all []*node
	for range int(count) {
		all = append(all, uniform(-each, each))
	}
	return all
}

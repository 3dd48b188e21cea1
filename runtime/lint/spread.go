package lint

import (
	"fmt"

	"hzsh/runtime/console"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/value"
)

// A Crowding is positions that are not spread over the chunk.
type Crowding struct {
	Leaf // the first that gets such positions

	// Stacked says that they were scattered, and then repeated in each column.
	// Otherwise they keep to one spot of the chunk.
	Stacked bool
	// Whole says that the fault is the whole placed feature's, and not one branch's.
	Whole bool
	// MayBeMeant says that authors also do this on purpose.
	MayBeMeant bool
}

// unspreadInGame is the one placed feature of the game's own that keeps to the
// chunk's corner. A pack that copies it is not to blame.
const unspreadInGame = "minecraft:patch_crimson_roots"

// Crowding returns how the positions fail to spread, or nil if they do spread.
func (f *Flow) Crowding() *Crowding {
	// Where no branch scatters, one at the corner may be part of a pattern that fits the chunk.
	scatters := func(t placement.ModifierTraits) bool { return t.Scatters }
	if c := f.crowdingBy(Leaf.keepsToSpot); c != nil && (c.Whole || HasModifier(f.Placed, scatters)) {
		c.MayBeMeant = f.Placed.ID() == unspreadInGame
		return c
	}
	if c := f.crowdingBy(Leaf.isStackedAfterSpread); c != nil {
		c.Stacked = true
		// A few tries in each of several columns may be meant, and so may a branch that tries again.
		c.MayBeMeant = c.Stack.Columns > 1 || !c.Whole && !c.Traits.Deposit
		return c
	}
	return nil
}

// crowdingBy returns the crowding of the leaves that pass a test, or nil if none does.
func (f *Flow) crowdingBy(test func(Leaf) bool) *Crowding {
	var crowded []Leaf
	for _, leaf := range f.Leaves {
		if !leaf.Unknown && !leaf.Traits.WholeChunk && test(leaf) {
			crowded = append(crowded, leaf)
		}
	}
	if len(crowded) == 0 {
		return nil
	}
	whole := len(crowded) == len(f.Leaves) || crowded[0].Feature == f.Placed.Feature
	return &Crowding{Leaf: crowded[0], Whole: whole}
}

// keepsToSpot reports whether the positions gather at the chunk's corner, or are
// many at one other spot. One position at a spot that an offset picks is no fault.
func (l Leaf) keepsToSpot() bool {
	if l.spread || l.Traits.Prebuilt {
		return false
	}
	if isAroundZero(l.X) && isAroundZero(l.Z) {
		return true
	}
	return !l.X.Varies() && !l.Z.Varies() && l.isStacked()
}

// isAroundZero reports whether the numbers reach equally far to each side of 0, and
// less than half a chunk.
func isAroundZero(h value.Histogram) bool { return h.Low() == -h.High() && h.High() < 8 }

func (l Leaf) isStackedAfterSpread() bool { return l.isStacked() && (l.spread || l.X.Varies()) }

// isStacked reports whether the feature runs several times in one column to no purpose.
func (l Leaf) isStacked() bool {
	const minSize = 1.5
	if l.Stack.Maker == nil || l.Stack.Size < minSize {
		return false
	}
	buildsTower := l.Traits.Stacks && l.OnHeightmap()
	thickens := l.Traits.Thickens && !l.Stack.tall
	return !buildsTower && !thickens
}

// OnHeightmap reports whether a heightmap was the last to set y.
func (p Positions) OnHeightmap() bool {
	return p.Height != nil && placement.TraitsOfModifier(p.Height).LandsOn != nil
}

// Spot says where each origin is, if they are not Stacked: "has chunk-local x=0, z=0".
func (c *Crowding) Spot() string {
	if c.X.Varies() || c.Z.Varies() {
		distance := console.Plural(max(c.X.High(), c.Z.High()), "block")
		return "is within " + distance + " of chunk-local x=0, z=0"
	}
	return fmt.Sprintf("has chunk-local x=%d, z=%d", c.X.Low(), c.Z.Low())
}

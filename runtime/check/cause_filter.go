package check

import (
	"fmt"
	"slices"

	"hzsh/runtime/lint"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

// A condition is what a predicate asks of the block at an offset.
type condition struct {
	offset geom.Pos
	admits func(block.State) bool
}

// filterCause looks for a block of which a filter's predicate asks the impossible,
// given the positions that arrive at it. It returns nil if it finds none.
func (s *subject) filterCause(required predicate.Predicate, arrival lint.Positions) *placement.Flaw {
	conditions := s.conditionsOf(required)
	for _, c := range conditions {
		states := statesMeeting(conditions, c.offset)
		if len(states) == 0 {
			return &placement.Flaw{
				Text: "it wants one block to be two things at once",
				Fix:  `give the predicates different offsets, such as "offset": [0, -1, 0] for the ground`,
			}
		}
		if flaw := s.footingCause(arrival.Footing, c.offset, states); flaw != nil {
			return flaw
		}
	}
	if !arrival.MayLeaveBottom() && len(s.biomes) > 0 {
		if s.anyLeaf(func(l lint.Leaf) bool { return l.Height != nil }) {
			return &placement.Flaw{
				Text: "the filter runs before the height is chosen, so it looks at the bottom of the world",
				Fix:  "move it after the modifier that chooses the height",
			}
		}
		return &placement.Flaw{Text: "no modifier chooses a height", Fix: addHeight}
	}
	return nil
}

// footingCause looks for a contradiction between a heightmap and the states that
// are wanted at an offset: ground above the surface, or anything else just below it.
func (s *subject) footingCause(footing lint.Footing, offset geom.Pos, wanted []block.State) *placement.Flaw {
	if !footing.Known || offset.X != 0 || offset.Z != 0 {
		return nil
	}
	ground := 0
	for _, state := range wanted {
		if s.isGround(footing.Heightmap, state) {
			ground++
		}
	}
	// The two heightmaps for worldgen overlook what an earlier feature has put there.
	isWanted := func(state block.State) bool { return slices.Contains(wanted, state) }
	overlooks := footing.Heightmap == world.WorldSurfaceWG || footing.Heightmap == world.OceanFloorWG
	isContradicted := func() bool { return !overlooks || !s.authorsMayAdd(isWanted) }
	switch above := footing.Above + offset.Y; {
	case above >= 0 && ground == len(wanted) && isContradicted():
		return &placement.Flaw{
			Text: fmt.Sprintf("such a block is ground to %v, which gives the free block above the ground",
				footing.Heightmap),
			Fix: fmt.Sprintf(`give the predicate "offset": [0, %d, 0], or choose another heightmap`, -1-footing.Above),
		}
	case above == -1 && ground == 0 && isContradicted():
		return &placement.Flaw{
			Text: fmt.Sprintf("it looks at the block that %v takes for the ground", footing.Heightmap),
			Fix:  "look one block higher",
		}
	}
	return nil
}

// statesMeeting returns the states that meet all the conditions at an offset.
func statesMeeting(conditions []condition, offset geom.Pos) []block.State {
	var states []block.State
	for state := range block.State(block.StateCount) {
		refuses := func(c condition) bool { return c.offset == offset && !c.admits(state) }
		if !slices.ContainsFunc(conditions, refuses) {
			states = append(states, state)
		}
	}
	return states
}

// conditionsOf returns some of what must be so for a predicate to hold.
func (s *subject) conditionsOf(p predicate.Predicate) []condition {
	traits := predicate.TraitsOf(p)
	switch {
	case traits.Logic == predicate.All:
		var conditions []condition
		for _, part := range traits.Parts {
			// What is solid is only roughly known, and must not seem to contradict the other parts.
			if !predicate.TraitsOf(part).Solid {
				conditions = append(conditions, s.conditionsOf(part)...)
			}
		}
		return conditions
	case traits.Solid:
		return []condition{{traits.Offset, s.isTerrain}}
	case traits.Fluid:
		return []condition{{traits.Offset, holdsFluid}}
	}
	var blocks []block.Block
	for _, id := range s.expand(datapack.Blocks, traits.Blocks) {
		b, known := block.Lookup(id)
		if !known || b.IsPlaceholder() {
			return nil // nothing is known of a mod's block
		}
		blocks = append(blocks, b)
	}
	if len(blocks) == 0 {
		return nil
	}
	return []condition{{traits.Offset, block.NewSet(blocks...).Has}}
}

func holdsFluid(state block.State) bool { return !state.Fluid().IsEmpty() }

// isTerrain reports whether a block is solid, and no part of a tree.
func (s *subject) isTerrain(state block.State) bool {
	tags := s.registry.Rules().Tags
	return tags.Has(tag.BlocksMotionInHeightmapNoLeaves, state) && !tags.Has(tag.Logs, state)
}

// isGround reports whether a heightmap stops at a block. The two for worldgen
// overlook what features have placed.
func (s *subject) isGround(heightmap world.Heightmap, state block.State) bool {
	tags := s.registry.Rules().Tags
	switch heightmap {
	case world.WorldSurface:
		return !state.IsAir()
	case world.WorldSurfaceWG:
		return s.isTerrain(state) || holdsFluid(state)
	case world.OceanFloorWG:
		return s.isTerrain(state)
	case world.OceanFloor:
		return tags.Has(tag.BlocksMotionInHeightmap, state)
	case world.MotionBlocking:
		return tags.Has(tag.BlocksMotionInHeightmap, state) || holdsFluid(state)
	}
	return tags.Has(tag.BlocksMotionInHeightmapNoLeaves, state) || holdsFluid(state)
}

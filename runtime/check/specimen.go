package check

import (
	"sync"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/tag"
)

// A specimen is what some trial runs of a feature on its own have shown.
type specimen struct {
	extents  []extent   // one for each run that wrote a block
	leaves   int        // that are not persistent, in all runs
	decaying int        // of those
	logless  int        // the runs in which a tree had no block that holds leaves
	examples []geom.Pos // of one run's decaying leaves, from its origin
}

// specimenOf runs a feature some times in a place that suits it. It does so only once.
func (c *checker) specimenOf(f placement.Feature) specimen {
	grow, _ := c.specimens.LoadOrStore(f, sync.OnceValue(func() (s specimen) {
		for _, run := range c.tryAlone(f) {
			s.add(run.order, run.states, is(f, "tree") && !c.holdsLeaves(run.states))
		}
		return s
	}))
	return grow.(func() specimen)()
}

// holdsLeaves reports whether any of the blocks keeps leaves alive, or is a mod's and may.
// A tree counts its leaves' distances from its trunk, whatever that is made of, but
// their first tick counts again from real logs.
func (c *checker) holdsLeaves(states map[geom.Pos]block.State) bool {
	for _, state := range states {
		if c.registry.Rules().Tags.Has(tag.PreventsNearbyLeafDecay, state) || state.Block().IsPlaceholder() {
			return true
		}
	}
	return false
}

func (s *specimen) add(order []geom.Pos, states map[geom.Pos]block.State, logless bool) {
	if len(order) == 0 {
		return
	}
	box := geom.Between(order[0], order[0])
	var decaying []geom.Pos
	for _, p := range order {
		box = box.Including(p)
		if state := states[p]; state.Has(block.Persistent) && !state.Bool(block.Persistent) {
			if s.leaves++; logless || state.Int(block.Distance) == decayDistance {
				decaying = append(decaying, p)
			}
		}
	}
	if s.extents = append(s.extents, extent(box)); logless {
		s.logless++
	}
	if s.decaying += len(decaying); len(s.examples) == 0 {
		s.examples = decaying
	}
}

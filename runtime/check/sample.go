package check

import (
	"sync"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/tag"
)

// A sample is what some trial runs of a feature on its own have shown. It leaves
// out the runs that wrote nothing. Positions are from the run's origin.
type sample struct {
	extents        []geom.Box // around the blocks of each run
	leaves         int        // that are not persistent, in all runs
	decaying       int        // of those
	runsWithoutLog int        // in which a tree had no block that keeps leaves alive
	examples       []geom.Pos // one run's decaying leaves
}

// sampleOf returns the sample of a feature. However many checks ask, the trials run once.
func (c *checker) sampleOf(f placement.Feature) sample {
	take := sync.OnceValue(func() sample { return c.takeSample(f) })
	first, _ := c.samples.LoadOrStore(f, take)
	return first.(func() sample)()
}

func (c *checker) takeSample(f placement.Feature) sample {
	hasTrunk := placement.TraitsOfFeature(f).HasTrunk
	var s sample
	for _, run := range c.tryAlone(f) {
		if len(run.order) > 0 {
			s.add(run, hasTrunk && !c.hasLog(run))
		}
	}
	return s
}

// hasLog reports whether a run wrote a block that keeps leaves alive, or is a mod's
// and may. A tree counts its leaves' distances from its trunk, whatever that is made
// of, but their first tick counts again from real logs.
func (c *checker) hasLog(run written) bool {
	tags := c.registry.Rules().Tags
	for _, state := range run.states {
		if tags.Has(tag.PreventsNearbyLeafDecay, state) || state.Block().IsPlaceholder() {
			return true
		}
	}
	return false
}

func (s *sample) add(run written, withoutLog bool) {
	box := geom.Between(run.order[0], run.order[0])
	var decaying []geom.Pos
	for _, p := range run.order {
		box = box.Including(p)
		state := run.states[p]
		if !canDecay(state) {
			continue
		}
		s.leaves++
		if withoutLog || state.Int(block.Distance) == decayDistance {
			decaying = append(decaying, p)
		}
	}
	s.extents = append(s.extents, box)
	s.decaying += len(decaying)
	if withoutLog {
		s.runsWithoutLog++
	}
	if len(s.examples) == 0 {
		s.examples = decaying
	}
}

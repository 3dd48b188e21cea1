package check

import (
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

// A sample is what some trial runs of a feature on its own have shown. It leaves
// out the runs that wrote nothing. Positions are from the run's origin.
type sample struct {
	extents        []geom.Box // around the blocks of each run
	leaves         int        // that are not persistent, in all runs
	decaying       int        // of those
	runsWithoutLog int        // in which a tree had no block that keeps leaves alive
	examples       []geom.Pos // one run's decaying leaves
	doomed         []*fate    // the kinds of block that mostly cannot survive
}

// sampleOf returns the sample of a feature. However many checks ask, the trials run once.
func (c *featureCheck) sampleOf(f placement.Feature) sample {
	return c.samples.Get(f, func() sample { return c.takeSample(f) })
}

// takeSample runs a feature some times in a place that suits it. The sample is empty if there is no such place.
func (c *featureCheck) takeSample(f placement.Feature) sample {
	const seeds = 12
	var s sample
	chosen := c.choose(f, worldspec.Spec{}, c.plots)
	if chosen == nil || chosen.Features[0].PlacedNothing {
		return s
	}
	hasTrunk := placement.TraitsOfFeature(f).HasTrunk
	mayLose := mayLoseBlocks(f)
	watch := c.newSurvivalWatch()
	for seed := range int64(seeds) {
		run := &written{origin: *chosen.Features[0].At, states: map[geom.Pos]block.State{}}
		observers := []world.Observer{run}
		if mayLose {
			observers = append(observers, watch)
		}
		fork := chosen.World.ForkWithSeed(seed)
		c.try(chosen, fork, chosen.Chunk, observers...)
		watch.endRun(fork)
		if len(run.order) > 0 {
			s.add(run, hasTrunk && !c.hasLog(run))
		}
	}
	s.doomed = watch.doomed()
	return s
}

// written is the observer of what one run writes, from its origin. Writes that fall
// outside the write zone are among the positions, as air.
type written struct {
	origin geom.Pos
	order  []geom.Pos               // as first written
	states map[geom.Pos]block.State // the last at each position
}

// Kinds implements world.Observer.
func (*written) Kinds() world.EventKind { return world.OnWrite | world.OnFarWrite }

// Observe implements world.Observer.
func (w *written) Observe(e *world.Event) {
	p := e.Pos.Sub(w.origin)
	if _, again := w.states[p]; !again {
		w.order = append(w.order, p)
	}
	w.states[p] = block.Air
	if e.Kind == world.OnWrite {
		w.states[p] = e.State
	}
}

// hasLog reports whether a run wrote a block that keeps leaves alive, or is a mod's
// and may. A tree counts its leaves' distances from its trunk, whatever that is made
// of, but their first tick counts again from real logs.
func (c *checker) hasLog(run *written) bool {
	tags := c.registry.Rules().Tags
	for _, state := range run.states {
		if tags.Has(tag.PreventsNearbyLeafDecay, state) || state.Block().IsPlaceholder() {
			return true
		}
	}
	return false
}

func (s *sample) add(run *written, withoutLog bool) {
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

package check

import (
	"hzsh/runtime/explain"
	"hzsh/runtime/scenario"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// This file runs the engine, for the few checks that need to see blocks.

// trialWorlds returns where to try the subject: on the terrain that the user chose, or
// else in each of its dimensions.
func (s *subject) trialWorlds() (specs []worldspec.Spec) {
	spec := s.request.World
	if s.placed.ID() == "" && spec.Path == "" {
		spec.Biome = s.biomes[0] // that holds it, which no id could tell
	}
	if spec.HasTerrain() || len(s.homes) == 0 {
		return append(specs, spec)
	}
	for _, d := range s.homes {
		spec.Dimension = d.Name
		specs = append(specs, spec)
	}
	return specs
}

// choose finds a scenario for a definition, or returns nil.
func (c *checker) choose(what codec.Definition, spec worldspec.Spec) *scenario.Scenario {
	where := scenario.Request{Workspace: c.workspace, Spec: spec}
	s, _ := scenario.Choose(c.ctx, where, scenario.Goal{Features: []codec.Definition{what}})
	return s
}

// try runs a scenario's feature in a chunk of a world, which it changes.
func (c *checker) try(s *scenario.Scenario, w *workspace.World, chunk geom.ChunkPos, observer world.Observer) {
	options := workspace.PlaceOptions{Chunk: &chunk}
	options.Observers = []world.Observer{observer}
	_, _ = s.Place(c.ctx, w, options) // a run that cannot start shows the observer nothing
}

// written is what one run wrote, from its origin. Writes that fall outside the
// write zone are among the positions, as air.
type written struct {
	order  []geom.Pos               // as first written
	states map[geom.Pos]block.State // the last at each position
}

// tryAlone runs a feature some times in a place that suits it. It returns nothing if there is no such place.
func (c *checker) tryAlone(f placement.Feature) (runs []written) {
	const seeds = 12
	s := c.choose(f, worldspec.Spec{})
	if s == nil || s.Features[0].PlacedNothing {
		return nil
	}
	for seed := range int64(seeds) {
		runs = append(runs, c.writesOf(s, seed))
	}
	return runs
}

func (c *checker) writesOf(s *scenario.Scenario, seed int64) written {
	run := written{states: map[geom.Pos]block.State{}}
	origin := *s.Features[0].At
	c.try(s, s.World.ForkWithSeed(seed), s.Chunk, world.ObserverFunc(world.OnWrite|world.OnFarWrite, func(e *world.Event) {
		p := e.Pos.Sub(origin)
		if _, again := run.states[p]; !again {
			run.order = append(run.order, p)
		}
		run.states[p] = block.Air
		if e.Kind == world.OnWrite {
			run.states[p] = e.State
		}
	}))
	return run
}

// failedTrials returns the funnel of the subject's trial runs, if they placed
// nothing and lost enough positions, other than by chance, to tell why.
func (s *subject) failedTrials(spec worldspec.Spec) *explain.Feature {
	const enough, batch, maxSeeds = 32, 8, 1 << 10
	chosen := s.choose(s.placed, spec)
	if chosen == nil || !chosen.Features[0].PlacedNothing {
		return nil
	}
	recorder := explain.NewRecorder(chosen.World)
	for seed := int64(1); seed <= maxSeeds; seed++ {
		s.try(chosen, chosen.World.ForkWithSeed(seed), chosen.Chunk, recorder)
		if seed%batch != 0 {
			continue
		}
		seen := recorder.Funnel()
		if len(seen.Rejections) < enough {
			continue
		}
		if f := seen.Features[0]; f.Blocks == 0 && !f.Unlucky() {
			return f
		}
		break
	}
	return nil
}

var trialCodes []codec.Code

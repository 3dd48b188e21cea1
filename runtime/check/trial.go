package check

import (
	"iter"

	"hzsh/runtime/explain"
	"hzsh/runtime/scenario"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// This file runs placed features, for the few checks that need to see blocks.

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

// choose finds a scenario for a definition, or returns nil. The plots may be nil.
func (c *checker) choose(what codec.Definition, spec worldspec.Spec, plots *scenario.Plots) *scenario.Scenario {
	where := scenario.Request{Workspace: c.workspace, Spec: spec, Plots: plots}
	s, _ := scenario.Choose(c.ctx, where, scenario.Goal{Features: []codec.Definition{what}})
	return s
}

// try runs a scenario's feature in a chunk of a world, which it changes.
func (c *checker) try(s *scenario.Scenario, w *workspace.World, chunk geom.ChunkPos, observers ...world.Observer) {
	options := workspace.PlaceOptions{Chunk: &chunk}
	options.Observers = observers
	_, _ = s.Place(c.ctx, w, options) // a run that cannot start shows the observers nothing
}

// A plot is a world in which to try a subject.
type plot struct {
	world  *workspace.World
	chunks []geom.ChunkPos // to run it in, in turn
	at     *geom.Pos       // nil for the chunk's corner
}

// A trialGround is the plots of one dimension.
type trialGround struct {
	plots     iter.Seq[plot]
	generated bool // they are chunks of the dimension's own terrain
	name      string
}

// farApart are chunks in which the noises of counts differ. A plot has the same blocks in each.
var farApart = []geom.ChunkPos{{}, {X: 61}, {Z: 61}, {X: -61}, {Z: -61}, {X: 97, Z: 97}, {X: -97, Z: 97}, {X: 97, Z: -97}}

// groundFor returns the dimension's own terrain where that can be generated, and else what suits the subject.
func (s *subject) groundFor(spec worldspec.Spec) trialGround {
	if spec.HasTerrain() || len(s.homes) == 0 {
		return s.chosenGround(spec)
	}
	worlds := s.plots.Generated(spec.Dimension, s.biomes, scenario.StartsOnSurface(s.placed))
	plots := func(yield func(plot) bool) {
		for w := range worlds {
			if !yield(plot{world: w, chunks: s.trialChunks(farApart...)}) {
				return
			}
		}
	}
	for range worlds {
		return trialGround{plots, true, "the generated terrain of " + spec.Dimension}
	}
	return s.chosenGround(spec)
}

// chosenGround returns the terrain that the user gave, or else synthetic ground. It is
// where the subject places something, if there is such a place.
func (s *subject) chosenGround(spec worldspec.Spec) trialGround {
	ground := trialGround{name: "synthetic ground"}
	if spec.HasTerrain() {
		ground.name = "the given world"
	}
	ground.plots = func(yield func(plot) bool) {
		chosen := s.choose(s.placed, spec, s.plots)
		if chosen != nil {
			yield(plot{chosen.World, s.trialChunks(chosen.Chunk), chosen.Features[0].At})
		}
	}
	return ground
}

// The limits on the trial runs of one subject. Work is counted in the events of busyKinds.
const (
	workOfRun     = 16      // to start one, even if a rarity filter ends it at once
	workOnPlot    = 1 << 12 // on one chunk of generated terrain
	workOnGround  = 1 << 15
	busyKinds     = world.OnEmit | world.OnRead | world.OnHeight | world.OnWrite
	leastPlotsRun = 2 // however busy the subject is
)

// runs runs the subject on a ground again and again, within those limits, and yields
// the world that each run leaves. It asks watcher for the observer of each run.
func (s *subject) runs(ground trialGround, watcher func(plot) world.Observer) iter.Seq2[*workspace.World, error] {
	return func(yield func(*workspace.World, error) bool) {
		var work, plotsRun, seed int
		meter := world.ObserverFunc(busyKinds, func(*world.Event) { work++ })
		for p := range ground.plots {
			limit := workOnGround
			if ground.generated {
				limit = work + workOnPlot
			}
			for ; work < limit; seed++ {
				work += workOfRun
				fork := p.world.ForkWithSeed(p.world.Blocks().Seed() + int64(seed))
				options := workspace.PlaceOptions{Chunk: &p.chunks[seed%len(p.chunks)], At: p.at}
				options.Observers = []world.Observer{meter, watcher(p)}
				run, err := fork.Place(s.ctx, s.placed, options)
				if err == nil {
					err = run.Err
				}
				if !yield(fork, err) {
					return
				}
			}
			plotsRun++
			if work >= workOnGround && plotsRun >= leastPlotsRun {
				return
			}
		}
	}
}

// A failure is trial runs that placed nothing, and lost enough positions, other than by chance, to tell why.
type failure struct {
	*explain.Feature
	ground trialGround
}

// failedTrials returns nil unless the subject's runs on a ground are a failure.
func (s *subject) failedTrials(ground trialGround) *failure {
	const enough = 32
	var recorder *explain.Recorder
	watcher := func(p plot) world.Observer {
		if recorder == nil {
			recorder = explain.NewRecorder(p.world)
		}
		return recorder
	}
	for _, err := range s.runs(ground, watcher) {
		if err != nil || recorder.ChangedBlock() {
			return nil
		}
	}
	if recorder == nil || recorder.Rejected() < enough {
		return nil
	}
	if f := recorder.Features()[0]; !f.Unlucky() {
		return &failure{f, ground}
	}
	return nil
}

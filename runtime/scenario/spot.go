package scenario

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"hzsh/runtime/sampling"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// This file finds the chunk of generated terrain to show.

// How many busy chunks each part of the search for a feature's spot may try. A chunk is busy
// if the feature looks at its blocks, which then have to be made. Others cost next to nothing.
const (
	nearTries    = 40
	highTries    = 8
	farTries     = 64
	patientTries = 6
	maxIdle      = 1 << 13
)

// findSpot moves the scenario to the nearest chunk in which its feature changes a block, or
// fails. If those about the origin do not serve, it tries the highest ground, and then ground further off.
//
// Most chunks are ruled out by running the feature alone. But it may need what an earlier one
// leaves, so at last the nearest are tried again in full.
func (s *Scenario) findSpot(ctx context.Context, purpose Purpose) error {
	nearest, found, err := first(s.Ground.Nearest(ctx, geom.ChunkPos{}))
	if err != nil {
		return err
	}
	if !found {
		return s.request.lacks(notFoundText)
	}
	search := spotSearch{scenario: s, task: s.Task(ctx)}
	chunk, found, err := search.among(ctx, s.Ground.Nearest(ctx, geom.ChunkPos{}), nearTries, false)
	if !found && err == nil {
		chunk, found, err = search.farAfield(ctx)
	}
	if !found && err == nil && s.Amid {
		chunk, found, err = search.among(ctx, s.Ground.Nearest(ctx, geom.ChunkPos{}), patientTries, true)
	}
	if found || err != nil {
		s.Chunk = chunk
		return err
	}
	s.Chunk = nearest
	s.Features[0].PlacedNothing = true
	if purpose == Showing && !s.request.namesWorld() {
		s.unseen = search.tried
	}
	return nil
}

var notFoundText = fmt.Sprintf("the biomes in question were not found within %d blocks of the origin", 16*sampling.Reach)

func first[T any](all iter.Seq2[T, error]) (value T, found bool, err error) {
	for value, err := range all {
		return value, err == nil, err
	}
	return value, false, nil
}

type spotSearch struct {
	scenario *Scenario
	task     survey.Task
	tried    int // chunks
}

// A spotTrial is the outcome of trying one chunk.
type spotTrial struct {
	chunk       geom.ChunkPos
	busy, shows bool
}

// among tries some chunks in order, until the feature shows in one or so many were busy.
func (s *spotSearch) among(
	ctx context.Context, chunks iter.Seq2[geom.ChunkPos, error], tries int, patient bool,
) (chunk geom.ChunkPos, found bool, err error) {
	inputs := func(yield func(geom.ChunkPos) bool) {
		for chunk, failure := range chunks {
			if err = failure; err != nil || !yield(chunk) {
				return
			}
		}
	}
	jobs := 0
	if s.task.Scripted(s.scenario.World) {
		jobs = 1
	}
	try := func(ctx context.Context, chunk geom.ChunkPos) spotTrial { return s.try(ctx, chunk, patient) }
	idle := 0
	for trial := range survey.InOrder(ctx, jobs, inputs, try) {
		s.tried++
		if trial.shows {
			return trial.chunk, true, nil
		}
		if trial.busy {
			tries--
		} else {
			idle++
		}
		if tries == 0 || idle == maxIdle {
			break
		}
	}
	return chunk, false, cmp.Or(context.Cause(ctx), err)
}

// farAfield tries sites further off: the nearest of the high ones, the very highest, and then others of all kinds.
func (s *spotSearch) farAfield(ctx context.Context) (chunk geom.ChunkPos, found bool, err error) {
	const mostSites = 1 << 14
	var sites []sampling.Site
	for site, err := range s.scenario.Ground.Lattice(ctx, geom.ChunkPos{}) {
		if err != nil {
			return chunk, false, err
		}
		if sites = append(sites, site); len(sites) == mostSites {
			break
		}
	}
	if len(sites) == 0 {
		return chunk, false, nil
	}
	byHeight := slices.SortedStableFunc(slices.Values(sites), func(a, b sampling.Site) int { return cmp.Compare(b.Surface, a.Surface) })
	floor := byHeight[len(sites)/200].Surface
	high := slices.DeleteFunc(slices.Clone(sites), func(site sampling.Site) bool { return site.Surface < floor })
	for _, candidates := range [][]sampling.Site{high, byHeight} {
		if chunk, found, err = s.among(ctx, everyFew(candidates, 1), highTries, false); found || err != nil {
			return chunk, found, err
		}
	}
	return s.among(ctx, everyFew(sites, max(len(sites)/farTries, 1)), farTries, false)
}

// everyFew yields the chunks of all the sites, but first goes through them in strides.
func everyFew(sites []sampling.Site, stride int) iter.Seq2[geom.ChunkPos, error] {
	return func(yield func(geom.ChunkPos, error) bool) {
		for start := range stride {
			for i := start; i < len(sites); i += stride {
				if !yield(sites[i].Chunk, nil) {
					return
				}
			}
		}
	}
}

// try runs the feature in a chunk alone, and if it shows or the trial is patient, after what comes before it.
func (s *spotSearch) try(ctx context.Context, chunk geom.ChunkPos, patient bool) spotTrial {
	alone := s.task
	alone.Amid = false
	trial := s.run(ctx, alone, chunk)
	if s.task.Amid && (trial.shows || patient && trial.busy) {
		trial.shows = s.run(ctx, s.task, chunk).shows
	}
	return trial
}

func (s *spotSearch) run(ctx context.Context, task survey.Task, chunk geom.ChunkPos) spotTrial {
	w := s.scenario.World
	trial := spotTrial{chunk: chunk}
	watcher := world.ObserverFunc(world.OnWrite|world.OnRead|world.OnHeight, func(e *world.Event) {
		trial.busy = true
		trial.shows = trial.shows || changesBlock(e, w.Blocks().Dimension())
	})
	run, err := task.Try(ctx, w.Fork(), chunk, workspace.RunOptions{Observers: []world.Observer{watcher}})
	trial.shows = trial.shows || err != nil || run.Err != nil
	return trial
}

func changesBlock(e *world.Event, d world.Dimension) bool {
	return e.Kind == world.OnWrite && e.OK && e.Before != e.State && !d.Outside(e.Pos.Y)
}

// findScenery moves the scenario well into the nearest patch of its biomes. If it has none, it
// moves to dry land, as the game does a new player.
func (s *Scenario) findScenery(ctx context.Context) (err error) {
	if s.Ground.Biomes == nil {
		s.Chunk, err = nearestLand(ctx, s.Ground.Terrain)
		s.ashore = s.Chunk != geom.ChunkPos{}
		return err
	}
	const around, mostTries = 25, 1 << 8
	best, tries := 0, 0
	for chunk, err := range s.Ground.Nearest(ctx, geom.ChunkPos{}) {
		if err != nil {
			return err
		}
		inside := 0
		for near := range survey.Square(chunk, around).All() {
			if has, _ := s.Ground.Has(ctx, near); has { // an error ends the loop above as well
				inside++
			}
		}
		if inside > best {
			best = inside
			s.Chunk = chunk
		}
		if tries++; best == around || tries == mostTries {
			break
		}
	}
	if best == 0 {
		return s.request.lacks(notFoundText)
	}
	return nil
}

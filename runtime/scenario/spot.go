package scenario

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"sync"

	"hzsh/runtime/sampling"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// This file finds the chunk of generated terrain to show.

// maxIdle bounds the chunks of one pass that are not busy. A chunk is busy if the feature looks at it,
// for which it has to be made. Others cost next to nothing.
const maxIdle = 1 << 13

// A pass is one part of the search for a feature's spot.
type pass struct {
	chunks iter.Seq2[geom.ChunkPos, error]
	tries  int // of busy chunks
	// Most chunks are ruled out by running the feature alone. But it may need what an earlier
	// one leaves, so a patient pass runs those too.
	patient bool
	// A long pass takes seconds. It is for a feature that is rare, and not for one that shows on no ground at all.
	long bool
}

// findSpot moves the scenario to the nearest chunk in which its feature changes a block, or fails.
func (s *Scenario) findSpot(ctx context.Context, purpose Purpose) error {
	nearest := s.Ground.Nearest(ctx, geom.ChunkPos{})
	chunk, found, err := first(nearest)
	if err != nil {
		return err
	}
	if !found {
		return s.request.lacks(notFoundText)
	}
	s.Chunk = chunk
	far := sync.OnceValues(func() ([]sampling.Site, error) { return s.farSites(ctx) })
	search := spotSearch{scenario: s, task: s.Task(ctx), tried: map[geom.ChunkPos]bool{}}
	near := []pass{{chunks: nearest, tries: 40}, {chunks: nearest, tries: 6, patient: true}}
	high := []pass{{chunks: chunksOf(far, nearestHigh), tries: 8}, {chunks: chunksOf(far, highestFirst), tries: 8}}
	wide := []pass{
		{chunks: nearest, tries: 256, long: true}, // which share their terrain, and so cost a quarter of what the others do
		{chunks: chunksOf(far, inStrides), tries: 96, long: true},
	}
	passes := slices.Concat(near, wide, high)
	if isBuried(s.Features[0].What) { // what it lacks is most likely rock at its height
		passes = slices.Concat(near, high, wide)
	}
	if !s.isAtHome() {
		passes = []pass{{chunks: nearest, tries: 4}}
	}
	canShow := sync.OnceValue(func() bool {
		r := s.request
		r.Spec = worldspec.Spec{Dimension: s.Spec.Dimension, Light: s.Spec.Light}
		trial, err := forFeature(ctx, r, s.Features[0].What, Testing)
		return err != nil || !trial.Features[0].PlacedNothing
	})
	for _, p := range passes {
		if p.long && !canShow() {
			continue
		}
		if chunk, found, err := search.run(ctx, p); found || err != nil {
			s.Chunk = chunk
			return err
		}
	}
	s.Features[0].PlacedNothing = true
	if purpose == Showing && !s.request.namesWorld() && s.isAtHome() {
		s.unseen = len(search.tried)
	}
	return nil
}

// isAtHome reports whether any biome of the scenario's ground lists its feature, or none anywhere does.
func (s *Scenario) isAtHome() bool {
	dimension := s.World.Blocks().Dimension().Name
	home, listed := homeOf(s.World.Registry(), s.Features[0].What, dimension)
	lists := func(biome string) bool { return slices.Contains(home.Biomes, biome) }
	return !listed || home.Dimension == dimension && (s.Ground.Biomes == nil || slices.ContainsFunc(s.Ground.Biomes, lists))
}

var notFoundText = fmt.Sprintf("the biomes in question were not found within %d blocks of the origin", 16*sampling.Reach)

func first[T any](all iter.Seq2[T, error]) (value T, found bool, err error) {
	for value, err := range all {
		return value, err == nil, err
	}
	return value, false, nil
}

// farSites returns sites of the scenario's ground, from the origin to far off.
func (s *Scenario) farSites(ctx context.Context) (sites []sampling.Site, err error) {
	const most = 1 << 14
	for site, err := range s.Ground.Lattice(ctx, geom.ChunkPos{}) {
		if err != nil || len(sites) == most {
			return sites, err
		}
		sites = append(sites, site)
	}
	return sites, nil
}

// chunksOf yields the chunks of some sites, as a function picks and orders them.
func chunksOf(sites func() ([]sampling.Site, error), pick func([]sampling.Site) []sampling.Site) iter.Seq2[geom.ChunkPos, error] {
	return func(yield func(geom.ChunkPos, error) bool) {
		all, err := sites()
		if err != nil {
			yield(geom.ChunkPos{}, err)
			return
		}
		for _, site := range pick(all) {
			if !yield(site.Chunk, nil) {
				return
			}
		}
	}
}

func highestFirst(sites []sampling.Site) []sampling.Site {
	return slices.SortedStableFunc(slices.Values(sites), func(a, b sampling.Site) int { return cmp.Compare(b.Surface, a.Surface) })
}

// nearestHigh keeps about one site in two hundred.
func nearestHigh(sites []sampling.Site) []sampling.Site {
	byHeight := highestFirst(sites)
	isLow := func(site sampling.Site) bool { return site.Surface < byHeight[len(sites)/200].Surface }
	return slices.DeleteFunc(slices.Clone(sites), isLow)
}

// inStrides goes through the sites again and again, a hundred at a time.
func inStrides(sites []sampling.Site) (ordered []sampling.Site) {
	stride := max(len(sites)/100, 1)
	for start := range stride {
		for i := start; i < len(sites); i += stride {
			ordered = append(ordered, sites[i])
		}
	}
	return ordered
}

type spotSearch struct {
	scenario *Scenario
	task     survey.Task
	tried    map[geom.ChunkPos]bool
}

// A spotTrial is the outcome of trying one chunk.
type spotTrial struct {
	chunk       geom.ChunkPos
	busy, shows bool
}

// run tries the chunks of a pass in order, until the feature shows in one or the pass has had its tries.
func (s *spotSearch) run(ctx context.Context, p pass) (chunk geom.ChunkPos, found bool, err error) {
	earlier := maps.Clone(s.tried) // since the trials run ahead of this loop
	inputs := func(yield func(geom.ChunkPos) bool) {
		for chunk, failure := range p.chunks {
			if failure != nil {
				err = failure
				return
			}
			if (p.patient || !earlier[chunk]) && !yield(chunk) {
				return
			}
		}
	}
	jobs := 0
	if s.task.Scripted(s.scenario.World) {
		jobs = 1
	}
	try := func(ctx context.Context, chunk geom.ChunkPos) spotTrial { return s.try(ctx, chunk, p.patient) }
	var busy, idle int
	for trial := range survey.InOrder(ctx, jobs, inputs, try) {
		s.tried[trial.chunk] = true
		if trial.shows {
			return trial.chunk, true, nil
		}
		if trial.busy {
			busy++
		} else {
			idle++
		}
		if busy == p.tries || idle == maxIdle {
			break
		}
	}
	return chunk, false, cmp.Or(context.Cause(ctx), err)
}

// try runs the feature in a chunk alone, and if it shows or the trial is patient, after what comes before it.
func (s *spotSearch) try(ctx context.Context, chunk geom.ChunkPos, patient bool) spotTrial {
	alone := s.task
	alone.Amid = false
	trial := s.watch(ctx, alone, chunk)
	if s.task.Amid && (trial.shows || patient && trial.busy) {
		trial.shows = s.watch(ctx, s.task, chunk).shows
	}
	return trial
}

func (s *spotSearch) watch(ctx context.Context, task survey.Task, chunk geom.ChunkPos) spotTrial {
	w := s.scenario.World
	dimension := w.Blocks().Dimension()
	trial := spotTrial{chunk: chunk}
	watcher := world.ObserverFunc(world.OnWrite|world.OnRead|world.OnHeight|world.OnBiome, func(e *world.Event) {
		trial.busy = true
		trial.shows = trial.shows || survey.ChangesBlock(e, &dimension)
	})
	run, err := task.Try(ctx, w.Fork(), chunk, workspace.RunOptions{Observers: []world.Observer{watcher}})
	trial.shows = trial.shows || err != nil || run.Err != nil
	return trial
}

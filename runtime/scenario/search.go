package scenario

import (
	"context"
	"errors"
	"slices"

	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// A search looks for the scenario of one feature, by trial runs.
type search struct {
	ctx       context.Context
	request   Request
	registry  *datapack.Registry
	what      codec.Definition
	purpose   Purpose
	dimension string // that the request gives or implies, or ""

	candidates []*candidate
	work       int64 // the reads and writes of all trials
}

// An effort is how far a search goes.
type effort struct {
	// The search goes through its candidates in rounds. Each number is how many busy
	// chunks of each candidate have been tried when a round ends. Chunks that a rarity
	// filter passes over cost little and do not count, so a rare feature stays in its
	// likeliest world.
	rounds []int
	chunks int   // the most of one candidate, busy or not
	work   int64 // the most of all trials
}

var (
	fullEffort  = effort{rounds: []int{4, 24, 96}, chunks: 1 << 13, work: 1 << 22}
	shortEffort = effort{rounds: []int{1, 9}, chunks: 1 << 11, work: 1 << 15}
)

const (
	headStart = 4 // multiplies the number of a round for the likeliest candidate
	maxSpots  = 6 // the origins to try in one chunk
)

func (r Request) effort() effort {
	if r.Plots != nil && !r.Spec.HasTerrain() {
		return shortEffort
	}
	return fullEffort
}

// forFeature finds where a feature changes a block, or fails, since that too is
// worth showing. If it does neither anywhere, the scenario is the likeliest.
func forFeature(ctx context.Context, r Request, what codec.Definition, purpose Purpose) (*Scenario, error) {
	registry, err := r.Workspace.Registry()
	if err != nil {
		return nil, err
	}
	dimension, err := impliedDimension(r)
	if err != nil {
		return nil, err
	}
	s := &search{ctx: ctx, request: r, registry: registry, what: what, purpose: purpose, dimension: dimension}
	if err := s.listCandidates(); err != nil {
		return nil, err
	}
	// Only the first candidate must exist: a save need not have every dimension.
	if err := s.build(s.candidates[0]); err != nil {
		return nil, err
	}
	for _, busy := range r.effort().rounds {
		for i, c := range s.candidates {
			limit := busy
			if i == 0 {
				limit *= headStart
			}
			found, err := s.tryCandidate(c, limit)
			if found != nil || err != nil {
				return found, err
			}
		}
	}
	return s.fallback(), nil
}

// build makes a candidate's world, unless it has one.
func (s *search) build(c *candidate) (err error) {
	if c.world != nil {
		return nil
	}
	if plots := s.request.Plots; plots != nil {
		c.world, err = plots.build(c.spec, s.request.Spec.HasTerrain())
	} else {
		c.world, err = c.spec.Build(s.request.Workspace)
	}
	if err != nil {
		return err
	}
	c.chunkAt = chunksToTry(s.ctx, c.world.Blocks(), s.request.chunk())
	return nil
}

// tryCandidate goes on through a candidate's chunks, until so many were busy.
func (s *search) tryCandidate(c *candidate, busyLimit int) (*Scenario, error) {
	if s.build(c) != nil {
		return nil, nil
	}
	effort := s.request.effort()
	chunkLimit := effort.chunks
	if s.request.chunk() != nil {
		chunkLimit = 1
	}
	for c.tried < chunkLimit && c.busy < busyLimit && s.work < effort.work {
		workBefore := s.work
		found, err := s.tryChunk(c, c.chunkAt(c.tried))
		if found != nil || err != nil {
			return found, err
		}
		c.tried++
		if s.work > workBefore {
			c.busy++
		}
	}
	return nil, nil
}

func (s *search) tryChunk(c *candidate, chunk geom.ChunkPos) (*Scenario, error) {
	for _, at := range s.origins(c, chunk) {
		seen, err := s.try(c, s.what, chunk, at)
		if cause := context.Cause(s.ctx); cause != nil {
			return nil, cause
		}
		failed := err != nil && !errors.Is(err, anvil.ErrNotSaved)
		if failed || err == nil && seen.changedBlock {
			return s.scenario(c, chunk, at), nil
		}
	}
	return nil, nil
}

// origins returns where to start in a chunk. A nil origin is its corner.
func (s *search) origins(c *candidate, chunk geom.ChunkPos) (origins []*geom.Pos) {
	var spots []geom.Pos
	switch {
	case c.guide != nil:
		seen, _ := s.try(c, c.guide, chunk, nil) // what it found before failing still serves
		spots = slices.DeleteFunc(seen.placedAt, func(p geom.Pos) bool { return p.Chunk() != chunk })
	case c.guess:
		spots = likelySpots(s.ctx, c, chunk, isBuried(s.what))
		s.work++
	default:
		return []*geom.Pos{s.request.At}
	}
	for _, p := range firstFew(spots, maxSpots) {
		origins = append(origins, &p)
	}
	return origins
}

// A trial is what was seen of one run.
type trial struct {
	placedAt     []geom.Pos // the origins at which the search's feature was placed
	changedBlock bool
}

// try runs the search's feature, or its guide, on a fork of a candidate's world.
func (s *search) try(c *candidate, what codec.Definition, chunk geom.ChunkPos, at *geom.Pos) (trial, error) {
	const kinds = world.OnEnd | world.OnWrite | world.OnRead | world.OnHeight | world.OnBiome
	dimension := c.world.Blocks().Dimension()
	var seen trial
	watcher := world.ObserverFunc(kinds, func(e *world.Event) {
		if e.Kind == world.OnEnd {
			if e.OK && e.Def == s.what {
				seen.placedAt = append(seen.placedAt, e.Pos)
			}
			return
		}
		s.work++
		if survey.ChangesBlock(e, &dimension) {
			seen.changedBlock = true
		}
	})
	options := workspace.RunOptions{Budget: s.request.Budget, Observers: []world.Observer{watcher}}
	run, err := c.world.Fork().Place(s.ctx, what, workspace.PlaceOptions{RunOptions: options, Chunk: &chunk, At: at})
	if err != nil {
		return seen, err
	}
	return seen, run.Err
}

// fallback is for a feature that placed nothing in any trial.
func (s *search) fallback() *Scenario {
	c := s.candidates[0]
	chunk, at := c.chunkAt(0), s.request.At
	if c.guess || c.guide != nil {
		at = &likelySpots(s.ctx, c, chunk, isBuried(s.what))[0]
	}
	likeliest := s.scenario(c, chunk, at)
	likeliest.Features[0].PlacedNothing = true
	return likeliest
}

func (s *search) scenario(c *candidate, chunk geom.ChunkPos, at *geom.Pos) *Scenario {
	f := Feature{What: s.what, At: at}
	if _, isPlaced := s.what.(*placement.Placed); isPlaced {
		_, f.Listed = homeOf(s.registry, s.what, c.world.Blocks().Dimension().Name)
	}
	return &Scenario{Spec: c.spec, World: c.world, Chunk: chunk, Features: []Feature{f}}
}

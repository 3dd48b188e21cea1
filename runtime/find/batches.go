package find

import (
	"context"
	"iter"
	"math"

	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
)

// A batch is the trials that one core takes at a time. They are either all those of some
// seeds, or those of some neighbouring chunks of one seed, which can then share their terrain.
type batch struct {
	seeds survey.Seeds

	// These are nil in a batch of whole seeds.
	world  *workspace.World
	chunks []geom.ChunkPos

	isFirst bool  // of the whole search
	end     int64 // how many trials the search has made room for, with these
	err     error // in place of any trial
}

// batches cuts the search up, with the seed outer and the chunk inner.
func (p *Plan) batches(ctx context.Context, jobs int) iter.Seq[batch] {
	// Runs wait in memory until they are judged, so more cores take fewer each.
	size := int64(max(32/survey.Cores(jobs), 1))
	if p.Scenario.Ground != nil { // where each has the run of its neighbours too
		size = max(size/4, 1)
	}
	if p.scripted || p.request.Traced {
		size = 1
	}
	if p.area.Count > size {
		return p.partsOfSeeds(ctx, int(size))
	}
	if p.generatesSeeds { // a waiting trial keeps all the terrain of its seed
		return p.wholeSeeds(1)
	}
	return p.wholeSeeds(size / p.area.Count)
}

func (p *Plan) wholeSeeds(each int64) iter.Seq[batch] {
	return func(yield func(batch) bool) {
		for first := p.seeds.First; ; first += each {
			last := first + int64(min(uint64(each-1), uint64(p.seeds.Last-first)))
			b := batch{seeds: survey.Seeds{First: first, Last: last}, isFirst: first == p.seeds.First, end: p.trialsThrough(last)}
			if !yield(b) || last == p.seeds.Last {
				return
			}
		}
	}
}

func (p *Plan) partsOfSeeds(ctx context.Context, size int) iter.Seq[batch] {
	return func(yield func(batch) bool) {
		for whole := range p.wholeSeeds(1) {
			b := batch{seeds: whole.seeds, isFirst: whole.isFirst, end: whole.end - p.area.Count}
			b.world, b.err = p.Scenario.WorldOfSeed(b.seeds.First)
			if b.err != nil {
				yield(b)
				return
			}
			for chunks, err := range p.chunksIn(ctx, b.world, size) {
				b.chunks = chunks
				b.err = err
				b.end += int64(len(chunks))
				if !yield(b) {
					return
				}
				b.isFirst = false
			}
		}
	}
}

// trialsThrough returns the number of trials up to the end of a seed, or as many as could ever be run.
func (p *Plan) trialsThrough(seed int64) int64 {
	earlierSeeds := uint64(seed - p.seeds.First)
	if earlierSeeds >= uint64(math.MaxInt64/p.area.Count) {
		return math.MaxInt64
	}
	return int64(earlierSeeds+1) * p.area.Count
}

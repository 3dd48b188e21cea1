package replay

import (
	"context"
	"slices"
	"sync"

	"hzsh/runtime/survey"
	"hzsh/worldgen/block"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// An Effort says how hard to search.
type Effort struct {
	// margin is how many rings of chunks around the wanted ones are decorated. The first
	// writes into them. The second decides what the first does, and so on, ever less.
	margin int32
	// runs bounds the decorations that the search may make, for each chunk of its order.
	runs int
	// start is an order to go on from. The chunks that it lacks come after it, since
	// an order cannot tell those from chunks that are never decorated.
	start []geom.ChunkPos
}

// Usual is the effort that is enough for most places. Only dense forests reach its bound.
var Usual = Effort{margin: 2, runs: 45}

// Reach returns how many rings of chunks around the wanted ones the search needs the terrain of.
func (e Effort) Reach() int32 { return e.margin + 1 }

// Wider goes on from the order that Usual found, with one more ring of chunks. That helps
// where trees stand so close that each chunk's depend on those of the last. Its bound keeps
// the two searches together within what a user will wait for.
func Wider(from []geom.ChunkPos) Effort { return Effort{margin: 3, runs: 16, start: from} }

// Fit searches for an order of decoration that gives some chunks their saved blocks. The
// order has those chunks and the ones around them, as far as the game has decorated them.
// The search is bounded by its work, so the same save gives the same order on any number
// of cores. It tells the pace how much of that work it has done.
func (s *Save) Fit(ctx context.Context, wanted []geom.ChunkPos, effort Effort, pace survey.Pace) ([]geom.ChunkPos, error) {
	terrain := s.Fresh.Fork()
	decorator, err := terrain.Registry().Decorator(s.Dimension().Name, decorate.Options{})
	if err != nil {
		return nil, err
	}
	sites, err := s.sites(ctx, terrain.Blocks(), wanted, effort.margin)
	if err != nil {
		return nil, err
	}
	place := func(s *site) int {
		if i := slices.Index(effort.start, s.pos); i >= 0 {
			return i
		}
		return len(effort.start)
	}
	slices.SortStableFunc(sites, func(a, b *site) int { return place(a) - place(b) })
	m := model{
		ctx: ctx, terrain: terrain, decorators: &sync.Pool{New: func() any { return decorator.Another() }},
		ahead: map[input]*effect{}, covered: make([]uint32, s.Dimension().Height*16*16),
	}
	best, err := bestOrder(m, sites, effort, pace)
	order := make([]geom.ChunkPos, len(best))
	for i, each := range best {
		order[i] = each.pos
	}
	return order, err
}

// sites returns the decorated chunks within a margin of the wanted ones, by x and then z.
func (s *Save) sites(ctx context.Context, terrain *world.World, wanted []geom.ChunkPos, margin int32) ([]*site, error) {
	records := s.Records()
	var sites []*site
	byPos := map[geom.ChunkPos]*site{}
	for _, centre := range wanted {
		for pos := range Around(centre, margin).All() {
			if byPos[pos] == nil && records.Decorated(pos) {
				byPos[pos] = &site{pos: pos, ring: margin, effects: map[[sides]*effect]*effect{}}
				sites = append(sites, byPos[pos])
			}
			if near := byPos[pos]; near != nil {
				near.ring = min(near.ring, pos.Distance(centre))
			}
		}
	}
	slices.SortFunc(sites, func(a, b *site) int { return a.pos.Compare(b.pos) })
	for _, each := range sites {
		for i := range sides {
			each.around[i] = byPos[side(each.pos, i)]
		}
		if err := s.load(ctx, terrain, each); err != nil {
			return nil, err
		}
	}
	return sites, nil
}

// load gives a site its blocks.
func (s *Save) load(ctx context.Context, terrain *world.World, into *site) (err error) {
	into.terrain, err = terrain.Chunk(ctx, into.pos)
	if err != nil {
		return err
	}
	into.saved, _ = s.Chunk(ctx, into.pos) // one that is cut out or damaged is merely no evidence
	if into.saved != nil {
		into.bare = Misses(into.terrain, into.saved)
	}
	return nil
}

// Misses counts the blocks of a saved chunk that ours lacks, less those that ticks account for.
func Misses(ours, saved *world.Chunk) (misses int) {
	eachDifference(ours, saved, func(_ cell, got, want block.State) {
		if isMiss(got, want) {
			misses++
		}
	})
	return misses
}

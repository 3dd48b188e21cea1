package find

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"hzsh/runtime/sampling"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
)

// chunksIn yields the chunks to try in the world of one seed, so many at a time. They are those of
// the area, unless the search goes outward, when there may be fewer. An error ends the sequence.
func (p *Plan) chunksIn(ctx context.Context, w *workspace.World, size int) iter.Seq2[[]geom.ChunkPos, error] {
	return func(yield func([]geom.ChunkPos, error) bool) {
		if !p.outward {
			for first := int64(0); first < p.area.Count; first += int64(size) {
				chunks := make([]geom.ChunkPos, min(int64(size), p.area.Count-first))
				for i := range chunks {
					chunks[i] = p.area.At(first + int64(i))
				}
				if !yield(chunks, nil) {
					return
				}
			}
			return
		}
		for ring, err := range p.ringsIn(ctx, w) {
			if err != nil {
				yield(nil, err)
				return
			}
			for chunks := range slices.Chunk(bySquares(ring), size) {
				if !yield(chunks, nil) {
					return
				}
			}
		}
	}
}

// groundIn returns the biomes in question, in the terrain of one seed's world.
func (p *Plan) groundIn(w *workspace.World) sampling.Ground {
	ground := *p.Scenario.Ground
	ground.Terrain = w.Terrain()
	return ground
}

// ringsIn yields the chunks of the biomes in question that are nearest to the origin. They come in
// rings that grow, so that a long search starts at once, and never lists all of its chunks.
func (p *Plan) ringsIn(ctx context.Context, w *workspace.World) iter.Seq2[[]geom.ChunkPos, error] {
	const largestRing = 1 << 20
	ground := p.groundIn(w)
	return func(yield func([]geom.ChunkPos, error) bool) {
		var ring []geom.ChunkPos
		size, left := usualGeneratedChunks, p.area.Count
		for chunk, err := range ground.Nearest(ctx, geom.ChunkPos{}) {
			if err := cmp.Or(err, context.Cause(ctx)); err != nil {
				yield(nil, err)
				return
			}
			ring = append(ring, chunk)
			left--
			if left == 0 {
				break
			}
			if len(ring) == size {
				if !yield(ring, nil) {
					return
				}
				ring = nil
				size = min(2*size, largestRing)
			}
		}
		yield(ring, nil)
	}
}

// bySquares sorts chunks square by square, in the order that the squares are first met. Neighbours need the same terrain.
func bySquares(chunks []geom.ChunkPos) []geom.ChunkPos {
	squareOf := func(c geom.ChunkPos) geom.ChunkPos { return geom.ChunkPos{X: c.X >> 3, Z: c.Z >> 3} }
	rank := map[geom.ChunkPos]int{}
	for _, chunk := range chunks {
		if _, met := rank[squareOf(chunk)]; !met {
			rank[squareOf(chunk)] = len(rank)
		}
	}
	slices.SortStableFunc(chunks, func(a, b geom.ChunkPos) int { return cmp.Compare(rank[squareOf(a)], rank[squareOf(b)]) })
	return chunks
}

// isRuledOut reports whether a trial that has not yet run cannot match. It looks at biomes, and makes no
// terrain. A failure rules nothing out, since the trial then meets it again.
//
// The condition judges the first trial of the search in full, so that a mistake in any part of it shows at once.
func (p *Plan) isRuledOut(ctx context.Context, trial *Trial, isFirst bool) bool {
	if p.generatesSeeds && !p.outward && p.Scenario.Ground != nil && p.lacksBiomes(ctx, trial) {
		return true
	}
	condition := p.request.Condition
	return !isFirst && condition != nil && condition.MayHold != nil && !condition.MayHold(trial)
}

// lacksBiomes reports whether a trial's chunk is not in the biome that was asked for, or else
// lies so far from the feature's biomes that the game would not run the feature there.
func (p *Plan) lacksBiomes(ctx context.Context, trial *Trial) bool {
	ground := p.groundIn(trial.World)
	isWanted := ground.Borders
	if p.request.Where.Spec.Biome != "" {
		isWanted = ground.Has
	}
	wanted, err := isWanted(ctx, trial.Chunk)
	return err == nil && !wanted
}

package find

import (
	"cmp"
	"context"
	"slices"

	"hzsh/runtime/sampling"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
)

// chunksIn returns how to number the chunks to try in the world of one seed. They are
// those of the area, unless the search goes outward. The count may be less than the area's.
func (p *Plan) chunksIn(ctx context.Context, w *workspace.World) (at func(int64) geom.ChunkPos, count int64, err error) {
	if !p.outward {
		return p.area.At, p.area.Count, nil
	}
	chunks := p.nearest
	if chunks == nil {
		chunks, err = p.nearestIn(ctx, w)
	}
	return func(i int64) geom.ChunkPos { return chunks[i] }, int64(len(chunks)), err
}

// nearestIn lists the chunks of the biomes in question that are nearest to the origin. It takes
// them square by square, since neighbours need the same terrain.
func (p *Plan) nearestIn(ctx context.Context, w *workspace.World) (chunks []geom.ChunkPos, err error) {
	ground := *p.Scenario.Ground
	ground.Terrain = w.Terrain()
	squareOf := func(c geom.ChunkPos) geom.ChunkPos { return geom.ChunkPos{X: c.X >> 3, Z: c.Z >> 3} }
	rank := map[geom.ChunkPos]int{}
	for chunk, err := range ground.Nearest(ctx, geom.ChunkPos{}) {
		if err := cmp.Or(err, context.Cause(ctx)); err != nil {
			return nil, err
		}
		if _, met := rank[squareOf(chunk)]; !met {
			rank[squareOf(chunk)] = len(rank)
		}
		if chunks = append(chunks, chunk); int64(len(chunks)) == p.area.Count {
			break
		}
	}
	if chunks == nil && p.request.Seeds == nil {
		return nil, sampling.ErrNotFound
	}
	slices.SortStableFunc(chunks, func(a, b geom.ChunkPos) int { return cmp.Compare(rank[squareOf(a)], rank[squareOf(b)]) })
	return chunks, nil
}

// isRuledOut reports whether a trial that has not yet run cannot match. It looks at biomes, and makes no
// terrain. A failure rules nothing out, since the trial then meets it again.
func (p *Plan) isRuledOut(ctx context.Context, trial *Trial) bool {
	if p.generatesSeeds && !p.outward && p.Scenario.Ground != nil && p.lacksBiomes(ctx, trial) {
		return true
	}
	condition := p.request.Condition
	return condition != nil && condition.MayHold != nil && !condition.MayHold(trial)
}

// lacksBiomes reports whether a trial's chunk is not in the biome that was asked for, or else
// lies so far from the feature's biomes that the game would not run the feature there.
func (p *Plan) lacksBiomes(ctx context.Context, trial *Trial) bool {
	ground := *p.Scenario.Ground
	ground.Terrain = trial.World.Terrain()
	isWanted := ground.Borders
	if p.request.Where.Spec.Biome != "" {
		isWanted = ground.Has
	}
	wanted, err := isWanted(ctx, trial.Chunk)
	return err == nil && !wanted
}

package generator

import (
	"context"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A TwoStages makes each chunk both before and after its carvers, for the cost of one.
type TwoStages struct{ maker *noiseMaker }

// InTwoStages takes over a whole terrain, which must not be used again.
func InTwoStages(t *Terrain) TwoStages {
	m := t.maker.(*noiseMaker)
	m.Until = Materials
	return TwoStages{m}
}

func (s TwoStages) Chunks(ctx context.Context, pos geom.ChunkPos) (uncarved, carved *world.Chunk, err error) {
	carved, err = withWorker(ctx, s.maker, func(w *worker) *world.Chunk {
		uncarved = w.makeChunk(pos)
		w.drawMask(pos)
		w.carve(pos)
		return w.draft.Chunk(w.dimension)
	})
	return uncarved, carved, err
}

package survey

import (
	"sync"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// pendingMarks holds the marks of a sweep that are yet to be settled.
type pendingMarks struct {
	world *world.World

	mu      sync.Mutex
	byChunk map[geom.ChunkPos][]mark
}

// A mark is a cell, with the index of the chunk whose features marked it.
type mark struct {
	pos geom.Pos
	by  int
}

func (b *pendingMarks) add(cells []geom.Pos, by int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, p := range cells {
		b.byChunk[p.Chunk()] = append(b.byChunk[p.Chunk()], mark{p, by})
	}
}

func (b *pendingMarks) take(chunk geom.ChunkPos) []mark {
	b.mu.Lock()
	defer b.mu.Unlock()
	marks := b.byChunk[chunk]
	delete(b.byChunk, chunk)
	return marks
}

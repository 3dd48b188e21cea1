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

func (p *pendingMarks) add(cells []geom.Pos, by int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, cell := range cells {
		p.byChunk[cell.Chunk()] = append(p.byChunk[cell.Chunk()], mark{cell, by})
	}
}

func (p *pendingMarks) take(chunk geom.ChunkPos) []mark {
	p.mu.Lock()
	defer p.mu.Unlock()
	marks := p.byChunk[chunk]
	delete(p.byChunk, chunk)
	return marks
}

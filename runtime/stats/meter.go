package stats

import (
	"context"

	"hzsh/runtime/census"
	"hzsh/runtime/survey"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A meter is the survey.Meter that fills counts. It counts the positions that hold a block
// now, and differ from the terrain.
type meter struct {
	*counts
	follower
	options *Options
	ctx     context.Context // never ends, since a chunk that has begun runs to its end
	plot    survey.Plot
	ran     []int          // the indices of the chunks that it has watched
	byBlock []*blockCounts // nil for a block that it has not met

	chunk   int // the index of the one that is running
	region  *world.Region
	terrain [3][3]*world.Chunk // the chunks around it before any feature ran; nil until needed
}

type blockCounts struct {
	*census.Count
	block   block.Block
	byChunk []int32 // the net count of each chunk of the plot
}

// Kinds implements world.Observer.
func (m *meter) Kinds() world.EventKind {
	if m.options.watcher != nil {
		return watchedKinds(m.options.Profile) | m.options.watcher.Kinds()
	}
	return watchedKinds(m.options.Profile)
}

// Begin implements survey.Meter.
func (m *meter) Begin(i int, r *world.Region) {
	m.chunk = i
	m.region = r
	m.terrain = [3][3]*world.Chunk{}
}

// End implements survey.Meter.
func (m *meter) End() { m.ran = append(m.ran, m.chunk) }

// Settled implements survey.Meter.
func (m *meter) Settled(i int, c world.Change) {
	terrain, _ := m.plot.Before.Chunk(m.ctx, c.Pos.Chunk()) // settling has just changed it, so it exists
	original := terrain.RawBlock(c.Pos)
	biome, _ := m.plot.Before.Biome(m.ctx, c.Pos)
	before := m.countsOf(c.Before)
	after := m.countsOf(c.After)
	m.digest += hashBlock(c.Pos, c.After) - hashBlock(c.Pos, c.Before)
	if before != nil && c.Before != original {
		m.count(before, i, c.Pos, biome, -1)
		if after != before {
			m.removed[before.block]++
		}
	}
	if after != nil && c.After != original {
		m.count(after, i, c.Pos, biome, +1)
	}
}

// Observe implements world.Observer.
func (m *meter) Observe(e *world.Event) {
	if m.options.watcher != nil {
		m.options.watcher.Observe(e)
	}
	switch e.Kind {
	case world.OnRoot:
		m.start(e, m.feature(keyOf(e), nameOf(e)))
	case world.OnWrite:
		if survey.ChangesBlock(e, m.region.Dimension()) {
			m.write(e)
		}
	default:
		m.follow(e)
	}
}

// write keeps the net counts without keeping any position. A block that differs from
// the terrain is added when it is written, and taken off when it is replaced.
func (m *meter) write(e *world.Event) {
	m.digest += hashBlock(e.Pos, e.State) - hashBlock(e.Pos, e.Before)
	original := m.terrainAt(e.Pos).RawBlock(e.Pos)
	before := m.countsOf(e.Before)
	after := m.countsOf(e.State)
	if before != nil && e.Before != original {
		m.count(before, m.chunk, e.Pos, m.biomeAt(e.Pos), -1)
	}
	if after != nil && e.State != original {
		m.count(after, m.chunk, e.Pos, m.biomeAt(e.Pos), +1)
	}
	if after != nil && after != before {
		m.wrote()
		after.Inspected++
		if m.touchesAir(e.Pos) {
			after.Exposed++
		}
	}
}

// countsOf returns the counts of a state's block, or nil if that block is not being counted.
func (m *meter) countsOf(s block.State) *blockCounts {
	b := s.Block()
	if only := m.options.Blocks; only != nil && !only.HasBlock(b) {
		return nil
	}
	if int(b) >= len(m.byBlock) {
		m.byBlock = append(m.byBlock, make([]*blockCounts, int(b)+1-len(m.byBlock))...)
	}
	if m.byBlock[b] == nil {
		m.byBlock[b] = &blockCounts{m.Of(b), b, make([]int32, len(m.plot.Chunks))}
	}
	return m.byBlock[b]
}

// count changes the net counts of a block by one at p, for the chunk at index i.
func (m *meter) count(b *blockCounts, i int, p geom.Pos, biome world.Biome, change float64) {
	b.byChunk[i] += int32(change)
	b.Add(p.Y, biome, change)
	m.inChunk[p.Z&15][p.X&15] += change
}

// terrainAt returns the chunk at p as it was before any feature ran. That cannot
// fail, since the region has just written into the chunk.
func (m *meter) terrainAt(p geom.Pos) *world.Chunk {
	chunk := p.Chunk()
	centre := m.region.Centre()
	c := &m.terrain[chunk.X-centre.X+1][chunk.Z-centre.Z+1]
	if *c == nil {
		*c, _ = m.plot.Before.Chunk(m.ctx, chunk)
	}
	return *c
}

// biomeAt returns the biome at p. The region can answer quickly where there is only one
// nearby. But a biome depends on cells up to 2 blocks away, which at the edge of the write
// zone the region may not read. The world before the run has the same biomes, and no edge.
func (m *meter) biomeAt(p geom.Pos) world.Biome {
	if m.inZone(p, 2) {
		if b, ok := m.region.SoleBiome(p, p); ok {
			return b
		}
	}
	b, _ := m.plot.Before.Biome(m.ctx, p) // past the edge of a save it is AnyBiome
	return b
}

// inZone reports whether p lies in the write zone, with a margin to spare.
func (m *meter) inZone(p geom.Pos, margin uint32) bool {
	corner := m.region.Centre().Corner(0).Offset(-16, 0, -16)
	// The zone is 48 blocks wide. An unsigned difference wraps below zero, so one test covers both sides.
	return uint32(p.X-corner.X)-margin < 48-2*margin && uint32(p.Z-corner.Z)-margin < 48-2*margin
}

// touchesAir reports whether a neighbour of p is air. Those outside the world or the write zone do not count.
func (m *meter) touchesAir(p geom.Pos) bool {
	for _, d := range geom.Directions {
		side := p.Side(d)
		if !m.inZone(side, 0) {
			continue
		}
		if s := m.region.Peek(side); s.IsAir() && s != block.VoidAir {
			return true
		}
	}
	return false
}

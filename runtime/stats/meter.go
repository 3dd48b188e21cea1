package stats

import (
	"context"

	"hzsh/runtime/survey"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// A meter is the survey.Meter that fills counts.
type meter struct {
	counts
	options *Options
	ctx     context.Context // never ends, since a chunk that has begun runs to its end
	plot    survey.Plot
	minY    int32
	ran     []int          // the indices of the chunks that it has watched
	byBlock []*blockCounts // counts.blocks again, for speed

	chunk   int // the index of the one that is running
	region  *world.Region
	terrain [3][3]*world.Chunk // the chunks around it before any feature ran; nil until needed

	root         *featureCounts // of the outermost feature that is running
	depth        int            // of the definitions that are running
	featureDepth int            // the depth of the root's feature: 1, or 2 under a placed feature
	size         int32          // of the placement that is running
}

// Kinds implements world.Observer.
func (m *meter) Kinds() world.EventKind {
	kinds := world.OnRoot | world.OnBegin | world.OnEnd | world.OnWrite | world.OnFarWrite
	if m.options.Profile {
		kinds |= world.OnRead
	}
	return kinds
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
			before.removed++
		}
	}
	if after != nil && c.After != original {
		m.count(after, i, c.Pos, biome, +1)
	}
}

// Observe implements world.Observer.
func (m *meter) Observe(e *world.Event) {
	switch e.Kind {
	case world.OnRead:
		if m.root != nil {
			m.root.reads++
		}
	case world.OnWrite:
		if e.OK && e.Before != e.State && !m.region.Dimension().Outside(e.Pos.Y) {
			m.write(e)
		}
	case world.OnBegin:
		m.depth++
		if m.depth == m.featureDepth {
			m.root.originsByY[e.Pos.Y]++
			m.size = 0
		}
	case world.OnEnd:
		m.end(e)
	case world.OnFarWrite:
		m.root.farWrites++
	case world.OnRoot:
		m.startRoot(e)
	}
}

func (m *meter) startRoot(e *world.Event) {
	name := e.Text
	if name == "" {
		name = e.Def.Meta().Title()
	}
	m.root = m.feature(keyOf(e), name)
	m.depth = 0
	m.featureDepth = 1
	if _, isPlaced := e.Def.(*placement.Placed); isPlaced {
		m.featureDepth++
	}
}

func keyOf(root *world.Event) rootKey { return rootKey{root.Def, root.Step, root.Index} }

func (m *meter) end(e *world.Event) {
	if m.depth == m.featureDepth && e.OK {
		m.root.placementsByY[e.Pos.Y]++
		m.root.bySize[m.size]++
	}
	// The event's value is the number of attempts that the definition made. Those of a
	// nested one replace the one attempt that reached it, which its parent counts.
	m.root.attempts += int64(e.Value)
	if m.depth != 1 {
		m.root.attempts--
	}
	m.depth--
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
		m.size++
		m.root.written++
		after.written++
		if m.touchesAir(e.Pos) {
			after.exposed++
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
		m.byBlock[b] = m.block(b, int(m.plot.Before.Dimension().Height))
		m.byBlock[b].byChunk = make([]int32, len(m.plot.Chunks))
	}
	return m.byBlock[b]
}

// count changes the net counts of a block by one at p, for the chunk at index i.
func (m *meter) count(b *blockCounts, i int, p geom.Pos, biome world.Biome, change int64) {
	b.byChunk[i] += int32(change)
	b.byY[p.Y-m.minY] += change
	*b.inBiome(biome) += change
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

// hashBlock hashes a state at a position. Sums of such hashes do not depend on the order of the writes.
func hashBlock(p geom.Pos, s block.State) uint64 {
	const odd = 0x9e3779b97f4a7c15
	h := (uint64(uint32(p.X))<<32 | uint64(uint32(p.Z))) * odd
	h = (h ^ h>>32 + uint64(uint32(p.Y))<<16 + uint64(s)) * odd
	return (h ^ h>>29) * odd
}

package stats

import (
	"cmp"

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
	plot    survey.Plot
	minY    int32
	ran     []int          // the indices of the chunks that it has watched
	byBlock []*blockCounts // counts.blocks again, for speed

	chunk   int // the index of the one that is running
	region  *world.Region
	terrain [3][3]*world.Chunk // of plot.Before, as far as it was needed

	root    *featureCounts
	depth   int   // of the definitions that are running
	topmost int   // the depth at which the root's own feature runs
	size    int32 // of the placement that is running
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
	m.chunk, m.region, m.terrain = i, r, [3][3]*world.Chunk{}
}

// End implements survey.Meter.
func (m *meter) End() { m.ran = append(m.ran, m.chunk) }

// Settled implements survey.Meter.
func (m *meter) Settled(i int, c world.Change) {
	terrain, _ := m.plot.Before.Chunk(c.Pos.Chunk()) // settling has just changed it, so it exists
	original := terrain.RawBlock(c.Pos)
	biome, _ := m.plot.Before.Biome(c.Pos)
	was, is := m.countsOf(c.Before), m.countsOf(c.After)
	m.digest += fingerprint(c.Pos, c.After) - fingerprint(c.Pos, c.Before)
	if was != nil && c.Before != original {
		m.count(was, i, c.Pos, biome, -1)
		if is != was {
			was.removed++
		}
	}
	if is != nil && c.After != original {
		m.count(is, i, c.Pos, biome, +1)
	}
}

// cellOf divides the chunks from low to high among at most mapSide cells.
func cellOf(at, low, high int32) int64 {
	length := int64(high) - int64(low) + 1
	return (int64(at) - int64(low)) * min(length, mapSide) / length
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
		if m.depth++; m.depth == m.topmost {
			m.root.originsByY[e.Pos.Y]++
			m.size = 0
		}
	case world.OnEnd:
		m.end(e)
	case world.OnFarWrite:
		m.root.far++
	case world.OnRoot:
		m.startRoot(e)
	}
}

func (m *meter) startRoot(e *world.Event) {
	m.root, m.depth, m.topmost = m.feature(keyOf(e), cmp.Or(e.Text, e.Def.Meta().Title())), 0, 1
	if _, isPlaced := e.Def.(*placement.Placed); isPlaced {
		m.topmost++
	}
}

func keyOf(root *world.Event) rootKey { return rootKey{root.Def, root.Step, root.Index} }

func (m *meter) end(e *world.Event) {
	if m.depth == m.topmost && e.OK {
		m.root.placementsByY[e.Pos.Y]++
		m.root.bySize[m.size]++
	}
	// A nested chain turns the one attempt that reached it into its own.
	if m.root.attempts += int64(e.Value) - 1; m.depth == 1 {
		m.root.attempts++
	}
	m.depth--
}

// write keeps the net counts without keeping any position: a block that differs
// from the terrain's counts while it stands, and no longer when it is replaced.
func (m *meter) write(e *world.Event) {
	m.digest += fingerprint(e.Pos, e.State) - fingerprint(e.Pos, e.Before)
	original := m.terrainAt(e.Pos).RawBlock(e.Pos)
	was, is := m.countsOf(e.Before), m.countsOf(e.State)
	if was != nil && e.Before != original {
		m.count(was, m.chunk, e.Pos, m.biomeAt(e.Pos), -1)
	}
	if is != nil && e.State != original {
		m.count(is, m.chunk, e.Pos, m.biomeAt(e.Pos), +1)
	}
	if is != nil && is != was {
		m.size++
		m.root.written++
		is.written++
		if m.touchesAir(e.Pos) {
			is.exposed++
		}
	}
}

// countsOf returns nil for a block that is not asked for.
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

// count adds to the blocks that the chunk at index i has left.
func (m *meter) count(b *blockCounts, i int, p geom.Pos, biome world.Biome, change int64) {
	b.byChunk[i] += int32(change)
	b.byY[p.Y-m.minY] += change
	*b.inBiome(biome) += change
	m.inChunk[p.Z&15][p.X&15] += change
}

// terrainAt cannot fail, since the region has just written into that chunk.
func (m *meter) terrainAt(p geom.Pos) *world.Chunk {
	chunk, centre := p.Chunk(), m.region.Centre()
	c := &m.terrain[chunk.X-centre.X+1][chunk.Z-centre.Z+1]
	if *c == nil {
		*c, _ = m.plot.Before.Chunk(chunk)
	}
	return *c
}

// biomeAt asks the world as it was, which has the same biomes, because at the
// rim of the write zone the answer may lie out of the region's reach.
func (m *meter) biomeAt(p geom.Pos) world.Biome {
	if m.inZone(p, 2) {
		if b, ok := m.region.SoleBiome(p, p); ok {
			return b
		}
	}
	b, _ := m.plot.Before.Biome(p) // past the edge of a save it is AnyBiome
	return b
}

// inZone reports whether p lies in the write zone, with a margin to spare.
func (m *meter) inZone(p geom.Pos, margin uint32) bool {
	corner := m.region.Centre().Corner(0).Offset(-16, 0, -16)
	return uint32(p.X-corner.X)-margin < 48-2*margin && uint32(p.Z-corner.Z)-margin < 48-2*margin
}

// touchesAir looks no further than the world and the write zone.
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

// fingerprint scatters a block over 64 bits.
func fingerprint(p geom.Pos, s block.State) uint64 {
	const odd = 0x9e3779b97f4a7c15
	h := (uint64(uint32(p.X))<<32 | uint64(uint32(p.Z))) * odd
	h = (h ^ h>>32 + uint64(uint32(p.Y))<<16 + uint64(s)) * odd
	return (h ^ h>>29) * odd
}

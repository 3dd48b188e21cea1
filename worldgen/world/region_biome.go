package world

import "hzsh/worldgen/geom"

// Biome returns the biome at a block, through the seed's Zoom.
func (r *Region) Biome(p geom.Pos) Biome {
	b, plain := r.plainBiome(p)
	if !plain {
		var err error
		if b, err = cellBiome(r.world.zoom.Cell(p), r.loadForBiome); err != nil {
			r.Fail(err)
		}
	}
	if r.Watching(OnBiome) {
		b = r.ask(Event{Kind: OnBiome, Pos: p, Biome: b}).Biome
	}
	return b
}

// plainBiome spares the zoom, which is dear, where the eight cells that it picks from agree.
func (r *Region) plainBiome(p geom.Pos) (b Biome, found bool) {
	first, last := p.Offset(-2, -2, -2), p.Offset(2, 0, 2)
	if r.sole != (Biome{}) && r.inZone(first) && r.inZone(last) {
		return r.sole, true
	}
	for i := range int32(4) {
		corner := first.Offset(i&1*4, 0, i&2*2)
		c := r.atHand(corner)
		if c == nil || c.Stage < StageBiomes {
			return r.soleBiome(p, p)
		}
		cell := corner.BiomeCell()
		if i == 0 {
			b = c.Biome(cell)
		}
		if c.Biome(cell) != b || c.Biome(cell.Up(1)) != b {
			return Biome{}, false
		}
	}
	return b, true
}

// zoneBiome returns the biome that fills the write zone, or the zero Biome if
// there are several or some chunk is not at hand.
func (r *Region) zoneBiome() (b Biome) {
	for i := range 9 {
		c := r.near[i/3*4+i%3]
		if c == nil || c.cells != nil || c.Stage < StageBiomes || i > 0 && c.palette[0] != b {
			return Biome{}
		}
		b = c.palette[0]
	}
	return b
}

// loadForBiome is load for the chunk of the cell that the zoom has picked.
func (r *Region) loadForBiome(pos geom.ChunkPos) (*Chunk, error) {
	if _, inZone := r.slot(pos); !inZone && ringOf(pos, r.centre) > 1 {
		return nil, &FarQuery{Chunk: pos, Centre: r.centre, Biome: true}
	}
	return r.load(pos)
}

// SoleBiome returns the biome of all the columns between two corners, if it is
// plain that they have just one. It reports false while biome queries are
// watched, so that the caller makes each of them.
func (r *Region) SoleBiome(northWest, southEast geom.Pos) (Biome, bool) {
	if r.Watching(OnBiome) {
		return Biome{}, false
	}
	return r.soleBiome(northWest, southEast)
}

func (r *Region) soleBiome(northWest, southEast geom.Pos) (b Biome, found bool) {
	first, last := northWest.Offset(-2, 0, -2).Chunk(), southEast.Offset(2, 0, 2).Chunk()
	for x := first.X; x <= last.X; x++ {
		for z := first.Z; z <= last.Z; z++ {
			c, err := r.loadForBiome(geom.ChunkPos{X: x, Z: z})
			if err != nil || c.cells != nil || c.Stage < StageBiomes || found && c.palette[0] != b {
				return Biome{}, false
			}
			b, found = c.palette[0], true
		}
	}
	return b, found
}

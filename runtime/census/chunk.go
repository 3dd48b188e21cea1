package census

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

var bedrock = block.Must("bedrock")

// AddChunk counts a finished chunk: the blocks of a set, or with a nil set all but air.
func (t *Tally) AddChunk(chunk *world.Chunk, only *block.Set) {
	t.Chunks++
	t.AddLevels(chunk, 1)
	for i := range chunk.SectionCount() {
		bottom := t.minY + int32(i)<<4
		var last block.State
		var count *Count // of the last state, or nil if that is not wanted
		for at, state := range chunk.Section(i) {
			if state != last || at == 0 {
				last = state
				count = nil
				if only == nil && !state.IsAir() || only != nil && only.Has(state) {
					count = t.Of(state.Block())
				}
			}
			if count != nil {
				count.AddAt(chunk, PosInSection(bottom, at))
			}
		}
	}
}

// PosInSection returns where in its chunk a block lies, given the y of its section's
// bottom and its index there.
func PosInSection(bottom int32, at int) geom.Pos {
	return geom.Pos{X: int32(at & 15), Y: bottom + int32(at>>8), Z: int32(at >> 4 & 15)}
}

// AddAt counts the block at p in a finished chunk. Its biome is that of the cell which holds it.
func (c *Count) AddAt(chunk *world.Chunk, p geom.Pos) {
	c.Add(p.Y, chunk.Biome(p.BiomeCell()), 1)
	// A block at the chunk's side has a neighbour that is not known. The rest give the same share.
	if x, z := p.X&15, p.Z&15; x == 0 || x == 15 || z == 0 || z == 15 {
		return
	}
	c.Inspected++
	for _, d := range geom.Directions {
		if side := chunk.Block(p.Side(d)); side.IsAir() && side != block.VoidAir {
			c.Exposed++
			return
		}
	}
}

// AddLevels counts what there is to mine at each level of a chunk, as if in so many like it.
func (t *Tally) AddLevels(chunk *world.Chunk, times float64) {
	const perLevel = 16 * 16
	var last [perLevel]block.State
	var mined, unbreakable float64 // in the last level; the zero state is air
	for level := range t.mined {
		blocks := (*[perLevel]block.State)(chunk.Section(level >> 4)[level&15*perLevel:])
		if *blocks != last {
			last = *blocks
			mined, unbreakable = countMined(blocks[:])
		}
		t.mined[level] += float64(mined * times)
		t.bedrock[level] += float64(unbreakable * times)
	}
}

func countMined(blocks []block.State) (mined, unbreakable float64) {
	for _, state := range blocks {
		switch {
		case state.Is(bedrock):
			unbreakable++
		case !state.IsAir() && !state.Liquid():
			mined++
		}
	}
	return mined, unbreakable
}

package world

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// Bulk is raw access through the game's section cache. Its key keeps only 22
// bits of a chunk's x and z, so places 2^26 blocks apart share whichever section
// was reached first. Inside one write zone that cannot happen, which is why ore
// goes to Region.RawBlock and Region.SetRaw directly.
type Bulk struct {
	region   *Region
	sections map[geom.Pos]geom.ChunkPos
}

// Bulk returns raw access with an empty cache.
func (r *Region) Bulk() *Bulk { return &Bulk{r, map[geom.Pos]geom.ChunkPos{}} }

// Block is Region.RawBlock through the cache.
func (b *Bulk) Block(p geom.Pos) block.State { return b.region.RawBlock(b.resolve(p)) }

// Set is Region.SetRaw through the cache. Above and below the world there is no
// section to take the write.
func (b *Bulk) Set(p geom.Pos, state block.State) bool {
	return !b.region.world.dimension.Outside(p.Y) && b.region.SetRaw(b.resolve(p), state)
}

func (b *Bulk) resolve(p geom.Pos) geom.Pos {
	if b.region.world.dimension.Outside(p.Y) {
		return p
	}
	const mask = 1<<22 - 1
	key := geom.Pos{X: p.X >> 4 & mask, Y: p.Y >> 4, Z: p.Z >> 4 & mask}
	chunk, cached := b.sections[key]
	if !cached {
		chunk = p.Chunk()
		b.sections[key] = chunk
	}
	return chunk.Corner(p.Y).Offset(p.X&15, 0, p.Z&15)
}

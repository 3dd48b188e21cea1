package world

import (
	"context"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// FlatChunk returns a chunk whose every column holds the given blocks, from the
// bottom up, with its heightmaps primed. Blocks past the top are left out.
func FlatChunk(d Dimension, column []block.State) *Chunk {
	const layer = 16 * 16
	c := NewChunk(d)
	for i := 0; i < c.SectionCount() && i*16 < len(column); i++ {
		var blocks [SectionVolume]block.State
		for at := range min(len(column)-i*16, 16) * layer {
			blocks[at] = column[i*16+at/layer]
		}
		c.SetSection(i, &blocks)
	}
	c.PrimeHeights()
	return c
}

// Repeat returns the source that has one chunk everywhere.
func Repeat(c *Chunk, recipe Recipe) Source { return &repeated{c, recipe} }

type repeated struct {
	chunk  *Chunk
	recipe Recipe
}

func (r *repeated) Chunk(context.Context, geom.ChunkPos) (*Chunk, error) { return r.chunk, nil }
func (r *repeated) Recipe() Recipe                                       { return r.recipe }

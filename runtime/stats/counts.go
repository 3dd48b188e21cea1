package stats

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/world"
)

// mapSide is the side of both maps, in cells.
const mapSide = 16

// counts is what has been seen in some chunks. It holds only sums of integers,
// so neither the order of the chunks nor their division among cores shows.
type counts struct {
	chunks   int64
	all      blockCounts
	blocks   map[block.Block]*blockCounts
	features map[rootKey]*featureCounts
	inChunk  [mapSide][mapSide]int64
	inArea   [mapSide][mapSide]struct{ blocks, chunks int64 }
	digest   uint64 // of the net changes
}

type blockCounts struct {
	total, squares   int64 // of each chunk's net blocks
	written, exposed int64
	byY              []int64 // from the world's lowest level
	byBiome          map[world.Biome]*int64

	chunk int64 // net blocks of the chunk that is running
}

// A rootKey tells outermost features apart.
type rootKey struct {
	def         codec.Definition
	step, index int32
}

type featureCounts struct {
	name                              string
	attempts, written, far, reads     int64
	originsByY, placementsByY, bySize map[int32]int64
}

func newCounts() counts {
	return counts{blocks: map[block.Block]*blockCounts{}, features: map[rootKey]*featureCounts{}}
}

func (c *counts) block(b block.Block, height int) *blockCounts {
	if c.blocks[b] == nil {
		c.blocks[b] = &blockCounts{byY: make([]int64, height), byBiome: map[world.Biome]*int64{}}
	}
	return c.blocks[b]
}

func (b *blockCounts) inBiome(biome world.Biome) *int64 {
	n := b.byBiome[biome]
	if n == nil {
		n = new(int64)
		b.byBiome[biome] = n
	}
	return n
}

func (c *counts) feature(key rootKey, name string) *featureCounts {
	f := c.features[key]
	if f == nil {
		f = &featureCounts{name: name, originsByY: map[int32]int64{}, placementsByY: map[int32]int64{}, bySize: map[int32]int64{}}
		c.features[key] = f
	}
	return f
}

func (c *counts) add(other *counts) {
	c.chunks, c.digest = c.chunks+other.chunks, c.digest+other.digest
	c.all.add(&other.all)
	for b, more := range other.blocks {
		c.block(b, len(more.byY)).add(more)
	}
	for key, more := range other.features {
		c.feature(key, more.name).add(more)
	}
	for z := range mapSide {
		for x := range mapSide {
			c.inChunk[z][x] += other.inChunk[z][x]
			c.inArea[z][x].blocks += other.inArea[z][x].blocks
			c.inArea[z][x].chunks += other.inArea[z][x].chunks
		}
	}
}

func (b *blockCounts) add(more *blockCounts) {
	b.total, b.squares = b.total+more.total, b.squares+more.squares
	b.written, b.exposed = b.written+more.written, b.exposed+more.exposed
	for y, n := range more.byY {
		b.byY[y] += n
	}
	for biome, n := range more.byBiome {
		*b.inBiome(biome) += *n
	}
}

func (f *featureCounts) add(more *featureCounts) {
	f.attempts, f.written, f.far, f.reads = f.attempts+more.attempts, f.written+more.written, f.far+more.far, f.reads+more.reads
	addTo(f.originsByY, more.originsByY)
	addTo(f.placementsByY, more.placementsByY)
	addTo(f.bySize, more.bySize)
}

func addTo[K comparable, N ~int64](sums, more map[K]N) {
	for key, n := range more {
		sums[key] += n
	}
}

// closeChunk takes the running chunk as one sample.
func (b *blockCounts) closeChunk() {
	b.total, b.squares, b.chunk = b.total+b.chunk, b.squares+b.chunk*b.chunk, 0
}

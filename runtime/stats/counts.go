package stats

import (
	"hzsh/runtime/survey"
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
	removed          int64   // by settling
	byY              []int64 // from the world's lowest level
	byBiome          map[world.Biome]*int64

	byChunk []int32 // in a meter: the net blocks of each chunk of its plot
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

// addPlot adds what some meters saw of a plot. Each chunk is one sample, whichever
// meters saw its features run and its blocks settle.
func (c *counts) addPlot(plot survey.Plot, area survey.Area, meters []*meter) {
	ran, all := make([]bool, len(plot.Chunks)), make([]int64, len(plot.Chunks))
	samples := map[block.Block][]int64{}
	for _, m := range meters {
		c.add(&m.counts)
		for _, i := range m.ran {
			ran[i] = true
		}
		for b, counted := range m.blocks {
			if samples[b] == nil {
				samples[b] = make([]int64, len(plot.Chunks))
			}
			sums := samples[b]
			for i, n := range counted.byChunk {
				sums[i] += int64(n)
				all[i] += int64(n)
			}
		}
	}
	for b, sums := range samples {
		c.blocks[b].addSamples(sums)
	}
	c.all.addSamples(all)
	for i, chunk := range plot.Chunks {
		if ran[i] {
			cell := &c.inArea[cellOf(chunk.Z, area.Min.Z, area.Max.Z)][cellOf(chunk.X, area.Min.X, area.Max.X)]
			cell.blocks += all[i]
			cell.chunks++
			c.chunks++
		}
	}
}

// add adds all that does not go by chunk.
func (c *counts) add(other *counts) {
	c.digest += other.digest
	for b, more := range other.blocks {
		c.block(b, len(more.byY)).add(more)
	}
	for key, more := range other.features {
		c.feature(key, more.name).add(more)
	}
	for z := range mapSide {
		for x := range mapSide {
			c.inChunk[z][x] += other.inChunk[z][x]
		}
	}
}

func (b *blockCounts) add(more *blockCounts) {
	b.total, b.squares = b.total+more.total, b.squares+more.squares
	b.written, b.exposed = b.written+more.written, b.exposed+more.exposed
	b.removed += more.removed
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

func (b *blockCounts) addSamples(perChunk []int64) {
	for _, n := range perChunk {
		b.total += n
		b.squares += n * n
	}
}

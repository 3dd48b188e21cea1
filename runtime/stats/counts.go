package stats

import (
	"hzsh/runtime/survey"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/world"
)

// mapSide is the side, in cells, of the heat maps of a chunk and of the area.
const mapSide = 16

// counts is what has been seen in some chunks. It holds only sums of integers,
// so neither the order of the chunks nor their division among cores shows.
type counts struct {
	chunks   int64
	all      blockCounts
	blocks   map[block.Block]*blockCounts
	features map[rootKey]*featureCounts
	inChunk  [mapSide][mapSide]int64                          // blocks, by z and x within their chunk
	inArea   [mapSide][mapSide]struct{ blocks, chunks int64 } // by z and x of the part of the area
	digest   uint64                                           // of the net changes; see hashBlock
}

// blockCounts is what has been seen of one block. A net count is of the positions
// that hold the block now, and differ from the terrain.
type blockCounts struct {
	total   int64                  // the sum of the chunks' net counts
	squares int64                  // the sum of their squares, for the variance
	written int64                  // writes, whether or not they lasted
	exposed int64                  // those of the writes that touched air
	removed int64                  // by settling
	byY     []int64                // net, from the world's lowest level
	byBiome map[world.Biome]*int64 // net

	byChunk []int32 // only in a meter: the net count of each chunk of its plot
}

// A rootKey tells outermost features apart.
type rootKey struct {
	def         codec.Definition
	step, index int32
}

// featureCounts is what has been seen of one outermost feature. [Feature] explains the fields.
type featureCounts struct {
	name                                string
	attempts, written, farWrites, reads int64
	originsByY, placementsByY, bySize   map[int32]int64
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
		f = &featureCounts{
			name:          name,
			originsByY:    map[int32]int64{},
			placementsByY: map[int32]int64{},
			bySize:        map[int32]int64{},
		}
		c.features[key] = f
	}
	return f
}

// addPlot adds what some meters saw of a plot. Each chunk is one sample, whichever
// meters saw its features run and its blocks settle.
func (c *counts) addPlot(plot survey.Plot, area survey.Area, meters []*meter) {
	// Each of these is indexed by chunk.
	ran := make([]bool, len(plot.Chunks))
	all := make([]int64, len(plot.Chunks))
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
			x := cellOf(chunk.X, area.Min.X, area.Max.X)
			z := cellOf(chunk.Z, area.Min.Z, area.Max.Z)
			cell := &c.inArea[z][x]
			cell.blocks += all[i]
			cell.chunks++
			c.chunks++
		}
	}
}

// add adds another's counts, but for those that addPlot takes chunk by chunk.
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
	b.total += more.total
	b.squares += more.squares
	b.written += more.written
	b.exposed += more.exposed
	b.removed += more.removed
	for y, n := range more.byY {
		b.byY[y] += n
	}
	for biome, n := range more.byBiome {
		*b.inBiome(biome) += *n
	}
}

func (f *featureCounts) add(more *featureCounts) {
	f.attempts += more.attempts
	f.written += more.written
	f.farWrites += more.farWrites
	f.reads += more.reads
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

// cellOf divides the chunks from low to high among at most mapSide cells.
func cellOf(at, low, high int32) int64 {
	length := int64(high) - int64(low) + 1
	return (int64(at) - int64(low)) * min(length, mapSide) / length
}

// Package census counts the blocks of finished chunks, by block, height and biome. It
// turns the counts into the figures, tables and charts that hzsh stats and hzsh count share.
//
// A Tally takes chunks, and is told where each sample ends: after every chunk, or after
// every plot of them. Estimate then gives the mean for one chunk, with an interval that
// goes by those samples.
//
// Counts are floats, so that a plot can stand for more chunks than it has. Whole counts
// are still exact, and so do not depend on the order in which they were added.
package census

import (
	"hzsh/worldgen/block"
	"hzsh/worldgen/world"
)

// A Tally is what has been counted in some chunks of one dimension.
type Tally struct {
	Chunks float64

	minY   int32
	counts []*Count // by block; nil for one that has not been met
	// These go by level, from the lowest. Mined is all but air, fluids and bedrock.
	mined, bedrock []float64

	all     moments
	samples sampleSizes
	sampled float64 // Chunks, when the last sample ended
}

// A Count is what has been counted of one block.
type Count struct {
	Total              float64
	Inspected, Exposed float64 // those whose neighbours were looked at, and those that had air among them

	minY    int32
	byY     []float64
	byBiome map[world.Biome]*float64
	// lastBiome and inLastBiome spare most blocks a look at the map.
	lastBiome   world.Biome
	inLastBiome *float64

	moments moments
	sampled float64 // Total, when the last sample ended
}

// NewTally returns an empty tally for chunks of a dimension.
func NewTally(d world.Dimension) *Tally {
	return &Tally{minY: d.MinY, mined: make([]float64, d.Height), bedrock: make([]float64, d.Height)}
}

// Of returns the count of a block, which starts at zero.
func (t *Tally) Of(b block.Block) *Count {
	if int(b) >= len(t.counts) {
		t.counts = append(t.counts, make([]*Count, int(b)+1-len(t.counts))...)
	}
	if t.counts[b] == nil {
		t.counts[b] = t.newCount()
	}
	return t.counts[b]
}

func (t *Tally) newCount() *Count {
	return &Count{minY: t.minY, byY: make([]float64, len(t.mined)), byBiome: map[world.Biome]*float64{}}
}

// blocks visits each block that has a count, in the order of their numbers.
func (t *Tally) blocks(yield func(block.Block, *Count) bool) {
	for b, c := range t.counts {
		if c != nil && !yield(block.Block(b), c) {
			return
		}
	}
}

// Total returns the number of all the blocks that have been counted.
func (t *Tally) Total() (total float64) {
	for _, c := range t.blocks {
		total += c.Total
	}
	return total
}

// Add counts n blocks at a level of the world. A negative n takes some off.
func (c *Count) Add(y int32, biome world.Biome, n float64) {
	c.Total += n
	c.byY[y-c.minY] += n
	*c.inBiome(biome) += n
}

func (c *Count) inBiome(biome world.Biome) *float64 {
	if biome != c.lastBiome || c.inLastBiome == nil {
		if c.byBiome[biome] == nil {
			c.byBiome[biome] = new(float64)
		}
		c.lastBiome = biome
		c.inLastBiome = c.byBiome[biome]
	}
	return c.inLastBiome
}

// Add adds another tally of the same dimension, so many times over, with the samples that it has ended.
func (t *Tally) Add(other *Tally, times float64) {
	t.Chunks += float64(other.Chunks * times)
	t.sampled += float64(other.sampled * times)
	t.samples.add(other.samples, times)
	t.all.add(other.all, times)
	addTimes(t.mined, other.mined, times)
	addTimes(t.bedrock, other.bedrock, times)
	for b, more := range other.blocks {
		t.Of(b).add(more, times)
	}
}

func (c *Count) add(more *Count, times float64) {
	c.Total += float64(more.Total * times)
	c.Inspected += float64(more.Inspected * times)
	c.Exposed += float64(more.Exposed * times)
	c.sampled += float64(more.sampled * times)
	c.moments.add(more.moments, times)
	addTimes(c.byY, more.byY, times)
	for biome, n := range more.byBiome {
		*c.inBiome(biome) += float64(*n * times)
	}
}

func addTimes(sums, more []float64, times float64) {
	for i, n := range more {
		sums[i] += float64(n * times)
	}
}

// EndSample makes one sample of all that has been counted since the last.
func (t *Tally) EndSample() {
	chunks := t.Chunks - t.sampled
	if chunks == 0 {
		return
	}
	var all float64
	for _, c := range t.blocks {
		c.Sample(c.Total-c.sampled, chunks)
		all += c.Total - c.sampled
		c.sampled = c.Total
	}
	t.Sample(all, chunks)
	t.sampled = t.Chunks
}

// Sample is for a caller that counts chunks out of order, and so cannot use EndSample. It
// says how many of all the blocks lay in one sample of so many chunks.
func (t *Tally) Sample(blocks, chunks float64) {
	t.all.sample(blocks, chunks)
	t.samples.count++
	t.samples.squares += float64(chunks * chunks)
}

// Sample is Tally.Sample for one block. A sample that has none of it may be left out.
func (c *Count) Sample(blocks, chunks float64) { c.moments.sample(blocks, chunks) }

// Samples returns the number of samples.
func (t *Tally) Samples() int64 { return int64(t.samples.count) }

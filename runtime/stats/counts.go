package stats

import (
	"hzsh/runtime/census"
	"hzsh/runtime/survey"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// mapSide is the side, in cells, of the heat maps of a chunk and of the area.
const mapSide = 16

// counts is what has been seen in some chunks. As in a census.Tally, they are floats so that
// a plot can be weighted, and whole ones do not show the order of the chunks.
type counts struct {
	*census.Tally
	removed   map[block.Block]float64 // by settling
	features  map[rootKey]*featureCounts
	ofTerrain float64                                            // the blocks that no feature left
	inChunk   [mapSide][mapSide]float64                          // blocks, by z and x within their chunk
	inArea    [mapSide][mapSide]struct{ blocks, chunks float64 } // by z and x of the part of the area
	digest    uint64                                             // of the net changes; see hashBlock
}

// A rootKey tells outermost features apart.
type rootKey struct {
	def         codec.Definition
	step, index int32
}

func keyOf(root *world.Event) rootKey { return rootKey{root.Def, root.Step, root.Index} }

// featureCounts is what has been seen of one outermost feature. [Feature] explains the fields.
type featureCounts struct {
	name                                string
	attempts, written, farWrites, reads float64
	left                                float64 // the blocks that are its own in the end; known only of plots
	microseconds                        float64
	originsByY, placementsByY, bySize   map[int32]float64
}

func newCounts(d world.Dimension) *counts {
	return &counts{Tally: census.NewTally(d), removed: map[block.Block]float64{}, features: map[rootKey]*featureCounts{}}
}

func newFeatureCounts(name string) *featureCounts {
	return &featureCounts{
		name:          name,
		originsByY:    map[int32]float64{},
		placementsByY: map[int32]float64{},
		bySize:        map[int32]float64{},
	}
}

func (c *counts) feature(key rootKey, name string) *featureCounts {
	if c.features[key] == nil {
		c.features[key] = newFeatureCounts(name)
	}
	return c.features[key]
}

// add adds another's counts, so many times over.
func (c *counts) add(other *counts, times float64) {
	c.Add(other.Tally, times)
	c.digest += other.digest
	c.ofTerrain += float64(other.ofTerrain * times)
	addTo(c.removed, other.removed, times)
	for key, more := range other.features {
		c.feature(key, more.name).add(more, times)
	}
	for z := range mapSide {
		for x := range mapSide {
			c.inChunk[z][x] += float64(other.inChunk[z][x] * times)
			c.inArea[z][x].blocks += other.inArea[z][x].blocks
			c.inArea[z][x].chunks += other.inArea[z][x].chunks
		}
	}
}

func (f *featureCounts) add(more *featureCounts, times float64) {
	f.attempts += float64(more.attempts * times)
	f.written += float64(more.written * times)
	f.farWrites += float64(more.farWrites * times)
	f.reads += float64(more.reads * times)
	f.left += float64(more.left * times)
	f.microseconds += float64(more.microseconds * times)
	addTo(f.originsByY, more.originsByY, times)
	addTo(f.placementsByY, more.placementsByY, times)
	addTo(f.bySize, more.bySize, times)
}

func addTo[K comparable](sums, more map[K]float64, times float64) {
	for key, n := range more {
		sums[key] += float64(n * times)
	}
}

// mapChunk puts the blocks of one chunk on the map of an area.
func (c *counts) mapChunk(area survey.Area, chunk geom.ChunkPos, blocks float64) {
	cell := &c.inArea[cellOf(chunk.Z, area.Min.Z, area.Max.Z)][cellOf(chunk.X, area.Min.X, area.Max.X)]
	cell.blocks += blocks
	cell.chunks++
}

// cellOf divides the chunks from low to high among at most mapSide cells.
func cellOf(at, low, high int32) int64 {
	length := int64(high) - int64(low) + 1
	return (int64(at) - int64(low)) * min(length, mapSide) / length
}

// hashBlock hashes a state at a position. Sums of such hashes do not depend on the order of the writes.
func hashBlock(p geom.Pos, s block.State) uint64 {
	const odd = 0x9e3779b97f4a7c15
	h := (uint64(uint32(p.X))<<32 | uint64(uint32(p.Z))) * odd
	h = (h ^ h>>32 + uint64(uint32(p.Y))<<16 + uint64(s)) * odd
	return (h ^ h>>29) * odd
}

// ratio returns a/b, or 0 if b is 0.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

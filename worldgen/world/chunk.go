package world

import (
	"slices"
	"sync"
	"sync/atomic"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// An owner is the right to change something in place. Chunks, sections and
// heightmaps each carry one, and whoever holds another must copy them first.
// Taking a new owner thus freezes everything at once, which is all a fork does.
type owner uint64

var owners atomic.Uint64

func newOwner() owner { return owner(owners.Add(1)) }

// SectionVolume is the number of blocks in a section, a cube of 16.
const SectionVolume = 16 * 16 * 16

// CellsPerSection is the number of biome cells in a section.
const CellsPerSection = 4 * 4 * 4

// A section keeps its blocks apart from the rest. They then fill a size class of
// Go's allocator exactly, and a read that finds only air does not touch them.
type section struct {
	blocks   *[SectionVolume]block.State
	owner    owner
	occupied int32 // blocks that are not air of any kind
}

// block returns what features see at p.
func (s *section) block(p geom.Pos) block.State {
	// The blocks are never nil, but the compiler's own test of that would load a cache line.
	if s.occupied == 0 || s.blocks == nil {
		return block.Air
	}
	return s.blocks[p.IndexInSection()]
}

var (
	onlyAir      [SectionVolume]block.State
	emptySection = section{blocks: &onlyAir}
)

// spareBlocks holds those of forgotten chunks. A sweep copies sections so fast
// that allocating each anew would cost more than placing an ore does.
var spareBlocks sync.Pool

func copyBlocks(blocks *[SectionVolume]block.State) *[SectionVolume]block.State {
	spare, ok := spareBlocks.Get().(*[SectionVolume]block.State)
	if !ok {
		return (*[SectionVolume]block.State)(slices.Clone(blocks[:])) // unlike new, it does not clear them first
	}
	copy(spare[:], blocks[:])
	return spare
}

// recycle gives up the sections that only the holder of o can see.
func (c *Chunk) recycle(o owner) {
	for _, s := range c.sections {
		if s.owner == o {
			spareBlocks.Put(s.blocks)
		}
	}
}

// A Chunk is a 16 by 16 column of blocks. It does not know where it lies: its
// methods ignore the high bits of x and z, so one chunk can stand for many.
//
// Only whoever made a chunk, by NewChunk or Clone, may change it, and only
// until it is cloned or given to a World.
type Chunk struct {
	Stage Stage

	owner    owner
	minY     int32
	sections []section
	heights  [heightmapCount]*heightmap // nil until primed
	cells    []uint16                   // indices in the palette, or nil if that has one biome
	palette  []Biome
	contents
}

// NewChunk returns a chunk of air and AnyBiome, at StageTerrain.
func NewChunk(d Dimension) *Chunk {
	return &Chunk{
		Stage:    StageTerrain,
		owner:    newOwner(),
		minY:     d.MinY,
		sections: slices.Repeat([]section{emptySection}, int(d.Height>>4)),
		palette:  []Biome{AnyBiome},
	}
}

// Clone returns a copy that shares c's storage until it is changed.
func (c *Chunk) Clone() *Chunk { return c.cloneFor(newOwner()) }

func (c *Chunk) cloneFor(o owner) *Chunk {
	clone := *c
	clone.owner, clone.sections, clone.contents = o, slices.Clone(c.sections), c.contents.clip()
	return &clone
}

// SectionCount returns the number of sections, which are indexed from the bottom.
func (c *Chunk) SectionCount() int { return len(c.sections) }

func (c *Chunk) sectionIndex(y int32) uint { return uint(uint32(y-c.minY) >> 4) }

// Block returns the block at p as features see it: void air above and below the
// world, and plain air throughout a section that holds nothing but kinds of air.
func (c *Chunk) Block(p geom.Pos) block.State {
	i := c.sectionIndex(p.Y)
	if i >= uint(len(c.sections)) {
		return block.VoidAir
	}
	return c.sections[i].block(p)
}

// RawBlock returns what is stored at p, and plain air above and below the world.
func (c *Chunk) RawBlock(p geom.Pos) block.State {
	i := c.sectionIndex(p.Y)
	if i >= uint(len(c.sections)) {
		return block.Air
	}
	return c.sections[i].blocks[p.IndexInSection()]
}

// SetRawBlock stores a block and leaves the heightmaps alone. It does nothing
// above or below the world.
func (c *Chunk) SetRawBlock(p geom.Pos, state block.State) {
	i := c.sectionIndex(p.Y)
	if i >= uint(len(c.sections)) {
		return
	}
	s, at := &c.sections[i], p.IndexInSection()
	old := s.blocks[at]
	if old == state {
		return
	}
	if s.owner != c.owner {
		s.blocks, s.owner = copyBlocks(s.blocks), c.owner
	}
	s.blocks[at] = state
	switch {
	case old.IsAir() == state.IsAir():
	case old.IsAir():
		s.occupied++
	default:
		s.occupied--
	}
}

// Section returns the blocks of section i, x fastest, then z, then y. They are
// shared, and must not be changed.
func (c *Chunk) Section(i int) *[SectionVolume]block.State { return c.sections[i].blocks }

// SetSection replaces the blocks of section i, and leaves the heightmaps alone.
func (c *Chunk) SetSection(i int, blocks *[SectionVolume]block.State) {
	s := section{blocks: copyBlocks(blocks), owner: c.owner}
	// Most rows of 16 are the same as the row before, and need no counting.
	var previous [16]block.State
	var occupied int32
	for at := 0; at < SectionVolume; at += len(previous) {
		if row := [16]block.State(blocks[at:]); row != previous {
			previous, occupied = row, 0
			for _, state := range row {
				if !state.IsAir() {
					occupied++
				}
			}
		}
		s.occupied += occupied
	}
	c.sections[i] = s
}

// Biome returns the biome of a cell, given in units of four blocks. Above and
// below the world, it is that of the nearest cell.
func (c *Chunk) Biome(cell geom.Pos) Biome {
	if c.cells == nil {
		return c.palette[0]
	}
	y := min(max(cell.Y-c.minY>>2, 0), int32(len(c.cells)/16-1))
	return c.palette[c.cells[y<<4|cell.Z&3<<2|cell.X&3]]
}

// Biomes returns the distinct biomes in the chunk. The slice must not be changed.
func (c *Chunk) Biomes() []Biome { return c.palette }

// FillBiome gives the whole chunk one biome.
func (c *Chunk) FillBiome(b Biome) { c.cells, c.palette = nil, []Biome{b} }

// SetBiomes asks for the biome of each cell. X and Z run from 0 to 3, and Y is
// the cell's height in units of four blocks.
func (c *Chunk) SetBiomes(biomeOf func(cell geom.Pos) Biome) {
	c.cells, c.palette = make([]uint16, CellsPerSection*len(c.sections)), nil
	for i := range int32(len(c.cells)) {
		b := biomeOf(geom.Pos{X: i & 3, Y: i>>4 + c.minY>>2, Z: i >> 2 & 3})
		index := slices.Index(c.palette, b)
		if index < 0 {
			index = len(c.palette)
			c.palette = append(c.palette, b)
		}
		c.cells[i] = uint16(index)
	}
	if len(c.palette) == 1 {
		c.cells = nil
	}
}

// CellBiomes returns the biome of every cell: x changes fastest, then z, then y.
func (c *Chunk) CellBiomes() []Biome {
	if c.cells == nil {
		return slices.Repeat(c.palette, CellsPerSection*len(c.sections))
	}
	biomes := make([]Biome, len(c.cells))
	for i, index := range c.cells {
		biomes[i] = c.palette[index]
	}
	return biomes
}

// SetCellBiomes is the reverse of CellBiomes.
func (c *Chunk) SetCellBiomes(biomes []Biome) {
	bottom := c.minY >> 2
	c.SetBiomes(func(cell geom.Pos) Biome { return biomes[(cell.Y-bottom)<<4|cell.Z<<2|cell.X] })
}

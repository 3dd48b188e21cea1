package world

import (
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// A Draft is a chunk's blocks while its terrain is being made. Each stage works a
// column at a time, so that is how they are stored. Its methods ignore the high
// bits of x and z.
type Draft struct {
	Pos        geom.ChunkPos
	MinY, MaxY int32

	blocks  []block.State
	surface [256]int32 // the WORLD_SURFACE_WG heightmap
	marks   []geom.Pos
}

// Reset makes d a chunk of air, and keeps its storage.
func (d *Draft) Reset(dimension Dimension, pos geom.ChunkPos) {
	d.Pos = pos
	d.MinY = dimension.MinY
	d.MaxY = dimension.MaxY()
	size := int(dimension.Height) * len(d.surface)
	d.blocks = slices.Grow(d.blocks[:0], size)[:size]
	clear(d.blocks) // air is state 0
	for i := range d.surface {
		d.surface[i] = d.MinY
	}
	d.marks = nil
}

// Column returns the blocks of p's column, from the bottom of the world up. Whoever
// changes which of them are air must then call Resurface.
func (d *Draft) Column(p geom.Pos) []block.State {
	height := d.MaxY - d.MinY + 1
	return d.blocks[p.ColumnIndex()*height:][:height]
}

// Resurface finds the surface of p's column again, given that all above p is air.
func (d *Draft) Resurface(p geom.Pos) {
	column := d.Column(p)
	for p.Y >= d.MinY && column[p.Y-d.MinY].IsAir() {
		p.Y--
	}
	d.surface[p.ColumnIndex()] = p.Y + 1
}

// Surface returns the first y of p's column above which all is air.
func (d *Draft) Surface(p geom.Pos) int32 { return d.surface[p.ColumnIndex()] }

// Highest returns the greatest Surface of all columns.
func (d *Draft) Highest() int32 { return slices.Max(d.surface[:]) }

// Block returns the block at p, and air above and below the world.
func (d *Draft) Block(p geom.Pos) block.State {
	if p.Y < d.MinY || p.Y > d.MaxY {
		return block.Air
	}
	return d.Column(p)[p.Y-d.MinY]
}

// Set stores a block. It does nothing above or below the world.
func (d *Draft) Set(p geom.Pos, state block.State) {
	if p.Y < d.MinY || p.Y > d.MaxY {
		return
	}
	d.Column(p)[p.Y-d.MinY] = state
	if p.Y >= d.Surface(p)-1 {
		d.Resurface(p)
	}
}

// Mark marks a position for post-processing.
func (d *Draft) Mark(p geom.Pos) { d.marks = append(d.marks, p) }

// Chunk returns the blocks and marks as a chunk of AnyBiome, with its heightmaps primed.
func (d *Draft) Chunk(dimension Dimension) *Chunk {
	c := NewChunk(dimension)
	var blocks [SectionVolume]block.State
	for i := range c.sections {
		if d.section(i, &blocks) {
			c.SetSection(i, &blocks)
		}
	}
	c.marks = d.marks
	c.PrimeHeights()
	return c
}

// section puts the blocks of section i in a chunk's order. If all are plain air,
// it reports false and leaves blocks alone.
func (d *Draft) section(i int, blocks *[SectionVolume]block.State) bool {
	const columns = len(d.surface)
	height := len(d.blocks) / columns
	part := func(column int) *[16]block.State { return (*[16]block.State)(d.blocks[column*height+i*16:]) }
	// Most columns are alike within a section. So each layer is filled with the first
	// column's block, and only the columns that differ are written a block at a time.
	first := part(0)
	var differing [columns]uint8
	count := 0
	for column := range columns {
		if *part(column) != *first {
			differing[count] = uint8(column)
			count++
		}
	}
	if count == 0 && *first == [16]block.State{} {
		return false
	}
	for y, state := range first {
		layer := blocks[y*columns:][:columns]
		layer[0] = state
		for done := 1; done < columns; done *= 2 {
			copy(layer[done:], layer[:done])
		}
	}
	for _, column := range differing[:count] {
		for y, state := range part(int(column)) {
			blocks[y<<8|int(column)] = state
		}
	}
	return true
}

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
	d.Pos, d.MinY, d.MaxY = pos, dimension.MinY, dimension.MaxY()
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
	return d.blocks[columnOf(p)*height:][:height]
}

// Resurface finds the surface of p's column again, given that all above p is air.
func (d *Draft) Resurface(p geom.Pos) {
	column := d.Column(p)
	for p.Y >= d.MinY && column[p.Y-d.MinY].IsAir() {
		p.Y--
	}
	d.surface[columnOf(p)] = p.Y + 1
}

// Surface returns the first y of p's column above which all is air.
func (d *Draft) Surface(p geom.Pos) int32 { return d.surface[columnOf(p)] }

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
	height := int(dimension.Height)
	var blocks [SectionVolume]block.State
	for i := range c.sections {
		var held block.State // stays 0 only if all is plain air
		for column := range len(d.surface) {
			for y, state := range (*[16]block.State)(d.blocks[column*height+i*16:]) {
				blocks[(y<<8|column)%SectionVolume] = state
				held |= state
			}
		}
		if held != block.Air {
			c.SetSection(i, &blocks)
		}
	}
	c.marks = d.marks
	c.PrimeHeights()
	return c
}

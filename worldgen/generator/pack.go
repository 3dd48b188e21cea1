package generator

import (
	"encoding/binary"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/world"
)

// This file turns terrain into bytes for a Store, and unpack.go turns them back. Only the
// build that wrote the bytes reads them, so their form may change freely.

// A layout is what both sides know of the terrain, and so is not written.
type layout struct {
	dimension world.Dimension
	biomes    []world.Biome
}

// A packer appends numbers and texts to its data.
type packer struct {
	layout
	data []byte
}

func (p *packer) number(n int) { p.data = binary.AppendVarint(p.data, int64(n)) }

func (p *packer) text(s string) {
	p.number(len(s))
	p.data = append(p.data, s...)
}

func (p *packer) biome(b world.Biome) { p.number(slices.Index(p.biomes, b)) }

// state names a mod's block in full, since its number depends on what the process met before it.
func (p *packer) state(s block.State) {
	p.number(int(min(s, block.StateCount)))
	if s < block.StateCount {
		return
	}
	p.text(s.Block().Name())
	p.number(len(s.Pairs()))
	for _, pair := range s.Pairs() {
		p.text(pair.Key)
		p.text(pair.Value)
	}
}

// packRuns writes each run of equal values as its length and its value. Each distinct
// value is written in full only once, and after that by its number.
func packRuns[T comparable](p *packer, values []T, packValue func(T)) {
	var met []T
	for len(values) > 0 {
		value, length := values[0], 1
		for length < len(values) && values[length] == value {
			length++
		}
		values = values[length:]
		p.number(length)
		i := slices.Index(met, value)
		p.number(i)
		if i < 0 {
			met = append(met, value)
			packValue(value)
		}
	}
}

// chunk writes all that generated terrain has: blocks, biomes, heightmaps and marks.
func (p *packer) chunk(c *world.Chunk) {
	const usualSize = 16 << 10
	p.data = slices.Grow(p.data, usualSize)
	top := c.SectionCount()
	for top > 0 && *c.Section(top - 1) == allAir {
		top--
	}
	p.number(top)
	for i := range top {
		packRuns(p, c.Section(i)[:], p.state)
	}
	packRuns(p, c.CellBiomes(), p.biome)
	for _, h := range world.Heightmaps {
		packRuns(p, c.Heights(h)[:], func(y int16) { p.number(int(y)) })
	}
	p.number(len(c.Marks()))
	for _, mark := range c.Marks() {
		p.number(int(mark.X))
		p.number(int(mark.Y))
		p.number(int(mark.Z))
	}
}

var allAir [world.SectionVolume]block.State

func (p *packer) sketches(sketches []Sketch) {
	p.number(len(sketches))
	for _, s := range sketches {
		p.number(int(s.Surface))
		p.number(len(s.Biomes))
		for _, b := range s.Biomes {
			p.biome(b)
		}
	}
}

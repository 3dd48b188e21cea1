package synthetic

import (
	"sync"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/tag"
	"hzsh/worldgen/world"
)

// A canvas is one chunk of a preset while it is drawn. It starts as the
// preset's base chunk, and the sections that nothing draws on stay shared.
type canvas struct {
	*generator
	sampler
	sections []*[world.SectionVolume]block.State // nil where untouched
	ceiling  [columns]int32                      // no block lies this high or higher
	patches  field                               // where the surface has its patches and icebergs
	err      error                               // the first that the layout gave
}

var sectionPool = sync.Pool{New: func() any { return new([world.SectionVolume]block.State) }}

// fill sets the blocks of column i from y = from up to, but not including, to.
func (c *canvas) fill(i int, from, to int32, state block.State) {
	from = max(from, c.bottom)
	to = min(to, c.top)
	if from < to && state != block.Air {
		c.ceiling[i] = max(c.ceiling[i], to)
	}
	// From here on, heights count from the bottom of the world.
	y := from - c.dimension.MinY
	end := to - c.dimension.MinY
	for y < end {
		section := c.sections[y>>4]
		if section == nil {
			section = c.copySection(int(y >> 4))
		}
		sectionEnd := min(end, (y|15)+1)
		for ; y < sectionEnd; y++ {
			section[(y&15)<<8|int32(i&255)] = state // the masks spare a bounds check
		}
	}
}

// fillUnlessAir is fill for a part of a surface, in which air means that there is no such part.
func (c *canvas) fillUnlessAir(i int, from, to int32, state block.State) {
	if state != block.Air {
		c.fill(i, from, to, state)
	}
}

// copySection gives the canvas its own copy of a section of the base chunk.
func (c *canvas) copySection(section int) *[world.SectionVolume]block.State {
	blocks := sectionPool.Get().(*[world.SectionVolume]block.State)
	*blocks = *c.base.Section(section)
	c.sections[section] = blocks
	return blocks
}

// fillRock is fill with the rock that belongs at each height.
func (c *canvas) fillRock(i int, from, to int32) {
	c.fill(i, from, min(to, 0), c.deepRock)
	c.fill(i, max(from, 0), to, c.rock)
}

// surfaceAt returns the surface of the biome that features will find at a block.
func (c *canvas) surfaceAt(i int, y int32) *surface {
	if c.layout.pattern == single || c.err != nil {
		return c.usual
	}
	pos := c.chunk.Corner(y).Offset(int32(i&15), 0, int32(i>>4))
	b, err := c.layout.at(c.zoom.Cell(pos))
	if err != nil {
		c.err = err
		return c.usual
	}
	return c.surfaceOf(b)
}

// finish returns the chunk, with its heightmaps and biomes.
func (c *canvas) finish() (*world.Chunk, error) {
	chunk := c.base.Clone()
	for i, blocks := range c.sections {
		if blocks != nil {
			chunk.SetSection(i, blocks)
			sectionPool.Put(blocks)
		}
	}
	c.setHeights(chunk)
	if c.err == nil && !c.layout.repeats() {
		c.err = c.layout.apply(chunk, c.chunk)
	}
	return chunk, c.err
}

// setHeights stands in for PrimeHeights, which is slower. Presets have only
// air, fluids and blocks that stop motion, so two scans give all six maps.
func (c *canvas) setHeights(chunk *world.Chunk) {
	var surface, floor world.Columns
	tags := tag.Default()
	for i := range int32(columns) {
		p := geom.Pos{X: i, Y: c.ceiling[i] - 1, Z: i >> 4} // a chunk reads only the low four bits of x
		for p.Y >= c.dimension.MinY && chunk.RawBlock(p) == block.Air {
			p.Y--
		}
		surface[i] = int16(p.Y + 1)
		for p.Y >= c.dimension.MinY && !tags.Has(tag.BlocksMotionInHeightmap, chunk.RawBlock(p)) {
			p.Y--
		}
		floor[i] = int16(p.Y + 1)
	}
	for _, h := range world.Heightmaps {
		if h == world.OceanFloor || h == world.OceanFloorWG {
			chunk.SetHeights(h, &floor)
		} else {
			chunk.SetHeights(h, &surface)
		}
	}
}

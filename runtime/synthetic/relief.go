package synthetic

import "hzsh/worldgen/block"

// The salts of the noise fields. Each level of caves takes two, from saltCaves on.
const (
	saltGround = iota
	saltPatches
	saltShelf
	saltShelfTop
	saltRoof
	saltCaves
)

// rolling returns a draw function for ground that varies by the octaves about its usual height.
func rolling(octaves ...octave) func(*canvas) {
	return func(c *canvas) {
		relief := c.noise(saltGround, octaves...)
		c.land(&relief)
	}
}

var hillOctaves = []octave{{64, 11}, {24, 4}, {10, 1}}

// land moves the ground of each column up or down by relief, and covers it.
// It leaves each column's first free y in relief, as whole blocks.
func (c *canvas) land(relief *field) {
	for i := range columns {
		ground := c.clampGround(c.ground + relief.blocks(i))
		c.fillRock(i, c.ground, ground)
		c.fill(i, max(ground, c.sea), c.ground, block.Air)
		c.fill(i, ground, min(c.sea, c.ground), c.fluid)
		c.cover(i, c.bottom+1, ground)
		relief[i] = ground
	}
}

// cover puts a biome's surface on the rock that column i has from base up to ground.
func (c *canvas) cover(i int, base, ground int32) {
	s := c.surfaceAt(i, ground)
	patchNoise := c.patches.blocks(i)
	atWaterline := c.sea-1 <= ground && ground <= c.sea
	flooded := ground < c.sea && c.fluid != block.Air
	top := s.top
	soil := s.soil
	switch {
	case s.beach != block.Air && atWaterline && patchNoise < 0:
		top = s.beach
		soil = s.beach
	case flooded:
		top = s.bed
	case s.patch != block.Air && patchNoise > 1:
		top = s.patch
	}
	if s.banded {
		for y := max(base, ground-16); y < ground; y++ {
			c.fill(i, y, y+1, bands()[y&15])
		}
		if s.patch == block.Air && ground > c.sea+8 {
			return // sand lies only on the low ground
		}
	}
	c.fillUnlessAir(i, max(base, ground-4), ground, soil)
	c.fillUnlessAir(i, max(base, ground-1), ground, top)
	if size := patchNoise - 3; size > 0 && ground < c.sea {
		c.fillUnlessAir(i, max(ground, c.sea-3*size), c.sea+size, s.iceberg)
	}
}

// drawMountains breaks its slopes with crags, whose sheer sides springs need.
func drawMountains(c *canvas) {
	relief := c.noise(saltGround, octave{112, 72}, octave{36, 18}, octave{11, 3})
	crags := c.noise(saltShelf, octave{17, 8})
	for i := range columns {
		if crags[i] > unit {
			relief[i] += 3 * unit
		}
	}
	c.land(&relief)
}

// drawShore makes coasts that run north to south, 64 blocks apart. One passes
// through chunk (0, 0), with the sea to its east.
func drawShore(c *canvas) {
	relief := c.noise(saltGround, octave{28, 3}, octave{11, 1})
	for i := range columns {
		// A triangle wave in x, of 128 blocks, that goes 8 blocks above and below sea level.
		phase := (c.chunk.X<<4 + int32(i&15) + 24) & 127
		relief[i] += (max(phase-64, 64-phase) - 32) * unit / 4
	}
	c.land(&relief)
}

// drawOverhang stands tables of rock on low hills. Each is thin at its rim and
// reaches the ground only near its middle.
func drawOverhang(c *canvas) {
	ground := c.noise(saltGround, octave{40, 5}, octave{12, 1})
	c.land(&ground)
	inland := c.noise(saltShelf, octave{36, 24}, octave{12, 4}) // positive on a table, and greatest at its middle
	tops := c.noise(saltShelfTop, octave{28, 5})
	for i := range columns {
		if depth := inland.blocks(i); depth > 0 {
			top := c.clampGround(c.ground + 18 + tops.blocks(i) + min(depth, 4)/2)
			base := max(top-3-depth*depth/5, ground[i]-4)
			c.fillRock(i, base, top)
			c.cover(i, base+1, top)
		}
	}
}

// drawEnd makes floating islands. The one about the origin is at least 100
// blocks in radius, so that the End's pillars stand on it.
func drawEnd(c *canvas) {
	inland := c.noise(saltShelf, octave{80, 40}, octave{20, 6})
	tops := c.noise(saltGround, octave{40, 4}, octave{14, 1})
	for i := range columns {
		// Halved, so that the squares cannot overflow at the edge of the world.
		x := (int64(c.chunk.X)<<4 + int64(i&15)) / 2
		z := (int64(c.chunk.Z)<<4 + int64(i>>4)) / 2
		depth := inland.blocks(i) + 4
		if x*x+z*z < 64*64 { // the central island
			depth = max(depth, int32(64*64-x*x-z*z)/128+depth/8)
		}
		if depth > 0 {
			top := c.clampGround(c.sea - 5 + tops.blocks(i) + min(depth, 12)/3)
			c.fillRock(i, top-1-depth, top)
			c.cover(i, top-depth, top)
		}
	}
}

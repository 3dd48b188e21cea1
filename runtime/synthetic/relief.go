package synthetic

import "hzsh/worldgen/block"

// The salts of the noise fields. Each storey of caves takes two, from saltCaves on.
const (
	saltGround = iota
	saltPatches
	saltShelf
	saltShelfTop
	saltRoof
	saltCaves
)

// rolling returns the drawing of ground that varies by waves about its usual height.
func rolling(waves ...wave) func(*canvas) {
	return func(c *canvas) { c.land(new(c.noise(saltGround, waves...))) }
}

var hillWaves = []wave{{64, 11}, {24, 4}, {10, 1}}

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
	s, patchy := c.surfaceAt(i, ground), c.patches.blocks(i)
	top, soil := s.top, s.soil
	switch flooded := ground < c.sea && c.fluid != block.Air; {
	case s.beach != block.Air && c.sea-1 <= ground && ground <= c.sea && patchy < 0:
		top, soil = s.beach, s.beach
	case flooded:
		top = s.bed
	case s.patch != block.Air && patchy > 1:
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
	c.coat(i, max(base, ground-4), ground, soil)
	c.coat(i, max(base, ground-1), ground, top)
	if size := patchy - 3; size > 0 && ground < c.sea {
		c.coat(i, max(ground, c.sea-3*size), c.sea+size, s.berg)
	}
}

// coat is fill for a part of a surface, which may be absent.
func (c *canvas) coat(i int, from, to int32, state block.State) {
	if state != block.Air {
		c.fill(i, from, to, state)
	}
}

// drawMountains breaks its slopes with crags, whose sheer sides springs need.
func drawMountains(c *canvas) {
	relief, crags := c.noise(saltGround, wave{112, 72}, wave{36, 18}, wave{11, 3}), c.noise(saltShelf, wave{17, 8})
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
	relief := c.noise(saltGround, wave{28, 3}, wave{11, 1})
	for i := range columns {
		phase := (c.chunk.X<<4 + int32(i&15) + 24) & 127
		relief[i] += (max(phase-64, 64-phase) - 32) * unit / 4
	}
	c.land(&relief)
}

// drawOverhang stands tables of rock on low hills. Each is thin at its rim and
// reaches the ground only near its middle.
func drawOverhang(c *canvas) {
	ground := c.noise(saltGround, wave{40, 5}, wave{12, 1})
	c.land(&ground)
	inland, tops := c.noise(saltShelf, wave{36, 24}, wave{12, 4}), c.noise(saltShelfTop, wave{28, 5})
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
	inland, tops := c.noise(saltShelf, wave{80, 40}, wave{20, 6}), c.noise(saltGround, wave{40, 4}, wave{14, 1})
	for i := range columns {
		x, z := int64(c.chunk.X)<<4+int64(i&15), int64(c.chunk.Z)<<4+int64(i>>4)
		depth := inland.blocks(i) + 4
		if x, z := x/2, z/2; x*x+z*z < 64*64 {
			depth = max(depth, int32(64*64-x*x-z*z)/128+depth/8)
		}
		if depth > 0 {
			top := c.clampGround(c.sea - 5 + tops.blocks(i) + min(depth, 12)/3)
			c.fillRock(i, top-1-depth, top)
			c.cover(i, top-depth, top)
		}
	}
}

package synthetic

import "hzsh/worldgen/block"

const (
	caveLevelSpacing = 28 // the least distance between two levels of caves
	maxCaveLevels    = 4
	caveRoof         = 8 // the least rock between a cave and the ground above
)

// drawCaves carves levels of caves under hills. The lowest has lava on its floor,
// and the one above it is partly flooded. If there is only one, it has water.
func drawCaves(c *canvas) {
	ground := c.noise(saltGround, hillOctaves...)
	c.land(&ground)
	lowest := c.bottom + 12
	highest := c.sea - 26
	levels := min(max((highest-lowest)/caveLevelSpacing+1, 1), maxCaveLevels)
	for n := range levels {
		middle := lowest + n*(highest-lowest)/max(levels-1, 1)
		fluid := block.Air
		if n == 1 || levels == 1 {
			fluid = c.fluid
		} else if n == 0 {
			fluid = c.lava
		}
		c.carve(saltCaves+2*uint64(n), middle, fluid, &ground)
	}
}

// carve makes one level of caves, whose floors lie a little below middle.
func (c *canvas) carve(salt uint64, middle int32, fluid block.State, ground *field) {
	room := c.noise(salt, octave{36, 18}, octave{10, 4})
	tilt := c.noise(salt+1, octave{26, 5})
	for i := range columns {
		// The height grows quickly near a wall and slowly further in, so there is headroom up to the edge.
		inside := room[i] + 3*unit
		size := min(2*inside, 2*unit+inside*2/3)
		floor := max(middle+(tilt[i]-size/3)>>8, c.bottom+2)
		roof := min(middle+(tilt[i]+size)>>8, ground[i]-caveRoof)
		if floor >= roof {
			continue
		}
		c.fillUnlessAir(i, max(floor-3, c.bottom+1), roof+3, c.surfaceAt(i, floor).lining)
		c.fill(i, floor, roof, block.Air)
		c.fillUnlessAir(i, floor, min(roof, middle-2), fluid)
	}
}

// drawNether makes a hall between a floor with lava in its hollows and a rough
// roof, with shelves of rock halfway up. The broader shelves stand on pillars.
func drawNether(c *canvas) {
	ground := c.noise(saltGround, octave{48, 14}, octave{16, 4}, octave{7, 1})
	c.land(&ground)
	roofs := c.noise(saltRoof, octave{32, 16}, octave{9, 5})
	shelves := c.noise(saltShelf, octave{40, 20}, octave{11, 3})
	hall := c.top - c.sea
	for i := range columns {
		roof := min(max(c.top-hall/5+roofs.blocks(i), ground[i]+4), c.top-1)
		c.fillRock(i, roof, c.top-1)
		c.fillUnlessAir(i, roof, min(roof+3, c.top-1), c.surfaceAt(i, roof).lining)
		c.fill(i, c.top-1, c.top, c.bedrock)

		depth := shelves.blocks(i) - 4
		top := c.sea + hall*2/5 + min(depth, 6)/2
		base := top - 2 - depth
		if depth > 6 {
			base = ground[i] - 4 // a pillar
		}
		if depth > 0 && top > ground[i] && top < roof {
			c.fillRock(i, base, top)
			c.cover(i, base+1, top)
		}
	}
}

package synthetic

import "hzsh/worldgen/block"

const (
	storeyHeight = 28 // the least distance between two storeys of caves
	maxStoreys   = 4
	caveRoof     = 8 // the least rock between a cave and the ground above
)

// drawCaves hollows storeys of caverns out of hills. The lowest has lava on its
// floor and the one above it is partly flooded; a lone storey has water.
func drawCaves(c *canvas) {
	ground := c.noise(saltGround, hillWaves...)
	c.land(&ground)
	lowest, highest := c.bottom+12, c.sea-26
	storeys := min(max((highest-lowest)/storeyHeight+1, 1), maxStoreys)
	for n := range storeys {
		middle := lowest + n*(highest-lowest)/max(storeys-1, 1)
		fluid := block.Air
		if n == min(1, storeys-1) {
			fluid = c.fluid
		} else if n == 0 {
			fluid = c.lava
		}
		c.hollow(saltCaves+2*uint64(n), middle, fluid, &ground)
	}
}

// hollow makes one storey of caverns, whose floors lie a little below middle.
func (c *canvas) hollow(salt uint64, middle int32, fluid block.State, ground *field) {
	room, tilt := c.noise(salt, wave{36, 18}, wave{10, 4}), c.noise(salt+1, wave{26, 5})
	for i := range columns {
		// Walls are steep and vaults are shallow, which leaves room to stand up to the edge.
		inside := room[i] + 3*unit
		size := min(2*inside, 2*unit+inside*2/3)
		floor := max(middle+(tilt[i]-size/3)>>8, c.bottom+2)
		roof := min(middle+(tilt[i]+size)>>8, ground[i]-caveRoof)
		if floor >= roof {
			continue
		}
		c.coat(i, max(floor-3, c.bottom+1), roof+3, c.surfaceAt(i, floor).lining)
		c.fill(i, floor, roof, block.Air)
		c.coat(i, floor, min(roof, middle-2), fluid)
	}
}

// drawNether makes a hall between a floor with lava in its hollows and a rough
// roof, with shelves of rock halfway up. The broader shelves stand on pillars.
func drawNether(c *canvas) {
	ground := c.noise(saltGround, wave{48, 14}, wave{16, 4}, wave{7, 1})
	c.land(&ground)
	hang, inland := c.noise(saltRoof, wave{32, 16}, wave{9, 5}), c.noise(saltShelf, wave{40, 20}, wave{11, 3})
	hall := c.top - c.sea
	for i := range columns {
		roof := min(max(c.top-hall/5+hang.blocks(i), ground[i]+4), c.top-1)
		c.fillRock(i, roof, c.top-1)
		c.coat(i, roof, min(roof+3, c.top-1), c.surfaceAt(i, roof).lining)
		c.fill(i, c.top-1, c.top, c.bedrock)

		depth := inland.blocks(i) - 4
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

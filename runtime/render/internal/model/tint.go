package model

import (
	"image/color"

	"hzsh/worldgen/block"
)

// A Pigment is one of the four colours that a biome gives to blocks.
type Pigment uint8

// The pigments. A Fixed block looks the same in every biome.
const (
	Fixed Pigment = iota
	Grass
	Foliage
	DryFoliage
	Water
	pigmentCount
)

// A Tint is the colour that a pigment has at some place.
type Tint color.RGBA

// Untinted leaves a block the colour that it has in the catalog.
var Untinted Tint

// A dye says how a block takes a tint. The game multiplies a tint by a pale
// or grey texture, so most blocks come out darker than the tint.
type dye struct {
	pigment    Pigment
	brightness int // as a percentage of the tint's
}

// dyes has the blocks that the game tints by biome. Other leaves, lily pads, stems and dry
// grass have fixed colours. Of petals and wildflowers it tints the stalks, which are not drawn.
var dyes = map[string]dye{
	"grass_block": {Grass, 86},
	"short_grass": {Grass, 80},
	"tall_grass":  {Grass, 76},
	"fern":        {Grass, 72},
	"potted_fern": {Grass, 72},
	"large_fern":  {Grass, 68},
	"bush":        {Grass, 70},
	"sugar_cane":  {Grass, 100},

	"oak_leaves":      {Foliage, 76},
	"jungle_leaves":   {Foliage, 82},
	"acacia_leaves":   {Foliage, 78},
	"dark_oak_leaves": {Foliage, 62},
	"mangrove_leaves": {Foliage, 70},
	"vine":            {Foliage, 60},

	"leaf_litter": {DryFoliage, 96},

	"water":          {Water, 94},
	"water_cauldron": {Water, 94},
}

// color returns what a block looks like under a tint.
func (d dye) color(b block.Block, tint Tint) color.RGBA {
	if d.pigment == Fixed || tint == Untinted {
		return b.Color()
	}
	c := Shade(color.RGBA(tint), d.brightness)
	if d.pigment == Water {
		// A bed of dirt or sand shows through, and would turn blue water violet and green water to mud.
		c.R -= c.R / 4
	}
	return c
}

package model

import (
	"image/color"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/world"
)

// A Scheme is the tints of one biome. The zero Scheme leaves every block Untinted.
type Scheme struct {
	tints  [pigmentCount]Tint
	swampy bool
}

// A scale gives a colour to each climate. Its rows are for temperatures
// of 0, 0.6 and 1.2, and each goes from a downfall of 0 to one of 1.
type scale [3]struct{ dry, wet uint32 }

// These are chosen by eye: blue-green in the cold, straw in dry heat, and vivid in wet heat.
var (
	grassScale      = scale{{0x94b094, 0x78ac90}, {0x92ba62, 0x6cba58}, {0xc2b258, 0x38c41e}}
	foliageScale    = scale{{0x749c74, 0x569870}, {0x74a840, 0x4ca436}, {0xaca232, 0x1eb40a}}
	dryFoliageScale = scale{{0x8e765c, 0x80664e}, {0xa27446, 0x98683a}, {0xb48a4a, 0xa46a2c}}
)

// What the grass modifiers make of grass, likewise.
var (
	forestShade = rgb(0x2e4210)
	swampOlive  = rgb(0x7c8446)
	swampGreen  = rgb(0x628646)
)

// SchemeOf returns a biome's own colours, and those of its climate where it has none.
func SchemeOf(c world.Colors) Scheme {
	ownOr := func(own color.RGBA, s scale) color.RGBA {
		if own.A > 0 {
			return own
		}
		return s.at(c.Temperature, c.Downfall)
	}
	grass := ownOr(c.Grass, grassScale)
	switch c.GrassModifier {
	case world.DarkForestGrass:
		grass = Mix(grass, forestShade, 45)
	case world.SwampGrass:
		grass = swampOlive // even in place of the biome's own colour, as in the game
	}
	return Scheme{
		tints: [pigmentCount]Tint{
			Grass:      Tint(grass),
			Foliage:    Tint(ownOr(c.Foliage, foliageScale)),
			DryFoliage: Tint(ownOr(c.DryFoliage, dryFoliageScale)),
			Water:      Tint(c.Water),
		},
		swampy: c.GrassModifier == world.SwampGrass,
	}
}

// At returns the tint of a pigment at a place in the biome.
func (s *Scheme) At(pigment Pigment, p geom.Pos) Tint {
	if s.swampy && pigment == Grass && world.InSwampPatch(p.X, p.Z) {
		return Tint(swampGreen)
	}
	return s.tints[pigment]
}

func (s scale) at(temperature, downfall float32) color.RGBA {
	const rowGap = 60 // in hundredths
	hundredths := func(x float32, most int32) int { return int(jmath.Clamp(jmath.Round(float32(x*100)), 0, most)) }
	warmth := hundredths(temperature, 2*rowGap)
	wetness := hundredths(downfall, 100)
	colorOfRow := func(row int) color.RGBA { return Mix(rgb(s[row].dry), rgb(s[row].wet), wetness) }
	colder := min(warmth/rowGap, len(s)-2)
	return Mix(colorOfRow(colder), colorOfRow(colder+1), (warmth-colder*rowGap)*100/rowGap)
}

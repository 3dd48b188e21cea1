package world

import (
	"image/color"

	"hzsh/worldgen/internal/noise"
)

// Colors is what a biome says of the colours of its plants and its water. Pictures read it, and no run does.
type Colors struct {
	// Each is the zero colour where the biome has none of its own.
	Grass, Foliage, DryFoliage, Water color.RGBA

	GrassModifier         GrassModifier
	Temperature, Downfall float32
}

// A GrassModifier changes the colour of a biome's grass. A mod may add others.
type GrassModifier string

// The game's grass modifiers, apart from "none".
const (
	DarkForestGrass GrassModifier = "dark_forest"
	SwampGrass      GrassModifier = "swamp"
)

// Colors returns a biome's colours under the world's packs. It reports false
// if they do not define the biome, or its file cannot be read.
func (w *World) Colors(b Biome) (Colors, bool) {
	if w.rules.Colors == nil {
		return Colors{}, false
	}
	return w.rules.Colors(b)
}

// InSwampPatch reports whether SwampGrass has the greener of its two colours in a column.
func InSwampPatch(x, z int32) bool {
	return noise.BiomeInfo(float64(float64(x)*0.0225), float64(float64(z)*0.0225)) < -0.1
}

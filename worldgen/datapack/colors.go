package datapack

import (
	"image/color"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/environment"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/world"
)

// colors reads each of a biome's colours by itself, so that a fault in one, or
// elsewhere in the file, leaves the others. It tells of none: package check does.
func (r *Registry) colors(b world.Biome) (world.Colors, bool) {
	tree, err := r.tree(Biomes, b.String())
	if err != nil {
		return world.Colors{}, false
	}
	temperature, hasTemperature := validValue[float32](tree.Get("temperature"))
	if !hasTemperature {
		temperature = world.Temperate.Temperature
	}
	downfall, _ := validValue[float32](tree.Get("downfall"))
	for _, m := range r.modifiersOf(b.String()) {
		if m.Action == mod.ReplaceClimate {
			temperature = m.Climate.Temperature
			downfall = m.Climate.Downfall
		}
	}
	effects := tree.Get("effects")
	modifier, _ := validValue[string](effects.Get("grass_color_modifier"))
	return world.Colors{
		Grass:         validColor(effects.Get("grass_color")),
		Foliage:       validColor(effects.Get("foliage_color")),
		DryFoliage:    validColor(effects.Get("dry_foliage_color")),
		Water:         validColor(effects.Get("water_color")),
		GrassModifier: world.GrassModifier(modifier),
		Temperature:   temperature,
		Downfall:      downfall,
	}, true
}

// validValue decodes n, and reports false if it is missing or faulty.
func validValue[T any](n *jsontree.Node) (value T, valid bool) {
	if n == nil {
		return value, false
	}
	decoded, err := codec.DecodeValue[T](codec.Codec{Schema: Schema}, "", n)
	if err != nil {
		return value, false
	}
	return decoded, true
}

// validColor returns the zero colour if n is missing or faulty.
func validColor(n *jsontree.Node) color.RGBA {
	packed, valid := validValue[environment.RGB](n)
	if !valid {
		return color.RGBA{}
	}
	return color.RGBA{R: uint8(packed >> 16), G: uint8(packed >> 8), B: uint8(packed), A: 255}
}

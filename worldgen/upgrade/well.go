package upgrade

import "hzsh/worldgen/resource"

// This file rebuilds the desert well.

const wellTemplate = "desert_well/well"

func (u *upgrader) splitDesertWell(old *node) parts {
	// An older jar has no templates for it, and they are not ours to ship.
	if !u.stack.Has(templateRegistry, resource.Qualify(wellTemplate)) {
		return desertWell(placed(masonry()), func() *node { return simpleBlock(state("suspicious_sand")) })
	}
	well := desertWell(placed(template(wellTemplate), shift(0, -2, 0)), buriedLoot)
	// It is the type that needs the game's templates, should there be no game data.
	inheritPlaces(well.plant, old.Get("type").Place)
	return well
}

func desertWell(well *node, find func() *node) parts {
	pieces := []*node{well}
	for _, y := range []int64{-1, -2} {
		var spots []*node
		for _, s := range underWater {
			spots = append(spots, shift(s.x, y, s.z))
		}
		pieces = append(pieces, placed(find(), typed("randomly_selected").Set("placements", list(spots...))))
	}
	return parts{plant: overlay(pieces...), tail: onFirmSand(), early: true}
}

// underWater is the well's centre and its four sides.
var underWater = []side{{}, west, south, east, north}

func onFirmSand() []*node {
	firm := typed("volume_match").Set("min", triple(-2, -2, -2)).Set("max", triple(2, -1, 2)).Set("match", not(air()))
	return []*node{shift(0, -1, 0), filter(allOf(isBlock("sand"), firm))}
}

func template(name string) *node {
	return typed("template").Set("templates", list(weighted(object().Set("id", id(name)), 1)))
}

func buriedLoot() *node {
	rule := object().
		Set("input_predicate", object().Set("predicate_type", id("block_match")).Set("block", id("suspicious_sand"))).
		Set("location_predicate", object().Set("predicate_type", id("always_true"))).
		Set("output_state", id("suspicious_sand")).
		Set("block_entity_modifier", typed("append_loot").Set("loot_table", id("archaeology/desert_well")))
	processor := object().Set("processor_type", id("rule")).Set("rules", list(rule))
	return template("desert_well/suspicious_sand").Set("processors", object().Set("processors", list(processor)))
}

// masonry builds the well block by block, around the centre of its water.
func masonry() *node {
	base := typed("cuboid").Set("xz_size", integer(4)).Set("y_size", integer(2))
	blocks := []*node{placed(simpleBlock(state("sandstone")), shift(-2, -2, -2), base)}
	for y := int64(-1); y <= 4; y++ {
		for x := int64(-2); x <= 2; x++ {
			for z := int64(-2); z <= 2; z++ {
				if block := wellBlock(max(x, -x), y, max(z, -z)); block != "" {
					blocks = append(blocks, placed(simpleBlock(state(block)), shift(x, y, z)))
				}
			}
		}
	}
	return overlay(blocks...)
}

// wellBlock takes x and z as distances from the centre. It leaves out the base.
func wellBlock(x, y, z int64) string {
	switch ring := max(x, z); {
	case y == -1 && x+z <= 1:
		return "sand"
	case y == 0 && x+z <= 1:
		return "water"
	case y == 1 && ring == 2 && x+z == 2, y == 4 && ring == 1:
		return "sandstone_slab"
	case y == 1 && ring == 2, y >= 1 && x == 1 && z == 1, y == 4 && ring == 0:
		return "sandstone"
	}
	return ""
}

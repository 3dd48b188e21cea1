package model

import (
	"image/color"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// The colours that are no block's own.
var (
	white = rgb(0xffffff)
	cream = rgb(0xe6dcc4)
	stalk = rgb(0x4a8a34)
	twig  = rgb(0x6d5533)
	berry = rgb(0xc8402c)
	amber = rgb(0xf6b03c)
	iron  = rgb(0xd0d0d4)
	soot  = rgb(0x3a3632)
)

func colorOf(id string) color.RGBA { return block.Must(id).Color() }

// material returns what the block is made of, going by its name.
func (b builder) material() skin {
	c := b.Color
	switch {
	case b.state.Block().IsPlaceholder():
		return all(framed(c))
	case b.state.Family() == block.FamilySnowySoil:
		if b.state.Bool(block.Snowy) {
			c = colorOf("snow")
		}
		return turf(c, colorOf("dirt"))
	case b.named("nylium"):
		return turf(c, colorOf("netherrack"))
	case b.state.Has(block.Axis):
		return b.pillar()
	case b.named("_ore"):
		return all(b.ore())
	case b.name == "red_mushroom_block":
		return all(spots.over(grainy(c, 4), cream))
	case b.named("amethyst", "_ice", "obsidian"):
		return all(faceted(c))
	case b.named("magma", "glowstone", "shroomlight"):
		return all(molten(c))
	case b.named("brick", "tiles"):
		return all(courses.over(grainy(c, 6), Shade(c, 76)))
	case b.named("sandstone", "dripstone", "bee") || b.wooden():
		return all(layered(c))
	case b.named("polished", "chiseled", "cut_", "smooth_stone"):
		return all(framed(c))
	case b.named("cobble", "gravel", "coral", "wart", "bedrock", "sculk", "moss", "netherrack", "granite", "diorite"):
		return all(grainy(c, 14))
	case b.named("snow", "concrete", "terracotta", "sand", "mushroom", "calcite", "clay"):
		return all(grainy(c, 3))
	}
	return all(grainy(c, 7))
}

// wooden reports whether the block is planks, or is cut from them.
func (b builder) wooden() bool {
	_, found := block.Lookup(b.name[:max(0, strings.LastIndex(b.name, "_"))] + "_planks")
	return found
}

// turf is soil with a layer on top that hangs over its sides.
func turf(top, soil color.RGBA) skin {
	return topped(grainy(top, 5), fringe.over(grainy(soil, 9), top), grainy(soil, 9))
}

// pillar runs the grain along the block's axis, and gives a log its rings.
func (b builder) pillar() skin {
	side, end := furrowed(b.Color), grainy(b.Color, 8)
	if b.named("deepslate") {
		side = layered(b.Color)
	} else if b.named("birch") && !b.named("stripped") {
		side = dashes.over(grainy(b.Color, 3), soot)
	}
	wood := strings.NewReplacer("stripped_", "", "_log", "", "_stem", "").Replace(b.name)
	if planks, isLog := block.Lookup(wood + "_planks"); isLog {
		end = rings.in(planks.Color(), b.Color)
	} else if b.named("_wood", "_hyphae") {
		end = side
	}
	lying := side.transposed()
	switch b.state.Value(block.Axis) {
	case geom.X.String():
		return skin{lying, lying, lying, lying, end, end}
	case geom.Z.String():
		return skin{side, side, end, end, lying, lying}
	}
	return topped(end, side, end)
}

// ore sets nuggets in the rock that holds them. A block's own colour is a blend
// of the two, so the nuggets lie beyond it, away from the rock's.
func (b builder) ore() Texture {
	rock := colorOf("stone")
	if b.named("deepslate") {
		rock = colorOf("deepslate")
	} else if b.named("nether") {
		rock = colorOf("netherrack")
	}
	return nuggets.over(grainy(rock, 7), Mix(rock, b.Color, 130))
}

// foliage is dappled, with gaps to see through.
func (b builder) foliage() Texture {
	c, blossom := b.Color, b.Color
	if b.named("flowering") {
		c = colorOf("azalea_leaves")
		blossom = colorOf("spore_blossom")
	}
	t := grainy(c, 13)
	for i := range t {
		switch chance := noise(i, 1, 100); {
		case chance < 13:
			t[i].A = 0
		case chance < 28:
			t[i] = Mix(Shade(blossom, 114), white, 6)
		}
	}
	return t
}

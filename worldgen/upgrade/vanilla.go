package upgrade

// A split is a vanilla feature that lost its spreading or its gate to the placed
// features that use it.
type split struct {
	since    Format
	old, new string
	// parts gives the modifiers that were lost, and a plant if the feature
	// called new will not do.
	parts func() parts
	// shared says that several old features became the one called new. An
	// override of one must leave the others alone, so it keeps its old id.
	shared bool
	// borrowed says that new is not this one's to define: another old feature has
	// the better claim to it, or 26.3 has no such id.
	borrowed bool
	// bare says that vanilla's users of new dropped the modifiers.
	bare bool
}

// splits lists those that share a new id in the order in which to recognise their users.
var splits = []split{
	patch("patch_berry_bush", "berry_bush", 96, 7, 3, airOn("grass_block")),
	patch("patch_brown_mushroom", "brown_mushroom", 96, 7, 3, air()),
	patch("patch_bush", "bush", 24, 5, 3, air()),
	patch("patch_cactus", "cactus", 10, 7, 3, allOf(air(), survives("cactus"))),
	patch("patch_crimson_roots", "crimson_roots", 96, 7, 3, air()),
	patch("patch_dead_bush", "dead_bush", 4, 7, 3, air()),
	patch("patch_dry_grass", "dry_grass", 64, 7, 3, air()),
	patch("patch_fire", "patch_fire", 96, 7, 3, airOn("netherrack")),
	patch("patch_firefly_bush", "firefly_bush", 20, 4, 3, air()),
	patch("patch_grass_jungle", "grass_jungle", 32, 7, 3, allOf(air(), not(below(isBlock("podzol"))))),
	patch("patch_large_fern", "large_fern", 96, 7, 3, air()),
	patch("patch_leaf_litter", "leaf_litter", 32, 7, 3, airOn("grass_block")),
	patch("patch_melon", "melon", 64, 7, 3, allOf(typed("replaceable"), isFluid("empty"), below(isBlock("grass_block")))),
	patch("patch_pumpkin", "pumpkin", 96, 7, 3, airOn("grass_block")),
	patch("patch_red_mushroom", "red_mushroom", 96, 7, 3, air()),
	patch("patch_soul_fire", "patch_soul_fire", 96, 7, 3, airOn("soul_soil")),
	patch("patch_sugar_cane", "sugar_cane", 20, 4, 0, allOf(air(), survives("sugar_cane"), besideWater())),
	patch("patch_sunflower", "sunflower", 96, 7, 3, air()),
	patch("patch_taiga_grass", "taiga_grass", 32, 7, 3, air()),
	patch("patch_tall_grass", "tall_grass", 96, 7, 3, air()),
	patch("patch_waterlily", "waterlily", 10, 7, 3, air()),

	patch("flower_cherry", "flower_cherry", 96, 6, 2, air()),
	patch("flower_default", "flower_default", 64, 7, 3, air()),
	patch("flower_flower_forest", "flower_flower_forest", 96, 6, 2, air()),
	patch("flower_meadow", "flower_meadow", 96, 6, 2, air()),
	patch("flower_pale_garden", "flower_pale_garden", 1, 0, 0, air()).dropped(),
	patch("flower_plain", "flower_plain", 64, 6, 2, air()),
	patch("flower_swamp", "flower_swamp", 64, 6, 2, air()),
	patch("pale_forest_flowers", "pale_forest_flower", 96, 7, 3, air()),

	patch("patch_grass", "grass", 32, 7, 3, air()).sharing(),
	patch("patch_grass_meadow", "grass", 16, 7, 3, air()).borrowing(),
	split{since: v26_1, old: "single_piece_of_grass", new: "grass", parts: func() parts { return parts{} }}.borrowing().dropped(),
	patch("wildflowers_birch_forest", "wildflower", 64, 6, 2, air()).sharing(),
	patch("wildflowers_meadow", "wildflower", 8, 6, 2, air()).borrowing(),

	split{since: v1_21_2, old: simpleSeagrass, new: simpleSeagrass, parts: func() parts {
		return parts{plant: simpleBlock(state("seagrass"))}
	}}.borrowing(),

	rebuilt("basalt_pillar", basaltPillar),
	rebuilt("desert_well", func() parts { return parts{tail: onFirmSand(), early: true} }),
	rebuilt("glowstone_extra", glowstoneBlob),
	rebuilt("kelp", kelp),
	rebuilt("sea_pickle", func() parts { return onSeabed(nil, count(integer(20))) }),
	rebuilt("seagrass_mid", seagrassTail),
	rebuilt("seagrass_short", seagrassTail),
	rebuilt("seagrass_slightly_less_short", seagrassTail),
	rebuilt("seagrass_tall", seagrassTail),
	rebuilt("twisting_vines", func() parts { return twistingVines(8, 4, 8) }),
	rebuilt("weeping_vines", weepingVines),
	rebuilt("crimson_forest_vegetation", netherTail(8, 4)),
	rebuilt("nether_sprouts", netherTail(8, 4)),
	rebuilt("warped_forest_vegetation", netherTail(8, 4)),

	bonemeal("crimson_forest_vegetation", netherTail(3, 1)),
	bonemeal("nether_sprouts", netherTail(3, 1)),
	bonemeal("warped_forest_vegetation", netherTail(3, 1)),
	bonemeal("twisting_vines", func() parts { return twistingVines(3, 1, 2) }),
}

func patch(old, new string, tries, xz, y int64, where *node) split {
	return split{since: v26_1, old: old, new: new, parts: func() parts {
		return parts{tail: []*node{count(integer(tries)), scatter(xz, y), filter(where.Clone())}}
	}}
}

// rebuilt is a feature of a removed type that kept its id.
func rebuilt(name string, build func() parts) split {
	return split{since: v26_3, old: name, new: name, parts: func() parts {
		p := build()
		p.plant = nil
		return p
	}}
}

// bonemeal is the small copy of a Nether plant that 26.3 dropped.
func bonemeal(name string, build func() parts) split {
	return split{since: v26_3, old: name + "_bonemeal", new: name, parts: build}.borrowing()
}

func (s split) sharing() split   { s.shared = true; return s }
func (s split) borrowing() split { s.shared, s.borrowed = true, true; return s }
func (s split) dropped() split   { s.bare = true; return s }

func airOn(block string) *node { return allOf(air(), below(isBlock(block))) }

func survives(block string) *node { return typed("would_survive").Set("state", id(block)) }

func besideWater() *node {
	var tests []*node
	for _, s := range []side{east, west, south, north} {
		tests = append(tests, isFluid("water", "flowing_water").Set("offset", triple(s.x, -1, s.z)))
	}
	return anyOf(tests...)
}

func seagrassTail() parts { return onSeabed(nil) }

func netherTail(width, height int64) func() parts {
	return func() parts { return parts{tail: onNylium(count(integer(width*width)), scatter(width-1, height-1))} }
}

// leafLitter lists the features, and placed features, whose ids gained
// "_leaf_litter" in 1.21.5.
var leafLitter = []string{"fancy_oak_bees_0002", "oak_bees_0002", "trees_birch_and_oak"}

const leafLitterSuffix = "_leaf_litter"

// simpleSeagrass is a feature, and a placed feature, that went with no successor.
const simpleSeagrass = "seagrass_simple"

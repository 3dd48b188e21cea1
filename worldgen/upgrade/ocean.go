package upgrade

import "math"

// This file rebuilds the ocean's removed types.

func water() *node { return isBlock("water") }

func kelp() parts {
	return parts{
		plant: stalk("up", allOf(water(), above(water())), uniform(0, 9), "kelp_plant", randomized("kelp", "age", 20, 23)),
		tail: []*node{
			heightmap("OCEAN_FLOOR"),
			filter(allOf(water(), above(water()), onSturdyGround(), not(below(inTag("cannot_support_kelp"))))),
		},
		early: true,
	}
}

// onSeabed scatters plant over the floor around the origin.
func onSeabed(plant *node, first ...*node) parts {
	return parts{plant: plant, tail: append(first, scatter(7, 0), heightmap("OCEAN_FLOOR"), filter(water())), early: true}
}

func splitSeagrass(_ *upgrader, old *node) parts {
	probability, ok := floatOf(old.Get("probability"))
	if !ok || probability < 0 || probability > 1 {
		return parts{}
	}
	// Vanilla's weights are percentages. A finer probability needs finer ones.
	total := 100.0
	if percent := float64(probability * total); math.Abs(percent-math.Round(percent)) > 1e-4 {
		total = 1e6
	}
	tall := int64(math.Round(probability * total))
	return onSeabed(selector(
		weighted(placed(simpleBlock(state("tall_seagrass")), filter(above(water()))), tall),
		weighted(placed(simpleBlock(state("seagrass"))), int64(total)-tall),
	))
}

func pickle() *node { return simpleBlock(randomized("sea_pickle", "pickles", 1, 4)) }

func splitSeaPickle(_ *upgrader, old *node) parts {
	if !has(old, "count") {
		return parts{}
	}
	return onSeabed(pickle(), count(old.Get("count")))
}

// coralStep is for the two corals that kept their type but came to need a feature.
func coralStep(name string) step {
	return step{
		since: v26_3, message: "the feature of " + name + " became required", instead: "add the feature that places each coral block",
		match: func(s site) bool { return s.isFeature(name) && !has(s.node, "feature") },
		apply: func(u *upgrader, s site) {
			u.noteImitation(name, s.node)
			replace(s.node, coralOfAnyColour(name))
		},
	}
}

func coralOfAnyColour(name string) *node {
	return anyColour(func(block *node) *node {
		return placed(typed(name).Set("feature", placed(block, coralFits())))
	})
}

func coralMushroom() parts {
	return parts{plant: anyColour(func(block *node) *node {
		shell := typed("cuboid").Set("xz_size", uniform(3, 5)).Set("y_size", uniform(3, 5)).
			Set("include_edges", boolean(false)).Set("include_interior", boolean(false))
		return placed(block, offset(integer(0), uniform(-3, -1), integer(0)), shell, chance(decimal(0.9)), coralFits())
	})}
}

func coralFits() *node { return filter(allOf(anyOf(water(), inTag("corals")), above(water()))) }

// anyColour picks one of five copies of a shape, each built of one coral block.
// The block is spelled out, since an older jar has no coral/ features to name.
func anyColour(shape func(block *node) *node) *node {
	var choices []*node
	for _, colour := range []string{"tube", "brain", "bubble", "fire", "horn"} {
		choices = append(choices, shape(overlay(placed(simpleBlock(state(colour+"_coral_block"))), placed(coralGrowth()))))
	}
	return typed("simple_random_selector").Set("features", list(choices...))
}

// coralGrowth is what grows on one coral block.
func coralGrowth() *node {
	anyIn := func(tag string) *node { return typed("random_block").Set("blocks", tagID(tag)) }
	top := selector(
		weighted(placed(simpleBlock(anyIn("corals"))), 20),
		weighted(placed(pickle()), 3),
		weighted(placed(typed("no_op")), 57),
	)
	growths := []*node{placed(top, shift(0, 1, 0))}
	for _, s := range []side{north, east, south, west} {
		fan := typed("rotated").Set("state", anyIn("wall_corals")).Set("direction", text(s.name))
		growths = append(growths, placed(simpleBlock(fan), chance(decimal(0.2)), shift(s.x, 0, s.z), filter(water())))
	}
	return overlay(growths...)
}

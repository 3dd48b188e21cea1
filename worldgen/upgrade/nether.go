package upgrade

import "slices"

// This file rebuilds the Nether's removed types.

// neighbourSpread grows a clump of block in the air.
func neighbourSpread(block string, neighbours *node, attempts int64, xz, y *node) *node {
	return typed("random_neighbor_spread").Set("block", state(block)).Set("accepted_neighbors", neighbours).
		Set("can_replace", air()).Set("attempts", integer(attempts)).Set("xz_offset", xz).Set("y_offset", y)
}

func glowstoneBlob() parts {
	return parts{
		plant: neighbourSpread("glowstone", set("glowstone"), 1500, triangle(7), uniform(-11, 0)),
		tail:  []*node{filter(allOf(air(), above(isBlock("netherrack", "basalt", "blackstone"))))},
		early: true,
	}
}

func splitNetherVegetation(u *upgrader, old *node) parts {
	size, ok := positive(old, "spread_width", "spread_height")
	if !ok || !has(old, "state_provider") {
		return parts{}
	}
	width, height := size[0], size[1]
	return parts{plant: simpleBlock(old.Get("state_provider")), tail: onNylium(u.spread(old, width*width, width-1, height-1)...)}
}

func onNylium(spread ...*node) []*node {
	return slices.Concat([]*node{filter(below(inTag("nylium")))}, spread, []*node{filter(air())})
}

// vineHeight is usually from least to most. One vine in six was twice as long,
// and one in five as short as can be.
func vineHeight(least, most int64) *node {
	return typed("weighted_list").Set("distribution", list(
		weighted(uniform(least, most), 10),
		weighted(uniform(least+1, 2*most+1), 2),
		weighted(integer(least), 3),
	))
}

func splitTwistingVines(_ *upgrader, old *node) parts {
	size, ok := positive(old, "spread_width", "spread_height", "max_height")
	if !ok {
		return parts{}
	}
	p := twistingVines(size[0], size[1], size[2])
	waiveSpreads(p.tail)
	return p
}

func twistingVines(width, height, longest int64) parts {
	onGround := func() *node {
		return filter(allOf(air(), below(isBlock("netherrack", "warped_nylium", "warped_wart_block"))))
	}
	findGround := typed("environment_scan").Set("direction_of_search", text("down")).
		Set("target_condition", not(air())).Set("max_steps", integer(32))
	counts, _ := repeat(width * width)
	return parts{
		plant: stalk("up", air(), vineHeight(0, longest-1), "twisting_vines_plant", randomized("twisting_vines", "age", 17, 25)),
		tail: slices.Concat([]*node{onGround()}, counts, []*node{
			offset(uniform(-width, width), uniform(-height, height), uniform(-width, width)),
			shift(0, -1, 0), findGround, shift(0, 1, 0), onGround(),
		}),
	}
}

func weepingVines() parts {
	underRoof := func() *node { return filter(allOf(air(), above(isBlock("netherrack", "nether_wart_block")))) }
	wart := neighbourSpread("nether_wart_block", set("netherrack", "nether_wart_block"), 200, triangle(5), trapezoid(-4, 1, 3))
	vine := stalk("down", air(), vineHeight(1, 8), "weeping_vines_plant", randomized("weeping_vines", "age", 17, 25))
	return parts{
		plant: overlay(placed(wart), placed(vine, count(integer(100)), offset(triangle(7), trapezoid(-4, 1, 3), triangle(7)), underRoof())),
		tail:  []*node{underRoof()},
	}
}

func splitBasaltColumns(_ *upgrader, old *node) parts {
	if !has(old, "reach") || !has(old, "height") {
		return parts{}
	}
	cluster := func(reach, columns int64) *node {
		underSea := typed("height_range").
			Set("min_inclusive", object().Set("above_bottom", integer(0))).
			Set("max_inclusive", object().Set("relative_to_sea_level", integer(0)))
		return placed(typed("stepped_column_cluster").Set("block", state("basalt")).
			Set("continue_through", isBlock("basalt")).
			Set("can_replace", anyOf(air(), allOf(isBlock("lava"), underSea))).
			Set("cannot_place_on", tagID("cannot_place_basalt_pillar_on")).
			Set("cluster_reach", integer(reach)).Set("column_count", integer(columns)).
			Set("column_reach", old.Get("reach").Clone()).Set("height", old.Get("height").Clone()))
	}
	return parts{plant: selector(weighted(cluster(5, 50), 9), weighted(cluster(8, 15), 1))}
}

func basaltPillar() parts {
	pillar := func() *node {
		return typed("single_block_pillar").Set("block", state("basalt")).Set("can_replace", air()).Set("direction", text("down"))
	}
	apron := typed("projected_random_patchy_square").Set("block", onlyIf(not(below(air())), state("basalt"))).
		Set("project_through", air()).Set("size", integer(3)).Set("max_projection_height", integer(3))
	foot := []*node{placed(apron, shift(0, -1, 0))}
	var flanks []*node
	for _, s := range []side{east, west, south, north} {
		foot = append(foot, placed(simpleBlock(state("basalt")), typed("rarity_filter").Set("chance", integer(2)), shift(s.x, 0, s.z)))
		flanks = append(flanks, placed(pillar().Set("chance_to_continue", decimal(0.9)), shift(s.x, 0, s.z)))
	}
	centre := placed(pillar().Set("cap_feature", placed(overlay(foot...))))
	return parts{
		plant: overlay(slices.Insert(flanks, 0, centre)...),
		tail:  []*node{filter(allOf(air(), not(above(air()))))},
		early: true,
	}
}

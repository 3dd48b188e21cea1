"""The frame of a tree: room, soil, roots, leaf distances and edges."""

load("../lib/parity.star", "MAX_INT", "MIN_INT", "assert_same_stream")
load("../lib/trees.star", "FOOT", "NO_FOLIAGE", "SIDES", "at", "draw_height", "meadow", "notes", "places", "pole", "stream_pairs", "toward", "tree")

BLOB = trees.blob_foliage_placer(2, 0, 3)

def test_an_obstacle_is_named_and_costs_the_size_draws():
    """specified: features.tree draws its sizes, then finds the lowest obstacle and writes nothing."""
    for got, want in stream_pairs():
        world = meadow()
        world.set(at(1, 3, -1), "stone")
        world.set(at(-1, 4, 0), "glass")
        run = world.place(tree(foliage = trees.blob_foliage_placer(ints.uniform(1, 3), ints.uniform(0, 4), 3)), at = FOOT, stream = got)
        assert.eq((run.placed, run.writes), (False, []))
        assert.eq(notes(run), [("no room for the tree to grow", at(1, 3, -1), "minecraft:stone")])
        draw_height(want)
        want.next_int(3)
        assert_same_stream(got, want)

def _fits(size, obstacle, block = "stone", **fields):
    world = meadow()
    world.set(at(*obstacle), block)
    return world.place(tree(pole(6), minimum_size = size, **fields), at = FOOT).placed

def test_sizes_give_a_radius_to_each_level():
    """specified: trees.two_layers_feature_size and trees.three_layers_feature_size, up to one above the top."""
    for size, radii in [
        (trees.two_layers_feature_size(limit = 2, lower_size = 1, upper_size = 3), [1, 1, 3, 3, 3, 3, 3, 3]),
        (trees.three_layers_feature_size(limit = 1, upper_limit = 2, middle_size = 2, upper_size = 1), [0, 2, 2, 2, 1, 1, 1, 1]),
    ]:
        for y, radius in enumerate(radii):
            assert.false(_fits(size, (radius, y, -radius)))
            assert.true(_fits(size, (radius + 1, y, 0)))
        assert.true(_fits(size, (0, 8, 0)))

def test_logs_and_leaves_are_no_obstacle_but_vines_are():
    """specified: features.tree minds vines unless ignore_vines is set."""
    size = trees.two_layers_feature_size()
    assert.eq([_fits(size, (1, 2, 0), block) for block in ["birch_log", "birch_leaves", "vine"]], [True, True, False])
    assert.true(_fits(size, (1, 2, 0), "vine", ignore_vines = True))

def test_a_bad_ignore_vines_in_a_file_is_false():
    """specified: features.tree is lenient about ignore_vines alone. A constructor is not."""
    plain = tree(pole(6))
    assert.eq(features.decode(plain.to_json() | {"ignore_vines": "yes"}), plain)
    assert.fails(lambda: plain.replace(ignore_vines = "yes"), "ignore_vines")

def test_a_clipped_tree_ends_two_below_the_obstacle():
    """specified: min_clipped_height of trees.two_layers_feature_size is the shortest trunk allowed."""
    for ceiling, logs in [(5, 0), (6, 4), (9, 7), (10, 8)]:
        world = meadow()
        world.set(at(0, ceiling, 0), "stone")
        run = world.place(tree(pole(8), minimum_size = trees.two_layers_feature_size(min_clipped_height = 4)), at = FOOT)
        assert.eq(places(run, "oak_log"), [at(0, y, 0) for y in range(logs)])

def test_the_world_bounds_a_tree():
    """specified: features.tree needs a level under its foot and one over its top."""
    for y, want in [(-64, ["too low in the world for a tree"]), (-63, []), (314, []), (315, ["the tree is too tall for the world"])]:
        run = worlds.flat("air").place(tree(), at = (8, y, 8))
        assert.eq(([reason for reason, _, _ in notes(run)], run.placed), (want, not want))

def test_a_tree_of_nothing_is_not_placed():
    """specified: features.tree is false, and runs no decorator, with neither log nor leaf."""
    for got, want in stream_pairs():
        assert.false(meadow().place(tree(pole(0), NO_FOLIAGE, trees.cocoa(1)), at = FOOT, stream = got).placed)
        draw_height(want)
        assert_same_stream(got, want)

def test_soil_is_written_first_and_untested():
    """specified: features.tree writes what below_trunk_provider gives, and everything with flags 19."""
    run = meadow("bedrock").place(tree(pole(2), below_trunk_provider = "mud"), at = FOOT)
    assert.eq([(pos, state.name, flags) for pos, state, flags in run.writes], [
        (at(0, -1, 0), "minecraft:mud", 19),
        (at(0, 0, 0), "minecraft:oak_log", 19),
        (at(0, 1, 0), "minecraft:oak_log", 19),
    ])

def test_leaves_spare_a_players_and_take_in_still_water():
    """specified: the leaves of features.tree are waterlogged by a source only, and keep off persistent leaves."""
    world = meadow()
    before = ["water", "water[level=1]", "birch_leaves[persistent=true]", "birch_leaves"]
    for side, block in zip(SIDES, before):
        world.set(toward(at(0, 3, 0), side, 2), block)
    world.place(tree(foliage = BLOB), at = FOOT)
    after = ["oak_leaves[waterlogged=true]", "oak_leaves[waterlogged=false]", "birch_leaves", "oak_leaves"]
    for side, block in zip(SIDES, after):
        assert.true(world.get(toward(at(0, 3, 0), side, 2)).matches(block), block)

def test_distances_run_out_after_six_leaves():
    """specified: features.tree counts steps from a log, which has one answer while every path is a chain."""
    world = meadow()
    world.fill(at(-9, 1, -9), at(9, 1, 9), "stone")
    world.fill(at(0, 1, 0), at(9, 1, 0), "air")
    size = trees.two_layers_feature_size(upper_size = 0)
    world.place(tree(pole(1), trees.bush_foliage_placer(9, 0, 0), minimum_size = size), at = FOOT)
    assert.eq([world.get(at(x, 1, 0)).properties["distance"] for x in range(9)], list("123456777".elems()))

def test_the_edge_pass_breaks_what_lost_its_support():
    """specified: a trunk of features.tree through the foot of a tall plant removes the top, with flags 2."""
    world = meadow()
    world.set(FOOT, "tall_grass[half=lower]")
    world.set(at(0, 1, 0), "tall_grass[half=upper]")
    run = world.place(tree(pole(1)), at = FOOT)
    assert.eq([(pos, flags) for pos, state, flags in run.writes if state.matches("air")], [(at(0, 1, 0), 2)])

def _roots(lift, length = 8, cover = None):
    rules = dict(
        can_grow_through = ["mud"],
        muddy_roots_in = ["mud"],
        muddy_roots_provider = "muddy_mangrove_roots",
        max_root_width = 8,
        max_root_length = length,
        random_skew_chance = 1,
    )
    return trees.mangrove_root_placer(lift, "mangrove_roots", rules, above_root_placement = cover)

def test_roots_that_always_skew_go_straight_down():
    """specified: trees.mangrove_root_placer draws once a step, and is muddy in mud and waterlogged in any water."""
    for got, want in stream_pairs():
        world = meadow("mud")
        world.set(at(1, 0, 0), "water[level=3]")
        run = world.place(tree(root_placer = _roots(2)), at = FOOT, stream = got)
        assert.eq(places(run, "mangrove_roots"), [at(0, 1, 0)] + [toward(at(0, y, 0), side) for side in SIDES for y in [1, 0, 2]])
        assert.eq(places(run, "muddy_mangrove_roots"), [toward(at(0, -1, 0), side) for side in SIDES])
        assert.eq(places(run, "mangrove_roots[waterlogged=true]"), [at(1, 0, 0)])
        assert.eq(places(run, "oak_log")[0], at(0, 2, 0))
        draw_height(want)
        for _ in range(4 * 4):
            want.next_float()
        assert_same_stream(got, want)

def test_roots_are_covered_where_there_is_air():
    """specified: above_root_placement of trees.mangrove_root_placer draws for each root."""
    for got, want in stream_pairs():
        cover = dict(above_root_provider = "moss_carpet", above_root_placement_chance = 0.5)
        run = meadow().place(tree(root_placer = _roots(0, cover = cover)), at = FOOT, stream = got)
        draw_height(want)
        for _ in SIDES:
            want.next_float()
        assert.eq(places(run, "moss_carpet"), [toward(at(0, 1, 0), side) for side in SIDES if want.next_float() < 0.5])
        assert_same_stream(got, want)

def test_roots_fail_the_whole_tree():
    """specified: trees.mangrove_root_placer writes nothing if a root is too long, or the trunk has no room below."""
    run = meadow().place(tree(root_placer = _roots(3, length = 3)), at = FOOT)
    assert.eq((run.placed, run.writes), (False, []))
    assert.eq(notes(run), [("a root reached no ground within max_root_length", at(0, 0, -1), "minecraft:air")])
    assert.true(meadow().place(tree(root_placer = _roots(3, length = 4)), at = FOOT).placed)

    world = meadow()
    world.set(at(0, 1, 0), "stone")
    assert.eq(notes(world.place(tree(root_placer = _roots(3)), at = FOOT)), [("no room for roots under the trunk", at(0, 1, 0), "minecraft:stone")])

def test_extreme_trees_end_in_an_error():
    """specified: features.tree stops where the game would throw, and at the limits of work and size."""
    far_branches = trees.upwards_branching_trunk_placer(30, 0, 0, 1, ints.uniform(0, MAX_INT - 1), 1, [])
    for feature, message in [
        (tree(foliage = trees.random_spread_foliage_placer(0, 0, 2, 10)), "bound"),
        (tree(pole(5), NO_FOLIAGE, trees.place_on_ground("poppy", radius = MAX_INT)), "bound"),
        (tree(pole(5), NO_FOLIAGE, trees.place_on_ground("poppy", tries = MAX_INT)), "budget"),
        (tree(far_branches, BLOB), "limit of 16777216 blocks"),
    ]:
        assert.contains(meadow().place(feature, at = FOOT, budget = 1 << 16, check = False, record = False).error, message)

def test_every_trunk_takes_every_foliage_anywhere():
    """pinned: any pair of parts ends, at its least and greatest size and where coordinates wrap."""
    decorators = [
        trees.attached_to_leaves(0.1, 1, 0, "glass", 1, SIDES),
        trees.leave_vine(0.1),
        trees.beehive(1),
        trees.alter_ground("podzol"),
        trees.shelf_mushroom(1),
        trees.creaking_heart(1),
    ]
    for n, origin in [(0, FOOT), (1, (MAX_INT, 70, MIN_INT)), (9, (MIN_INT, 70, MAX_INT)), (16, FOOT), (5, (8, MAX_INT - 2, 8))]:
        height, some = (2 * n, 0, 0), max(n, 1)
        trunks = [getattr(trees, name + "_trunk_placer")(*height) for name in ["straight", "forking", "giant", "mega_jungle", "dark_oak", "fancy"]] + [
            trees.bending_trunk_placer(*height + (some,)),
            trees.upwards_branching_trunk_placer(*height + (some, n, 1, [])),
            trees.cherry_trunk_placer(*height + (3, max(n, 2), (-16, 0), -n)),
            trees.poplar_trunk_placer(*height + (8, 4)),
        ]
        crowns = [getattr(trees, name + "_foliage_placer")(n, n, n) for name in ["blob", "bush", "fancy", "jungle", "spruce", "pine", "mega_pine"]] + [
            trees.mega_pine_foliage_placer(n, n, 0),
            trees.acacia_foliage_placer(n, n),
            trees.dark_oak_foliage_placer(n, n),
            trees.random_spread_foliage_placer(some, n, some, n),
            trees.cherry_foliage_placer(n, n, max(n, 4), 0.5, 0.5, 0.5, 0.5),
            trees.poplar_foliage_placer(n, n, max(n, 5), 0.5),
        ]
        world = meadow()
        for trunk in trunks:
            for crown in crowns:
                error = world.fork().place(tree(trunk, crown, *decorators), at = origin, budget = 1 << 14, check = False, record = False).error
                assert.true(error == None or "budget" in error or "limit" in error, error)

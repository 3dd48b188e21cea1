"""Vegetation patches and root systems."""

load(
    "../lib/bench.star",
    "AIR", "DOWN", "DRAWN_GOLD", "EAST", "NEVER", "NORTH", "ORIGIN", "SOUTH", "UP", "WEST", "answering",
    "assert_ignores_rejection", "assert_over_budget", "assert_refuses", "assert_stops_at_failures", "at", "bounds",
    "cells", "drawless", "ground", "layered", "origins", "outcome", "plus", "reads", "rock", "square", "trials",
    "writes",
)
load("../lib/parity.star", "MAX_INT", "assert_same_stream")

PLANT = answering(True)

def _patch(make = features.vegetation_patch, **changes):
    return make(**(dict(
        replaceable = "stone",
        ground_state = "clay",
        vegetation_feature = PLANT,
        surface = "floor",
        depth = 1,
        vertical_range = 2,
        xz_radius = 0,
        extra_bottom_block_chance = 0.0,
        vegetation_chance = 0.0,
        extra_edge_column_chance = 0.0,
    ) | changes))

def _in_hash_order(offsets):
    """Sorts as a java.util.HashSet does that has no crowded bucket."""
    buckets = 16
    while len(offsets) > buckets * 3 // 4:
        buckets *= 2

    def bucket(offset):
        x, y, z = at(offset)
        code = x + 31 * y + 961 * z
        return (code ^ code >> 16) % buckets

    return sorted(offsets, key = bucket)

def test_patch_draws():
    """specified: features.vegetation_patch draws two radii, then edge and depth by column, then vegetation in hash order."""
    feature = _patch(xz_radius = ints.uniform(0, 2), depth = ints.uniform(1, 2), extra_bottom_block_chance = 0.5, vegetation_chance = 0.5, extra_edge_column_chance = 0.5)
    for run, want in trials(ground(), feature, 4):
        x, z = 1 + want.next_int(3), 1 + want.next_int(3)
        laid = []
        for dx in range(-x, x + 1):
            for dz in range(-z, z + 1):
                edges = int(abs(dx) == x) + int(abs(dz) == z)
                if edges == 0 or edges == 1 and want.next_float() <= 0.5:
                    depth = 1 + want.next_int(2) + int(want.next_float() < 0.5)
                    laid += [(dx, -1 - n, dz) for n in range(depth)]
        planted = [plus(top, UP) for top in _in_hash_order([cell for cell in laid if cell[1] == -1]) if want.next_float() < 0.5]
        assert.eq((run.placed, writes(run), origins(run, PLANT)), (True, [(cell, "clay", 2) for cell in laid], planted))
        assert_same_stream(run.stream, want)
    assert_ignores_rejection(ground(), feature)
    assert_stops_at_failures(ground(), feature)

def test_patch_finds_its_surface():
    """specified: features.vegetation_patch looks vertical_range in and out for a sturdy surface. Chances of 0 draw nothing."""
    for dy, found in [(3, False), (2, True), (-2, True), (-3, False)]:
        assert.eq(cells(drawless(ground(), _patch(), at((0, dy, 0)))), [DOWN] if found else [])
    assert_refuses(ground("oak_leaves"), _patch(replaceable = "oak_leaves"), "no column")
    for run, _ in trials(layered("130*air,5*stone"), _patch(surface = "ceiling", depth = 2, vegetation_chance = 1.0)):
        assert.eq((cells(run), origins(run, PLANT)), ([(0, 2, 0), (0, 3, 0)], [UP]))

def test_patch_columns():
    """specified: a column of features.vegetation_patch ends at a block it cannot replace, and stalls at one that is its own already."""
    assert_refuses(ground("dirt"), _patch(depth = 3), "no column")
    run = drawless(ground(edits = {(0, -2, 0): "dirt"}), _patch(depth = 3))
    assert.eq((run.placed, cells(run)), (True, [DOWN]))
    for run, _ in trials(ground("gold_block"), _patch(depth = 3, ground_state = DRAWN_GOLD)):
        assert.eq((run.placed, run.writes, bounds(run)), (True, [], [77] * 3))

def test_patch_radius_extremes():
    """specified: features.vegetation_patch has no column below radius 0, and a huge one runs out of work."""
    for radius in [-1, -5, MAX_INT]:
        assert_refuses(ground(), _patch(xz_radius = radius), "no column")
    assert_over_budget(ground(), _patch(xz_radius = MAX_INT - 1))

def test_pool():
    """specified: features.waterlogged_vegetation_patch floods the enclosed columns in hash order, and waterlogs what grows there."""
    fence = features.simple_block("oak_fence")
    feature = _patch(features.waterlogged_vegetation_patch, xz_radius = 1, vegetation_feature = fence, vegetation_chance = 1.0)
    world = ground(edits = {(2, -1, 0): "air", (0, -2, 1): "air"})
    pool = _in_hash_order([cell for cell in square(1, -1) if cell not in [(1, -1, 0), (0, -1, 1)]])
    for run, want in trials(world, feature):
        assert.eq(writes(run)[9:], [(cell, "water", 2) for cell in pool] + [(cell, "oak_fence", 2) for cell in pool for _ in range(2)])
        assert.eq(set([outcome(run)[cell].properties["waterlogged"] for cell in pool]), set(["true"]))
        for _ in pool:
            want.next_float()
        assert_same_stream(run.stream, want)
    assert_stops_at_failures(world, feature)

def test_pool_without_water():
    """specified: features.waterlogged_vegetation_patch is false if no column holds water, though its ground stays."""
    run = drawless(ground(edits = {(1, -1, 0): "air"}), _patch(features.waterlogged_vegetation_patch, vegetation_chance = 1.0))
    assert.eq((run.placed, writes(run)), (False, [(DOWN, "clay", 2)]))

TREE = answering(True, 11)
SURFACE = (0, 6, 0)

def _roots(**changes):
    return features.root_system(**(dict(
        feature = TREE,
        required_vertical_space_for_tree = 2,
        root_radius = 2,
        hanging_root_radius = 3,
        allowed_vertical_water_for_tree = 2,
        level_test_distance = 0,
        max_level_deviation = 0,
        root_replaceable = "stone",
        root_state_provider = "rooted_dirt",
        hanging_root_state_provider = "hanging_roots",
        root_placement_attempts = 3,
        hanging_root_placement_attempts = 20,
        root_column_max_height = 6,
        hanging_roots_vertical_span = 2,
        allowed_tree_position = predicates.replaceable(),
    ) | changes))

def _cave(edits = {}):
    """Returns a cave one block high at the origin, under five blocks of stone."""
    return layered("128*stone,air,5*stone", edits)

def test_roots():
    """specified: features.root_system plants its tree, scatters roots upward to two below it, then hangs roots around the origin."""
    for run, want in trials(_cave(), _roots()):
        triangle = lambda n: want.next_int(n) - want.next_int(n)
        want.next_int(11)
        expected = {}
        for dy in range(5):
            for cell in [(triangle(2), dy, triangle(2)) for _ in range(3)]:
                if dy > 0:
                    expected[cell] = "rooted_dirt"
        for cell in [(triangle(3), triangle(2), triangle(3)) for _ in range(20)]:
            if cell[1] == 0:
                expected[cell] = "hanging_roots"
        assert.eq((origins(run, TREE), writes(run)), ([SURFACE], [(cell, block, 2) for cell, block in expected.items()]))
        assert_same_stream(run.stream, want)
    assert_stops_at_failures(_cave(), _roots())

def test_roots_without_a_tree():
    """specified: features.root_system is true wherever its origin is air, and grows no roots unless the tree is placed."""
    assert_refuses(rock(), _roots(), "not air")
    for world, feature in [
        (_cave(), _roots(root_column_max_height = 5)),
        (_cave({(0, 5, 0): "lava"}), _roots(allowed_tree_position = AIR)),
        (_cave({(0, 5, 0): "white_carpet"}), _roots()),
        (_cave({(0, 8, 0): "glass"}), _roots(root_column_max_height = 8)),
        (_cave(), _roots(feature = answering(False), root_column_max_height = 4096)),
    ]:
        run = drawless(world, feature)
        assert.eq((run.placed, run.writes), (True, []))

def test_climb_stops_above_the_surface():
    """specified: features.root_system asks for WORLD_SURFACE first at each step, and stops above it."""
    run = drawless(_cave(), _roots(allowed_tree_position = NEVER, root_column_max_height = 4096))
    assert.eq([e["heightmap"] for e in run.events("height")], ["WORLD_SURFACE"] * 7)

def test_tree_may_stand_in_shallow_water():
    """specified: the allowed depth of water in features.root_system includes the tree's own position."""
    for depth, planted in [(2, [SURFACE]), (3, [])]:
        run = layered("128*stone,air,5*stone,%d*water" % depth).place(_roots(), at = ORIGIN)
        assert.eq(origins(run, TREE), planted)

def test_level_ground():
    """specified: features.root_system tests four points, south first, for ground below and air above."""
    feature = _roots(level_test_distance = 4, max_level_deviation = 2, allowed_tree_position = AIR)
    probes = [plus(plus(SURFACE, side, 4), way, 2) for side in [SOUTH, WEST, NORTH, EAST] for way in [DOWN, UP]]
    assert.eq(reads(_cave().place(feature, at = ORIGIN))[9:17], probes)
    for i, probe in enumerate(probes):
        assert.eq(origins(drawless(_cave({probe: "stone" if i % 2 else "air"}), feature), TREE), [])

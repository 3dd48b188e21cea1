"""Layers, disks, boulders, springs and magma."""

load(
    "../lib/bench.star",
    "DOWN", "DRAWN_GOLD", "EAST", "FOUR", "HERE", "NORTH", "NOTHING", "ORIGIN", "SOUTH", "UP", "WEST",
    "assert_ignores_rejection", "assert_over_budget", "assert_refuses", "assert_stops_at_failures", "assert_wraps",
    "at", "box", "cells", "drawless", "effects", "ground", "layered", "order", "outcome", "plus", "reads", "rock",
    "sky", "trials", "writes",
)
load("../lib/parity.star", "MAX_INT", "MIN_INT", "assert_same_stream")

LAYER = features.fill_layer(128, "oak_log[axis=x]")
COLUMNS = [(dx, 0, dz) for dx in range(16) for dz in range(16)]

def test_layer():
    """specified: features.fill_layer asks for the minimum in each column, z fastest, and replaces any air with flags 2."""
    world = ground(edits = {(0, 0, 1): "water", (0, 0, 2): "cave_air"})
    run = drawless(world, LAYER, at((0, 100, 0)))
    assert.eq(order(run)[:8], ["query", "read", "write", "query", "read", "query", "read", "write"])
    assert.eq([e["name"] for e in run.events("query")], ["min_y"] * 256)
    assert.eq((run.placed, reads(run)), (True, COLUMNS))
    assert.eq(writes(run), [(cell, "oak_log", 2) for cell in COLUMNS if cell != (0, 0, 1)])
    assert.eq(outcome(run)[HERE].properties, {"axis": "x"})
    assert_ignores_rejection(world, LAYER)
    assert_stops_at_failures(world, LAYER)
    assert_wraps(ground(), LAYER)

def test_layer_heights():
    """specified: features.fill_layer takes heights 0 to 4064, writes in vain above the world, and wraps its sum."""
    run = drawless(ground(), features.fill_layer(4064, "clay"))
    assert.eq((run.placed, len(run.writes), run.changes), (True, 256, []))
    assert.eq(drawless(ground().scripted(queries = MAX_INT), features.fill_layer(1, "clay")).writes[0][0], (8, MIN_INT, 8))
    for height in [-1, 4065]:
        assert.fails(lambda: features.fill_layer(height, "clay"), "height")

def test_layer_state_defaults():
    """specified: in features.fill_layer an invalid property takes its default."""
    decode = lambda level: features.decode({"type": "fill_layer", "height": 0, "state": {"id": "water", "properties": {"level": level}}})
    assert.eq([decode(level).state.properties["level"] for level in ["7", "16", "deep"]], ["7", "0", "0"])

STONE = predicates.matching_blocks("stone")

def test_disk():
    """specified: features.disk fills a circle in box order, each column from the top, with flags 2."""
    feature = features.disk(DRAWN_GOLD, STONE, ints.uniform(0, 3), 1)
    for run, want in trials(rock(), feature, 4):
        r = want.next_int(4)
        filled = [(dx, dy, dz) for dx, _, dz in box((-r, 0, -r), (r, 0, r)) if dx * dx + dz * dz <= r * r for dy in [1, 0, -1]]
        assert.eq((run.placed, writes(run)), (True, [(cell, "gold_block", 2) for cell in filled]))
        for _ in filled:
            want.next_int(77)
        assert_same_stream(run.stream, want)
    assert_ignores_rejection(rock(), feature)
    assert_stops_at_failures(rock(), feature)

def test_disk_marks_above_each_run():
    """specified: features.disk marks up to two blocks above each run, stopping at air. A cell that gets nothing does not end a run."""
    provider = states.rule_based([{"if_true": STONE, "then": "clay"}])
    world = rock({(0, 4, 0): "air", UP: "tuff", DOWN: "dirt"})
    run = drawless(world, features.disk(provider, predicates.matching_blocks(["stone", "tuff"]), 0, 2))
    assert.eq(cells(run), [(0, 2, 0), HERE, (0, -2, 0)])
    assert.eq(effects(run), [("mark", (0, 3, 0)), ("mark", DOWN), ("mark", HERE)])

def test_disk_without_a_block():
    """specified: features.disk is false if nothing matches, or its provider gives nothing."""
    assert_refuses(sky(), features.disk("clay", STONE, 2, 1), "nothing in the disk")
    assert_refuses(rock(), features.disk(NOTHING, STONE, 2, 1), "nothing in the disk")
    assert_over_budget(rock(), features.disk("clay", STONE, 1, 0), (MIN_INT, 64, 8))

BLOB = features.block_blob("clay", STONE)

def test_blob():
    """specified: features.block_blob sinks to the ground, and writes three lumps with flags 3, moving after each."""
    for run, want in trials(ground(), BLOB, 12, at((0, 9, 0))):
        centre, filled = HERE, []
        for _ in range(3):
            x, y, z = want.next_int(2), want.next_int(2), want.next_int(2)
            radius = (x + y + z) * 0.333 + 0.5
            filled += [plus(centre, (a, b, c)) for a, b, c in box((-x, -y, -z), (x, y, z)) if a * a + b * b + c * c <= radius * radius]
            centre = plus(centre, (want.next_int(2) - 1, -want.next_int(2), want.next_int(2) - 1))
        assert.eq((run.placed, writes(run)), (True, [(cell, "clay", 3) for cell in filled]))
        assert_same_stream(run.stream, want)
    assert_ignores_rejection(ground(), BLOB)
    assert_stops_at_failures(ground(), BLOB)

def test_blob_limits():
    """specified: features.block_blob fails on reaching the world's minimum + 3, and cannot sink for ever."""
    assert.false(drawless(layered("3*stone"), BLOB).placed)
    assert.true(layered("4*stone").place(BLOB, at = ORIGIN).placed)
    assert_over_budget(ground(), BLOB, (8, MAX_INT, 8))

SPRING = features.spring_feature("water", "stone")

def test_spring():
    """specified: features.spring_feature reads above, below and itself, counts rock and then air, writes, and schedules its fluid."""
    world = rock({EAST: "air"})
    run = drawless(world, SPRING)
    assert.eq(reads(run), [UP, DOWN, HERE] + [WEST, EAST, NORTH, SOUTH, DOWN] * 2)
    assert.eq((run.placed, writes(run), order(run)[-2:]), (True, [(HERE, "water", 2)], ["write", "effect"]))
    assert_stops_at_failures(world, SPRING)
    assert_wraps(rock(), features.spring_feature("water", "stone", rock_count = 5, hole_count = 0))
    rejecting = world.scripted(reject_writes = True)
    assert.true(rejecting.place(SPRING, at = ORIGIN).placed)
    assert.eq(rejecting.ticks(), [{"pos": ORIGIN, "target": "minecraft:water", "fluid": True, "delay": 0}])

def test_spring_conditions():
    """specified: features.spring_feature needs exactly its counts, and a block below only if it says so."""
    for edits, reason in [
        ({EAST: "air", UP: "dirt"}, "above"),
        ({DOWN: "air"}, "below"),
        ({EAST: "air", HERE: "dirt"}, "origin"),
        ({}, "too much rock"),
        ({EAST: "air", WEST: "dirt"}, "too little rock"),
        ({EAST: "dirt"}, "hole_count"),
    ]:
        assert_refuses(rock(edits), SPRING, reason)
    run = drawless(rock({DOWN: "air", HERE: "air"}), features.spring_feature("lava", "stone", requires_block_below = False))
    assert.eq((reads(run)[:2], writes(run)), ([UP, HERE], [(HERE, "lava", 2)]))

def _sea(edits = {}):
    """Returns water from the origin's level up, three deep, on stone."""
    return layered("128*stone,3*water", edits)

def test_magma():
    """specified: features.underwater_magma draws for each cell of a cube in box order, and keeps those in the floor."""
    feature = features.underwater_magma(5, 1, 0.5)
    for run, want in trials(_sea(), feature, origin = at(UP)):
        kept = [cell for cell in box((-1, -2, -1), (1, 0, 1)) if want.next_float() < 0.5 and cell[1] < 0]
        assert.eq((run.placed, writes(run)), (True, [(cell, "magma_block", 2) for cell in kept]))
        assert_same_stream(run.stream, want)
    assert_ignores_rejection(_sea(), feature)
    assert_stops_at_failures(_sea(), feature)
    assert_refuses(_sea(), features.underwater_magma(5, 1, 0.0), "no hidden block")

def test_magma_search():
    """specified: features.underwater_magma scans up and then down from water, counting the origin in its range."""
    run = _sea().place(features.underwater_magma(2, 0, 1.0), at = ORIGIN)
    assert.eq(reads(run), [HERE, HERE, UP, HERE, DOWN, DOWN] + [plus(DOWN, side) for side in [DOWN] + FOUR])
    assert.false(drawless(_sea(), features.underwater_magma(2, 0, 1.0), at(UP)).placed)
    assert_refuses(ground(), features.underwater_magma(2, 0, 1.0), "not water")

def test_magma_must_be_hidden():
    """specified: features.underwater_magma needs a floor that is not air, with a full occluding face below and on each side."""
    feature = features.underwater_magma(2, 0, 1.0)
    assert_refuses(_sea({DOWN: "air"}), feature, "no hidden block")
    for side, block, hidden in [(side, "glass", False) for side in [DOWN] + FOUR] + [
        (DOWN, "stone_slab[type=top]", True),
        (DOWN, "stone_slab[type=bottom]", False),
        (EAST, "stone_stairs[facing=west]", True),
        (EAST, "stone_stairs[facing=east]", False),
    ]:
        assert.eq(_sea({plus(DOWN, side): block}).place(feature, at = ORIGIN).placed, hidden, block)

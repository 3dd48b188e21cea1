"""Block columns, pillars and clusters of columns."""

load(
    "../lib/bench.star",
    "AIR", "ALWAYS", "DOWN", "DRAWN_GOLD", "HERE", "NEVER", "NOTHING", "ORIGIN", "SIX", "UP", "answering",
    "assert_ignores_rejection", "assert_over_budget", "assert_refuses", "assert_stops_at_failures", "assert_wraps",
    "bounds", "box", "cells", "drawless", "ground", "layered", "order", "origins", "plus", "reads", "rock", "sky",
    "trials", "writes",
)
load("../lib/parity.star", "MAX_INT", "MIN_INT", "SOURCES", "assert_same_stream")

def _column(layers, direction = "up", allowed = AIR, tip = False):
    return features.block_column([{"height": height, "provider": block} for height, block in layers], direction, allowed, tip)

def test_column_order():
    """specified: features.block_column samples every height, tests from one step out, then asks and writes from the origin."""
    for direction, step in zip(["down", "up", "north", "south", "west", "east"], SIX):
        feature = _column([(ints.uniform(2, 2), DRAWN_GOLD), (0, "ice"), (ints.uniform(1, 1), "clay")], direction)
        for run, want in trials(sky(), feature, 1):
            assert.eq(order(run), ["draw"] * 2 + ["read"] * 3 + ["draw", "write", "draw", "write", "write"])
            assert.eq(reads(run), [plus(HERE, step, n) for n in [1, 2, 3]])
            assert.eq(writes(run), [(HERE, "gold_block", 2), (step, "gold_block", 2), (plus(step, step), "clay", 2)])
            for bound in [1, 1, 77, 77]:
                want.next_int(bound)
            assert_same_stream(run.stream, want)
        assert_ignores_rejection(sky(), feature)
        assert_stops_at_failures(sky(), feature)
        assert_wraps(sky(), feature)

def test_column_is_cut():
    """specified: features.block_column loses its base when the tip has priority, and else its tip."""
    layers = [(2, "clay"), (2, "ice"), (1, "tuff")]
    for tip, kept in [(True, ["ice", "tuff"]), (False, ["clay", "clay"])]:
        run = drawless(sky({(0, 3, 0): "stone"}), _column(layers, tip = tip))
        assert.eq((len(run.reads), writes(run)), (3, [(HERE, kept[0], 2), (UP, kept[1], 2)]))

def test_column_of_nothing():
    """specified: features.block_column is false if it draws no height, yet true if it is cut down to none."""
    assert_refuses(sky(), _column([]), "height of 0")
    assert_refuses(sky(), _column([(0, "clay")]), "height of 0")
    run = drawless(rock(), _column([(3, "clay")]))
    assert.eq((run.placed, reads(run), run.writes), (True, [UP], []))

def test_column_makes_plain_requests():
    """specified: where its provider gives nothing, features.block_column writes back the block that is there."""
    run = drawless(rock(), _column([(1, NOTHING)], allowed = ALWAYS))
    assert.eq((reads(run), writes(run)), ([HERE], [(HERE, "stone", 2)]))

def test_column_limits():
    """specified: features.block_column has no negative height and at most 8,192 layers, and a huge one runs out of work."""
    assert.fails(lambda: _column([(ints.uniform(-1, 3), "clay")]), "height")
    assert.fails(lambda: _column([(1, "clay")] * 8193), "8192|8,192")
    assert_over_budget(sky(), _column([(MAX_INT, "clay")]))
    assert_over_budget(sky(), _column([(MAX_INT, "clay"), (5, "ice")]))

CAP = answering(False)

def _pillar(direction = "down", **fields):
    return features.single_block_pillar(DRAWN_GOLD, direction, cap_feature = CAP, **fields)

def test_pillar_order():
    """specified: features.single_block_pillar tests, draws even at 1, checks the height, asks and writes. A false cap is ignored."""
    for direction, step in [("down", DOWN), ("up", UP)]:
        world, feature = sky({plus(step, step): "stone"}), _pillar(direction, can_replace = AIR)
        for run, want in trials(world, feature):
            assert.eq(order(run), ["read", "draw", "query", "draw", "write"] * 2 + ["read"])
            assert.eq((run.placed, writes(run), origins(run, CAP)), (True, [(HERE, "gold_block", 2), (step, "gold_block", 2)], [step]))
            for _ in range(2):
                want.next_float()
                want.next_int(77)
            assert_same_stream(run.stream, want)
        assert_ignores_rejection(world, feature)
        assert_stops_at_failures(world, feature)

def test_pillar_goes_on_by_chance():
    """specified: features.single_block_pillar goes on while a float is below its chance, and caps its last block."""
    for run, want in trials(sky(), _pillar(chance_to_continue = 0.75), 6):
        length = 0
        while want.next_float() < 0.75:
            want.next_int(77)
            length += 1
        assert.eq((len(run.writes), origins(run, CAP)), (length, [(0, 1 - length, 0)]))
        assert_same_stream(run.stream, want)
    for source in SOURCES:
        assert.eq(sky().place(_pillar(chance_to_continue = source(2).next_float()), at = ORIGIN, stream = source(2)).writes, [])

def test_pillar_without_a_block():
    """specified: with no block written, features.single_block_pillar is true and runs its cap one step behind the origin."""
    run = drawless(sky(), _pillar(can_replace = NEVER))
    assert.eq((run.placed, origins(run, CAP)), (True, [UP]))
    for run, _ in trials(sky(), _pillar(), origin = (8, MAX_INT, 8)):
        assert.eq([e["pos"] for e in run.events("begin") if e["definition"] == CAP], [(8, MIN_INT, 8)])

def test_pillar_ends_with_the_world():
    """specified: features.single_block_pillar draws once more before it finds that it has left the world."""
    for run, _ in trials(sky(), _pillar("up"), origin = (8, 319, 8)):
        assert.eq(bounds(run), ["next_float", 77, "next_float"])
    endless = sky().scripted(queries = False)
    assert.fails(lambda: endless.place(_pillar("up"), at = ORIGIN, budget = 1000), "work budget")

def test_pillar_fields():
    """specified: features.single_block_pillar is vertical, and refuses a chance of -0."""
    assert.fails(lambda: _pillar("north"), "direction")
    assert.fails(lambda: _pillar(chance_to_continue = -0.0), "chance_to_continue")

def _cluster(cluster_reach = 0, count = 1, column_reach = 1, height = 2):
    return features.stepped_column_cluster("basalt", predicates.matching_blocks("tuff"), AIR, "magma_block", cluster_reach, count, column_reach, height)

def _stacks(run):
    """Returns {(dx, dz): the heights written}."""
    stacks = {}
    for dx, dy, dz in cells(run):
        stacks.setdefault((dx, dz), []).append(dy)
    return stacks

def test_cluster_needs_a_footing():
    """specified: features.stepped_column_cluster is false, with no draw, unless the origin is free and stands on fit ground."""
    for world in [sky(), rock(), ground("magma_block")]:
        assert.false(drawless(world, _cluster(height = ints.uniform(1, 9))).placed)

def test_cluster_draws():
    """specified: features.stepped_column_cluster samples height, reach and count, then x, y and z of each column, and a reach if it has a height."""
    feature = _cluster(ints.uniform(1, 13), ints.uniform(1, 20), ints.uniform(0, 3), ints.uniform(1, 10))
    for run, want in trials(ground(), feature, 4):
        height = 1 + want.next_int(10)
        reach = min(height, 1 + want.next_int(13))
        for _ in range(1 + want.next_int(20)):
            dx, _, dz = want.next_int(2 * reach + 1) - reach, want.next_int(1), want.next_int(2 * reach + 1) - reach
            if abs(dx) + abs(dz) <= height:
                want.next_int(4)
        assert_same_stream(run.stream, want)

def test_cluster_column_is_hollow():
    """specified: features.stepped_column_cluster builds in box order with flags 3, lower further out, and never at a column's centre."""
    for run, _ in trials(ground(), _cluster()):
        ring = [(dx, dz) for dx, _, dz in box((-1, 0, -1), (1, 0, 1)) if dx or dz]
        assert.eq(writes(run), [((dx, dy, dz), "basalt", 3) for dx, dz in ring for dy in range(2 if dx and dz else 3)])
    assert_refuses(ground(), _cluster(column_reach = 0), "no column")
    assert_stops_at_failures(ground(), _cluster())

def test_cluster_follows_the_ground():
    """specified: a cell of features.stepped_column_cluster searches as many positions as it is from the centre."""
    world = ground(edits = {
        (1, -1, 0): "air",  # one step is too few to go down
        (1, -1, 1): "air",
        (-1, 0, 0): "stone",  # or up
        (-1, 0, -1): "stone",
        (-1, 0, 1): "magma_block",
        (0, 1, 1): "tuff",  # passed over
        (0, 1, -1): "stone",  # ends the stack
    })
    for run, _ in trials(world, _cluster()):
        assert.eq(_stacks(run), {(1, 1): [-1, 0], (-1, -1): [1, 2], (0, 1): [0, 2], (0, -1): [0], (1, -1): [0, 1]})

def test_cluster_keeps_off_the_bottom():
    """specified: features.stepped_column_cluster finds no footing at or below the world's minimum + 1."""
    assert_refuses(layered("stone"), _cluster(), "no column", (8, -63, 8))
    assert.true(layered("2*stone").place(_cluster(), at = (8, -62, 8)).placed)

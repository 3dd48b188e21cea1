"""Neighbour spreading, patchy squares and piles."""

load(
    "../lib/bench.star",
    "AIR", "ALWAYS", "DOWN", "DRAWN_GOLD", "HERE", "NOTHING", "ORIGIN", "SIX", "assert_ignores_rejection",
    "assert_over_budget", "assert_stops_at_failures", "assert_wraps", "bounds", "box", "cells", "drawless", "ground",
    "layered", "order", "plus", "reads", "rock", "sky", "square", "trials", "writes",
)
load("../lib/parity.star", "MAX_INT", "assert_same_stream")

def _spread(attempts = 1, xz = 0, y = 2, neighbors = "clay", can_replace = AIR):
    return features.random_neighbor_spread(DRAWN_GOLD, neighbors, can_replace, attempts, xz, y)

def test_spread_writes_its_origin_first():
    """specified: features.random_neighbor_spread writes the origin untested, then samples attempts, then x, y and z for each."""
    feature = _spread(ints.uniform(1, 9), ints.uniform(-16, 16), ints.uniform(-2, 2))
    for run, want in trials(rock(), feature):
        want.next_int(77)
        tried = [(want.next_int(33) - 16, want.next_int(5) - 2, want.next_int(33) - 16) for _ in range(1 + want.next_int(9))]
        assert.eq((run.placed, order(run)[:3], writes(run), reads(run)), (True, ["draw", "write", "draw"], [(HERE, "gold_block", 2)], tried))
        assert_same_stream(run.stream, want)

def test_spread_needs_exactly_one_neighbour():
    """specified: under all 64 masks, features.random_neighbor_spread reads its neighbours in order and stops at a second match."""
    target = (0, 3, 0)
    around = [plus(target, side) for side in SIX]
    for mask in range(64):
        accepted = [i for i in range(6) if mask >> i & 1]
        for run, _ in trials(sky({around[i]: "clay" for i in accepted}), _spread(y = 3), 1):
            assert.eq(reads(run), [target] + (around[:accepted[1] + 1] if len(accepted) > 1 else around))
            assert.eq(writes(run)[1:], [(target, "gold_block", 2)] if len(accepted) == 1 else [])
            assert.eq(bounds(run), [77] * len(run.writes))

def test_spread_sees_its_own_writes():
    """specified: a later attempt of features.random_neighbor_spread finds what an earlier one wrote, unless that was rejected."""
    world, feature = sky({(0, 3, 0): "clay"}), _spread(attempts = 3)
    assert.eq(cells(world.fork().place(feature, at = ORIGIN)), [HERE, (0, 2, 0)])
    assert.eq(cells(world.scripted(reject_writes = True).place(feature, at = ORIGIN)), [HERE] + [(0, 2, 0)] * 3)
    feature = _spread(40, ints.uniform(-2, 2), ints.uniform(0, 1), "stone", ALWAYS)
    assert_ignores_rejection(ground(), feature)
    assert_stops_at_failures(ground(), feature)
    assert_wraps(ground(), feature)

def test_spread_fields():
    """specified: features.random_neighbor_spread bounds its providers, and never spreads with an empty set."""
    for fields in [{"attempts": 0}, {"attempts": 3001}, {"xz": ints.uniform(-17, 0)}, {"y": 17}]:
        assert.fails(lambda: _spread(**fields), "attempts|offset")
    packs.use(files.beside("../../testdata/packs/empty_tags"))
    for neighbors in [[], "#lab:none"]:
        assert.eq(cells(ground().place(_spread(y = 1, neighbors = neighbors), at = ORIGIN)), [HERE])

def test_square_thins_toward_its_corners():
    """specified: features.projected_random_patchy_square draws below size² + 1 for every cell, z fastest."""
    feature = features.projected_random_patchy_square(DRAWN_GOLD, AIR, ints.uniform(1, 4), 3)
    for run, want in trials(ground(), feature, 4):
        size = 1 + want.next_int(4)
        odds, kept = size * size + 1, []
        for dx, _, dz in square(size):
            if want.next_int(odds) < odds - abs(dx * dz):
                want.next_int(77)
                kept.append(((dx, 0, dz), "gold_block", 2))
        assert.eq((run.placed, writes(run)), (True, kept))
        assert_same_stream(run.stream, want)
    assert_stops_at_failures(ground(), feature)
    assert_wraps(ground(), feature)

def test_square_sinks():
    """specified: a cell of features.projected_random_patchy_square sinks at most its limit, where 0 acts like 1."""
    for limit, drop in [(0, 1), (1, 1), (2, 2), (9, 4)]:
        for run, _ in trials(layered("124*stone"), features.projected_random_patchy_square("clay", AIR, 1, limit)):
            assert.eq(set([dy for _, dy, _ in cells(run)]), set([-drop]))
    assert_over_budget(sky(), features.projected_random_patchy_square("clay", AIR, 1, MAX_INT))

def test_square_makes_optional_requests():
    """specified: features.projected_random_patchy_square writes nothing for nothing, and is still true."""
    for run, _ in trials(ground(), features.projected_random_patchy_square(NOTHING, AIR, 1, 1)):
        assert.eq((run.placed, run.writes, bounds(run)), (True, [], [2] * 9))

PILE = features.block_pile(DRAWN_GOLD)

def test_pile():
    """specified: features.block_pile keeps a cell within 10F - 6F of the origin, squared, or 3.1% beyond. On a path it tosses a coin."""
    for top, seeds in [("stone", 32), ("dirt_path", 4), ("oak_leaves", 1)]:
        for run, want in trials(ground(top), PILE, seeds):
            x, z = 2 + want.next_int(2), 2 + want.next_int(2)
            piled = []
            for cell in box((-x, 0, -z), (x, 1, z)):
                limit = math.f32(math.f32(want.next_float() * 10) - math.f32(want.next_float() * 6))
                if cell[0] * cell[0] + cell[2] * cell[2] > limit and want.next_float() >= 0.031:
                    continue
                if plus(cell, DOWN) in piled if cell[1] else top == "stone" or top == "dirt_path" and want.next_bool():
                    want.next_int(77)
                    piled.append(cell)
            assert.eq((run.placed, writes(run)), (True, [(cell, "gold_block", 260) for cell in piled]))
            assert_same_stream(run.stream, want)
    assert_stops_at_failures(ground(), PILE)

def test_pile_replaces_only_air():
    """specified: features.block_pile leaves water alone, and is still true."""
    for run, _ in trials(layered("128*stone,2*water"), PILE):
        assert.eq((run.placed, run.writes), (True, []))

def test_pile_limits():
    """specified: features.block_pile is false below the world's minimum + 5. A box that wraps runs out of work."""
    assert.false(drawless(layered("4*stone"), PILE, (8, -60, 8)).placed)
    assert.true(layered("5*stone").place(PILE, at = (8, -59, 8)).placed)
    assert_over_budget(ground(), PILE, (MAX_INT, 64, MAX_INT))

"""Single replacements, scattered ore and veins."""

load(
    "../lib/bench.star",
    "HERE", "ORIGIN", "SIX", "assert_ignores_rejection", "assert_stops_at_failures", "assert_wraps", "at", "bounds",
    "box", "cells", "drawless", "ground", "order", "reads", "rock", "sky", "trials", "writes",
)
load("../lib/parity.star", "assert_same_stream")

STONE = rules.block_match("stone")

def _targets(*pairs):
    return [{"target": rule, "state": state} for rule, state in pairs]

GOLD = _targets((STONE, "gold_ore"))
UNLUCKY = rules.random_block_match("stone", 0.0)

def test_replacement_stops_at_the_first_match():
    """specified: features.replace_single_block reads again for each target, and stops at a match even if the write is rejected."""
    feature = features.replace_single_block(_targets((rules.block_match("dirt"), "clay"), (UNLUCKY, "sand"), (STONE, "gold_ore"), (rules.always_true(), "ice")))
    for run, want in trials(rock(), feature):
        assert.eq((run.placed, order(run), writes(run)), (True, ["read", "read", "draw", "read", "write"], [(HERE, "gold_ore", 2)]))
        want.next_float()
        assert_same_stream(run.stream, want)
    assert_ignores_rejection(rock(), feature)
    assert_stops_at_failures(rock(), feature)

def test_replacement_without_a_match():
    """specified: features.replace_single_block succeeds with no targets, or none that matches."""
    for targets in [[], GOLD]:
        run = drawless(sky(), features.replace_single_block(targets))
        assert.eq((run.placed, order(run)), (True, ["read"] * len(targets)))

def test_every_target_is_validated():
    """specified: features.replace_single_block refuses a bad target that would never be reached."""
    assert.fails(lambda: features.replace_single_block(_targets((rules.always_true(), "ice"), (STONE, "no_such_block"))), "no_such_block")

def _scatter(stream, size, visit):
    """Calls visit with each offset of scattered ore, once it is drawn."""
    for attempt in range(stream.next_int(size + 1)):
        strays = [math.f32((stream.next_float() - stream.next_float()) * min(attempt, 7)) for _ in range(3)]
        visit(tuple([int(math.floor(stray + 0.5)) for stray in strays]))

def test_scattered_offsets():
    """specified: features.scattered_ore draws six floats for each try, the first included, and reads the block once."""
    feature = features.scattered_ore(_targets((rules.block_match("dirt"), "clay"), (rules.always_true(), "gold_ore"), (STONE, "ice")), 64, 0.0)
    for run, want in trials(rock(), feature, 4):
        offsets = []
        _scatter(want, 64, offsets.append)
        assert.eq((run.placed, reads(run), writes(run)), (True, offsets, [(offset, "gold_ore", 2) for offset in offsets]))
        assert_same_stream(run.stream, want)
    assert_ignores_rejection(rock(), feature)
    assert_wraps(rock(), feature)

def test_scattered_rounds_ties_up():
    """specified: features.scattered_ore rounds an offset of minus one half to 0, as Java does."""
    stream = streams.legacy(267026451088992)
    dice = stream.copy()
    assert.eq(dice.next_int(3), 2)
    drawn = [dice.next_float() for _ in range(8)]
    assert.eq(drawn[6] - drawn[7], -0.5)  # the x of the second try, whose reach is 1
    assert.eq(reads(rock().place(features.scattered_ore([], 2, 0.0), at = ORIGIN, stream = stream))[1][0], 0)

def test_scattered_without_work():
    """specified: features.scattered_ore draws its count at size 0 and its offsets with no targets, and is true."""
    for size in [0, 9]:
        for run, want in trials(rock(), features.scattered_ore([], size, 0.5)):
            _scatter(want, size, lambda offset: None)
            assert.eq((run.placed, run.writes), (True, []))
            assert_same_stream(run.stream, want)

def test_scattered_looks_for_air_in_order():
    """specified: features.scattered_ore looks down, up, north, south, west and east, and stops at air. A discard of 1 draws nothing."""
    tried = 0
    for i, side in enumerate(SIX + [(5, 5, 5)]):
        for run, want in trials(rock({side: "cave_air"}), features.scattered_ore(GOLD, 1, 1.0), 4):
            offsets = []
            _scatter(want, 1, offsets.append)
            assert.eq((reads(run), cells(run)), (([HERE] + SIX[:i + 1]) * len(offsets), offsets if i == 6 else []))
            assert_same_stream(run.stream, want)
            tried += len(offsets)
    assert.gt(tried, 0)

def test_scattered_discard_draws_for_each_target():
    """specified: in features.scattered_ore each matching target draws its own exposure, and a discarded one lets the next try."""
    anything = rules.always_true()
    feature = features.scattered_ore(_targets((anything, "gold_ore"), (anything, "iron_ore")), 20, 0.5)
    for run, want in trials(sky().scripted(reject_writes = True), feature, 4):
        expected = []

        def visit(offset):
            for ore in ["gold_ore", "iron_ore"]:
                if want.next_float() >= 0.5:
                    return expected.append((offset, ore, 2))

        _scatter(want, 20, visit)
        assert.eq(writes(run), expected)
        assert_same_stream(run.stream, want)
    assert_stops_at_failures(rock(), features.scattered_ore(GOLD, 64, 0.5))

def test_ore_ranges():
    """specified: features.ore and features.scattered_ore take sizes 0 to 64 and chances 0 to 1, but not -0."""
    for make in [features.ore, features.scattered_ore]:
        for size, discard, field in [(-1, 0.0, "size"), (65, 0.0, "size"), (1, 1.5, "discard"), (1, -0.0, "discard")]:
            assert.fails(lambda: make(GOLD, size, discard), field)

def _vein(stream, size):
    """Returns the offsets whose centres lie in a vein's spheres."""
    angle = math.f32(stream.next_float() * math.f32(math.pi))
    dx, dz = math.sin(angle) * size / 8, math.cos(angle) * size / 8
    start, end = (dx, stream.next_int(3) - 2, dz), (-dx, stream.next_int(3) - 2, -dz)
    inside = set()
    for i in range(size):
        along = math.f32(i / size)
        swell = math.f32(math.table_sin(math.f32(math.f32(math.pi) * along)) + 1)
        radius = (swell * stream.next_double() * size / 16 + 1) / 2
        centre = [a + along * (b - a) for a, b in zip(start, end)]
        for cell in box([int(math.floor(c - radius)) for c in centre], [int(math.floor(c + radius)) for c in centre]):
            x, y, z = [n + 0.5 - c for n, c in zip(cell, centre)]
            if x * x + y * y + z * z < radius * radius:
                inside.add(cell)
    return inside

def test_vein_is_a_line_of_spheres():
    """specified: features.ore draws an angle, two heights and a double for each sphere, and writes each cell once."""
    for size in [0, 3, 9, 33]:
        for run, want in trials(rock(), features.ore(GOLD, size, 0.0)):
            inside = _vein(want, size)
            assert.eq((run.placed, sorted(cells(run))), (len(inside) > 0, sorted(inside)))
            assert_same_stream(run.stream, want)
    assert_stops_at_failures(rock(), features.ore(GOLD, 20, 0.5))

def test_vein_above_the_ground():
    """specified: features.ore gives up after three draws if its box lies above OCEAN_FLOOR_WG."""
    for run, _ in trials(ground(), features.ore(GOLD, 8, 0.0), origin = at((0, 4, 0))):
        assert.eq((run.placed, bounds(run)), (False, ["next_float", 3, 3]))
        assert.eq(set([e["heightmap"] for e in run.events("height")]), set(["OCEAN_FLOOR_WG"]))
    for run, _ in trials(ground(), features.ore(GOLD, 8, 0.0), origin = at((0, 3, 0))):
        assert.eq(bounds(run), ["next_float", 3, 3] + ["next_double"] * 8)

def test_vein_leaves_heightmaps_alone():
    """specified: features.ore writes straight into sections, so that no heightmap follows."""
    world = ground()
    run = world.place(features.ore(_targets((rules.always_true(), "gold_ore")), 64, 0.0), at = ORIGIN)
    assert.gt(max([dy for _, dy, _ in cells(run)]), -1)
    assert.eq(set([world.height("WORLD_SURFACE", x, z) for (x, _, z), _, _ in run.changes]), set([64]))

def test_vein_rules_see_the_position():
    """specified: features.ore gives its rule tests the position, and the first target wins."""
    feature = features.ore(_targets((rules.height_match(63, 100), "gold_ore"), (rules.height_match(0, 64), "iron_ore")), 64, 0.0)
    for run, _ in trials(rock(), feature):
        assert.eq(set([(dy >= -1, ore) for (_, dy, _), ore, _ in writes(run)]), set([(True, "gold_ore"), (False, "iron_ore")]))

def test_ore_spends_work_by_its_size():
    """specified: features.ore and features.scattered_ore use up a budget sooner the larger they are."""
    for kind in [features.ore, features.scattered_ore]:
        small, large = [modifiers.count(100) | kind(GOLD, size, 0.0) for size in [3, 64]]
        assert.eq(rock().place(small, at = ORIGIN, budget = 1 << 14, check = False, record = False).error, None)
        assert.contains(rock().place(large, at = ORIGIN, budget = 1 << 14, check = False, record = False).error, "work budget")

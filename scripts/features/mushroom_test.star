"""Huge mushrooms and huge fungi."""

load(
    "../lib/bench.star",
    "DRAWN_GOLD", "HERE", "ORIGIN", "UP", "assert_over_budget", "assert_refuses", "assert_stops_at_failures",
    "assert_wraps", "bounds", "ground", "layered", "name", "outcome", "square", "trials", "writes",
)
load("../lib/parity.star", "MAX_INT", "assert_same_stream")

STONE = predicates.matching_blocks("stone")
BROWN = features.huge_brown_mushroom("brown_mushroom_block", "mushroom_stem", STONE)
RED = features.huge_red_mushroom("red_mushroom_block", "mushroom_stem", STONE)

def _height(stream, low, high):
    return (low + stream.next_int(high - low + 1)) * (2 if stream.next_int(12) == 0 else 1)

def _skin(state):
    return [side for side in ["east", "north", "south", "up", "west"] if state.properties[side] == "true"]

def _stem(height):
    return [((0, dy, 0), "mushroom_stem", 3) for dy in range(height)]

def test_brown_mushroom():
    """specified: features.huge_brown_mushroom writes a square cap without corners, then its stem, with flags 3."""
    for run, want in trials(ground(), BROWN, 8):
        h = _height(want, 4, 6)
        assert.eq(writes(run), [(cell, "brown_mushroom_block", 3) for cell in square(2, h) if abs(cell[0] * cell[2]) < 4] + _stem(h))
        cap = outcome(run)
        assert.eq([_skin(cap[cell]) for cell in [(1, h, 1), (-2, h, 0), (1, h, -2)]], [["up"], ["up", "west"], ["east", "north", "up"]])
        assert_same_stream(run.stream, want)
    assert_stops_at_failures(ground(), BROWN)
    assert_wraps(ground(), BROWN)

def test_red_mushroom():
    """specified: features.huge_red_mushroom writes three rings without corners, a smaller top, and its stem."""
    for run, want in trials(ground(), RED, 8):
        h = _height(want, 4, 6)
        rings = [(dx, dy, dz) for y in range(h - 3, h) for dx, dy, dz in square(2, y) if (abs(dx) == 2) != (abs(dz) == 2)]
        assert.eq(writes(run), [(cell, "red_mushroom_block", 3) for cell in rings + square(1, h)] + _stem(h))
        cap = outcome(run)
        assert.eq([_skin(cap[cell]) for cell in [(0, h, 0), (2, h - 1, 0), (-2, h - 2, 1)]], [["up"], ["east", "up"], ["south", "west"]])
        assert_same_stream(run.stream, want)
    assert_stops_at_failures(ground(), RED)

def test_mushroom_clearance():
    """specified: features.huge_brown_mushroom needs room for its cap from the fifth block up; features.huge_red_mushroom only for its stem."""
    for feature in [BROWN, RED]:
        assert_refuses(ground("dirt"), feature, "can_place_on")
        assert_refuses(ground(edits = {(0, 3, 0): "short_grass"}), feature, "no room")
        assert_refuses(ground(), feature, "world's height", (8, -64, 8))
        assert_refuses(layered("379*stone"), feature, "world's height", (8, 315, 8))
        assert.true(ground(edits = {(0, 3, 0): "oak_leaves", (1, 3, 0): "stone"}).place(feature, at = ORIGIN).placed)
    assert_refuses(ground(edits = {(2, 4, 2): "stone"}), BROWN, "no room")
    assert.true(ground(edits = {(2, 4, 2): "stone"}).place(RED, at = ORIGIN).placed)

def test_mushroom_asks_before_it_tests():
    """specified: features.huge_red_mushroom asks at the origin for every cell, and replaces only air and #replaceable_by_mushrooms."""
    at_origin = states.rule_based([{"if_true": predicates.custom(lambda world, pos, stream: pos == ORIGIN), "then": DRAWN_GOLD}])
    world = ground(edits = {(2, dy, 0): "glass" for dy in range(13)} | {(-2, dy, 0): "oak_leaves" for dy in range(13)})
    for run, _ in trials(world, RED.replace(cap_provider = at_origin)):
        assert.eq((bounds(run), run.counts["minecraft:gold_block"]), ([3, 12] + [77] * 45, 42))

def test_mushroom_radius_extremes():
    """specified: with a negative radius features.huge_brown_mushroom and features.huge_red_mushroom are bare stems. Huge ones run out of work."""
    for feature in [BROWN, RED]:
        for run, want in trials(ground(), feature.replace(foliage_radius = -1)):
            assert.eq(writes(run), _stem(_height(want, 4, 6)))
        assert_over_budget(ground(), feature.replace(foliage_radius = MAX_INT))

FUNGUS = features.huge_fungus("stone", "warped_stem", "warped_wart_block", "shroomlight", predicates.matching_blocks("poppy"))

def test_fungus_stem():
    """specified: features.huge_fungus clears its origin with flags 260. Its stem is thick 6% of the time, with one corner block in ten."""
    girths = set()
    for run, want in trials(ground(), FUNGUS, 24):
        height = _height(want, 4, 13)
        girth = int(want.next_float() < math.f32(0.06))
        stem = [(dx, dy, dz) for dx, _, dz in square(girth) for dy in range(height) if dx * dz == 0 or want.next_float() < math.f32(0.1)]
        assert.eq(writes(run)[:len(stem) + 1], [(HERE, "air", 260)] + [(cell, "warped_stem", 3) for cell in stem])
        assert.eq(run.draws[want.draws][:2], ("next_int", 1 + height // 3))
        assert.eq(set([block for _, block, _ in writes(run)[len(stem) + 1:]]) - set(["shroomlight"]), set(["warped_wart_block"]))
        girths.add(girth)
    assert.eq(len(girths), 2)
    assert_stops_at_failures(ground(), FUNGUS)

def test_fungus_conditions():
    """specified: features.huge_fungus needs its base block and, unless planted, to end below the generator's depth."""
    assert_refuses(ground("dirt"), FUNGUS, "valid_base_block")
    high = worlds.flat("123*stone", dimension = "the_nether")
    assert_refuses(high, FUNGUS, "top of the world", (8, 123, 8))
    assert.true(high.place(FUNGUS.replace(planted = True), at = (8, 123, 8)).placed)

def test_planted_fungus_breaks_what_it_replaces():
    """specified: a planted features.huge_fungus draws no girth, and destroys a plant in its stem's way. It skips other blocks."""
    for run, _ in trials(ground(edits = {UP: "poppy", (0, 2, 0): "glass"}), FUNGUS.replace(planted = True)):
        assert.eq(writes(run)[1:5], [(HERE, "warped_stem", 3), (UP, "air", 3), (UP, "warped_stem", 3), ((0, 3, 0), "warped_stem", 3)])
        assert.ne(bounds(run)[2], "next_float")

def test_weeping_vines():
    """specified: under nether wart, features.huge_fungus hangs vines with flags 2, whose tips have ages 23 to 25."""
    ages = set()
    for run, _ in trials(ground(), FUNGUS.replace(hat_state = "nether_wart_block"), 8):
        for _, state, flags in run.writes:
            if name(state).startswith("weeping_vines"):
                assert.eq(flags, 2)
                ages.add(state.properties.get("age"))
    assert.eq(ages, set([None, "23", "24", "25"]))

"""Modifiers that move a position: by chance, to a heightmap, or by a scan."""

load("../lib/parity.star", "MAX_INT", "MIN_INT", "asked", "assert_replays", "assert_same_stream", "between", "read_from", "twins")

ORIGINS = [(3, 70, -4), (MAX_INT, MAX_INT, MAX_INT), (MIN_INT, MIN_INT, MIN_INT)]
AIR, SOLID = predicates.matching_block_tag("air"), predicates.solid()

def _plus(pos, *offset):
    return tuple([math.i32(a + b) for a, b in zip(pos, offset)])

def test_in_square():
    """specified: modifiers.in_square draws x and then z, and wraps."""
    for at in ORIGINS:
        assert_replays(lambda s: modifiers.in_square().apply(s, at = at), lambda s: [_plus(at, s.next_int(16), 0, s.next_int(16))])

def test_offset():
    """specified: modifiers.offset samples x, y and z in that order, and wraps."""
    modifier = modifiers.offset(ints.uniform(-16, 16), ints.uniform(-2, 3), ints.uniform(-7, 0))
    for at in ORIGINS:
        assert_replays(lambda s: modifier.apply(s, at = at), lambda s: [_plus(at, between(s, -16, 16), between(s, -2, 3), between(s, -7, 0))])
    assert.fails(lambda: modifiers.offset(0, 17, 0), "y: got 17")
    assert.fails(lambda: modifiers.decode({"type": "offset", "x": 0, "y": 0}), "missing z")

def test_height_range():
    """specified: modifiers.height_range replaces y, within the generator's bounds and not the world's."""
    world = worlds.flat("air", generator_min_y = 16, generator_height = 32)
    modifier = modifiers.height_range(heights.uniform(anchors.above_bottom(0), anchors.below_top(0)))
    assert_replays(lambda s: modifier.apply(s, world, (3, 70, -4)), lambda s: [(3, between(s, 16, 47), -4)])

def test_heightmap():
    """specified: modifiers.heightmap asks the map that it names, once, and draws nothing."""
    kinds = ["WORLD_SURFACE_WG", "WORLD_SURFACE", "OCEAN_FLOOR_WG", "OCEAN_FLOOR", "MOTION_BLOCKING", "MOTION_BLOCKING_NO_LEAVES"]
    world = worlds.flat("air").scripted(heights = lambda kind, x, z: 100 * kinds.index(kind) + 10 * x + z)
    for i, kind in enumerate(kinds):
        got, run = asked(lambda region, s: modifiers.heightmap(kind).apply(s, region, (3, 0, 4)), world)
        assert.eq((got, len(run.events("height")), run.draws), ([(3, 100 * i + 34, 4)], 1, []))

def test_heightmap_needs_ground():
    """specified: modifiers.heightmap gives nothing at the world's minimum, which need not be the generator's."""
    world = worlds.flat("air", generator_min_y = 0, generator_height = 64)
    for height, want in [(MIN_INT, []), (-64, []), (-63, [(0, -63, 0)]), (MAX_INT, [(0, MAX_INT, 0)])]:
        assert.eq(modifiers.heightmap("OCEAN_FLOOR").apply(streams.legacy(0), world.scripted(heights = height)), want)

def test_failed_query_gives_nothing():
    """specified: when its query fails, modifiers.heightmap neither draws nor gives a position."""
    for got, want in twins():
        given, world = [], worlds.flat("stone").scripted(fail = {"height": 1})
        assert.fails(lambda: modifiers.heightmap("OCEAN_FLOOR").apply(got, world, each = given.append), "scripted failure")
        assert.eq(given, [])
        assert_same_stream(got, want)

def _scan(y, direction, target, steps, allowed = predicates.true()):
    """Scans in a world that is stone up to y = -1. Returns the heights given and the heights read."""
    modifier = modifiers.environment_scan(direction, target, steps, allowed_search_condition = allowed)
    got, run = asked(lambda region, s: modifier.apply(s, region, (0, y, 0)), worlds.flat("64*stone"))
    assert.eq((run.error, run.draws), (None, []))
    return [pos[1] for pos in got], [pos[1] for pos in read_from(run)]

def test_scan_steps():
    """specified: modifiers.environment_scan tests the start and each of max_steps further blocks."""
    assert.eq(_scan(2, "down", SOLID, 3), ([-1], [2, 1, 0, -1]))
    assert.eq(_scan(3, "down", SOLID, 3), ([], [3, 2, 1, 0]))
    assert.eq(_scan(-2, "up", AIR, 32), ([0], [-2, -1, 0]))

def test_scan_allowed_condition():
    """specified: modifiers.environment_scan must be allowed at its start. A later block that is not allowed may still be the target."""
    assert.eq(_scan(-1, "down", SOLID, 8, AIR), ([], [-1]))
    assert.eq(_scan(0, "down", SOLID, 8, AIR), ([-1], [0, 0, -1, -1]))
    assert.eq(_scan(0, "down", predicates.matching_blocks("dirt"), 8, AIR), ([], [0, 0, -1, -1]))

def test_scan_stops_outside_the_world():
    """specified: modifiers.environment_scan gives up on leaving the world, with no last test."""
    assert.eq(_scan(-63, "down", AIR, 8), ([], [-63, -64]))
    assert.eq(_scan(318, "up", SOLID, 8), ([], [318, 319]))

def test_scan_fields():
    """specified: modifiers.environment_scan is vertical, and takes 1 to 32 steps."""
    assert.fails(lambda: modifiers.environment_scan("north", AIR, 1), "want one of up, down")
    for steps in [0, 33]:
        assert.fails(lambda: modifiers.environment_scan("up", AIR, steps), "from 1 to 32")

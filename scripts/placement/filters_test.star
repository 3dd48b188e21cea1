"""Modifiers that keep or drop a position."""

load("../lib/parity.star", "MAX_INT", "MIN_INT", "about_to_draw", "asked", "assert_replays", "peek_float", "twins")

AT = (3, 70, -4)

def _keeps(modifier, world, at = AT):
    got, run = asked(lambda region, s: modifier.apply(s, region, at), world)
    assert.eq(run.draws, [])
    assert.contains([[], [at]], got)
    return got == [at]

def test_rarity_filter():
    """specified: modifiers.rarity_filter draws a float, even at 1, and compares it with the reciprocal."""
    for chance in [1, 3, MAX_INT]:
        assert_replays(lambda s: modifiers.rarity_filter(chance).apply(s, at = AT), lambda s: [AT] if s.next_float() < math.f32(1 / chance) else [])
    assert.fails(lambda: modifiers.rarity_filter(0), "at least 1")

def test_rarity_filter_is_strict():
    """specified: in modifiers.rarity_filter a draw equal to the reciprocal loses."""
    assert.eq([len(modifiers.rarity_filter(4).apply(about_to_draw(draw))) for draw in [0.25 - 1 / (1 << 24), 0.25]], [1, 0])

def test_random_chance():
    """specified: modifiers.random_chance draws even at 0 and 1, and a draw equal to the chance loses."""
    for chance in [0.0, 0.25, 1.0]:
        assert_replays(lambda s: modifiers.random_chance(chance).apply(s, at = AT), lambda s: [AT] if s.next_float() < chance else [])
    for stream, _ in twins():
        assert.eq([len(modifiers.random_chance(chance).apply(stream.copy())) for chance in peek_float(stream)], [0, 1])

def test_block_predicate_filter():
    """specified: modifiers.block_predicate_filter tests the position, and keeps it unmoved."""
    on_ground = modifiers.block_predicate_filter(predicates.solid(offset = (0, -1, 0)))
    assert.eq([_keeps(on_ground, worlds.flat("64*stone"), (0, y, 0)) for y in [0, 1]], [True, False])

def test_surface_relative_threshold():
    """specified: modifiers.surface_relative_threshold_filter includes both ends, and a reversed range keeps nothing."""
    world = worlds.flat("64*stone,5*water")
    for low, high, want in [(-2, 1, [-2, -1, 0, 1]), (1, -2, [])]:
        modifier = modifiers.surface_relative_threshold_filter("OCEAN_FLOOR", min_inclusive = low, max_inclusive = high)
        assert.eq([y for y in range(-8, 8) if _keeps(modifier, world, (0, y, 0))], want)

def test_surface_relative_threshold_does_not_wrap():
    """specified: modifiers.surface_relative_threshold_filter adds in 64 bits."""
    modifier = modifiers.surface_relative_threshold_filter("WORLD_SURFACE")
    for height, y, want in [(64, 70, True), (-64, 70, True), (MAX_INT, -1, True), (MAX_INT, -2, False), (MIN_INT, 0, False)]:
        assert.eq(_keeps(modifier, worlds.flat("air").scripted(heights = height), (0, y, 0)), want, (height, y))

def test_surface_water_depth():
    """specified: modifiers.surface_water_depth_filter asks for the floor and then the surface, and its subtraction wraps."""
    world = worlds.flat("64*stone,3*water")
    assert.eq([_keeps(modifiers.surface_water_depth_filter(depth), world) for depth in [2, 3]], [False, True])
    run = world.place(modifiers.surface_water_depth_filter(0) | features.no_op())
    assert.eq([e["heightmap"] for e in run.events("height")], ["OCEAN_FLOOR", "WORLD_SURFACE"])
    abyss = world.scripted(heights = lambda kind, x, z: -2 if kind == "OCEAN_FLOOR" else MAX_INT)
    assert.true(_keeps(modifiers.surface_water_depth_filter(0), abyss))

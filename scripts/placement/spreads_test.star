"""Modifiers that give many positions: fixed lists, choices, cuboids and layers."""

load("../lib/parity.star", "MAX_INT", "asked", "assert_replays", "assert_same_stream", "between", "read_from", "twins")

def test_fixed_placement():
    """specified: modifiers.fixed_placement gives those in the origin's chunk, in order, with repeats and at any height."""
    inside = [(-1, 900, 31), (-16, 0, 16), (-1, 900, 31)]
    modifier = modifiers.fixed_placement([(0, 0, 16), (-17, 0, 16)] + inside + [(-1, 0, 15), (-1, 0, 32)])
    assert_replays(lambda s: modifier.apply(s, at = (-5, 64, 20)), lambda s: inside, times = 1)
    assert.eq(modifier.positions[2:5], inside)
    assert.fails(lambda: modifiers.fixed_placement([(1, 2)]), r"positions\[0\]")

def test_randomly_selected():
    """specified: modifiers.randomly_selected draws an index, even for one choice, and then runs only that choice."""
    modifier = modifiers.randomly_selected([modifiers.count(2), modifiers.randomly_selected([modifiers.in_square()])])

    def rule(s):
        if s.next_int(2) == 0:
            return [(0, 0, 0)] * 2
        s.next_int(1)
        return [(s.next_int(16), 0, s.next_int(16))]

    assert_replays(modifier.apply, rule)
    assert.fails(lambda: modifiers.randomly_selected([]), "at least one")

def _cuboid(stream, at, edges, interior):
    height, width, length = between(stream, 1, 3), between(stream, 1, 4), between(stream, 1, 4)
    cells = []
    for x in range(width + 1):
        for y in range(height + 1):
            for z in range(length + 1):
                ends = int(x in (0, width)) + int(y in (0, height)) + int(z in (0, length))
                if [interior, True, edges, edges][ends]:
                    cells.append(tuple([math.i32(a + b) for a, b in zip(at, (x, y, z))]))
    return cells

def test_cuboid():
    """specified: modifiers.cuboid samples y, x and z, includes both ends, goes z fastest and wraps."""
    for at in [(3, 70, -4), (MAX_INT, MAX_INT, MAX_INT)]:
        for edges, interior in [(True, True), (True, False), (False, True), (False, False)]:
            modifier = modifiers.cuboid(ints.uniform(1, 4), ints.uniform(1, 3), include_edges = edges, include_interior = interior)
            assert_replays(lambda s: modifier.apply(s, at = at), lambda s: _cuboid(s, at, edges, interior), times = 2)

def test_cuboid_sizes():
    """specified: the sizes of modifiers.cuboid are 1 to 16."""
    assert.eq(len(modifiers.cuboid(16, 16).apply(streams.legacy(0))), 17 * 17 * 17)
    for sizes in [(0, 1), (1, 17)]:
        assert.fails(lambda: modifiers.cuboid(*sizes), "from 1 to 16")

def test_every_layer():
    """specified: modifiers.count_on_every_layer samples its count before each try and after the last, until a pass finds nothing.

    The consumer's draws fall between the modifier's.
    """
    world, floors = worlds.flat("60*stone,3*air,stone,2*air,stone"), [3, 0, -4]

    def act(stream):
        seen = []
        modifiers.count_on_every_layer(ints.uniform(0, 5)).apply(stream, world, (32, 0, -16), each = lambda pos: seen.append((pos, stream.next_int(99))))
        return seen

    def rule(stream):
        seen = []
        for floor in floors + [None]:
            tries = 0
            while tries < between(stream, 0, 5):
                tries += 1
                pos = (32 + stream.next_int(16), floor, -16 + stream.next_int(16))
                if floor != None:
                    seen.append((pos, stream.next_int(99)))
            if tries == 0:
                break
        return seen

    assert_replays(act, rule, times = 4)

def test_what_counts_as_a_floor():
    """specified: to modifiers.count_on_every_layer air, water and lava are empty, bedrock is no floor, and all else is one."""
    for middle, want in [
        ("cave_air", [-63]),
        ("water[level=3]", [-63]),
        ("lava", [-63]),
        ("bedrock", [-63]),
        ("bubble_column", [-61, -63]),
        ("seagrass", [-61, -63]),
    ]:
        world = worlds.flat("stone,air,%s,water" % middle)
        assert.eq([y for _, y, _ in modifiers.count_on_every_layer(1).apply(streams.legacy(0), world)], want, middle)
    assert.fails(lambda: modifiers.count_on_every_layer(257), "from 0 to 256")

def test_every_layer_reads_down_from_the_heightmap():
    """specified: modifiers.count_on_every_layer starts at MOTION_BLOCKING, and reads down to the world's lowest block."""
    _, run = asked(lambda region, s: modifiers.count_on_every_layer(1).apply(s, region), worlds.flat("2*stone,water,poppy"))
    assert.eq([e["heightmap"] for e in run.events("height")], ["MOTION_BLOCKING"] * 2)
    assert.eq([y for _, y, _ in read_from(run)], [-61, -62, -63] + [-61, -62, -63, -64])

def test_failed_consumer():
    """specified: when its consumer fails, modifiers.count_on_every_layer keeps what it gave and draws no more."""
    for got, want in twins():
        seen = []

        def consume(pos):
            seen.append(pos)
            if len(seen) == 2:
                fail("full")

        assert.fails(lambda: modifiers.count_on_every_layer(5).apply(got, worlds.flat("stone"), each = consume), "full")
        assert.eq(seen, [(want.next_int(16), -63, want.next_int(16)) for _ in range(2)])
        assert_same_stream(got, want)

"""How far from its chunk a feature may ask, and what it may leave there."""

load("../lib/parity.star", "asked")

m = modifiers
CRASH = "Requested chunk unavailable during world generation"

def _crashes(act, world):
    error = asked(lambda region, _: act(region), world)[1].error
    if error:
        assert.contains(error, CRASH)
    return bool(error)

def _both_axes(n):
    return [(n, 0, 8), (8, 0, n)]

def test_blocks_fluids_and_heights():
    """specified: a block or a height is answered up to 8 chunks from the centre, and from 9 on the game crashes."""
    world = worlds.flat("100*stone")
    for n, crashes in [(-129, True), (-128, False), (32, False), (143, False), (144, True)]:
        for pos in _both_axes(n):
            assert.eq(_crashes(lambda region: region.get(pos), world), crashes, pos)
            assert.eq(_crashes(lambda region: predicates.matching_fluids("water").test(region, pos), world), crashes, pos)
            assert.eq(_crashes(lambda region: region.height("OCEAN_FLOOR", pos[0], pos[2]), world), crashes, pos)

def test_biomes():
    """specified: a biome at -14 to 29 from the corner is always answered, and at -19 or 34 never. Between, the zoom decides."""
    crashes = {n: 0 for n in [-19, -18, -15, -14, 29, 30, 33, 34]}
    places = [(across, y) for across in range(0, 16, 3) for y in range(0, 60, 3)]
    for seed in range(2):
        world = worlds.flat("air", seed = seed)
        for n in crashes.keys():
            for across, y in places:
                crashes[n] += int(_crashes(lambda region: region.biome((n, y, across) if seed else (across, y, n)), world))
    every = 2 * len(places)
    assert.eq([crashes[n] for n in [-19, -14, 29, 34]], [every, 0, 0, every])
    assert.true(crashes[-15] < crashes[-18] and 0 < crashes[-18] and crashes[-18] < every, crashes)
    assert.true(crashes[30] < crashes[33] and 0 < crashes[33] and crashes[33] < every, crashes)

def test_biome_filter_after_an_offset():
    """specified: modifiers.biome after one offset of 16 crashes on some attempts, after two on most, and from x 34 on all."""
    world, east = worlds.flat("air"), m.offset(16, 0, 0)

    def crashes(chain):
        placed = m.in_square() | chain | m.biome() | features.no_op()
        errors = [world.place(placed, at = (0, y, 0), stream = streams.xoroshiro(y), check = False).error for y in range(300)]
        return len([error for error in errors if error and CRASH in error])

    assert.true(crashes(east) in range(1, 30))
    assert.true(crashes(east | east) in range(270, 300))
    assert.eq(crashes(east | east | m.offset(2, 0, 0)), 300)
    assert.eq(crashes(m.offset(14, 0, 0)), 0)

def test_only_blocks_are_held_to_the_zone():
    """specified: beyond the 3 by 3 chunks a block is dropped, but a tick, a mark and an entity are kept."""
    world, far = worlds.flat("384*stone"), (40, 10, 0)
    world.set((41, 10, 0), "air")
    run = world.place(features.spring_feature("water", "stone"), at = far, chunk = (0, 0))
    assert.eq((run.changes, world.get(far).name), ([], "minecraft:stone"))
    assert.eq(len(world.ticks([(2, 0)])), 1)
    assert.eq(world.place(features.disk("sand", predicates.solid(), 0, 0), at = far, chunk = (0, 0)).changes, [])
    assert.contains(world.marks([(2, 0)]), (40, 11, 0))
    spike = {"centerX": 40, "centerZ": 8, "radius": 1, "height": 20}
    assert.eq(world.place(features.end_spike([spike]), at = far, chunk = (0, 0)).changes, [])
    assert.eq([entity["pos"] for entity in world.entities([(2, 0)])], [(40.5, 21.0, 8.5)])

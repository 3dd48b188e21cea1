"""The six heightmaps."""

load("../lib/parity.star", "asked", "use_pack")

EARLY = ["WORLD_SURFACE_WG", "OCEAN_FLOOR_WG"]
LATE = ["WORLD_SURFACE", "OCEAN_FLOOR", "MOTION_BLOCKING", "MOTION_BLOCKING_NO_LEAVES"]

def _heights(world, kinds = EARLY + LATE):
    return asked(lambda region, _: [region.height(kind, 0, 0) for kind in kinds], world)[0]

def _write(world, y, state, **options):
    asked(lambda region, _: region.set((0, y, 0), state, **options), world)

def test_what_counts_as_ground():
    """specified: the surface is any block, the floor is a tag, and motion adds fluids, even those inside leaves."""
    for top, want in {
        "stone": [1, 1, 1, 1],
        "poppy": [1, 0, 0, 0],
        "oak_sign": [1, 0, 0, 0],
        "water": [1, 0, 1, 1],
        "oak_leaves": [1, 1, 1, 0],
        "oak_leaves[waterlogged=true]": [1, 1, 1, 1],
        "cave_air": [0, 0, 0, 0],
    }.items():
        assert.eq(_heights(worlds.flat("64*stone," + top)), want[:2] + want, top)
    assert.eq(_heights(worlds.flat("air")), [-64] * 6)

def test_ground_is_data():
    """specified: a pack can change what the floor is."""
    use_pack("heightmap_tags")
    assert.eq(_heights(worlds.flat("64*stone,oak_sign,stone"), LATE), [2, 1, 1, 2])

def test_two_groups():
    """specified: writes move the two WG maps before a chunk has its terrain, and the other four afterwards."""
    for stage, want in [("biomes", [10, 10, 0, 0, 0, 0]), ("terrain", [0, 0, 10, 10, 10, 10])]:
        world = worlds.flat("64*stone", stage = stage)
        _write(world, 9, "stone")
        assert.eq(_heights(world), want, stage)

def test_removing_the_top():
    """specified: when its top block goes, a map falls to the next that it counts."""
    world = worlds.flat("60*stone,water,2*air,stone")
    _write(world, -1, "air")
    assert.eq(_heights(world, LATE), [-3, -4, -3, -3])

def test_priming():
    """specified: a query primes one map from the blocks as they then are, and a write primes its whole group."""
    world = worlds.flat("64*stone", primed = False)
    assert.eq(_heights(world, EARLY[:1]), [0])
    assert.eq(world.chunk((0, 0))["primed"], EARLY[:1])
    _write(world, 9, "stone")
    assert.eq(world.chunk((0, 0))["primed"], EARLY[:1] + LATE)
    assert.eq(_heights(world), [0, 10, 10, 10, 10, 10])

def test_bulk_writes_leave_them_stale():
    """specified: no primed map follows a bulk write, but one primed later sees it."""
    for primed, want in [(True, 0), (False, 10)]:
        world = worlds.flat("64*stone", primed = primed)
        _write(world, 9, "stone", bulk = True)
        assert.eq(_heights(world), [want] * 6)

"""Expected values: specified by the docstrings of expect.star."""

load("@std/expect.star", "never_floats", "places_between", "stays_between_heights", "stays_within_reach")

def blocks_at(*offsets, block = "stone"):
    """Returns a placed feature that writes at some (x, y, z), where x and z count from the chunk's corner."""

    def write(region, pos, stream):
        for x, y, z in offsets:
            region.set((pos[0] + x, y, pos[2] + z), block)

    return modifiers.count(1) | features.custom(write)

def test_places_between_counts_and_leaves_the_world_alone():
    two = blocks_at((0, 70, 0), (1, 70, 0))
    before = world.fork()
    assert.eq(places_between(two, world, 2, 2), 2.0)
    assert.eq(places_between(two, world, 0, 0, block = "#logs"), 0.0)
    assert.eq(places_between(two, world, 2, 2, block = ["dirt", "stone"]), 2.0)
    assert.eq(world.diff(before), [])
    assert.fails(lambda: places_between(two, world, 3, 9), "got 2.00 blocks per chunk over 64 chunks, want 3 to 9")
    assert.fails(lambda: places_between(two, world, 0, 1, chunks = 0), "got 0 chunks")

def test_a_failure_says_how_to_replay_it():
    lone = modifiers.fixed_placement([(17, 80, 33)]) | features.simple_block("stone")
    named = packs.new("lab").add("lone", lone)
    replay = 'print(world.place("lab:lone", chunk=(1, 2)).explain())'
    assert.contains(assert.fails(lambda: places_between(named, world, 0, 0), "lab:lone: .* chunk .1, 2. has 1"), replay)
    assert.contains(assert.fails(lambda: never_floats(named, world), "stone floating at .17, 80, 33. alone"), replay)

def test_reach_counts_from_the_chunks_edge():
    stays_within_reach(blocks_at((-16, 70, 31)), world)
    stays_within_reach(blocks_at((0, 70, 15)), world, 0)
    assert.fails(lambda: stays_within_reach(blocks_at((0, 70, 32)), world), "17 blocks outside chunk .0, 0., want at most 16")
    assert.fails(lambda: stays_within_reach(blocks_at((-3, 70, 0)), world, 2), "3 blocks outside")

def test_heights_are_inclusive():
    pair = blocks_at((0, 70, 0), (0, 75, 0))
    stays_between_heights(pair, world, 70, 75)
    assert.fails(lambda: stays_between_heights(pair, world, 70, 74), "at .0, 75, 0., want a y from 70 to 74")
    assert.fails(lambda: stays_between_heights(pair, world, 71, 75), "at .0, 70, 0.")

def test_pieces_hang_together_by_corners():
    never_floats(blocks_at((0, 70, 0), (1, 71, 1), (2, 72, 2)), world)
    assert.fails(lambda: never_floats(blocks_at((0, 70, 0), (0, 72, 0), (0, 73, 0)), world), "at .0, 72, 0. in a piece of 2 blocks")

def test_only_the_surface_of_water_holds_a_block():
    sea = worlds.flat("124*stone,10*water")  # water from y 60 to 69
    never_floats(blocks_at((0, 70, 0), block = "lily_pad"), sea)
    assert.fails(lambda: never_floats(blocks_at((0, 65, 0)), sea), "floating")

def test_placing_nothing_is_a_failure():
    for check in (never_floats, stays_within_reach):
        assert.fails(lambda: check(blocks_at(), world), "got no blocks in 64 chunks")

"""Expected values: specified by the docstrings of placement.star."""

load("@std/placement.star", "on_cave_ceiling", "on_cave_floor", "on_surface", "per_chunk", "under_water", "underground")

GROUND = "bedrock,132*stone,grass_block"  # its top block is at y 69
CAVE = "bedrock,63*stone,6*air,64*stone"  # with air from y 0 to 5

def positions(chain, layers, chunks = 1):
    found = []
    note = features.custom(lambda world, pos, stream: found.append(pos))
    world = worlds.flat(layers, seed = 5)
    for x in range(chunks):
        world.place(chain | note, chunk = (x, 0))
    return found

def levels(chain, layers):
    return set([y for _, y, _ in positions(chain, layers)])

def test_per_chunk_holds_on_average():
    for rate in (0, 3, 2.0, 0.25, 2.5):
        assert.near(len(positions(per_chunk(rate), GROUND, 1000)) / 1000, rate, 0.05)
    assert.eq(len(positions(per_chunk(ints.constant(4)), GROUND)), 4)
    assert.fails(lambda: per_chunk(-0.5), "got a rate of -0.5, want at least 0")

def test_on_surface_is_dry_and_under_the_leaves():
    assert.eq(levels(on_surface(8), GROUND), set([70]))
    assert.eq(levels(on_surface(8), GROUND + ",4*air,oak_leaves"), set([70]))
    assert.eq(levels(on_surface(8), GROUND + ",water"), set())

def test_under_water_needs_its_depth():
    assert.eq(levels(under_water(8), GROUND), set())
    assert.eq(levels(under_water(8, min_depth = 3), GROUND + ",3*water"), set([70]))
    assert.eq(levels(under_water(8, min_depth = 4), GROUND + ",3*water"), set())
    assert.fails(lambda: under_water(min_depth = 0), "want 1 to 17")

def test_underground_covers_its_range():
    assert.eq(levels(underground(200, -2, 2), GROUND), set(range(-2, 3)))
    ys = [y for _, y, _ in positions(underground(2000, 0, 40, peak = True), GROUND)]
    assert.gt(len([y for y in ys if 10 <= y and y <= 30]), 1400)  # three quarters, against a half

def test_caves_have_a_floor_and_a_ceiling():
    assert.eq(levels(on_cave_floor(200, -20, 90), CAVE), set([0]))
    assert.eq(levels(on_cave_ceiling(200, -20, 90), CAVE), set([5]))

def test_the_surface_is_no_cave_floor():
    assert.eq(levels(on_cave_floor(50, 70, 80), GROUND), set())

def test_every_chain_ends_with_the_biome_filter():
    for chain in (on_surface(), under_water(), underground(1, 0, 1), on_cave_floor(), on_cave_ceiling()):
        assert.eq(chain[-1], modifiers.biome())

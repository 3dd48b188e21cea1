"""The short cuts that features take when nobody watches, on ground that is rough enough to mislead them."""

load("../lib/parity.star", "assert_same_stream")

m = modifiers
ON_TOP = m.in_square() | m.heightmap("OCEAN_FLOOR_WG")

def assert_same_unrecorded(world, placed, chunks = 4):
    """Places in a row of chunks, in two forks, of which only one records."""
    recorded, unrecorded = world.fork(), world.fork()
    for x in range(chunks):
        want = recorded.place(placed, chunk = (x, 0))
        assert_same_stream(unrecorded.place(placed, chunk = (x, 0), record = False).stream, want.stream)
    assert.gt(len(world.diff(recorded)), 20)
    assert.eq(recorded.diff(unrecorded), [])

def test_veins_about_the_surface():
    """pinned: features.ore replaces whole rows, and looks at whole chunks to tell whether it lies above the ground."""
    vein = features.ore([(rules.always_true(), "gold_ore")], 12, 0)
    for preset in ["hills", "mountains"]:
        assert_same_unrecorded(worlds.preset(preset, seed = 2), m.count(60) | ON_TOP | m.offset(0, ints.uniform(-3, 10), 0) | vein)

def test_snow_across_a_border():
    """pinned: features.freeze_top_layer asks for one biome only where a chunk has no other."""
    pack = packs.new("lab")
    for name, temperature in [("cold", -0.5), ("warm", 0.9)]:
        pack.add(name, biomes.biome([], temperature, 0.5, True))
    pack.use()
    for west, east in [("lab:cold", "lab:warm"), ("lab:warm", "lab:cold")]:
        assert_same_unrecorded(worlds.preset("flat", biome = worlds.border(west, east, x = 32)), m.count(1) | features.freeze_top_layer())

def test_sculk_on_crags():
    """pinned: features.sculk_patch remembers the cells that had no room for a vein."""
    patch = features.sculk_patch(10, 32, 64, 0, 1)
    assert_same_unrecorded(worlds.preset("mountains", seed = 1), m.count(8) | ON_TOP | patch)

"""The light in which features are placed, and what settling then takes away."""

m = modifiers
AT = (8, 0, 8)
AIR, MUSHROOM = blocks.get("air"), blocks.get("red_mushroom")
SPROUT = features.simple_block(MUSHROOM)

def _ground(top = "grass_block", **options):
    """Its top block is at y = -1."""
    return worlds.flat("63*stone," + top, **options)

def _lasts(world, at = AT):
    assert.true(world.place(SPROUT, at = at).placed)
    changes = world.settle([(0, 0)])
    assert.eq(changes, [] if world.get(at) == MUSHROOM else [(at, MUSHROOM, AIR)])
    return not changes

def test_features_are_placed_in_the_dark():
    """specified: the light is 0 in every dimension, so a mushroom takes under the open sky and a crop does not."""
    for dimension in ["overworld", "the_nether", "the_end"]:
        assert.true(worlds.flat("80*stone", dimension = dimension, min_y = -80, height = 96).place(SPROUT, at = AT).placed)
    assert.false(_ground(light = 13).place(SPROUT, at = AT).placed)
    wheat = features.simple_block("wheat")
    assert.eq([_ground("farmland", **light).place(wheat, at = AT).placed for light in [{}, {"light": 8}]], [False, True])

def test_sunlight():
    """specified: a mushroom vanishes at a light of 13, unless its soil is podzol or mycelium, or there is no sky."""
    assert.eq([_lasts(_ground(soil)) for soil in ["grass_block", "podzol", "mycelium"]], [False, True, True])
    assert.true(_lasts(worlds.flat("10*netherrack", dimension = "the_nether"), at = (8, 10, 8)))

def test_sky_light_spreads_under_a_roof():
    """specified: sky light loses 1 a block sideways, so it is 13 two blocks in from a roof's edge and 12 at three."""
    for depth, lasts in [(1, False), (2, False), (3, True)]:
        world = _ground()
        world.fill((-10, 5, -10), (8 + depth - 1, 5, 30), "stone")
        assert.eq(_lasts(world), lasts, depth)

def test_sky_light_fades_below_leaves():
    """specified: leaves end the sky's full light, which is 14 in them and 1 less for each block below. Glass does not."""
    for roof, y, lasts in [("oak_leaves", 1, False), ("oak_leaves", 2, True), ("glass", 9, False)]:
        world = _ground()
        world.fill((-10, y, -10), (30, y, 30), roof)
        assert.eq(_lasts(world), lasts, (roof, y))

def test_block_light():
    """specified: a torch gives 14, and so 13 beside it and 12 a block further. Glowstone gives 15, but not through stone."""
    for lamp, distance, wall, lasts in [("torch", 1, False, False), ("torch", 2, False, True), ("glowstone", 2, False, False), ("glowstone", 2, True, True)]:
        world = _ground()
        world.fill((-10, 5, -10), (30, 5, 30), "stone")
        world.set((8 + distance, 0, 8), lamp)
        if wall:
            world.set((9, 0, 8), "stone")
        assert.eq(_lasts(world), lasts, (lamp, distance, wall))

def test_only_marked_cells_are_looked_at():
    """specified: a block that no feature marked stays, and a mark is used once."""
    world = _ground()
    world.set((3, 0, 3), MUSHROOM)
    world.place(SPROUT, at = AT)
    assert.eq(world.marks(), [AT])
    assert.eq(world.settle([(1, 0)]), [])
    assert.eq((len(world.settle([(0, 0)])), world.marks(), world.get((3, 0, 3))), (1, [], MUSHROOM))

def test_a_marked_plant_needs_its_soil():
    """specified: features.disk marks the cells above what it replaces, and so a flower that is left on stone vanishes."""
    world = _ground()
    world.set(AT, "poppy")
    world.place(features.disk("stone", predicates.matching_blocks("grass_block"), 1, 0), at = (8, -1, 8))
    assert.eq(world.get(AT), blocks.get("poppy"))
    assert.eq(world.settle([(0, 0)]), [(AT, blocks.get("poppy"), AIR)])

def test_settling_is_a_call_like_any_other():
    """specified: settling can be undone, and is in a block's history."""
    world = _ground()
    world.place(SPROUT, at = AT)
    world.settle([(0, 0)])
    assert.contains(str(world.why(AT)), "settle")
    world.undo()
    assert.eq((world.get(AT), world.marks()), (MUSHROOM, [AT]))

def test_measurements_settle():
    """specified: stats and find see what is left, where world.place sees what was placed."""
    patch = m.count(8) | m.in_square() | m.heightmap("MOTION_BLOCKING") | SPROUT
    assert.gt(len(_ground().place(patch).changes), 0)
    assert.eq([stats(patch, _ground(soil), chunks = 9).all["total"] > 0 for soil in ["grass_block", "podzol"]], [False, True])
    for soil, lasts in [("grass_block", False), ("podzol", True)]:
        assert.eq(find(patch, _ground(soil), chunks = 9, where = lambda run: len(run.changes) > 0) != None, lasts)

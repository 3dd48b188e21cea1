"""Which features a chunk gets, in what order, and with which seeds.

In the pack's order step 0 is fern, never, gorse, and steps 2 and 3 are drift. Heath lacks fern and step 3; moor lacks never.
"""

load("../lib/parity.star", "MAX_INT", "use_pack")

HEATH = [("never", 0, 1), ("gorse", 0, 2), ("drift", 2, 0)]
BOTH = [("fern", 0, 0)] + HEATH + [("drift", 3, 0)]

def _world(biome = "lab:heath", **options):
    use_pack("moorland")
    return worlds.flat("64*stone", seed = 42, dimension = "lab:moorland", biome = biome, **options)

def _roots(run):
    return [(e["definition"].id.removeprefix("lab:"), e["step"], e["index"]) for e in run.events("root")]

def _gorse(chunk):
    stream = streams.decoration(42, chunk, 0, 2)
    return (math.i32(16 * chunk[0] + stream.next_int(16)), 0, 16 * chunk[1] + stream.next_int(16))

def test_global_indices():
    """specified: a biome's features keep the indices of the whole dimension, and a false result skips none."""
    run = _world().decorate([(0, 0)], trace = True)
    assert.eq((_roots(run), run.halted_at), (HEATH, None))

def test_nine_chunks():
    """specified: a chunk gets the sorted union of the features of its eight neighbours and itself."""
    for moor, want in [((1, 1), BOTH), ((-1, 0), BOTH), ((0, -1), BOTH), ((2, 0), HEATH), ((0, -2), HEATH)]:
        world = _world(lambda pos: "lab:moor" if (pos[0] >> 4, pos[2] >> 4) == moor else "lab:heath")
        assert.eq(_roots(world.decorate([(0, 0)], trace = True)), want, moor)

def test_neighbours_are_read_x_first():
    """specified: the first missing neighbour, with x changing fastest, fails the chunk before any feature."""
    run = _world(resident = [(-1, -1), (0, 0)]).decorate([(0, 0)], check = False, trace = True)
    assert.contains(run.error, "(0, -1)")
    assert.eq(_roots(run), [])

def test_foreign_biomes():
    """specified: the game passes over a biome that its generator lacks."""
    assert.eq(_world("lab:marsh").decorate([(0, 0)], own_biomes_only = True).changes, [])
    assert.eq(_world("lab:marsh").decorate([(0, 0)]).counts, {"minecraft:clay": 1})

def test_seeds():
    """specified: each feature starts at the chunk's corner, with the seed of its step and index, whatever else runs."""
    for chunk in [(0, 0), (-3, 7), (100000, -100000)]:
        for options in [{}, {"only": ["lab:gorse"]}, {"steps": [0]}]:
            assert.eq([pos for pos, _, _ in _world().decorate([chunk], **options).changes], [_gorse(chunk)])

def test_spare_gaussian_crosses_features():
    """specified: reseeding keeps a spare Gaussian, so the next feature that needs one takes it."""
    want = streams.decoration(42, (0, 0), 2, 0)
    run = _world("lab:moor").decorate([(0, 0)], steps = [2, 3], trace = True)
    assert.eq([value for _, _, value in run.draws], [want.next_gaussian(), want.next_gaussian()])

def test_chunk_order_and_repeats():
    """specified: chunks go x outer and z inner, and a second decoration sees the heights that the first left."""
    world, chunks = _world(), [(0, 0), (0, 1), (1, 0)]
    assert.eq([pos for pos, _, _ in world.decorate(chunks[::-1]).changes], [_gorse(chunk) for chunk in chunks])
    assert.eq([pos[1] for pos, _, _ in world.decorate(chunks).changes], [1, 1, 1])

def test_failure_names_the_feature():
    """specified: a failure keeps earlier work, runs nothing more, and leaves the marker on its feature."""
    run = _world("lab:moor").scripted(fail = {"height": 1}).decorate([(0, 0), (5, 5)], check = False, trace = True)
    assert.eq((run.halted_at, [name for name, _, _ in _roots(run)]), ("lab:gorse", ["fern", "gorse"]))
    assert.eq(run.counts.keys(), ["minecraft:moss_block"])

def test_stages():
    """specified: the palettes are read at any stage, but the biome filter fails before the biomes stage."""
    assert.eq(_world(stage = "empty").decorate([(0, 0)]).counts, {"minecraft:gold_block": 1})
    assert.eq(_world("lab:moor", stage = "empty").decorate([(0, 0)], check = False).halted_at, "lab:fern")

def test_last_chunk():
    """specified: a chunk whose blocks have no coordinates is refused."""
    assert.fails(lambda: _world().decorate([(MAX_INT, 0)]), "want -134217728 to 134217727")
    assert.fails(lambda: _world().place(features.no_op(), chunk = (1 << 27, 0)), "got 134217728, want")

def test_origin_is_the_worlds_minimum():
    """specified: a chain starts at the bottom of the world, wherever the generator's is."""
    run = _world(generator_min_y = 0, generator_height = 64).decorate([(1, 2)], trace = True)
    assert.eq(set([e["pos"] for e in run.events("root")]), set([(16, -64, 32)]))

def test_each_feature_has_its_own_budget():
    """specified: the least budget that suits each feature alone suits them all together."""
    world = _world()
    fits = lambda budget, only: world.fork().decorate([(0, 0)], only = only, budget = budget, check = False).error == None
    least = [budget for budget in range(1, 200) if all([fits(budget, "lab:" + name) for name, _, _ in HEATH])][0]
    assert.eq([fits(least - 1, None), fits(least, None)], [False, True])

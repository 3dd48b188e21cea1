"""The cave, ice and sculk features at the edge of the coordinates, and in a world that fails."""

load("../lib/parity.star", "MAX_INT", "MIN_INT", "SOURCES", "assert_same_stream", "use_vanilla")

LAYERS = "bedrock,62*stone,snow_block,12*air,20*stone"
PLACES = {
    "amethyst_geode": (4, -30, 4),
    "basalt_blobs": (8, 0, 8),
    "bonus_chest": (8, 0, 8),
    "delta": (8, -1, 8),
    "dripstone_cluster": (8, 5, 8),
    "freeze_top_layer": (0, 0, 0),
    "glow_lichen": (8, 11, 8),
    "ice_spike": (8, 5, 8),
    "iceberg_packed": (8, 0, 8),
    "lake_lava": (8, -30, 8),
    "large_dripstone": (8, 5, 8),
    "monster_room": (8, -30, 8),
    "pointed_dripstone": (8, 5, 8),
    "sculk_patch_deep_dark": (8, 0, 8),
}

def test_a_failed_read_ends_the_run():
    """specified: a feature that fails partway leaves the draws and writes that it had made, and no more."""
    use_vanilla()
    world = worlds.flat(LAYERS, biome = "snowy_plains")
    for source in SOURCES:
        for name, origin in PLACES.items():
            whole = world.fork().place(features.get(name), at = origin, stream = source(1))
            failing = world.scripted(fail = {"read": (len(whole.reads) + 1) // 2})
            part = failing.place(features.get(name), at = origin, stream = source(1), check = False)
            assert.ne(part.error, None, name)
            assert.eq(part.writes, whole.writes[:len(part.writes)], name)
            want = source(1)
            for method, bound, _ in whole.draws[:len(part.draws)]:
                getattr(want, method)(*([bound] if bound else []))
            assert_same_stream(part.stream, want)

def test_wrapping_coordinates():
    """specified: where coordinates wrap, a feature ends by itself or with an error that names a limit."""
    use_vanilla()
    world = worlds.flat(LAYERS, biome = "frozen_ocean")
    for name, (x, y, z) in PLACES.items():
        for origin in [(MAX_INT, y, MIN_INT), (MIN_INT + 20, y, MAX_INT - 20), (x, MAX_INT, z), (x, MIN_INT, z)]:
            run = world.fork().place(features.get(name), at = origin, budget = 1 << 16, record = False, check = False)
            assert.true(run.error == None or "work budget" in run.error or "want at most" in run.error, run.error or "")

def test_largest_cluster():
    """specified: features.speleothem_cluster at its widest, scanning the furthest, runs out of budget."""
    use_vanilla()
    cluster = features.get("dripstone_cluster").replace(radius = 128, floor_to_ceiling_search_range = 512)
    run = worlds.flat("air").place(cluster, at = (8, 0, 8), budget = 1 << 20, record = False, check = False)
    assert.contains(run.error, "work budget")

"""Snow, ice, icebergs and spikes."""

load("../lib/parity.star", "MAX_INT", "SOURCES", "assert_same_stream", "use_vanilla")
load("../lib/simplex.star", "biome_info", "simplex")

SPIKE = features.spike("packed_ice", predicates.matching_blocks("snow_block"), predicates.matching_blocks("snow_block"))

def freeze(layers, biome, **options):
    """Returns the counts of what freeze_top_layer changes in a flat chunk."""
    run = worlds.flat(layers, biome = biome, **options).place(features.freeze_top_layer(), chunk = (0, 0), stream = streams.legacy(1))
    assert.true(run.placed)
    assert_same_stream(run.stream, streams.legacy(1))
    return {name.removeprefix("minecraft:"): count for name, count in run.counts.items()}

def test_top_layer_by_ground():
    """specified: features.freeze_top_layer freezes only still water, and snows only where snow survives."""
    use_vanilla()
    for top, want in [
        ("grass_block", {"grass_block": 256, "snow": 256}),
        ("stone", {"snow": 256}),
        ("water", {"ice": 256}),
        ("water[level=1]", {}),
        ("seagrass", {}),
        ("packed_ice", {}),
        ("dirt,short_grass", {}),
    ]:
        assert.eq(freeze("128*stone," + top, "snowy_plains"), want, top)

def test_top_layer_snow_line():
    """specified: features.freeze_top_layer cools by 0.00125 a block from 17 above sea level, give or take 8 blocks."""
    use_vanilla()

    # Taiga is at 0.25, so it reaches 0.15 at 63 + 17 + 80 = 160.
    assert.eq(freeze("%d*stone" % (64 + 152), "taiga"), {})
    assert.eq(freeze("%d*stone" % (64 + 168), "taiga"), {"snow": 256})
    assert.eq(freeze("%d*stone" % (64 + 152), "taiga", sea_level = 47), {"snow": 256})
    ragged = freeze("%d*stone" % (64 + 160), "taiga")["snow"]
    assert.true(0 < ragged and ragged < 256)

def test_frozen_oceans_have_open_water():
    """specified: in a frozen biome features.freeze_top_layer leaves water open where two sums of noise are both low."""
    use_vanilla()
    f, stream, seen = math.f32, streams.legacy(3456), set()
    octaves = [(simplex(stream), 0.05 / n, f(n / 7)) for n in [1, 2, 4]]
    world = worlds.flat("127*water", biome = "frozen_ocean")
    for chunk in [(0, 0), (-7, 3), (40, -25)]:
        frozen = []
        for x, z in [(16 * chunk[0] + dx, 16 * chunk[1] + dz) for dx in range(16) for dz in range(16)]:
            broad = 0.0
            for noise, frequency, weight in octaves:
                broad = f(broad + f(weight * noise(x * frequency, z * frequency)))
            low = (f(broad * 7) + biome_info(x * 0.2, z * 0.2) < 0.3, biome_info(x * 0.09, z * 0.09) < 0.8)
            seen.add(low)
            if not all(low):
                frozen.append((x, 62, z))
        assert.eq([pos for pos, _, _ in world.place(features.freeze_top_layer(), chunk = chunk).writes], frozen)
    assert.eq(len(seen), 4)

def test_top_layer_asks_each_column():
    """specified: features.freeze_top_layer takes each column's own biome, with z fastest."""
    use_vanilla()
    world = worlds.flat("128*stone").scripted(biomes = lambda pos: "snowy_plains" if pos[0] < 2 else "desert")
    run = world.place(features.freeze_top_layer(), chunk = (0, 0))
    assert.eq([(pos, flags) for pos, _, flags in run.writes], [((x, 64, z), 2) for x in range(2) for z in range(16)])

def test_iceberg_follows_sea_level():
    """specified: features.iceberg ignores the origin's height, and is built around sea level."""
    iceberg = features.iceberg("packed_ice")
    for source in SOURCES:
        for seed in range(4):
            high = worlds.flat("127*water").place(iceberg, at = (8, 200, 8), stream = source(seed))
            low = worlds.flat("96*water", sea_level = 32).place(iceberg, at = (8, -64, 8), stream = source(seed))
            assert.ne(high.changes, [])
            assert.eq([((x, y + 31, z), after) for (x, y, z), _, after in low.changes], [(pos, after) for pos, _, after in high.changes])
            assert_same_stream(low.stream, high.stream)

def test_iceberg_leaves_no_snow_over_its_hole():
    """pinned: the hole of features.iceberg goes through ice that was there before, and takes the snow on it away."""
    over_holes = []
    for source in SOURCES:
        for seed in range(3):
            world = worlds.flat("127*water,packed_ice,snow")
            run = world.place(features.iceberg("packed_ice"), at = (8, 0, 8), stream = source(seed * 7919))
            over_holes += [world.get((x, 64, z)).name for (x, y, z), _, after in run.changes if y == 63 and after.is_air]
    assert.eq(set(over_holes), set(["minecraft:air"]))

def test_blue_ice_tries():
    """specified: features.blue_ice makes 200 tries, which spread less far the lower they are."""
    for source in SOURCES:
        world, want = worlds.flat("127*stone"), source(1)
        world.set((8, 62, 8), "water")
        world.set((8, 63, 8), "packed_ice")
        run = world.place(features.blue_ice(), at = (8, 62, 8), stream = source(1))
        assert.eq(world.get((8, 62, 8)).name, "minecraft:blue_ice")
        for _ in range(200):
            y = want.next_int(5) - want.next_int(6)
            for _ in range(4):
                want.next_int(1 if y <= -4 else 2 if y <= -2 else 3)
        assert_same_stream(run.stream, want)

def test_blue_ice_gives_up():
    """specified: features.blue_ice draws nothing at sea level, or with packed ice only beneath it."""
    for source in SOURCES:
        for layers, y in [("128*water,packed_ice", 63), ("64*packed_ice,8*water", 0)]:
            run = worlds.flat(layers).place(features.blue_ice(), at = (8, y, 8), stream = source(2))
            assert.eq(run.placed, False)
            assert_same_stream(run.stream, source(2))

def test_spike_roots_stop_at_a_fixed_height():
    """specified: features.spike sinks roots through its own state too, down to y = 51 whatever the sea level."""
    for source in SOURCES:
        runs = [
            worlds.flat("128*%s,8*snow_block" % ground, sea_level = 0).place(SPIKE, at = (8, 90, 8), stream = source(3))
            for ground in ["snow_block", "packed_ice"]
        ]
        for run in runs:
            assert.eq(min([pos[1] for pos, _, _ in run.writes]), 51)
        assert_same_stream(runs[0].stream, runs[1].stream)

def test_a_rare_spike_is_lifted():
    """pinned: one in 60 of the thick kind of features.spike starts 10 to 39 blocks higher."""
    for source in SOURCES:
        lifted = 0
        for seed in range(200):
            dice = source(seed * 7919)
            base, height = 63 + dice.next_int(4), 7 + dice.next_int(4)
            if height // 4 + dice.next_int(2) > 1 and dice.next_int(60) == 0:
                run = worlds.flat("128*snow_block").place(SPIKE, at = (8, 90, 8), stream = source(seed * 7919))
                assert.eq(run.writes[0][0][1], base + 10 + dice.next_int(30))
                lifted += 1
        assert.gt(lifted, 0)

def test_spike_needs_its_ground():
    """specified: features.spike draws nothing where can_place_on fails."""
    for source in SOURCES:
        run = worlds.flat("128*stone").place(SPIKE, at = (8, 90, 8), stream = source(4))
        assert.eq(run.placed, False)
        assert_same_stream(run.stream, source(4))

def test_spike_from_far_above():
    """specified: features.spike stops with an error on an endless way down."""
    run = worlds.flat("128*snow_block").place(SPIKE, at = (8, MAX_INT, 8), budget = 1 << 16, record = False, check = False)
    assert.contains(run.error, "work budget")

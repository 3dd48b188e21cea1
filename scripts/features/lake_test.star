"""Lakes."""

load("../lib/parity.star", "SOURCES", "assert_same_stream", "use_vanilla")

ORIGIN = (8, 20, 8)
CORNER = (0, 16, 0)
SIDES = [(-1, 0, 0), (1, 0, 0), (0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1)]
ALWAYS = predicates.true()
NEVER = predicates.not_(ALWAYS)
LAVA_LAKE = features.lake("lava", "andesite", ALWAYS, ALWAYS, ALWAYS)

def rock(**options):
    return worlds.flat("128*stone", **options)

def draw_basin(stream):
    """Returns the cells of the hollow and of its shore, each in the game's order."""
    hollow = set()
    for _ in range(4 + stream.next_int(4)):
        sizes = [stream.next_double() * spread + least for spread, least in [(6, 3), (4, 2), (6, 3)]]
        centre = [
            stream.next_double() * (cells - size - 2 * margin) + margin + size / 2
            for size, cells, margin in zip(sizes, [16, 8, 16], [1, 2, 1])
        ]
        for cell in [(x, y, z) for x in range(1, 15) for y in range(1, 7) for z in range(1, 15)]:
            a, b, c = [(at - middle) / (size / 2) for at, middle, size in zip(cell, centre, sizes)]
            if a * a + b * b + c * c < 1:
                hollow.add((cell[0], cell[1] + CORNER[1], cell[2]))
    shore = set([(x + dx, y + dy, z + dz) for x, y, z in hollow for dx, dy, dz in SIDES]) - hollow
    return [sorted(cells, key = lambda p: (p[0], p[2], p[1])) for cells in (hollow, shore)]

def written(run):
    return [(pos, state.name.removeprefix("minecraft:"), flags) for pos, state, flags in run.writes]

def test_lake_digs_then_lines():
    """specified: features.lake fills the lower half, lines all of it, and lines the upper half at random."""
    for source in SOURCES:
        world, want = rock(), source(3)
        run = world.place(LAVA_LAKE, at = ORIGIN, stream = source(3))
        hollow, shore = draw_basin(want)
        dug = [(p, "lava" if p[1] < ORIGIN[1] else "cave_air", 2) for p in hollow]
        lined = [(p, "andesite", 2) for p in shore if p[1] < ORIGIN[1] or want.next_int(2) != 0]
        assert.eq(written(run), dug + lined)
        assert.eq([tick["pos"] for tick in world.ticks()], [p for p in hollow if p[1] >= ORIGIN[1]])
        assert_same_stream(run.stream, want)

def test_lake_without_a_barrier():
    """specified: features.lake draws nothing for a barrier of air, and asks both providers at its corner."""
    lake = LAVA_LAKE.replace(barrier = "air")
    for source in SOURCES:
        want = source(4)
        run = rock().place(lake, at = ORIGIN, stream = source(4))
        hollow, _ = draw_basin(want)
        assert.eq([pos for pos, _, _ in run.writes], hollow)
        assert.eq([e["pos"] for e in run.events("begin_test") if e["pos"] == CORNER], [CORNER, CORNER])
        assert_same_stream(run.stream, want)

def test_lake_guards():
    """specified: features.lake draws for the upper shore even where it may write nothing."""
    lake = features.lake("lava", "andesite", ALWAYS, NEVER, NEVER)
    for source in SOURCES:
        want = source(5)
        run = rock().place(lake, at = ORIGIN, stream = source(5))
        for p in draw_basin(want)[1]:
            if p[1] >= ORIGIN[1]:
                want.next_int(2)
        assert.eq((run.placed, run.writes), (True, []))
        assert_same_stream(run.stream, want)

def test_lake_gives_up():
    """specified: features.lake fails before any write if its shore leaks, is flooded or is refused."""
    for source in SOURCES:
        for layers, lake in [
            ("air", LAVA_LAKE),
            ("84*stone,8*water", LAVA_LAKE),
            ("128*stone", LAVA_LAKE.replace(can_place_feature = NEVER)),
        ]:
            want = source(6)
            run = worlds.flat(layers).place(lake, at = ORIGIN, stream = source(6))
            draw_basin(want)
            assert.eq((run.placed, run.writes), (False, []))
            assert_same_stream(run.stream, want)

def test_lake_is_held_by_its_own_fluid():
    """pinned: below its surface features.lake may border on the very state that fills it, and on no other liquid."""
    for source in SOURCES:
        for sea, placed in [("lava", True), ("lava[level=1]", False), ("water", False)]:
            run, want = worlds.flat("84*" + sea).place(LAVA_LAKE.replace(barrier = "air"), at = ORIGIN, stream = source(6)), source(6)
            assert.eq(run.placed, placed, sea)
            draw_basin(want)
            assert_same_stream(run.stream, want)

def test_lake_near_the_bottom():
    """specified: features.lake needs its origin more than 4 above the bottom, and else draws nothing."""
    for source in SOURCES:
        run = rock().place(LAVA_LAKE, at = (8, -60, 8), stream = source(1))
        assert.eq(run.placed, False)
        assert_same_stream(run.stream, source(1))
        assert.true(rock().place(LAVA_LAKE, at = (8, -59, 8), stream = source(1)).placed)

def test_lake_freezes_the_layer_above_its_water():
    """specified: features.lake turns water at the origin's height to ice, if it holds water in a cold biome."""
    use_vanilla()
    puddle = (0, ORIGIN[1], 0)
    for source in SOURCES:
        for biome, fluid, result in [("snowy_plains", "water", "ice"), ("plains", "water", "water"), ("snowy_plains", "lava", "water")]:
            world, want = rock(biome = biome), source(7)
            world.set(puddle, "water")
            run = world.place(LAVA_LAKE.replace(fluid = fluid, barrier = "air"), at = ORIGIN, stream = source(7))
            draw_basin(want)
            assert.eq(world.get(puddle).name, "minecraft:" + result)
            assert_same_stream(run.stream, want)

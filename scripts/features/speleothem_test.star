"""Stalactites and stalagmites."""

load("../lib/parity.star", "SOURCES", "assert_same_stream")

MINERAL = ["dripstone_block", "pointed_dripstone", "stone"]
SPIKE = features.speleothem(chance_of_taller_generation = 1, chance_of_directional_spread = 0, *MINERAL)
CLUSTER = features.speleothem_cluster(
    floor_to_ceiling_search_range = 12,
    height = 4,
    radius = 1,
    max_stalagmite_stalactite_height_diff = 0,
    height_deviation = 1,
    speleothem_block_layer_thickness = 2,
    density = 0,
    wetness = 0,
    chance_of_speleothem_at_max_distance_from_center = 1,
    max_distance_from_edge_affecting_chance_of_speleothem = 1,
    max_distance_from_center_affecting_height_bias = 1,
    *MINERAL
)
LARGE = features.large_dripstone("stone", 8, 1, 1, 1, 1, 0, 0, 0)

def cave(height, filling = "air"):
    """Returns a world whose one cave starts at y = 0."""
    return worlds.flat("64*stone,%d*%s,32*stone" % (height, filling))

def pointed(thickness, direction, waterlogged = "false"):
    return "minecraft:pointed_dripstone[thickness=%s,vertical_direction=%s,waterlogged=%s]" % (thickness, direction, waterlogged)

def skip_floats(stream, count):
    for _ in range(count):
        stream.next_float()

def test_speleothem_hangs():
    """specified: features.speleothem coats its root, draws for four sides and its length, and takes in water."""
    for source in SOURCES:
        run, want = cave(5, "water").place(SPIKE, at = (8, 4, 8), stream = source(1)), source(1)
        assert.eq([(pos[1], str(state), flags) for pos, state, flags in run.writes], [
            (5, "minecraft:dripstone_block", 2),
            (4, pointed("frustum", "down", "true"), 2),
            (3, pointed("tip", "down", "true"), 2),
        ])
        skip_floats(want, 5)
        assert_same_stream(run.stream, want)

def test_speleothem_in_a_slit():
    """specified: features.speleothem tosses a coin between floor and ceiling, and stays short without room."""
    for source in SOURCES:
        for seed in [1, 2, 3, 4096]:
            world, want = cave(1), source(seed)
            run = world.place(SPIKE, at = (8, 0, 8), stream = source(seed))
            assert.eq(str(world.get((8, 0, 8))), pointed("tip", "down" if want.next_bool() else "up"))
            skip_floats(want, 5)
            assert_same_stream(run.stream, want)

def test_speleothem_needs_a_pointed_block():
    """specified: features.speleothem fails, as the game does, on a block that has no thickness."""
    run = cave(5).place(SPIKE.replace(pointed_block = "stone"), at = (8, 0, 8), check = False)
    assert.contains(run.error, "got the pointed_block minecraft:stone")

def test_cluster_draws_for_bare_columns():
    """specified: features.speleothem_cluster coats both ends of each column, and a wet one sinks its floor first."""
    for source in SOURCES:
        for wetness, floor in [(0, ["stone", "dripstone_block", "dripstone_block"]), (1, ["dripstone_block", "dripstone_block", "water"])]:
            world, want = cave(6), source(2)
            run = world.place(CLUSTER.replace(wetness = wetness), at = (8, 3, 8), stream = source(2))
            assert.eq([world.get((7, y, 7)).name for y in [-3, -2, -1]], ["minecraft:" + name for name in floor])
            assert.eq(world.count((7, 6, 7), (9, 8, 9)), {"minecraft:dripstone_block": 18, "minecraft:stone": 9})
            for _ in range(9):
                want.next_float()  # the pool
                want.next_double()  # the ceiling
                want.next_float()  # its density
                want.next_double()  # the floor
                want.next_int(1)  # the difference in length
                want.next_bool()  # merged tips
            assert_same_stream(run.stream, want)

def test_cluster_out_of_reach():
    """specified: features.speleothem_cluster counts as placed where it finds neither floor nor ceiling."""
    for source in SOURCES:
        run = cave(23).place(CLUSTER, at = (8, 11, 8), stream = source(3))
        assert.eq((run.placed, run.writes), (True, []))
        assert_same_stream(run.stream, source(3))
        assert.ne(cave(22).place(CLUSTER, at = (8, 11, 8), stream = source(3)).writes, [])

def test_no_start_in_rock():
    """specified: features.speleothem_cluster and features.large_dripstone draw nothing unless the origin is air or water."""
    for source in SOURCES:
        for feature in [CLUSTER.replace(radius = ints.uniform(1, 3)), LARGE]:
            run = cave(20).place(feature, at = (8, -1, 8), stream = source(3))
            assert.eq((run.placed, run.writes), (False, []))
            assert_same_stream(run.stream, source(3))

def test_large_dripstone_needs_rock_around_its_root():
    """pinned: a cone of features.large_dripstone is not built on a lone block, where its rim would lie open."""
    for source in SOURCES:
        world, want = worlds.flat("air"), source(4)
        world.set((8, -1, 8), "stone")
        world.set((8, 20, 8), "stone")
        run = world.place(LARGE, at = (8, 10, 8), stream = source(4))
        assert.eq((run.placed, run.writes), (True, []))
        want.next_int(1)
        want.next_float()
        assert_same_stream(run.stream, want)

def test_large_dripstone_needs_a_cave():
    """specified: features.large_dripstone draws nothing in a low cave, or one whose walls it may not replace."""
    for source in SOURCES:
        for world, large in [(cave(3), LARGE), (cave(20), LARGE.replace(replaceable_blocks = "dirt"))]:
            run = world.place(large, at = (8, 1, 8), stream = source(4))
            assert.eq(run.placed, False)
            assert_same_stream(run.stream, source(4))

def test_large_dripstone_of_radius_one():
    """specified: features.large_dripstone draws a radius and a wind, and with radius 1 builds nothing."""
    for source in SOURCES:
        run, want = cave(4).place(LARGE.replace(column_radius = 1), at = (8, 1, 8), stream = source(5)), source(5)
        assert.eq((run.placed, run.writes), (True, []))
        want.next_int(1)
        want.next_float()
        assert_same_stream(run.stream, want)

def test_large_dripstone_wind_is_clamped():
    """specified: features.large_dripstone leans by at most 16 less its radius."""
    for source in SOURCES:
        run = cave(40).place(LARGE.replace(wind_speed = 2), at = (8, 20, 8), stream = source(6))
        reach = max([max(abs(x - 8), abs(z - 8)) for (x, _, z), _, _ in run.changes])
        assert.true(12 < reach and reach <= 16, "reach %d" % reach)

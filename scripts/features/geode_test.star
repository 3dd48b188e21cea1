"""Geodes."""

load("../lib/bench.star", "SIX", "plus")
load("../lib/parity.star", "MAX_INT", "MIN_INT", "SOURCES", "assert_same_stream")

ORIGIN = (4, 4, 4)
BLOCKS = {
    "filling_provider": "water",
    "inner_layer_provider": "amethyst_block",
    "alternate_inner_layer_provider": "budding_amethyst",
    "middle_layer_provider": "calcite",
    "outer_layer_provider": "smooth_basalt",
    "inner_placements": ["amethyst_cluster"],
    "cannot_replace": "bedrock",
    "invalid_blocks": "ice",
}
RADII = {"filling": 2.5, "inner_layer": 5.5, "middle_layer": 9.5, "outer_layer": 14.5}

# One centre and no noise make a ball. The centre is at (5, 5, 5), and each radius but the hollow's gains 1.
BALL = features.geode(
    BLOCKS,
    RADII,
    {"generate_crack_chance": 0},
    0,
    noise_multiplier = 0,
    distribution_points = 1,
    outer_wall_distance = 1,
    point_offset = 0,
    use_potential_placements_chance = 0,
)

def rock():
    return worlds.flat("128*stone")

def ball_cells():
    """Returns (pos, block) for the cells of BALL, in box order."""
    cells = []
    for x, y, z in [(x, y, z) for z in range(11) for y in range(11) for x in range(11)]:
        squared = (x - 5) * (x - 5) + (y - 5) * (y - 5) + (z - 5) * (z - 5)
        names = [name for limit, name in [(2, "water"), (6, "amethyst_block"), (10, "calcite"), (15, "smooth_basalt")] if squared <= limit]
        if names:
            cells.append(((x, y, z), "minecraft:" + names[0]))
    return cells

def draw_opening(stream):
    """Draws the crack's size, and whether there is one."""
    stream.next_double()
    stream.next_float()

def test_geode_layers():
    """specified: features.geode writes its layers in box order, with one draw for each inner block."""
    for source in SOURCES:
        run, want = rock().place(BALL, at = ORIGIN, stream = source(1)), source(1)
        assert.eq([(pos, state.name, flags) for pos, state, flags in run.writes], [(pos, name, 2) for pos, name in ball_cells()])
        draw_opening(want)
        for _ in range(run.counts["minecraft:amethyst_block"]):
            want.next_float()
        assert_same_stream(run.stream, want)

def test_geode_crystals():
    """specified: features.geode picks a crystal for each chosen block, even one with no open side, and waterlogs it."""
    geode = BALL.replace(use_potential_placements_chance = 1, placements_require_layer0_alternate = False)
    inner = len([name for _, name in ball_cells() if name == "minecraft:amethyst_block"])
    for source in SOURCES:
        world, want = rock(), source(2)
        run = world.place(geode, at = ORIGIN, stream = source(2))

        # The first inner block that touches the hollow is north of this one.
        assert.eq(str(world.get((5, 4, 4))), "minecraft:amethyst_cluster[facing=south,waterlogged=true]")
        draw_opening(want)
        for _ in range(2 * inner):
            want.next_float()
        for _ in range(inner):
            want.next_int(1)
        assert_same_stream(run.stream, want)

def test_geode_crack_wakes_fluids():
    """pinned: each block of the crack of features.geode schedules a tick for the fluids that are beside it by then."""
    cracked = BALL.replace(crack = {"base_crack_size": 5})
    for source in SOURCES:
        world, wet, woken = rock(), set(), set()
        for pos, state, _ in world.place(cracked, at = ORIGIN, stream = source(1)).writes:
            if state.matches("water"):
                wet.add(pos)
            elif state.is_air:
                woken |= wet & set([plus(pos, side) for side in SIX])
        assert.true(woken)
        assert.eq(set([(tick["pos"], tick["target"], tick["delay"]) for tick in world.ticks()]), set([(pos, "minecraft:water", 0) for pos in woken]))

def test_geode_spares_blocks():
    """specified: features.geode leaves cannot_replace alone, and draws as if it had not."""
    for source in SOURCES:
        run = worlds.flat("128*bedrock").place(BALL, at = ORIGIN, stream = source(3))
        assert.eq((run.placed, run.writes), (True, []))
        assert_same_stream(run.stream, rock().place(BALL, at = ORIGIN, stream = source(3)).stream)

def test_geode_gives_up():
    """specified: features.geode stops at the first invalid centre over the threshold, before that centre's point_offset."""
    geode = BALL.replace(distribution_points = 5, point_offset = ints.uniform(0, 9), invalid_blocks_threshold = 2)
    for source in SOURCES:
        for layers in ["air", "128*ice"]:
            run, want = worlds.flat(layers).place(geode, at = ORIGIN, stream = source(4)), source(4)
            assert.eq((run.placed, run.writes), (False, []))
            draw_opening(want)
            want.next_int(10)
            want.next_int(10)
            assert_same_stream(run.stream, want)

def test_geode_cube_is_bounded():
    """specified: features.geode with an absurd cube ends in an error, with nothing written."""
    for low, high, message in [(MIN_INT // 2, MAX_INT // 2, "want at most 2147483647 blocks"), (-300, 300, "work budget")]:
        run = rock().place(BALL.replace(min_gen_offset = low, max_gen_offset = high), at = ORIGIN, check = False)
        assert.contains(run.error, message)
        assert.eq(run.writes, [])

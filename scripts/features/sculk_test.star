"""Glow lichen, sculk veins and sculk."""

load("../lib/parity.star", "SOURCES", "assert_same_stream")

LICHEN = features.multiface_growth("glow_lichen", "stone", can_place_on_floor = True, chance_of_spreading = 0)

def floor(above = "air"):
    return worlds.flat("64*stone,8*" + above)

def draw_shuffle(stream, length):
    for bound in range(length, 1, -1):
        stream.next_int(bound)

def faces(state):
    return [key for key, value in state.properties.items() if value == "true"]

def test_lichen_reaches_one_block():
    """specified: features.multiface_growth looks one block from the origin, whatever its search range."""
    for source in SOURCES:
        for y, placed in [(0, True), (1, True), (2, False)]:
            world, want = floor("water"), source(1)
            run = world.place(LICHEN.replace(search_range = 64), at = (8, y, 8), stream = source(1))
            assert.eq(run.placed, placed)
            assert.eq([(pos, faces(state), flags) for pos, state, flags in run.writes], [((8, 0, 8), ["down", "waterlogged"], 3)] if placed else [])
            assert.eq(world.marks(), [(8, 0, 8)] if placed else [])
            if placed:
                want.next_float()
            assert_same_stream(run.stream, want)

def test_lichen_shuffles_for_each_step():
    """specified: features.multiface_growth shuffles its sides, then for each the sides that do not lead back."""
    lichen = LICHEN.replace(can_place_on_wall = True)
    for source in SOURCES:
        run = floor().place(lichen, at = (8, 5, 8), stream = source(2))
        assert.eq(run.placed, False)

        # Going down keeps all five sides, as up is not among them.
        assert.eq(sorted([bound for _, bound, _ in run.draws]), sorted(2 * [5, 4, 3, 2] + 4 * [4, 3, 2]))

def test_lichen_wraps_around_a_corner():
    """specified: features.multiface_growth spreads from a lone block's top to one of its sides."""
    for source in SOURCES:
        world, want = worlds.flat("air"), source(3)
        world.set((8, -1, 8), "stone")
        run = world.place(LICHEN.replace(chance_of_spreading = 1), at = (8, 0, 8), stream = source(3))
        pos, state, flags = run.writes[1]
        facing_the_stone = {(7, -1, 8): "east", (9, -1, 8): "west", (8, -1, 7): "south", (8, -1, 9): "north"}
        assert.eq((faces(state), flags, len(run.writes)), ([facing_the_stone[pos]], 2, 2))
        want.next_float()
        draw_shuffle(want, 6)
        assert_same_stream(run.stream, want)

def test_growth_takes_only_spreading_blocks():
    """specified: features.multiface_growth refuses resin, which has faces but does not spread."""
    assert.fails(lambda: features.multiface_growth("resin_clump", "stone"), "want minecraft:glow_lichen or minecraft:sculk_vein")

def test_sculk_charge_of_one():
    """specified: features.sculk_patch spends a charge of 1 on the block below, and veins spread around it."""
    for source in SOURCES:
        world, want = floor(), source(4)
        run = world.place(features.sculk_patch(1, 1, 64, 0, 1), at = (8, 0, 8), stream = source(4))
        assert.eq(run.counts, {"minecraft:sculk": 1, "minecraft:sculk_vein": 4})
        assert.eq(world.get((8, -1, 8)).name, "minecraft:sculk")
        draw_shuffle(want, 6)
        assert_same_stream(run.stream, want)

def test_sculk_charge_with_nowhere_to_go():
    """specified: features.sculk_patch makes no veins in a growth round, and a charge that cannot move dies."""
    for source in SOURCES:
        run, want = floor().place(features.sculk_patch(3, 500, 64, 2, 0), at = (8, 0, 8), stream = source(5)), source(5)
        assert.eq((run.placed, run.writes), (True, []))
        for _ in range(3 * 2):
            draw_shuffle(want, 18)
        assert_same_stream(run.stream, want)

def test_sculk_charge_dies_on_its_second_turn_in_the_open():
    """pinned: in features.sculk_patch two charges move from air into a vein. The first withers it on leaving, which ends the second."""
    for source in SOURCES:
        world, want = floor(), source(5)
        world.set((9, 0, 8), "sculk_vein[east=true]")
        world.set((10, 0, 8), "sculk")
        run = world.place(features.sculk_patch(2, 500, 3, 1, 0), at = (8, 0, 8), stream = source(5))
        assert.eq([(pos, after.name) for pos, _, after in run.changes], [((9, 0, 8), "minecraft:air")])
        draw_shuffle(want, 18)
        draw_shuffle(want, 18)
        want.next_int(5)
        draw_shuffle(want, 18)
        assert_same_stream(run.stream, want)

def test_sculk_stays_within_twelve_blocks():
    """specified: features.sculk_patch keeps its charges within 12 blocks sideways, where they may sprout."""
    for source in SOURCES:
        world = worlds.flat("64*stone")
        world.fill((-16, -1, 8), (31, -1, 8), "sculk")
        world.fill((-16, 0, 8), (31, 0, 8), "glass")
        run = world.place(features.sculk_patch(32, 500, 64, 1, 0), at = (8, -1, 8), stream = source(6))
        assert.eq(max([abs(pos[0] - 8) for pos, _ in run.reads]), 12)

def test_sculk_needs_a_block_to_start_on():
    """specified: features.sculk_patch draws nothing in midair, in rock or in flowing water."""
    for source in SOURCES:
        for world, y in [(floor(), 3), (floor(), -1), (floor("water[level=1]"), 0)]:
            run = world.place(features.sculk_patch(1, 1, 1, 0, 1), at = (8, y, 8), stream = source(7))
            assert.eq(run.placed, False)
            assert_same_stream(run.stream, source(7))

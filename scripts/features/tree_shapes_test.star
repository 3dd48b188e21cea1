"""Trunk and foliage placers."""

load("../lib/parity.star", "assert_same_stream", "use_vanilla")
load("../lib/recordings.star", "scene_digest")
load("../lib/trees.star", "DIRECTIONS", "FOOT", "SIDES", "at", "draw_height", "meadow", "places", "pole", "shuffled", "stream_pairs", "toward", "tree", "written")

def _assert_recorded(name, seed, count, fnv):
    """Compares a vanilla tree on grass with a figure from the tests of ferrislabs/rspigot (MIT)."""
    use_vanilla()
    run = meadow().place(features.get(name), at = FOOT, stream = streams.xoroshiro(seed))
    assert.eq(scene_digest(run.changes, "tree", (40, 130)), (count, fnv), name)

def test_recorded_oak():
    """recorded: features.tree with trees.straight_trunk_placer, trees.blob_foliage_placer and leaf distances."""
    _assert_recorded("oak", 1, 59, 0xdce38fcff4c1916e)

def test_recorded_acacia():
    """recorded: trees.forking_trunk_placer and trees.acacia_foliage_placer."""
    _assert_recorded("acacia", 1, 92, 0xc2385bb24eb84a74)

def test_recorded_mega_spruce():
    """recorded: trees.giant_trunk_placer, trees.mega_pine_foliage_placer and trees.alter_ground."""
    _assert_recorded("mega_spruce", 1, 463, 0x639111099d27bed7)

def test_recorded_mega_jungle_tree():
    """recorded: trees.mega_jungle_trunk_placer, trees.jungle_foliage_placer, trees.trunk_vine and trees.leave_vine."""
    _assert_recorded("mega_jungle_tree", 1, 475, 0x1b724c207ec04cdf)

def test_recorded_dark_oak():
    """recorded: trees.dark_oak_trunk_placer and trees.dark_oak_foliage_placer."""
    _assert_recorded("dark_oak", 1, 180, 0xd52d87f162cd438b)

def test_recorded_fancy_oak():
    """recorded: trees.fancy_trunk_placer and trees.fancy_foliage_placer."""
    _assert_recorded("fancy_oak", 1, 78, 0x134e2d7d2febc3f0)

def test_recorded_azalea_tree():
    """recorded: trees.bending_trunk_placer and trees.random_spread_foliage_placer."""
    _assert_recorded("azalea_tree", 1, 97, 0x48f7f6c66a3b30cf)

def test_recorded_cherry():
    """recorded: trees.cherry_trunk_placer and trees.cherry_foliage_placer."""
    _assert_recorded("cherry", 1, 150, 0xdd6eb43efcaa6847)

def test_recorded_red_poplar_leaf_litter():
    """recorded: trees.poplar_trunk_placer, trees.poplar_foliage_placer and trees.place_on_ground."""
    _assert_recorded("red_poplar_leaf_litter", 1, 248, 0xea06bf345831fa13)

def test_recorded_spruce():
    """recorded: trees.spruce_foliage_placer."""
    _assert_recorded("spruce", 1, 60, 0x96ffaff31ca002e7)

def test_recorded_pine():
    """recorded: trees.pine_foliage_placer."""
    _assert_recorded("pine", 1, 39, 0xcfdf72ad2d3333c7)

def test_recorded_jungle_bush():
    """recorded: trees.bush_foliage_placer."""
    _assert_recorded("jungle_bush", 1, 30, 0x74e8dbd6eb649533)

def test_a_fork_never_goes_the_way_of_the_lean():
    """pinned: trees.forking_trunk_placer draws no fork if its side comes up as that of the lean."""
    seen = set()
    for got, want in stream_pairs(8):
        run = meadow().place(tree(trees.forking_trunk_placer(8, 0, 0)), at = FOOT, stream = got)
        draw_height(want)
        lean, _, _, side = [want.next_int(bound) for bound in [4, 4, 3, 4]]
        if side != lean:
            want.next_int(2)
            want.next_int(3)
        assert.eq(len(places(run, "oak_log")) > 8, side != lean)
        assert_same_stream(got, want)
        seen.add(side == lean)
    assert.eq(len(seen), 2)

def test_limbs_need_room():
    """pinned: trees.fancy_trunk_placer draws a limb for each level, and gives no crown to one that meets a block."""
    world = worlds.flat("200*stone")
    world.fill(FOOT, at(0, 30, 0), "air")
    size = trees.two_layers_feature_size(upper_size = 0)
    feature = tree(trees.fancy_trunk_placer(18, 0, 0), trees.fancy_foliage_placer(0, ints.uniform(0, 6), 0), minimum_size = size)
    for got, want in stream_pairs():
        run = world.fork().place(feature, at = FOOT, stream = got)
        assert.eq(places(run, "oak_log"), [at(0, y, 0) for y in range(16)])
        draw_height(want)
        for _ in range(2 * 10):
            want.next_float()
        want.next_int(7)  # the offset of the one crown, on the trunk
        assert_same_stream(got, want)

def test_poplar_trunk_shuffles_on_every_level():
    """specified: trees.poplar_trunk_placer branches one level under its crown, in shuffled order."""
    for got, want in stream_pairs():
        run = meadow().place(tree(trees.poplar_trunk_placer(7, 0, 0, ints.uniform(2, 3), ints.uniform(1, 4))), at = FOOT, stream = got)
        draw_height(want)
        crown, logs = 7 - 2 - want.next_int(2), []
        for y in range(7):
            logs.append((at(0, y, 0), "y"))
            sides = [d for d in shuffled(want, DIRECTIONS) if d in SIDES]
            if y == crown - 1:
                logs += [(toward(at(0, y, 0), d), "x" if d in ["east", "west"] else "z") for d in sides[:1 + want.next_int(4)]]
        assert.eq([(pos, state.properties["axis"]) for pos, state in written(run, "oak_log")], logs)
        assert_same_stream(got, want)

def test_poplar_crown_on_a_wide_trunk():
    """specified: trees.poplar_foliage_placer draws for each cell of a row, and turns a cross of leaves into logs."""
    for got, want in stream_pairs():
        run = meadow().place(tree(trees.giant_trunk_placer(4, 0, 0), trees.poplar_foliage_placer(7, 1, 6, 0.25)), at = FOOT, stream = got)
        draw_height(want)
        flip, leaves = want.next_bool(), []
        for y, r in [(5, 4), (4, 5), (3, 5), (2, 6), (1, 6), (0, 5), (-1, 2)]:
            for x in range(-r, r + 2):
                for z in range(-r, r + 2):
                    if y >= 4 and r in [abs(x), abs(z)]:
                        continue
                    limit = r + 1 if (x * z > 0 if flip else x * z < 0) else r - 1 if y >= 4 else r
                    if abs(x) + abs(z) <= limit - int(want.next_float() <= 0.25):
                        leaves.append(at(x, 5 + y, z))
        assert.eq(places(run, "oak_leaves"), leaves)
        spokes = [(at(x, 7, z), "z" if z else "x") for x in range(-2, 3) for z in range(-2, 3) if x * z == 0]
        assert.eq([(pos, state.properties["axis"]) for pos, state in written(run, "oak_log")][-9:], spokes)
        assert_same_stream(got, want)

def test_grass_leaves_a_gap_in_a_dark_oak():
    """specified: trees.dark_oak_trunk_placer skips a level whose corner is neither air nor leaves."""
    world = meadow()
    world.set(FOOT, "short_grass")
    run = world.place(tree(trees.dark_oak_trunk_placer(8, 0, 0)), at = FOOT)
    assert.eq(places(run, "oak_log")[:4], [at(0, 1, 0), at(1, 1, 0), at(0, 1, 1), at(1, 1, 1)])

def test_a_branching_trunk_grows_through_its_own_set():
    """specified: can_grow_through of trees.upwards_branching_trunk_placer, which lays no soil and draws under the top."""
    for got, want in stream_pairs():
        world = meadow()
        world.set(at(0, 1, 0), "mud")
        world.set(at(0, 2, 0), "birch_log")
        trunk = trees.upwards_branching_trunk_placer(4, 0, 0, 1, 0, 0, ["mud"])
        run = world.place(tree(trunk, below_trunk_provider = "dirt"), at = FOOT, stream = got)
        assert.eq([pos for pos, _, _ in run.writes], [at(0, y, 0) for y in [0, 1, 3]])
        draw_height(want)
        want.next_float()
        want.next_float()
        assert_same_stream(got, want)

def test_random_spread_ignores_its_offset():
    """specified: trees.random_spread_foliage_placer draws an offset, then six numbers a leaf."""
    for got, want in stream_pairs():
        run = meadow().place(tree(pole(5), trees.random_spread_foliage_placer(3, ints.uniform(4, 8), 2, 20)), at = FOOT, stream = got)
        draw_height(want)
        want.next_int(5)
        tried = [tuple([want.next_int(n) - want.next_int(n) for n in [3, 2, 3]]) for _ in range(20)]
        assert.eq(places(run, "oak_leaves"), list({at(x, 5 + y, z): None for x, y, z in tried if (x, y, z) != (0, -1, 0)}))
        assert_same_stream(got, want)

def test_cherry_branches_need_two_starting_heights():
    """specified: branch_start_offset_from_top of trees.cherry_trunk_placer spans two values within -16..0."""
    assert.fails(lambda: trees.cherry_trunk_placer(7, 0, 0, 1, 2, (-3, -3), 0), "want at least two values")
    assert.fails(lambda: trees.cherry_trunk_placer(7, 0, 0, 1, 2, (-3, 1), 0), "want a range within")

"""Fallen trees."""

load("../lib/parity.star", "assert_same_stream")
load("../lib/trees.star", "FOOT", "SIDES", "at", "meadow", "notes", "places", "stream_pairs", "toward")

def _course(stream, length, y = 0):
    """Draws the direction and the start of a log of fixed length, and returns its cells."""
    side = SIDES[stream.next_int(4)]
    start = 2 + stream.next_int(2)
    return [toward(at(0, y, 0), side, start + i) for i in range(length)]

def _fallen(length, *log_decorators):
    return features.fallen_tree("oak_log", length + 2, [], list(log_decorators))

def test_the_log_lies_away_from_an_untested_stump():
    """specified: features.fallen_tree writes with flags 3, turns the log, and marks up to two blocks above."""
    for got, want in stream_pairs():
        world = meadow()
        world.fill(FOOT, at(0, 3, 0), "stone")
        run = world.place(_fallen(4), at = FOOT, stream = got)
        log = _course(want, 4)
        axis = "z" if log[0][0] == FOOT[0] else "x"
        assert.eq([(pos, state.properties["axis"], flags) for pos, state, flags in run.writes], [(FOOT, "y", 3)] + [(pos, axis, 3) for pos in log])
        assert.eq(world.marks(), [at(0, 1, 0), at(0, 2, 0)])
        assert_same_stream(got, want)

def test_the_log_settles_up_to_five_below():
    """specified: features.fallen_tree looks for ground from 1 above to 4 below, and else lies 5 below."""
    for rise, length, y in [(-1, 3, 0), (4, 3, 0), (5, 3, 0), (9, 2, 4)]:
        for got, want in stream_pairs(1):
            run = meadow().place(_fallen(length), at = at(0, rise, 0), stream = got)
            assert.eq(places(run, "oak_log")[1:], _course(want, length, y))
            assert_same_stream(got, want)

def test_a_gap_or_an_obstacle_leaves_only_the_stump():
    """specified: features.fallen_tree is true even so, and runs no log decorator."""
    for got, want in stream_pairs():
        log = _course(want, 5)
        gap, blocked = meadow(), meadow()
        gap.fill(toward(log[1], "down"), toward(log[3], "down"), "air")
        blocked.set(log[4], "stone")
        for world, note in [
            (gap, ("no ground under three blocks of the fallen log", toward(log[3], "down"), "minecraft:air")),
            (blocked, ("no room for the fallen log", log[4], "minecraft:stone")),
        ]:
            run = world.place(_fallen(5, trees.cocoa(1)), at = FOOT, stream = got.copy())
            assert.eq((run.placed, places(run, "oak_log"), notes(run)), (True, [FOOT], [note]))
            assert_same_stream(run.stream, want)

def test_decorators_run_on_a_log_of_no_blocks():
    """specified: after features.fallen_tree, trees.cocoa and trees.shelf_mushroom draw before they look for logs."""
    for got, want in stream_pairs():
        decorators = [trees.cocoa(1), trees.shelf_mushroom(1), trees.beehive(1), trees.creaking_heart(1), trees.pale_moss(1, 1, 1), trees.place_on_ground("poppy")]
        run = meadow().place(_fallen(-2, *decorators), at = FOOT, stream = got)
        _course(want, 0)
        want.next_float()
        want.next_float()
        assert.eq(len(run.writes), 1)
        assert_same_stream(got, want)

def test_a_stump_counts_as_lying():
    """specified: trees.shelf_mushroom tries east, then west, of a single log, and one shelf beside it bars the other."""
    for got, want in stream_pairs(12):
        run = meadow().place(features.fallen_tree("oak_log", 0, [trees.shelf_mushroom(1)], []), at = FOOT, stream = got)
        want.next_float()
        shelves = []
        for side in ["east", "west"]:
            if want.next_float() <= 0.25 and not shelves:
                shelves.append(toward(FOOT, side))
                want.next_int(2)
        assert.eq([(pos, flags) for pos, _, flags in run.writes[1:]], [(pos, 19) for pos in shelves])
        _course(want, 0)
        assert_same_stream(got, want)

"""What a failure or a rejected write leaves behind."""

load("../lib/parity.star", "assert_same_stream", "twins")

SCATTER = modifiers.count(5) | modifiers.in_square() | modifiers.heightmap("OCEAN_FLOOR_WG") | features.simple_block("dirt")

def _columns(stream, n):
    return [(stream.next_int(16), 0, stream.next_int(16)) for _ in range(n)]

def test_failure_keeps_earlier_work():
    """specified: the writes and draws before a failed query or write stay, and there are none after it."""
    for kind in ["height", "min_y", "write"]:
        for got, want in twins():
            world = worlds.flat("64*stone").scripted(fail = {kind: 3})
            run = world.place(SCATTER, stream = got, check = False)
            assert.contains(run.error, "scripted failure of %s number 3" % kind)
            assert.eq((run.placed, set([pos for pos, _, _ in run.changes])), (False, set(_columns(want, 3)[:2])))
            assert_same_stream(got, want)

def test_rejected_writes_are_no_failure():
    """specified: a rejected write changes nothing, and the run goes on."""
    for got, want in twins():
        run = worlds.flat("64*stone").scripted(reject_writes = True).place(SCATTER, stream = got)
        assert.eq((run.placed, run.changes, [pos for pos, _, _ in run.writes]), (True, [], _columns(want, 5)))
        assert_same_stream(got, want)

def test_bad_bound_inside_a_run():
    """specified: a bad random bound stops a run as any failure does, and the error says what was running."""
    broken = features.simple_block(states.randomized_int("wheat", "age", ints.uniform(0, (1 << 31) - 1)))
    for got, want in twins():
        world = worlds.flat("64*stone")
        error = assert.fails(lambda: world.place(features.overlay([SCATTER, broken, SCATTER]), stream = got), "random bound")
        assert.contains(error, "overlay > simple_block at (0, -64, 0)")
        assert.eq(set([pos for pos, _, _ in world.diff(worlds.flat("64*stone"))]), set(_columns(want, 5)))
        assert_same_stream(got, want)

def test_no_draw_follows_a_failure():
    """specified: a draw that would come straight after the failed read is not made."""
    provider = states.rule_based([(predicates.solid(), "dirt")], fallback = states.weighted([("clay", 5)]))
    for got, want in twins():
        assert.fails(lambda: provider.sample(got, worlds.flat("air").scripted(fail = {"read": 1})), "scripted failure")
        assert_same_stream(got, want)

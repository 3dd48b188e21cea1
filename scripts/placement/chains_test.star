"""Chains of modifiers, and the placer that runs them."""

load("../lib/parity.star", "assert_same_stream", "between", "twins")

m = modifiers
HOME = (0, 0, 0)
A, B, C = (1, 0, 0), (2, 0, 0), (3, 0, 0)
ROW = m.fixed_placement([A, B, C])
UP = m.offset(0, 1, 0)

def _sink(seen, answer = lambda pos: True):
    """Returns a feature that notes each position with a draw."""

    def sink(world, pos, stream):
        seen.append((pos, stream.next_int(99)))
        return answer(pos)

    return features.custom(sink)

def _visits(chain, placer):
    seen = []
    world.place(chain | _sink(seen), at = HOME, placer = placer)
    return [pos for pos, _ in seen]

def test_depth_first():
    """specified: in placed_features.placed_feature a position runs to the feature before its sibling starts, all on one stream."""
    for got, want in twins():
        seen, expected = [], []
        world.place(m.count(ints.uniform(2, 3)) | m.in_square() | m.count(ints.uniform(0, 2)) | _sink(seen), at = HOME, stream = got)
        for _ in range(between(want, 2, 3)):
            pos = (want.next_int(16), 0, want.next_int(16))
            expected += [(pos, want.next_int(99)) for _ in range(between(want, 0, 2))]
        assert.eq(seen, expected)
        assert_same_stream(got, want)

def test_a_modifier_finishes_first():
    """specified: a modifier makes all its draws before any of its positions is followed."""
    for got, want in twins():
        seen = []
        worlds.flat("stone").place(m.count_on_every_layer(2) | _sink(seen), at = HOME, stream = got)
        columns = [(want.next_int(16), -63, want.next_int(16)) for _ in range(4)]
        assert.eq(seen, [(pos, want.next_int(99)) for pos in columns[:2]])
        assert_same_stream(got, want)

def test_siblings_keep_their_order():
    """specified: positions are followed in the order given, at each level."""
    pair = m.custom(lambda world, pos, stream: [pos, (pos[0], 5, 0)])
    assert.eq(_visits(ROW | pair | UP, None), [(x, y, 0) for x in [1, 2, 3] for y in [1, 6]])

def test_results_accumulate():
    """specified: the result is true if any placement was, and no result skips a later one."""
    for winners in [[], [A], [C]]:
        seen = []
        run = world.place(ROW | _sink(seen, lambda pos: pos in winners), at = HOME)
        assert.eq((run.placed, len(seen)), (winners != [], 3))
    assert.false(world.place(m.count(0) | features.no_op()).placed)

def test_modifiers_see_earlier_writes():
    """specified: modifiers and features share one world."""
    world = worlds.flat("64*stone")
    run = world.place(m.count(3) | m.heightmap("MOTION_BLOCKING") | features.simple_block("dirt"), at = HOME)
    assert.eq([pos for pos, _, _ in run.changes], [(0, y, 0) for y in range(3)])

def _broken_at_b():
    """Returns a placer whose feature failed on the second of three positions."""
    placer = placed_features.placer()
    run = world.place(ROW | UP | _sink([], lambda pos: pos[0] < 2 or fail("broken")), at = HOME, placer = placer, check = False)
    assert.contains(run.error, "broken")
    return placer

def test_failure_keeps_the_buffers():
    """specified: a failure leaves the positions that wait, and the last modifier's output."""
    placer = _broken_at_b()
    assert.eq((placer.pending, placer.modified), ([(C, 1)], [(2, 1, 0)]))

def test_reused_placer_inherits_them():
    """specified: the next chain takes the old output as its first modifier's, and the old positions last."""
    placer = _broken_at_b()
    assert.eq(_visits(m.offset(9, 0, 0) | m.offset(0, 0, 1), placer), [(2, 1, 1), (9, 0, 1), (3, 0, 1)])
    assert.eq((placer.pending, placer.modified), ([], []))

def test_inherited_position_past_the_chain():
    """specified: a position that waits for a modifier which the new chain lacks is an error."""
    assert.fails(lambda: _visits(UP, _broken_at_b()), "waiting for modifier 1, and this chain has 1")

def test_empty_chain():
    """specified: with no modifiers the feature runs once at the origin, and the buffers are not looked at."""
    placer, seen = _broken_at_b(), []
    assert.true(world.place(placed_features.placed_feature(_sink(seen), []), at = HOME, placer = placer).placed)
    assert.eq(([pos for pos, _ in seen], placer.pending, placer.modified), ([HOME], [(C, 1)], [(2, 1, 0)]))

def test_failed_modifier_keeps_its_output():
    """specified: a modifier that fails part way leaves what it gave, which no feature has seen."""
    for got, want in twins():
        placer, seen = placed_features.placer(), []
        faulty = worlds.flat("stone").scripted(fail = {"height": 2})
        faulty.place(m.count_on_every_layer(3) | _sink(seen), at = HOME, stream = got, placer = placer, check = False)
        columns = [(want.next_int(16), -63, want.next_int(16)) for _ in range(2)]
        assert.eq((seen, placer.pending, placer.modified), ([], [], columns[:1]))
        assert_same_stream(got, want)

"""A bench for features: one origin, a few worlds, and what a run did in offsets from that origin."""

load("parity.star", "MAX_INT", "SOURCES", "assert_same_stream")

ORIGIN = (8, 64, 8)
HERE = (0, 0, 0)
DOWN, UP, NORTH, SOUTH, WEST, EAST = (0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (-1, 0, 0), (1, 0, 0)
SIX = [DOWN, UP, NORTH, SOUTH, WEST, EAST]
FOUR = [NORTH, EAST, SOUTH, WEST]

AIR = predicates.matching_block_tag("air")
ALWAYS = predicates.true()
NEVER = predicates.not_(ALWAYS)

# A provider that gives nothing.
NOTHING = states.rule_based([])

# A provider that gives gold_block, and shows when it is asked by drawing next_int(77).
DRAWN_GOLD = states.weighted([("gold_block", 77)])

def plus(a, b, times = 1):
    return tuple([math.i32(p + q * times) for p, q in zip(a, b)])

def at(offset):
    return plus(ORIGIN, offset)

def square(radius, dy = 0):
    """Lists the offsets of a square, z fastest."""
    span = range(-radius, radius + 1)
    return [(dx, dy, dz) for dx in span for dz in span]

def box(low, high):
    """Lists the offsets of a box in box order: x fastest, then y, then z."""
    xs, ys, zs = [range(a, b + 1) for a, b in zip(low, high)]
    return [(dx, dy, dz) for dz in zs for dy in ys for dx in xs]

def layered(layers, edits = {}, **options):
    """Returns a flat world, with the edits {offset: state} made."""
    world = worlds.flat(layers, **options)
    for offset, state in edits.items():
        world.set(at(offset), state)
    return world

def ground(top = "stone", edits = {}, **options):
    """Returns stone under air, with the origin standing on a layer of top."""
    return layered("127*stone," + top, edits, **options)

def rock(edits = {}):
    return layered("200*stone", edits)

def sky(edits = {}):
    return layered("air", edits)

def trials(world, feature, seeds = 2, origin = ORIGIN, **options):
    """Places a feature in a fork for each source and seed. Returns each run with its stream as it began."""
    return [
        (world.fork().place(feature, at = origin, stream = source(seed * 7919), **options), source(seed * 7919))
        for source in SOURCES
        for seed in range(seeds)
    ]

def drawless(world, feature, origin = ORIGIN, **options):
    """Checks that a feature draws nothing from either source, and returns a run of it."""
    runs = trials(world, feature, 1, origin, **options)
    for run, want in runs:
        assert_same_stream(run.stream, want)
    return runs[0][0]

def name(state):
    return state.name.removeprefix("minecraft:")

def reads(run, origin = ORIGIN):
    return [plus(pos, origin, -1) for pos, _ in run.reads]

def cells(run, origin = ORIGIN):
    """Lists where a run wrote, or tried to."""
    return [plus(pos, origin, -1) for pos, _, _ in run.writes]

def writes(run, origin = ORIGIN):
    """Lists (offset, block, flags) for each write, taken or not."""
    return [(plus(pos, origin, -1), name(state), flags) for pos, state, flags in run.writes]

def outcome(run):
    """Returns {offset: state} as the run left them."""
    return {plus(pos, ORIGIN, -1): after for pos, _, after in run.changes}

def bounds(run):
    """Lists each draw by its bound, or by its method if it has none."""
    return [bound or method for method, bound, _ in run.draws]

def order(run):
    """Lists the kinds of a run's dealings with the world and the stream."""
    return [e["kind"] for e in run.events("draw", "read", "write", "query", "height", "effect")]

def effects(run):
    return [(e["name"], plus(e["pos"], ORIGIN, -1)) for e in run.events("effect")]

def origins(run, feature):
    """Lists where a feature inside the run was started."""
    return [plus(e["pos"], ORIGIN, -1) for e in run.events("begin") if e["definition"] == feature]

def answering(result, bound = None):
    """Returns a feature that writes nothing and gives that result, after next_int(bound) if there is a bound."""

    def answer(world, pos, stream):
        if bound:
            stream.next_int(bound)
        return result

    return features.custom(answer)

def assert_refuses(world, feature, reason, origin = ORIGIN):
    """Checks that a feature gives up without a write, and that its last note holds the reason."""
    for run, _ in trials(world, feature, 1, origin):
        assert.eq((run.placed, run.writes), (False, []))
        assert.contains(run.events("note")[-1]["reason"], reason)

def assert_stops_at_failures(world, feature):
    """Checks that a failed read, write or query leaves exactly the writes and draws before it."""
    for source in SOURCES:
        events = world.fork().place(feature, at = ORIGIN, stream = source(3)).events("draw", "read", "write", "query")
        assert.contains([e["kind"] for e in events], "write")
        for kind in ["read", "write", "query"]:
            places = [i for i, e in enumerate(events) if e["kind"] == kind]
            for n in set([0, len(places) // 2, len(places) - 1]) if places else []:
                run = world.scripted(fail = {kind: n + 1}).place(feature, at = ORIGIN, stream = source(3), check = False)
                assert.ne(run.error, None)
                assert.false(run.placed)
                _assert_left_by(run, events[:places[n]], source(3))

def _assert_left_by(run, events, stream):
    before, after = {}, {}
    for e in events:
        if e["kind"] == "write":
            before.setdefault(e["pos"], e["before"])
            after[e["pos"]] = e["state"]
        elif e["kind"] == "draw" and not e["level"]:
            getattr(stream, e["method"])(*([e["bound"]] if e["bound"] else []))
    assert.eq({pos: state for pos, _, state in run.changes}, {pos: after[pos] for pos in after if after[pos] != before[pos]})
    assert_same_stream(run.stream, stream)

def assert_ignores_rejection(world, feature):
    """Checks that a feature tries the same writes, with the same draws and result, when none is taken."""
    for (got, _), (want, _) in zip(trials(world.scripted(reject_writes = True), feature), trials(world, feature)):
        assert.eq((got.placed, got.writes, got.changes), (want.placed, want.writes, []))
        assert_same_stream(got.stream, want.stream)

def assert_wraps(world, feature):
    """Checks that at the highest x and z a feature does the same, with coordinates that wrap.

    Writes are rejected in both places, since those that wrap are outside the write zone.
    """
    corner = (MAX_INT, ORIGIN[1], MAX_INT)
    world = world.scripted(reject_writes = True)
    for (got, _), (want, _) in zip(trials(world, feature, origin = corner), trials(world, feature)):
        assert.eq((got.placed, reads(got, corner), cells(got, corner)), (want.placed, reads(want), cells(want)))
        assert_same_stream(got.stream, want.stream)

def assert_over_budget(world, feature, origin = ORIGIN):
    """Checks that a feature is stopped by a work budget of 2^20."""
    for source in SOURCES:
        run = world.fork().place(feature, at = origin, stream = source(1), budget = 1 << 20, record = False, check = False)
        assert.contains(run.error or "no error", "work budget of 1048576")

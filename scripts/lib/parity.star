"""What the parity scripts share."""

# The two random sources. Each is called with a seed.
SOURCES = [streams.legacy, streams.xoroshiro]

# The two sources, each also as decoration sees it.
ALL_SOURCES = SOURCES + [
    lambda seed: streams.worldgen(streams.legacy(seed)),
    lambda seed: streams.worldgen(streams.xoroshiro(seed)),
]

MIN_INT = -(1 << 31)
MAX_INT = (1 << 31) - 1

def assert_same_stream(got, want):
    """Fails unless two streams have the same next value. It advances neither."""
    assert.eq(got.copy().next_long(), want.copy().next_long(), "the next random value")

def reference(path):
    """Returns a path inside the reference data, or skips the test if there is none."""
    root = getenv("HZSH_REFERENCE")
    if not root:
        assert.skip("HZSH_REFERENCE is not set: this test needs the game's data or recordings of it")
    return root + "/" + path

def use_vanilla(version = "26.3"):
    """Loads the game's data for this test."""
    packs.use(vanilla = reference("vanilla/" + version))

def use_pack(name):
    """Loads one of the project's own packs for this test, without the game's data."""
    packs.use(files.beside("../../testdata/packs/" + name), vanilla = "none")

def read_json(path):
    return json.decode(files.read(path))

def twins(seeds = 3):
    """Lists pairs of equal streams, of every kind: one for hzsh to draw from, and one for the rule."""
    return [(source(seed * 7919 - 1), source(seed * 7919 - 1)) for source in ALL_SOURCES for seed in range(seeds)]

def assert_replays(act, rule, times = 16):
    """Checks that act(stream) gives what rule(stream) does, and leaves the stream as the rule does."""
    for got, want in twins():
        for _ in range(times):
            assert.eq(act(got), rule(want))
            assert_same_stream(got, want)

def between(stream, low, high):
    """Draws from low to high inclusive, in Java's ints."""
    return math.i32(low + stream.next_int(math.i32(high - low + 1)))

def peek_float(stream):
    """Returns a stream's next float and the float just above it, and leaves the stream as it is."""
    value = stream.copy().next_float()
    return value, math.f32_from_bits(math.f32_bits(value) + 1)

def asked(act, world = None, stream = None, at = (0, 0, 0)):
    """Calls act(region, stream) as a feature. Returns its answer, and the run that shows what it did."""
    answers = []
    feature = features.custom(lambda region, pos, stream: answers.append(act(region, stream)))
    run = (world or worlds.flat("air")).place(feature, at = at, stream = stream, check = False)
    return answers[0] if answers else None, run

def read_from(run):
    """Lists the positions that a run read, in order."""
    return [pos for pos, _ in run.reads]

def about_to_draw(value):
    """Returns a legacy stream whose next float is value, by running java.util.Random's step backwards."""
    state = ((int(value * (1 << 24)) << 24) - 11) * 0xdfe05bcb1365
    return streams.legacy(state & ((1 << 48) - 1) ^ 0x5deece66d)

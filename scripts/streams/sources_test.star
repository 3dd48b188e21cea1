"""The two random sources, and the worldgen stream over them."""

load("../lib/parity.star", "ALL_SOURCES", "SOURCES", "assert_replays", "assert_same_stream", "reference", "twins")

def test_sources_match_the_jdk():
    """JDK: the legacy source is java.util.Random, and the other gives the longs of Xoroshiro128PlusPlus."""
    calls = {
        "int": lambda s, *bound: s.next_int(*bound),
        "bits": lambda s, bits: s.next_bits(bits),
        "long": lambda s: s.next_long(),
        "float": lambda s: math.f32_bits(s.next_float()),
        "double": lambda s: math.f64_bits(s.next_double()),
        "bool": lambda s: int(s.next_bool()),
        "gaussian": lambda s: math.i32(math.f32_bits(s.next_gaussian())),
    }
    running = {}
    for line in files.read(files.beside("../../testdata/jdk/streams.txt")).splitlines():
        words = line.split()
        stream = running.setdefault((words[0], words[1]), getattr(streams, words[0])(int(words[1])))
        call = words[2].split(":")
        got = [calls[call[0]](stream, *[int(arg) for arg in call[1:]]) for _ in words[3:]]
        assert.eq(got, [int(word) for word in words[3:]], words[:3])
    assert.eq(len(running), 8)

def test_sources_match_the_game():
    """recorded: every kind of draw from both sources, down to the last bit of a Gaussian."""
    calls = {
        "nextInt": lambda s: str(s.next_int()),
        "nextInt100": lambda s: str(s.next_int(100)),
        "nextIntPow2": lambda s: str(s.next_int(256)),
        "nextIntNonPow": lambda s: str(s.next_int(17)),
        "nextLong": lambda s: str(s.next_long()),
        "nextFloat": lambda s: "%x" % math.f32_bits(s.next_float()),
        "nextDouble": lambda s: "%x" % math.f64_bits(s.next_double()),
        "nextGaussian": lambda s: "%x" % math.f64_bits(s.next_gaussian()),
        "nextBoolean": lambda s: str(int(s.next_bool())),
    }
    sources, running = {"legacy": streams.legacy, "xoro": streams.xoroshiro}, {}
    for line in files.read(reference("recorded/scalars/rng_jvm.txt.gz")).splitlines():
        key, want = line.split()
        kind, _, rest = key.partition("[")
        if kind in sources:
            seed, call, _ = rest.split(".")
            stream = running.setdefault(kind + seed, sources[kind](int(seed.rstrip("]"))))
            assert.eq(calls[call](stream), want, key)
    assert.gt(len(running), 2)

def _bits(stream, n):
    """Takes bits from a xoroshiro source as a worldgen stream does: the top of a whole long."""
    return math.i32((stream.next_long() & ((1 << 64) - 1)) >> ((64 - n) & 63))

def _bounded(stream, bound):
    if bound & (bound - 1) == 0:
        return bound * _bits(stream, 31) >> 31
    while True:
        bits = _bits(stream, 31)
        if math.i32(bits - bits % bound + bound - 1) >= 0:
            return bits % bound

def test_worldgen_builds_numbers_the_legacy_way():
    """specified: over xoroshiro, even through three wrappers, a long or a double takes two outputs and a bound may reject some."""
    for depth in [1, 2, 3]:
        source, want = streams.xoroshiro(depth), streams.xoroshiro(depth)
        got = source
        for _ in range(depth):
            got = streams.worldgen(got)
        for bound in [1, 16, 17, (1 << 30) + 1] * 8:
            assert.eq(got.next_int(bound), _bounded(want, bound))
        assert.eq(got.next_long(), math.i64((_bits(want, 32) << 32) + _bits(want, 32)))
        assert.eq(got.next_double(), ((_bits(want, 26) << 27) + _bits(want, 27)) / (1 << 53))
        assert.eq(got.next_float(), _bits(want, 24) / (1 << 24))
        assert.eq(got.next_bool(), _bits(want, 1) == 1)
        for bits in [0, 1, 32, 33, 64, 65, -1]:
            assert.eq(got.next_bits(bits), _bits(want, bits), bits)
        assert_same_stream(source, want)

def test_worldgen_counts_requests_across_seeds():
    """specified: each request for bits counts, and reseeding keeps the count."""
    for source in SOURCES:
        stream = streams.worldgen(source(1))
        stream.next_long()
        stream.next_float()
        assert.eq(stream.bit_requests, 3)
        stream.set_seed(2)
        stream.next_double()
        assert.eq(stream.bit_requests, 5)

def test_worldgen_forks_its_source():
    """specified: a fork or a positional factory is the source's own, and draws as the source does."""
    for source in SOURCES:
        got, want = streams.worldgen(source(5)), source(5)
        assert_same_stream(got.fork(), want.fork())
        assert_same_stream(got.fork_positional().at((1, 2, 3)), want.fork_positional().at((1, 2, 3)))
        assert_same_stream(got, streams.worldgen(want))
        assert.eq(got.bit_requests, 0)

def test_legacy_fork():
    """specified: a legacy fork is seeded with its parent's next long."""
    got, want = streams.legacy(9), streams.legacy(9)
    assert_same_stream(got.fork(), streams.legacy(want.next_long()))
    assert_same_stream(got, want)

def test_bad_bound_fails_without_a_draw():
    """specified: a bound below 1 is an error, and a bound of 1 is a draw."""
    for got, want in twins():
        for bound in [0, -1]:
            assert.fails(lambda: got.next_int(bound), "bound %d, want at least 1" % bound)
        assert_same_stream(got, want)
    assert_replays(lambda s: s.next_int(1), lambda s: 0 * s.next_int())

def test_spare_gaussian():
    """specified: Gaussians come in pairs. Reseeding drops the spare of a source, but not of a worldgen stream."""
    for source in ALL_SOURCES:
        stream, twin = source(3), source(3)
        stream.next_gaussian()
        twin.next_gaussian()
        spare = twin.next_gaussian()
        assert_same_stream(stream, twin)
        stream.set_seed(4)
        assert.eq(stream.next_gaussian(), source(4).next_gaussian() if source in SOURCES else spare)

"""Seeds for positions, names, decoration, features and structures."""

load("../lib/parity.star", "MAX_INT", "MIN_INT", "SOURCES", "assert_same_stream", "read_json", "reference")

SEEDS = [0, -1, (1 << 63) - 1]
PLACES = [(0, 0), (16, -32), (MAX_INT, MIN_INT), (100000, -70000)]

def _each():
    """Lists a worldgen stream, the maker of its like, a seed and a place."""
    makers = [lambda seed: streams.worldgen(streams.legacy(seed)), lambda seed: streams.worldgen(streams.xoroshiro(seed))]
    return [(make(123), make, seed, x, z) for make in makers for seed in SEEDS for x, z in PLACES]

def test_seed_one():
    """recorded: positional streams, and decoration and feature seeds over both sources."""
    want = read_json(reference("recorded/scalars/random_seed1.json"))
    factory = streams.xoroshiro(1).fork_positional()
    for stream, key in [(factory.at((1, 2, 3)), "at_1_2_3"), (factory.from_hash("minecraft:aquifer"), "fromHashOf_minecraft_aquifer")]:
        assert.eq([stream.next_long() for _ in range(4)], want["xoroshiro_seed1_forkPositional_%s_nextLong_x4" % key])
    for source, kind in zip(SOURCES, ["legacy", "xoroshiro"]):
        stream, record = streams.worldgen(source(1)), want["worldgenrandom_%s_backed" % kind]
        seed = stream.set_decoration_seed(1, 16, 32)
        assert.eq(seed, record["setDecorationSeed_1_16_32"])
        stream.set_feature_seed(seed, 5, 3)
        assert.eq([stream.next_int(16) for _ in range(4)], record["after_setFeatureSeed_dec_5_3_nextInt16_x4"])

def test_decoration_seed():
    """specified: two odd longs multiply x and z, and the sum is mixed with the world's seed."""
    for got, make, seed, x, z in _each():
        dice = make(seed)
        want = math.i64(x * (dice.next_long() | 1) + z * (dice.next_long() | 1)) ^ seed
        assert.eq(got.set_decoration_seed(seed, x, z), want)
        assert_same_stream(got, make(want))

def test_feature_seed():
    """specified: the index is added in 64 bits, but 10000 times the step wraps in 32."""
    for got, make, seed, index, step in _each():
        got.set_feature_seed(seed, index, step)
        assert_same_stream(got, make(math.i64(seed + index + math.i32(10000 * step))))

def test_decoration_stream():
    """specified: a placed feature's stream is a worldgen one over xoroshiro, seeded at the chunk's corner."""
    want = streams.worldgen(streams.xoroshiro(0))
    want.set_feature_seed(want.set_decoration_seed(42, 48, -32), 12, 6)
    assert_same_stream(streams.decoration(42, (3, -2), "underground_ores", 12), want)
    assert_same_stream(worlds.flat("air", seed = 42).place(features.no_op(), chunk = (3, -2), step = 6, index = 12).stream, want)

def test_large_feature_seed():
    """specified: two longs multiply the chunk's x and z, and all is joined by exclusive or."""
    for got, make, seed, x, z in _each():
        dice = make(seed)
        got.set_large_feature_seed(seed, (x, z))
        assert_same_stream(got, make(math.i64(x * dice.next_long() ^ z * dice.next_long()) ^ seed))

def test_salted_seed():
    """specified: a salted seed is a plain sum in 64 bits."""
    for got, make, seed, x, z in _each():
        got.set_salted_seed(seed, x, z, -5)
        assert_same_stream(got, make(math.i64(x * 341873128712 + z * 132897987541 + seed - 5)))

def test_slime_chunk():
    """specified: three of a slime chunk's four products wrap in 32 bits."""
    for _, _, seed, x, z in _each():
        total = seed + math.i32(x * x * 4987142) + math.i32(x * 5947611) + math.i32(z * z) * 4392871 + math.i32(z * 389711)
        assert_same_stream(streams.slime_chunk(seed, (x, z)), streams.legacy(math.i64(total) ^ 987234911))

def test_legacy_positional():
    """specified: a position is hashed with x in 32 bits, and a name by its UTF-16 units."""
    factory, base = streams.legacy(7).fork_positional(), streams.legacy(7).next_long()
    for x, z in PLACES:
        mixed = math.i32(x * 3129871) ^ z * 116129781 ^ -5
        assert_same_stream(factory.at((x, -5, z)), streams.legacy(math.i64(mixed * mixed * 42317861 + mixed * 11) >> 16 ^ base))
    for name, units in [("", []), ("ab", [97, 98]), ("é🌲", [0xe9, 0xd83c, 0xdf32])]:
        code = 0
        for unit in units:
            code = math.i32(31 * code + unit)
        assert_same_stream(factory.from_hash(name), streams.legacy(code ^ base))

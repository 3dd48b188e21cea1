"""Modifiers that repeat a position."""

load("../lib/parity.star", "MAX_INT", "MIN_INT", "assert_replays", "between")
load("../lib/simplex.star", "biome_info")

AT = (3, 70, -4)
PLACES = [(x * 137 - 900, 0, z * 211 - 1000) for x in range(12) for z in range(8)]

def _repeats(modifier, at):
    return modifier.repetitions(streams.legacy(0), at)

def test_count():
    """specified: modifiers.count samples once, and gives the same position that often."""
    modifier = modifiers.count(ints.uniform(0, 3))
    assert_replays(lambda s: modifier.apply(s, at = AT), lambda s: [AT] * between(s, 0, 3))
    assert_replays(modifier.repetitions, lambda s: between(s, 0, 3))
    for count in [-1, 4097, ints.uniform(0, 4097)]:
        assert.fails(lambda: modifiers.count(count), "from 0 to 4096")

def test_noise_based_count():
    """specified: modifiers.noise_based_count widens the float noise, adds, multiplies and rounds up."""
    for ratio, factor, offset in [(10, 80.0, 0.3), (-160, 400.0, 0.0), (1000000000, 33.3, -0.1)]:
        modifier = modifiers.noise_based_count(ratio, factor, noise_offset = offset)
        for at in PLACES:
            assert.eq(_repeats(modifier, at), math.ceil((biome_info(at[0] / factor, at[2] / factor) + offset) * ratio), at)

def test_noise_based_count_narrows_as_java_does():
    """specified: the count of modifiers.noise_based_count saturates, is 0 for NaN, and can be asked for without being emitted."""
    counts = [modifiers.noise_based_count(ratio, 80, noise_offset = offset) for ratio, offset in [(MAX_INT, 5), (MIN_INT, 5), (0, math.inf)]]
    assert.eq([_repeats(modifier, AT) for modifier in counts], [MAX_INT, MIN_INT, 0])
    assert.eq(counts[1].apply(streams.legacy(0), at = AT), [])

def test_noise_threshold_count():
    """specified: in modifiers.noise_threshold_count a noise equal to the level is not below it."""
    for at in PLACES:
        level = biome_info(at[0] / 200, at[2] / 200)
        assert.eq([_repeats(modifiers.noise_threshold_count(level + more, 2, 5), at) for more in [0.0, 1e-12]], [5, 2], at)

def test_noise_counts_draw_nothing():
    """specified: modifiers.noise_based_count and modifiers.noise_threshold_count leave the stream alone."""
    assert_replays(lambda s: modifiers.noise_based_count(2, 80, noise_offset = 1).apply(s), lambda s: [(0, 0, 0)] * 2, times = 1)
    assert_replays(lambda s: modifiers.noise_threshold_count(2, 3, 0).apply(s, at = AT), lambda s: [AT] * 3, times = 1)

def test_a_clamp_brings_a_count_into_range():
    """specified: only the least and the greatest value of a provider must be in range, so 5000 clamped to 0..10 gives 10."""
    assert.eq(_repeats(modifiers.count(ints.clamped(5000, 0, 10)), AT), 10)

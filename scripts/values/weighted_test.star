"""Weighted choices."""

load("../lib/parity.star", "MAX_INT", "assert_replays", "between")

def _pick(stream, weights):
    left = stream.next_int(sum(weights))
    for i, weight in enumerate(weights):
        left -= weight
        if left < 0:
            return i

def test_entries_own_runs_in_order():
    """specified: ints.weighted_list, heights.weighted_list and states.weighted draw once below the total, whatever its size."""
    candles = blocks.states("candle")
    for weights in [[1], [0, 1, 0, 2, 0], [30, 33], [30, 34], [30, 35], [1 << 30, (1 << 30) - 1]]:
        entries = list(enumerate(weights))
        assert_replays(ints.weighted_list(entries).sample, lambda s: _pick(s, weights))
        assert_replays(heights.weighted_list(entries).sample, lambda s: _pick(s, weights))
        assert_replays(states.weighted(zip(candles, weights)).sample, lambda s: candles[_pick(s, weights)])

def test_nested_providers_draw_after_the_pick():
    """specified: ints.weighted_list and heights.weighted_list ask only the provider that they picked."""
    for module in [ints, heights]:
        nested = module.weighted_list([(module.uniform(10, 19), 1), (module.weighted_list([(module.uniform(20, 22), 5)]), 2)])
        assert_replays(nested.sample, lambda s: between(s, 10, 19) if s.next_int(3) == 0 else 0 * s.next_int(5) + between(s, 20, 22))

def test_bounds_count_weightless_entries():
    """specified: an entry of ints.weighted_list that cannot be picked can still put it out of a field's range."""
    provider = ints.weighted_list([(ints.uniform(-3, 1), 0), (2, 1), (9, 0)])
    assert.eq(provider.bounds, (-3, 9))
    assert.fails(lambda: modifiers.count(provider), "got values from -3 to 9, want values from 0 to 4096")

def test_totals():
    """specified: weights are not negative, and add up to between 1 and 2^31 - 1."""
    for module in [ints, heights]:
        for entries, message in [([], "add up to 0"), ([(1, 0)], "add up to 0"), ([(1, -1)], "weight"), ([(1, MAX_INT), (2, 1)], "add up to 2147483648")]:
            assert.fails(lambda: module.weighted_list(entries), message)
    for entry in [{"data": 1}, {"weight": 1}, 1]:
        assert.fails(lambda: ints.decode({"type": "weighted_list", "distribution": [entry]}), r"distribution\[0\]")

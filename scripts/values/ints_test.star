"""Int providers."""

load("../lib/parity.star", "MAX_INT", "MIN_INT", "assert_replays", "assert_same_stream", "between", "twins")

RANGES = [(3, 3), (-5, 9), (MAX_INT - 2, MAX_INT), (MIN_INT, -2)]

def test_constant():
    """specified: ints.constant draws nothing, and a bare number stands for it."""
    assert_replays(ints.constant(-7).sample, lambda s: -7)
    assert.eq((ints.decode(-7), ints.constant(-7).bounds, ints.constant(-7).to_json()), (ints.constant(-7), (-7, -7), -7))

def test_uniform():
    """specified: ints.uniform draws once, even when its range holds one value."""
    for low, high in RANGES:
        assert_replays(ints.uniform(low, high).sample, lambda s: between(s, low, high))
        assert.eq(ints.uniform(low, high).bounds, (low, high))

def test_biased_to_bottom():
    """specified: ints.biased_to_bottom draws a limit, and then a value up to it."""
    for low, high in RANGES:
        assert_replays(ints.biased_to_bottom(low, high).sample, lambda s: low + s.next_int(s.next_int(high - low + 1) + 1))

def test_very_biased_to_bottom():
    """specified: ints.very_biased_to_bottom always nests three draws."""
    for low, high in RANGES:
        assert_replays(
            ints.very_biased_to_bottom(low, high).sample,
            lambda s: low + s.next_int(s.next_int(s.next_int(high - low + 1) + 1) + 1),
        )

def test_symmetric_trapezoid():
    """specified: about zero and with no plateau, ints.trapezoid subtracts a second draw from a first, even at 0."""
    for n in [0, 1, 7]:
        assert_replays(ints.trapezoid(-n, n, 0).sample, lambda s: s.next_int(n + 1) - s.next_int(n + 1))

def test_flat_trapezoid():
    """specified: ints.trapezoid draws once if it is all plateau."""
    for low, high in [(2, 2), (-3, 3), (1, 8)]:
        assert_replays(ints.trapezoid(low, high, high - low).sample, lambda s: between(s, low, high))

def test_sloped_trapezoid():
    """specified: otherwise ints.trapezoid adds a long draw and then a short one. A negative plateau makes the slope longer."""
    for low, high, plateau, slope in [(0, 9, 0, 4), (-4, 1, 3, 1), (-7, 7, 1, 6), (0, 9, 8, 0), (0, 9, -4, 6)]:
        assert_replays(ints.trapezoid(low, high, plateau).sample, lambda s: low + s.next_int(high - low - slope + 1) + s.next_int(slope + 1))
        assert.eq(ints.trapezoid(low, high, plateau).bounds, (low, high))

def test_clamped():
    """specified: ints.clamped moves its source's value into range, to any depth, and declares the overlap."""
    inner = ints.clamped(ints.uniform(-9, 9), -4, 20)
    assert_replays(ints.clamped(inner, -20, 3).sample, lambda s: min(max(between(s, -9, 9), -4), 3))
    assert.eq([inner.bounds, ints.clamped(0, 5, 6).bounds], [(-4, 9), (5, 0)])

def test_clamped_normal():
    """specified: ints.clamped_normal scales a Gaussian in floats, clamps it, and cuts toward zero."""

    def rule(s):
        return int(min(max(math.f32(-0.5 + math.f32(math.f32(s.next_gaussian()) * 3.0)), -4), 2))

    assert_replays(ints.clamped_normal(-0.5, 3.0, -4, 2).sample, rule)

def test_overflowing_bounds_fail():
    """specified: a bound that wraps is an error of ints.uniform or ints.trapezoid, with no value in its place."""
    for provider in [ints.uniform(MIN_INT, MAX_INT), ints.biased_to_bottom(0, MAX_INT), ints.trapezoid(0, 4, -20)]:
        for got, want in twins():
            assert.fails(lambda: provider.sample(got), "random bound")
            assert_same_stream(got, want)

def test_validation():
    """specified: a maximum below the minimum is refused, and so is a plateau wider than the range."""
    for make in [ints.uniform, ints.biased_to_bottom, ints.very_biased_to_bottom]:
        assert.fails(lambda: make(2, 1), "max_inclusive: got 1, want at least the minimum, 2")
    assert.fails(lambda: ints.clamped(0, 2, 1), "max_inclusive")
    assert.fails(lambda: ints.clamped_normal(0, 1, 2, 1), "max_inclusive")
    assert.fails(lambda: ints.trapezoid(2, 1, -5), "max: got 1")
    assert.fails(lambda: ints.trapezoid(0, 4, 5), "plateau: got 5")

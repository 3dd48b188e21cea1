"""Float providers."""

load("../lib/parity.star", "assert_replays")

f = math.f32

def test_constant():
    """specified: floats.constant draws nothing, and turns negative zero positive."""
    assert_replays(floats.constant(0.1).sample, lambda s: f(0.1))
    for provider in [floats.decode(-0.0), floats.decode({"type": "constant", "value": -0.0})]:
        assert.eq(math.f32_bits(provider.sample(streams.legacy(0))), 0)

def test_uniform():
    """specified: floats.uniform rounds the span, the product and the sum, each to a float."""
    for low, high in [(f(0.4), 1.0), (f(-3.3), f(1e7))]:
        assert_replays(floats.uniform(low, high).sample, lambda s: f(f(s.next_float() * f(high - low)) + low))
        assert.eq(floats.uniform(low, high).bounds, (low, high))

def test_trapezoid():
    """specified: floats.trapezoid always draws twice, the long side first, whatever its plateau."""
    for low, high, plateau in [(f(0.1), f(6.7), f(2.2)), (-2.0, 2.0, 0.0), (0.0, 4.0, 4.0), (0.0, 4.0, -9.0), (1.0, 1.0, 0.0)]:
        span = f(high - low)
        slope = f(f(span - plateau) / 2)
        assert_replays(
            floats.trapezoid(low, high, plateau).sample,
            lambda s: f(f(low + f(s.next_float() * f(span - slope))) + f(s.next_float() * slope)),
        )

def test_clamped_normal():
    """specified: floats.clamped_normal rounds its Gaussian to a float at once."""
    assert_replays(
        floats.clamped_normal(0.1, 0.7, -0.5, 0.75).sample,
        lambda s: min(max(f(f(0.1) + f(f(s.next_gaussian()) * f(0.7))), -0.5), 0.75),
    )

def test_validation():
    """specified: floats.uniform needs a range that is not empty; the others allow a single value."""
    assert.fails(lambda: floats.uniform(1, 1), "max_exclusive")
    assert.fails(lambda: floats.uniform(-0.0, 0.0), "max_exclusive")
    assert.fails(lambda: floats.trapezoid(1, 0, -5), "max: got 0")
    assert.fails(lambda: floats.trapezoid(0, 1, 1.5), "plateau")
    assert.fails(lambda: floats.clamped_normal(0, 1, 1, 0), "max: got 0")
    assert.eq(floats.clamped_normal(0, 1, 2, 2).bounds, (2.0, 2.0))

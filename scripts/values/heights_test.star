"""Vertical anchors and height providers."""

load("../lib/parity.star", "MAX_INT", "MIN_INT", "assert_replays", "assert_same_stream", "between", "twins")

RANGED = [heights.uniform, heights.biased_to_bottom, heights.very_biased_to_bottom, heights.trapezoid]
FOUR_ANCHORS = [anchors.absolute(5), anchors.above_bottom(5), anchors.below_top(5), anchors.relative_to_sea_level(-5)]

def test_anchors_follow_the_generator():
    """specified: anchors.absolute, anchors.above_bottom, anchors.below_top and anchors.relative_to_sea_level.

    In the Nether the generator is half as tall as the world.
    """
    for world, want in [(worlds.flat("air"), [5, -59, 314, 58]), (worlds.flat("air", dimension = "the_nether"), [5, 5, 122, 27])]:
        assert.eq([anchor.sample(world = world) for anchor in FOUR_ANCHORS], want)

def test_anchors_wrap():
    """specified: an anchor is resolved in Java's ints."""
    got = [anchor.sample(min_y = MAX_INT, height = 16, sea_level = MIN_INT) for anchor in FOUR_ANCHORS]
    assert.eq(got, [5, MIN_INT + 4, MIN_INT + 9, MAX_INT - 4])

def test_anchor_keys():
    """specified: two valid keys cancel, so of three the first wins, and an invalid key does not count."""
    assert.fails(lambda: anchors.decode({"absolute": 1, "below_top": 2}), "got both absolute and below_top")
    assert.eq(anchors.decode({"relative_to_sea_level": 3, "below_top": 2, "above_bottom": 1}), anchors.above_bottom(1))
    assert.eq(anchors.decode({"absolute": 9999, "below_top": 2}), anchors.below_top(2))
    assert.eq([anchors.decode({"absolute": y}).value for y in [-2032, 2031]], [-2032, 2031])
    for bad in [{"absolute": 2032}, {"above_bottom": -2033}, {}, 5]:
        assert.fails(lambda: anchors.decode(bad))

def test_constant():
    """specified: heights.constant draws nothing. A bare anchor stands for it, even beside a type."""
    assert_replays(heights.constant(anchors.below_top(0)).sample, lambda s: 319)
    both = {"absolute": 7, "type": "uniform", "min_inclusive": {"absolute": 0}, "max_inclusive": {"absolute": 1}}
    assert.eq(heights.decode(both), heights.constant(7))
    assert.eq(heights.decode(both | {"absolute": 9999}).type, "minecraft:uniform")

def test_uniform():
    """specified: heights.uniform draws once, even for one height."""
    assert_replays(heights.uniform(anchors.above_bottom(4), anchors.below_top(9)).sample, lambda s: between(s, -60, 310))
    assert_replays(heights.uniform(5, 5).sample, lambda s: between(s, 5, 5))

def test_biased_to_bottom():
    """specified: heights.biased_to_bottom draws a limit, and then below the limit plus inner."""
    for high, inner in [(40, 1), (40, 8), (-2, 8), (-9, 1)]:
        assert_replays(
            heights.biased_to_bottom(-10, high, inner = inner).sample,
            lambda s: -10 + s.next_int(s.next_int(high + 10 - inner + 1) + inner),
        )

def test_very_biased_to_bottom():
    """specified: heights.very_biased_to_bottom skips each of its three draws that has no choice to make."""

    def guarded(s, low, high):
        return low if low >= high else between(s, low, high)

    for high, inner in [(40, 8), (3, 1), (1, 1), (8, 8)]:
        assert_replays(
            heights.very_biased_to_bottom(0, high, inner = inner).sample,
            lambda s: guarded(s, 0, guarded(s, 0, guarded(s, inner, high) - 1) - 1 + inner),
        )

def test_trapezoid():
    """specified: heights.trapezoid adds two draws even about zero, and draws once if the plateau fills the range."""
    for low, high, plateau, slope in [(-8, 8, 0, 8), (-24, 57, 10, 35), (0, 9, -4, 6), (0, 9, 8, 0)]:
        assert_replays(heights.trapezoid(low, high, plateau = plateau).sample, lambda s: between(s, low, high - slope) + between(s, 0, slope))
    for plateau in [9, 100]:
        assert_replays(heights.trapezoid(0, 9, plateau = plateau).sample, lambda s: between(s, 0, 9))

def test_empty_range():
    """specified: a range that is empty, or too short for inner, gives its minimum and draws nothing."""
    for make in RANGED:
        assert_replays(make(10, 9).sample, lambda s: 10, times = 1)
    for make in [heights.biased_to_bottom, heights.very_biased_to_bottom]:
        assert_replays(make(10, 17, inner = 8).sample, lambda s: 10, times = 1)

def test_wrapping_range():
    """specified: a range too wide for an int fails in heights.uniform, and counts as empty in heights.biased_to_bottom."""
    ends = [anchors.above_bottom(0), anchors.absolute(100)]
    for got, want in twins():
        assert.fails(lambda: heights.uniform(*ends).sample(got, min_y = MIN_INT), "random bound")
        assert.eq(heights.biased_to_bottom(*ends).sample(got, min_y = MIN_INT), MIN_INT)
        assert_same_stream(got, want)

def test_defaults():
    """specified: inner is 1 and at least 1; plateau is 0."""
    assert.eq((heights.biased_to_bottom(0, 9).inner, heights.very_biased_to_bottom(0, 9).inner, heights.trapezoid(0, 9).plateau), (1, 1, 0))
    assert.fails(lambda: heights.biased_to_bottom(0, 9, inner = 0), "inner: got 0")
    assert.fails(lambda: heights.decode(heights.trapezoid(0, 9).to_json() | {"plateau": "wide"}), "plateau")

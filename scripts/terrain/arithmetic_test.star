"""Density functions that work on the values of others."""

load("../lib/noise.star", "f32", "lerp")
load("../lib/terrain.star", "X", "Y", "Z")

# Inputs that are not literals, since the game treats those apart. Each is 0 at the origin.
A, B, C = X * 0.3, Y * 0.7, Z * 0.25
LOW, HIGH = (-6, -3, -1), (6, 3, 5)

def assert_values(function, rule, where = lambda a, b, c: True):
    """Checks that a function of A, B and C has the value that the rule gives, at points and as a volume."""
    for (x, y, z), in_volume in function.volume(LOW, HIGH).items():
        a, b, c = f32(x * f32(0.3)), f32(y * f32(0.7)), z * 0.25
        if where(a, b, c):
            want = f32(rule(a, b, c))
            assert.eq(function.sample((x, y, z)), want, "at %s" % ((x, y, z),))
            assert.eq(in_volume, want, "in the volume, at %s" % ((x, y, z),))

def bits(function, at = (0, 0, 0)):
    return math.f32_bits(function.sample(at))

def is_nan(value):
    return str(value) == "nan"

def test_constant():
    """specified: densities.constant is its number as a float, and a bare number stands for one."""
    assert.eq(densities.constant(0.1).sample((5, -9, 70)), f32(0.1))
    assert.eq(densities.decode(0.1), densities.constant(0.1))

def test_abs():
    """specified: densities.abs drops the sign."""
    assert_values(densities.abs(A), lambda a, b, c: abs(a))

def test_negate():
    """specified: densities.negate changes the sign, of zero too."""
    assert_values(densities.negate(A), lambda a, b, c: -a)
    assert.eq(bits(densities.negate(A)), math.f32_bits(-0.0))

def test_sign():
    """specified: densities.sign gives 1 or -1, and leaves zeros and NaN as they are."""
    assert_values(densities.sign(A), lambda a, b, c: 1 if a > 0 else -1 if a < 0 else 0)
    assert.eq(bits(densities.sign(-A)), math.f32_bits(-0.0))
    assert.true(is_nan(densities.sign(densities.sqrt(A)).sample((-1, 0, 0))))

def test_square():
    """specified: densities.square is one product."""
    assert_values(densities.square(A), lambda a, b, c: a * a)

def test_cube():
    """specified: densities.cube rounds after each of its two products."""
    assert_values(densities.cube(A), lambda a, b, c: f32(a * a) * a)

def test_sqrt():
    """specified: densities.sqrt is the IEEE root, and so NaN below 0."""
    assert_values(densities.sqrt(A), lambda a, b, c: math.sqrt(a), where = lambda a, b, c: a >= 0)
    assert.true(is_nan(densities.sqrt(A).sample((-1, 0, 0))))

def test_log():
    """specified: densities.log is the natural logarithm of a double, rounded to a float."""
    assert_values(densities.log(A), lambda a, b, c: math.log(a), where = lambda a, b, c: a > 0)
    assert.eq(densities.log(A).sample((0, 0, 0)), -math.inf)

def test_reciprocal():
    """specified: densities.reciprocal is 1 / a, which is infinite at 0."""
    assert_values(densities.reciprocal(A), lambda a, b, c: 1 / a if a else math.inf)

def test_half_negative():
    """specified: densities.half_negative halves what is not above 0."""
    assert_values(densities.half_negative(A), lambda a, b, c: a if a > 0 else a * 0.5)

def test_quarter_negative():
    """specified: densities.quarter_negative quarters what is not above 0."""
    assert_values(densities.quarter_negative(A), lambda a, b, c: a if a > 0 else a * 0.25)

def test_squeeze():
    """specified: densities.squeeze clamps to -1..1, and then takes a cubic."""

    def rule(a, b, c):
        held = min(max(a, -1), 1)
        return held / 2 - f32(f32(f32(held * held) * held) / 24)

    assert_values(densities.squeeze(A), rule)

def test_clamp():
    """specified: densities.clamp holds its input in a range, but lets NaN through."""
    assert_values(densities.clamp(A, -0.5, 1.25), lambda a, b, c: min(max(a, -0.5), 1.25))
    assert.true(is_nan(densities.clamp(densities.sqrt(A), 0, 1).sample((-1, 0, 0))))

def test_add():
    """specified: densities.add is a sum of floats, with a literal on either side or on none."""
    assert_values(densities.add(A, B), lambda a, b, c: a + b)
    assert_values(densities.add(0.1, B), lambda a, b, c: f32(0.1) + b)
    assert_values(densities.add(A, 0.1), lambda a, b, c: a + f32(0.1))

def test_sub():
    """specified: densities.sub takes the right from the left."""
    assert_values(densities.sub(A, B), lambda a, b, c: a - b)
    assert_values(densities.sub(0.1, B), lambda a, b, c: f32(0.1) - b)
    assert_values(densities.sub(A, 0.1), lambda a, b, c: a - f32(0.1))

def test_mul():
    """specified: densities.mul is a product, but a point stops at a left side of 0."""
    assert_values(densities.mul(A, B), lambda a, b, c: a * b)
    spoilt = densities.mul(A, densities.sqrt(B))
    assert.eq(bits(spoilt, (0, -1, 0)), 0)
    assert.true(is_nan(spoilt.volume((0, -1, 0), (0, -1, 0)).values()[0]))

def test_div():
    """specified: densities.div multiplies by the reciprocal when only its right side is a literal."""
    assert_values(densities.div(A, B), lambda a, b, c: a / b, where = lambda a, b, c: b != 0)
    assert_values(densities.div(A, 7), lambda a, b, c: a * f32(1 / 7))
    assert.ne(densities.div(X, 7).sample((3, 0, 0)), f32(3 / 7))
    assert.eq(densities.div(3, 7).sample((0, 0, 0)), f32(3 / 7))
    assert.eq(bits(densities.div(A, B)), 0)

def test_min():
    """specified: densities.min is the lesser. At a point NaN wins; in a volume the left side does."""
    assert_values(densities.min(A, B), lambda a, b, c: min(a, b))
    spoilt = densities.min(A, densities.sqrt(B))
    assert.true(is_nan(spoilt.sample((10, -1, 0))))
    assert.eq(spoilt.volume((10, -1, 0), (10, -1, 0)).values(), [3.0])

def test_max():
    """specified: densities.max is the greater, and is one side alone if their bounds do not meet."""
    assert_values(densities.max(A, B), lambda a, b, c: max(a, b))
    assert.eq(densities.max(densities.clamp(densities.sqrt(B), 0, 1), 2).sample((0, -1, 0)), 2)

def test_pow():
    """specified: densities.pow works in doubles, but for a few literal exponents, which have forms of their own."""
    positive = lambda a, b, c: a > 0
    assert_values(densities.pow(A, B), lambda a, b, c: math.pow(a, b), where = positive)
    assert_values(densities.pow(A, 3), lambda a, b, c: f32(a * a) * a)
    assert_values(densities.pow(A, -2), lambda a, b, c: 1 / f32(a * a), where = positive)
    assert_values(densities.pow(A, -0.5), lambda a, b, c: 1 / f32(math.sqrt(a)), where = positive)

def assert_rounds(constructor, whole):
    assert_values(constructor(A), lambda a, b, c: whole(a))
    assert_values(constructor(C), lambda a, b, c: whole(c))
    assert_values(constructor(A, multiple = B), lambda a, b, c: whole(f32(a / b)) * b if b else a)

def test_floor():
    """specified: densities.floor rounds down to a multiple, and not at all where that is 0."""
    assert_rounds(densities.floor, math.floor)

def test_ceil():
    """specified: densities.ceil rounds up."""
    assert_rounds(densities.ceil, math.ceil)

def test_truncate():
    """specified: densities.truncate rounds toward 0."""
    assert_rounds(densities.truncate, int)

def test_round():
    """specified: densities.round is Java's: halves go up, it stops at the largest int, and NaN gives 0."""
    assert_rounds(densities.round, lambda value: math.floor(value + 0.5))
    assert.eq(densities.round(C).sample((0, 0, -2)), 0)
    assert.eq(densities.round(X * 1e6 * 1e6).sample((1, 0, 0)), 1 << 31)
    assert.eq(densities.round(densities.sqrt(A)).sample((-1, 0, 0)), 0)

def test_lerp():
    """specified: densities.lerp is not clamped, and at 0 and 1 is exactly one of its ends."""
    assert_values(densities.lerp(C, A, B), lambda a, b, c: a if c == 0 else b if c == 1 else lerp(c, a, b))
    assert.eq(densities.lerp(C, 1e6, 0.001).sample((0, 0, 4)), f32(0.001))

def test_range_choice():
    """specified: the range of densities.range_choice holds its lower end, and not its upper."""
    assert_values(densities.range_choice(C, 0.25, 1, A, B), lambda a, b, c: a if 0.25 <= c and c < 1 else b)

def test_interval_select():
    """specified: densities.interval_select takes the function of the first threshold above its input."""
    function = densities.interval_select(C, [0, 0.5, 0.5], [A, B, 99, -7])
    assert_values(function, lambda a, b, c: a if c < 0 else b if c < 0.5 else -7)

def test_spline():
    """specified: densities.spline is a cubic between points and a line beyond them, and its values may be splines."""
    inner = {"coordinate": B, "points": [(0, 1, 2)]}
    function = densities.spline({"coordinate": A, "points": [(-1, 0.5, 0.25), (0.75, inner, -3), (1.25, 4, 0)]})

    def rule(a, b, c):
        points = [(-1, 0.5, 0.25), (0.75, f32(1 + 2 * b), -3), (1.25, 4, 0)]
        if a < -1 or a >= 1.25:
            location, value, derivative = points[0 if a < -1 else 2]
            return value + f32(derivative * f32(a - location))
        (x0, p, d0), (x1, q, d1) = points[:2] if a < 0.75 else points[1:]
        width, rise = x1 - x0, f32(q - p)
        t = f32(f32(a - x0) / width)
        bend = lerp(t, f32(d0 * width - rise), f32(-d1 * width + rise))
        return lerp(t, p, q) + f32(f32(t * f32(1 - t)) * bend)

    assert_values(function, rule)

def test_blend_density():
    """specified: with no old chunks, densities.blend_density is its input."""
    assert_values(densities.blend_density(A), lambda a, b, c: a)

def test_blend_alpha():
    """specified: with no old chunks, densities.blend_alpha is 1."""
    assert_values(densities.blend_alpha(), lambda a, b, c: 1)

def test_blend_offset():
    """specified: with no old chunks, densities.blend_offset is 0."""
    assert_values(densities.blend_offset(), lambda a, b, c: 0)

def test_beardifier():
    """specified: with no structures, densities.beardifier is 0."""
    assert_values(densities.beardifier(), lambda a, b, c: 0)

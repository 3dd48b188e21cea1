"""Expected values: specified, by Python's format and round, Java's casts and IEEE 754."""

def test_format():
    for x, spec, want in [
        (3.14159, ".2f", "3.14"),
        (2, "f", "2.000000"),
        (-1234567.891, "14,.1f", "  -1,234,567.9"),
        (123, ",", "123"),
        (-5, "04d", "-005"),
        (5, "+", "+5"),
        (255, "04x", "00ff"),
        (1 << 64, "X", "10000000000000000"),
        (5, "b", "101"),
        (0.256, ".1%", "25.6%"),
        (12345.678, ".2e", "1.23e+04"),
        (12345.678, ".3g", "1.23e+04"),
        (1.5, "<5", "1.5  "),
        ("größe", "6", "größe "),
        ("abc", "*^6", "*abc**"),
        ("abc", ">4.2", "  ab"),
        (None, ">5", " None"),
    ]:
        assert.eq(format(x, spec), want, spec)

def test_format_refuses():
    assert.fails(lambda: format(1.5, "d"), "got float, want int")
    assert.fails(lambda: format("a", "f"), "got string, want float or int")
    assert.fails(lambda: format(1, "999999999d"), "got the spec")

def test_round_and_sum():
    assert.eq([str(round(x)) for x in (0.5, 1.5, -2.5, 2.6)], ["0", "2", "-2", "3"])
    assert.eq(round((1 << 70) + 1), (1 << 70) + 1)
    assert.eq(round(2.675, 2), 2.67)
    assert.fails(lambda: round(math.nan), "NaN")
    assert.fails(lambda: round(1.5, -1), "want 0 to")
    assert.eq(sum(range(5)), 10)
    assert.eq(sum([[1], [2]], []), [1, 2])

def test_casts():
    assert.eq([math.i32(x) for x in (1 << 31, -1, (1 << 80) + 5)], [-(1 << 31), -1, 5])
    assert.eq([math.i32(x) for x in (-1.9, 1e20, math.nan)], [-1, (1 << 31) - 1, 0])
    assert.eq([math.i64(x) for x in (1 << 63, -math.inf)], [-(1 << 63)] * 2)
    assert.eq(math.f32(16777217), 16777216.0)
    assert.fails(lambda: math.i32("1"), "math.i32: got string, want int")

def test_bits():
    assert.eq(math.f32_bits(0.1), 0x3dcccccd)
    assert.eq(math.f64_bits(-0.0), 1 << 63)
    assert.eq(math.f32_from_bits(0xbf800000), -1.0)
    assert.eq(math.f32_from_bits(math.i32(0xbf800000)), -1.0)
    assert.eq(math.f64_from_bits(0x400921fb54442d18), math.pi)

def test_functions():
    assert.eq([math.sin(math.pi / 2), math.cos(math.pi), math.log(math.e), math.exp(0)], [1, -1, 1, 1])
    assert.eq([math.table_sin(0), math.table_cos(0), math.sqrt(9), math.pow(2, 10)], [0, 1, 3, 1024])
    assert.eq(str([math.floor(-1.5), math.ceil(-1.5)]), "[-2, -1]")

def test_fnv1a():
    assert.eq([math.fnv1a(text) for text in ["", "foobar"]], [0xcbf29ce484222325, 0x85944171f73967e8])

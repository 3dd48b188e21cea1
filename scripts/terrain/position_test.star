"""Density functions that read the position, or ask another function elsewhere."""

load("../lib/noise.star", "f32", "lerp")
load("../lib/terrain.star", "X", "Y", "Z")

# A function that is far from linear on every axis.
CURVED = densities.square(X * 0.37 + Y * 0.11 + 0.3) * (Z * 0.53 - 1.7) + densities.cube(Z * 0.1)

def test_gradient():
    """specified: densities.gradient is its start plus so many slopes, clamped, repeated or mirrored."""
    for start, end in [(-3, 4), (5, -2)]:
        width = end - start
        steps = {
            "clamp_to_edge": lambda c: min(max(c, min(start, end)), max(start, end)) - start,
            "repeat": lambda c: (c - start) % width,
            "mirrored_repeat": lambda c: (c - start) % width if (c - start) // width % 2 == 0 else width - (c - start) % width,
        }
        slope = f32(f32(f32(2.3) - f32(0.1)) / width)
        for tiling, step in steps.items():
            for i, axis in enumerate(["x", "y", "z"]):
                function = densities.gradient(axis, start, end, 0.1, 2.3, tiling = tiling)
                for c in range(-20, 20):
                    at = [c if j == i else 99 for j in range(3)]
                    assert.eq(function.sample(at), f32(f32(0.1) + f32(step(c) * slope)), "%s at %s" % (tiling, at))

def test_distance_to_point():
    """specified: densities.distance_to_point has four metrics, and takes its differences in ints."""
    for metric, want in {"euclidean": 13, "euclidean_squared": 169, "manhattan": 19, "chebyshev": 12}.items():
        assert.eq(densities.distance_to_point((1, 2, 3), metric).sample((4, -2, -9)), want)
    assert.eq(densities.distance_to_point((-(1 << 31), 0, 0), "manhattan").sample(((1 << 31) - 1, 0, 0)), 1)

def test_slice():
    """specified: densities.slice replaces one coordinate."""
    for i, axis in enumerate(["x", "y", "z"]):
        function = densities.slice(axis, 7, CURVED)
        for at, got in function.volume((-2, -2, -2), (2, 2, 2)).items():
            want = CURVED.sample([7 if j == i else at[j] for j in range(3)])
            assert.eq((got, function.sample(at)), (want, want))

def corners_of(at, sizes):
    """Returns a position within its cell, and a function that gives CURVED at the cell's corners."""
    within = [c % size for c, size in zip(at, sizes)]
    return within, lambda *steps: CURVED.sample([c - w + step * size for c, w, step, size in zip(at, within, steps, sizes)])

def test_interpolated_at_a_point():
    """specified: at a point, densities.interpolated blends the corners of its cell along x, then y, then z."""
    function = densities.interpolated(CURVED, 3, 5)
    for at in [(x, y, z) for x in range(-3, 3) for y in range(-5, 2) for z in (-2, 0, 4)]:
        (i, j, k), corner = corners_of(at, (3, 5, 3))
        faces = [lerp(f32(j / 5), *[lerp(f32(i / 3), corner(0, y, z), corner(1, y, z)) for y in (0, 1)]) for z in (0, 1)]
        assert.eq(function.sample(at), lerp(f32(k / 3), *faces), "at %s" % (at,))

def test_interpolated_in_a_volume():
    """specified: in a volume, densities.interpolated blends along z and x, and then adds a rise for each block up."""
    function = densities.interpolated(CURVED, 3, 5)
    values = function.volume((-3, -5, -3), (2, 4, 2))
    for at, got in values.items():
        (i, j, k), corner = corners_of(at, (3, 5, 3))
        along_x, along_z = f32(i * f32(1 / 3)), f32(k * f32(1 / 3))
        want, top = [lerp(along_x, *[lerp(along_z, corner(x, y, 0), corner(x, y, 1)) for x in (0, 1)]) for y in (0, 1)]
        rise = f32(f32(top - want) * f32(1 / 5))
        for _ in range(j):
            want = f32(want + rise)
        assert.eq(got, want, "at %s" % (at,))
    assert.true(any([got != function.sample(at) for at, got in values.items()]), "some last bits differ from a point's")

def test_find_top_surface():
    """specified: densities.find_top_surface goes down in steps from its upper bound, as far as its lower."""
    function = densities.find_top_surface(X - Y, Z + Y, -16, 8)
    for x, z, want in [(30, 100, 24), (24, 100, 16), (30, 23, 16), (-7, 100, -8), (-500, 100, -16), (30, -40, -16)]:
        assert.eq(function.sample((x, 500, z)), want, "at x %d, z %d" % (x, z))

def test_cache():
    """specified: densities.cache changes no value, but may answer a point with the bits of the volume before it."""
    smooth = densities.interpolated(CURVED, 3, 5)
    cached = densities.cache(smooth)
    low, high = (1, 0, 1), (1, 4, 1)
    in_volume = smooth.volume(low, high)
    assert.eq(cached.volume(low, high), in_volume)
    assert.eq([cached.sample(at) for at in in_volume], [smooth.sample(at) for at in in_volume])

    # A search always asks for points. This one finds y only if its value there is that of the volume.
    differing = [at for at in in_volume if at[1] > 0 and in_volume[at] != smooth.sample(at)]
    at = differing[0]

    def found(function):
        matches = densities.range_choice(densities.abs(function - in_volume[at]), 0, 1e-30, 1, -1)
        return (function * 0 + densities.find_top_surface(matches, at[1], -9, 1)).volume(low, high)[at]

    assert.eq(found(cached), at[1])
    assert.eq(found(smooth), -9)

"""The game's noises, written out from their rules, for tests to hold hzsh against."""

f32 = math.f32

GRADIENTS = [
    (1, 1, 0), (-1, 1, 0), (1, -1, 0), (-1, -1, 0), (1, 0, 1), (-1, 0, 1), (1, 0, -1), (-1, 0, -1),
    (0, 1, 1), (0, -1, 1), (0, 1, -1), (0, -1, -1), (1, 1, 0), (0, -1, 1), (-1, 1, 0), (0, -1, -1),
]

def lerp(t, p, q):
    """Goes from p to q, in floats."""
    return f32(p + f32(t * f32(q - p)))

def root(seed, legacy = False):
    """Returns the factory from which a world's streams come."""
    return (streams.legacy(seed) if legacy else streams.xoroshiro(seed)).fork_positional()

def lattice(stream):
    """Draws the offsets and the permutation of one lattice."""
    offsets = [stream.next_double() * 256 for _ in range(3)]
    order = list(range(256))
    for i in range(256):
        j = i + stream.next_int(256 - i)
        order[i], order[j] = order[j], order[i]
    return offsets, order

def fade(t):
    return f32(f32(f32(t * t) * t) * f32(f32(t * f32(f32(t * 6) - 15)) + 10))

def perlin(drawn, point, smear = 0):
    """Samples a lattice, nearer to the origin than where coordinates wrap."""
    offsets, order = drawn
    cell = [math.floor(c + offset) for c, offset in zip(point, offsets)]
    within = [c + offset - corner for c, offset, corner in zip(point, offsets, cell)]
    x, y, z = [f32(t) for t in within]
    smeared = y
    if smear:
        reach = point[1] if 0 <= point[1] and point[1] < within[1] else within[1]
        smeared = f32(within[1] - math.floor(reach / smear + f32(1e-7)) * smear)

    def corner(i, j, k):
        index = order[(order[(order[(cell[0] + i) % 256] + cell[1] + j) % 256] + cell[2] + k) % 256]
        gx, gy, gz = GRADIENTS[index % 16]
        return f32(f32(gx * f32(x - i) + gy * f32(smeared - j)) + gz * f32(z - k))

    def face(k):
        return lerp(fade(y), *[lerp(fade(x), corner(0, j, k), corner(1, j, k)) for j in (0, 1)])

    return lerp(fade(z), face(0), face(1))

def simplex(drawn, x, y):
    """Samples a lattice as 2D simplex noise, without its offsets."""
    _, order = drawn
    unskew = (3 - math.sqrt(3)) / 6
    skew = (x + y) * (0.5 * (math.sqrt(3) - 1))
    i, j = math.floor(x + skew), math.floor(y + skew)
    x0, y0 = x - (i - (i + j) * unskew), y - (j - (i + j) * unskew)
    total = 0
    for di, dj in [(0, 0), (1, 0) if x0 > y0 else (0, 1), (1, 1)]:
        dx, dy = x0 - di + (di + dj) * unskew, y0 - dj + (di + dj) * unskew
        gx, gy, _ = GRADIENTS[order[(i + di + order[(j + dj) % 256]) % 256] % 12]
        t = max(0.5 - dx * dx - dy * dy, 0)
        total += t * t * (t * t) * (gx * dx + gy * dy)
    return f32(70 * total)

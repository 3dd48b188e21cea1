"""Plain two-dimensional simplex noise, of which the biomes' three noises are made."""

_GRADIENTS = [(1, 1), (-1, 1), (1, -1), (-1, -1), (1, 0), (-1, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (0, 1), (0, -1)]
_SKEW, _UNSKEW = 0.5 * (math.sqrt(3) - 1), (3 - math.sqrt(3)) / 6

def simplex(stream):
    """Draws a lattice, and returns the function from x and z to its noise, rounded to a float."""
    table = list(range(256))
    for _ in range(3):
        stream.next_double()
    for i in range(256):
        j = i + stream.next_int(256 - i)
        table[i], table[j] = table[j], table[i]

    def noise(x, z):
        skew = (x + z) * _SKEW
        i, j = math.floor(x + skew), math.floor(z + skew)
        x, z = x - (i - (i + j) * _UNSKEW), z - (j - (i + j) * _UNSKEW)
        total = 0.0
        for di, dj in [(0, 0), (1, 0) if x > z else (0, 1), (1, 1)]:
            dx, dz = x - di + (di + dj) * _UNSKEW, z - dj + (di + dj) * _UNSKEW
            gx, gz = _GRADIENTS[table[(i + di + table[(j + dj) & 255]) & 255] % 12]
            falloff = max(0.5 - dx * dx - dz * dz, 0.0)
            total += (falloff * falloff) * (falloff * falloff) * (gx * dx + gz * dz)
        return math.f32(70 * total)

    return noise

biome_info = simplex(streams.legacy(2345))

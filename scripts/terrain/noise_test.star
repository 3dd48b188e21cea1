"""Noises, and the density functions that are made of them."""

load("../lib/noise.star", "f32", "lattice", "lerp", "perlin", "root", "simplex")
load("../lib/terrain.star", "Y")

SEED = -31337
BLOCKS = [(0, 0, 0), (101, 37, -203), (-7, -60, 15), (4000, 2, 9)]

def hills():
    return packs.new("lab").add("hills", noises.noise(-5, octave_count = 3, amplitude_modifiers = [1, 0, 2]))

def test_normal_noise():
    """specified: noises.noise sums two lattices for each octave, drawn by its id from either random source."""
    noise = hills()
    amplitudes = {-5: 4 / 7, -3: 4 / 7 / 4 * 2}
    deviation = math.sqrt(sum([math.pow(0.2702247831245211 * a, 2) for a in amplitudes.values()]))
    scale = sum(amplitudes.values()) * 0.3333333333333333 / (deviation * math.sqrt(2))
    for legacy in (False, True):
        stream = root(SEED, legacy).from_hash("lab:hills")
        factories = [(stream.fork_positional(), 1), (stream.fork_positional(), 1.0181268882175227)]
        for point in BLOCKS + [(12.5, -3.25, -40.75)]:
            want = 0
            for octave, amplitude in amplitudes.items():
                for factory, stretch in factories:
                    frequency = math.pow(2, octave) * stretch
                    sample = perlin(lattice(factory.from_hash("octave_%d" % octave)), [c * frequency for c in point])
                    want = f32(want + f32(f32(scale * amplitude) * sample))
            assert.eq(noise.sample(point, seed = SEED, legacy_random_source = legacy), want)

def assert_reads(function, rule):
    for at in BLOCKS:
        assert.eq(function.sample(at, seed = SEED), rule(*at))
        assert.eq(function.volume(at, at, seed = SEED), {at: rule(*at)})

def test_noise():
    """specified: densities.noise scales the position, and then adds its shifts."""
    noise = hills()
    assert_reads(densities.noise(noise, 0.25, 2), lambda x, y, z: noise.sample((x / 4, y * 2, z / 4), SEED))
    shifted = densities.noise(noise, 0.3, 0, shift_x = Y, shift_y = 1.5, shift_z = -4)
    assert_reads(shifted, lambda x, y, z: noise.sample((x * 0.3 + y, 1.5, z * 0.3 - 4), SEED))

def test_shift():
    """specified: densities.shift is four times the noise at a quarter of the position."""
    noise = hills()
    assert_reads(densities.shift(noise), lambda x, y, z: 4 * noise.sample((x / 4, y / 4, z / 4), SEED))

def test_shift_a():
    """specified: densities.shift_a reads at y = 0."""
    noise = hills()
    assert_reads(densities.shift_a(noise), lambda x, y, z: 4 * noise.sample((x / 4, 0, z / 4), SEED))

def test_shift_b():
    """specified: densities.shift_b reads at (z, x, 0)."""
    noise = hills()
    assert_reads(densities.shift_b(noise), lambda x, y, z: 4 * noise.sample((z / 4, x / 4, 0), SEED))

def stack(lattices, total, smear, point):
    value = 0
    for k, drawn in enumerate(lattices):
        weight = f32(total / ((1 << len(lattices)) - 1) * (1 << k))
        value = f32(value + f32(weight * perlin(drawn, [c / (1 << k) for c in point], smear / (1 << k))))
    return value

def test_old_blended_noise():
    """specified: densities.old_blended_noise goes between two stacks of lattices by a third."""
    function = densities.old_blended_noise(0.25, 0.125, 80, 160, 8)
    h, g = 684.412 * 0.25, 684.412 * 0.125
    alphas = []
    for legacy in (False, True):
        stream = streams.legacy(SEED) if legacy else root(SEED).from_hash("minecraft:terrain")
        low, high, main = [[lattice(stream) for _ in range(layers)] for layers in (16, 16, 8)]
        for x, y, z in BLOCKS + [(37 * i, 5 * i, -11 * i) for i in range(1, 16)]:
            chooser = stack(main, 12.75, g * 8 / 160, (x * (h / 80), y * (g / 160), z * (h / 80)))
            alpha = min(max(f32(chooser + 0.5), 0), 1)
            first, second = [stack(each, 0.9999847412109375, g * 8, (x * h, y * g, z * h)) for each in (low, high)]
            want = second if alpha == 1 else lerp(alpha, first, second)
            assert.eq(function.sample((x, y, z), SEED, legacy_random_source = legacy), want)
            alphas.append(alpha)
    assert.true(0 in alphas and 1 in alphas and len(set(alphas)) > 2, "the points reach both stacks, and between")

def test_end_outer_islands():
    """specified: densities.end_outer_islands is the highest cone over the sites that simplex noise picks."""
    stream = streams.legacy(SEED)
    for _ in range(17292):
        stream.next_int()
    sites = lattice(stream)

    def rule(x, z):
        x, z = int(x / 8), int(z / 8)
        half_x, half_z = int(x / 2), int(z / 2)
        highest = -100
        for i, j in [(i, j) for i in range(-12, 13) for j in range(-12, 13)]:
            p, q = half_x + i, half_z + j
            if p * p + q * q > 4096 and simplex(sites, p, q) < f32(-0.9):
                steepness = (abs(p) * 3439 + abs(q) * 147) % 13 + 9
                dx, dz = x - 2 * half_x - 2 * i, z - 2 * half_z - 2 * j
                highest = max(highest, min(f32(100 - f32(f32(math.sqrt(dx * dx + dz * dz)) * steepness)), 80))
        return f32(highest - 8) / 128

    places = [(0, 0), (1501, -203), (-1999, 1234), (-3000, -3013), (40, 5555), (2222, 2222)]
    wanted = [rule(x, z) for x, z in places]
    assert.eq([densities.end_outer_islands().sample((x, 9, z), SEED) for x, z in places], wanted)
    assert.gt(len(set(wanted)), 3)

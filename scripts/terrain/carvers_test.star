"""Carvers, held against their rules in a chunk of solid stone."""

load("../lib/terrain.star", "HEIGHT", "column", "dimension", "settings")

SEED = 99
f32 = math.f32
PI = f32(math.pi)
sin, cos = math.table_sin, math.table_cos

def assert_carves(carver, start):
    """Checks chunk (0, 0) against start(mask, stream, x, z), which is called for each chunk where the carver starts."""
    mask = set()
    seeder = streams.legacy(SEED + 1)  # it is the second of its biome's list
    a, b = seeder.next_long(), seeder.next_long()
    for x in range(-8, 9):
        for z in range(-8, 9):
            stream = streams.legacy(math.i64(x * a) ^ math.i64(z * b) ^ (SEED + 1))
            if stream.next_float() <= f32(carver.probability):
                start(mask, stream, 16 * x, 16 * z)

    pack = packs.new("lab")
    pack.add("warm", biomes.biome([], 1, 0.5, True).replace(carvers = [carver.replace(probability = 0), carver]))
    pack.use()
    world = worlds.generate(SEED, dimension(settings(1)))
    carved = [(x, y, z) for x in range(16) for z in range(16) for y, block in enumerate(column(world, x, z)) if block == "air"]
    assert.eq(sorted(carved), sorted(mask))
    assert.true(500 < len(mask) and len(mask) < 12000, "%d blocks are carved" % len(mask))

def blob(mask, centre, rh, rv, inside):
    x, y, z = centre
    for bx in range(max(math.floor(x - rh) - 1, 0), min(math.floor(x + rh), 15) + 1):
        for bz in range(max(math.floor(z - rh) - 1, 0), min(math.floor(z + rh), 15) + 1):
            u, w = (bx + 0.5 - x) / rh, (bz + 0.5 - z) / rh
            for by in range(max(math.floor(y - rv), 2), min(math.floor(y + rv) + 1, HEIGHT - 8) + 1):
                if u * u + w * w < 1 and inside(u, (by - 0.5 - y) / rv, w, by):
                    mask.add((bx, by, bz))

def walk(stream, at, yaw, pitch, t, steps, constants, radii, carve, fork = None):
    """Follows a path. Returns where it stands, its yaw and its pitch if it comes to the fork."""
    keep, gain, cp, cy = [f32(constant) for constant in constants]
    x, y, z = at
    dp, dy, n = 0, 0, steps[-1] + 1
    for i in steps:
        rh, rv = radii(1.5 + f32(sin(f32(f32(PI * i) / n)) * t), i)
        x, y, z = x + f32(cos(yaw) * cos(pitch)), y + sin(pitch), z + f32(sin(yaw) * cos(pitch))
        pitch = f32(f32(pitch * keep) + f32(dp * gain))
        yaw = f32(yaw + f32(dy * gain))
        dp = f32(f32(dp * cp) + f32((stream.next_float() - stream.next_float()) * stream.next_float()) * 2)
        dy = f32(f32(dy * cy) + f32((stream.next_float() - stream.next_float()) * stream.next_float()) * 4)
        if i == fork and t > 1:
            return (x, y, z), yaw, pitch
        if stream.next_int(4) != 0:
            reach = f32(f32(t + 2) + 16)
            if (x - 8) * (x - 8) + (z - 8) * (z - 8) - (n - i) * (n - i) > reach * reach:
                break
            carve((x, y, z), rh, rv)
    return None

def test_cave():
    """specified: carvers.cave makes rooms, and tunnels that fork once."""
    carver = carvers.cave(
        probability = 0.75,
        y = heights.uniform(anchors.absolute(10), anchors.absolute(50)),
        count = ints.uniform(1, 3),
        thickness = floats.uniform(0.5, 2),
        room_vertical_radius_multiplier = floats.uniform(0.25, 1),
        horizontal_radius_multiplier = floats.uniform(0.75, 1.5),
        vertical_radius_multiplier = floats.uniform(0.75, 1.25),
        floor_level = floats.uniform(-1, -0.25),
        start_vertical_radius_multiplier = floats.uniform(1, 1.5),
        weird_thickness_bias = True,
    )

    def cave(mask, stream, corner_x, corner_z):
        at = (corner_x + stream.next_int(16), carver.y.sample(stream), corner_z + stream.next_int(16))
        kh = carver.horizontal_radius_multiplier.sample(stream)
        kv = carver.vertical_radius_multiplier.sample(stream)
        ks = carver.start_vertical_radius_multiplier.sample(stream)
        floor = carver.floor_level.sample(stream)

        def carve(centre, rh, rv):
            blob(mask, centre, rh, rv, lambda u, v, w, _: v > floor and u * u + v * v + w * w < 1)

        def tunnel(seed, at, yaw, pitch, t, ks, first, n):
            own = streams.legacy(seed)
            fork = own.next_int(n // 2) + n // 4
            constants = (0.92 if own.next_int(6) == 0 else 0.7, 0.1, 0.9, 0.75)
            forked = walk(own, at, yaw, pitch, t, range(first, n), constants, lambda r, _: (r * kh, r * ks * kv), carve, fork)
            for turn in (-PI / 2, PI / 2) if forked else ():
                at, yaw, pitch = forked
                tunnel(own.next_long(), at, f32(yaw + turn), f32(pitch / 3), f32(own.next_float() * 0.5 + 0.5), 1, fork, n)

        tunnels = 1
        if stream.next_int(4) == 0:
            squash = carver.room_vertical_radius_multiplier.sample(stream)
            r = 1.5 + f32(1 + f32(stream.next_float() * 6))
            carve((at[0] + 1, at[1], at[2]), r, r * squash)
            tunnels += stream.next_int(4)
        for _ in range(tunnels):
            yaw = f32(stream.next_float() * 2 * PI)
            pitch = (stream.next_float() - 0.5) / 4
            t = carver.thickness.sample(stream)
            if stream.next_int(10) == 0:
                t = f32(t * f32(f32(f32(stream.next_float() * stream.next_float()) * 3) + 1))
            n = 112 - stream.next_int(28)
            tunnel(stream.next_long(), at, yaw, pitch, t, ks, 0, n)

    assert_carves(carver, lambda mask, stream, x, z: [cave(mask, stream, x, z) for _ in range(carver.count.sample(stream))])

def test_canyon():
    """specified: carvers.canyon makes one path, whose walls have a width for each level."""
    shape = {
        "distance_factor": floats.uniform(0.75, 1),
        "thickness": floats.uniform(1, 4),
        "horizontal_radius_factor": floats.uniform(0.75, 1),
        "y_scale": floats.uniform(1.5, 2.5),
        "width_smoothness": 3,
        "vertical_radius_default_factor": 0.75,
        "vertical_radius_center_factor": 0.5,
    }
    carver = carvers.canyon(0.5, heights.uniform(anchors.absolute(10), anchors.absolute(50)), floats.uniform(-0.125, 0.125), shape)

    def canyon(mask, stream, corner_x, corner_z):
        at = (corner_x + stream.next_int(16), carver.y.sample(stream), corner_z + stream.next_int(16))
        yaw = f32(stream.next_float() * 2 * PI)
        pitch = carver.vertical_rotation.sample(stream)
        ks = shape["y_scale"].sample(stream)
        t = shape["thickness"].sample(stream)
        n = int(f32(112 * shape["distance_factor"].sample(stream)))
        own = streams.legacy(stream.next_long())
        widths = []
        for level in range(HEIGHT):
            if level == 0 or own.next_int(3) == 0:
                width = f32(1 + f32(own.next_float() * own.next_float()))
            widths.append(f32(width * width))

        def radii(r, i):
            rh = r * shape["horizontal_radius_factor"].sample(own)
            e = f32(0.75 + 0.5 * f32(1 - abs(f32(0.5 - f32(i / n))) * 2))
            return rh, e * (r * ks) * f32(own.next_float() * 0.25 + 0.75)

        def carve(centre, rh, rv):
            blob(mask, centre, rh, rv, lambda u, v, w, y: (u * u + w * w) * widths[y - 1] + v * v / 6 < 1)

        walk(own, at, yaw, pitch, t, range(n), (0.7, 0.05, 0.8, 0.5), radii, carve)

    assert_carves(carver, canyon)

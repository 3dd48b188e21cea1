"""The End's structures, and the platform of a void world."""

load(
    "../lib/bench.star",
    "DOWN", "FOUR", "HERE", "ORIGIN", "UP", "assert_ignores_rejection", "assert_over_budget",
    "assert_stops_at_failures", "assert_wraps", "box", "drawless", "ground", "layered", "name", "outcome", "plus",
    "reads", "rock", "sky", "square", "trials", "writes",
)
load("../lib/parity.star", "MAX_INT", "MIN_INT", "SOURCES", "assert_same_stream")
load("../lib/trees.star", "shuffled")

VOID_PLATFORM = features.void_start_platform()

def test_void_platform():
    """specified: features.void_start_platform writes its chunk's part of a 33 by 33 square, three above the origin, x fastest."""
    for cx, _, cz in square(2):
        run = drawless(sky(), VOID_PLATFORM, (16 * cx + 5, 64, 16 * cz + 11))
        chunk = box((16 * cx - 8, 3, 16 * cz - 8), (16 * cx + 7, 3, 16 * cz + 7))
        expected = [((dx, 3, dz), "stone" if dx or dz else "cobblestone", 2) for dx, _, dz in chunk if max(abs(dx), abs(dz)) <= 16]
        assert.eq((run.placed, writes(run), run.reads), (True, expected, []))
    assert_ignores_rejection(sky(), VOID_PLATFORM)
    assert_stops_at_failures(sky(), VOID_PLATFORM)

def test_void_platform_extremes():
    """specified: features.void_start_platform is true far away, and wraps its height."""
    run = drawless(sky(), VOID_PLATFORM, (MIN_INT, 64, MAX_INT))
    assert.eq((run.placed, run.writes), (True, []))
    assert.eq(drawless(sky(), VOID_PLATFORM, (0, MAX_INT, 0)).writes[0][0], (0, MIN_INT + 2, 0))

def test_island():
    """specified: features.end_island draws a radius, and after each layer how much it shrinks. It writes with flags 3."""
    island = features.end_island()
    for run, want in trials(sky(), island, 4):
        radius, dy, filled = 4.0 + want.next_int(3), 0, []
        while radius > 0.5:
            filled += [(dx, dy, dz) for dx, _, dz in square(int(math.ceil(radius))) if dx * dx + dz * dz <= (radius + 1) * (radius + 1)]
            radius, dy = radius - want.next_int(2) - 0.5, dy - 1
        assert.eq((run.placed, writes(run)), (True, [(cell, "end_stone", 3) for cell in filled]))
        assert_same_stream(run.stream, want)
    assert_ignores_rejection(sky(), island)
    assert_stops_at_failures(sky(), island)
    assert_wraps(sky(), island)

def test_arrival_platform():
    """specified: features.end_platform reads each cell, y fastest and then x, and writes those that differ, without breaking them first."""
    platform, world = features.end_platform(), rock({DOWN: "obsidian", HERE: "air", UP: "cave_air"})
    visited = [(dx, dy, dz) for dx, _, dz in box((-2, 0, -2), (2, 0, 2)) for dy in range(-1, 3)]
    run = drawless(world, platform)
    assert.eq((run.placed, reads(run)), (True, visited))
    assert.eq(writes(run), [(cell, "obsidian" if cell[1] < 0 else "air", 3) for cell in visited if cell not in [DOWN, HERE]])
    assert_ignores_rejection(world, platform)
    assert_stops_at_failures(world, platform)
    assert_wraps(rock(), platform)
    world.place(platform, at = ORIGIN)
    assert.eq(drawless(world, platform).writes, [])

def _spike(**changes):
    return dict(centerX = 8, centerZ = 8, radius = 2, height = 64) | changes

def test_spike():
    """specified: features.end_spike builds from the bottom, clears above y 65, and draws the yaw of a crystal on burning bedrock."""
    feature = features.end_spike([_spike(centerX = 16), _spike()], crystal_invulnerable = True, crystal_beam_target = (1, 2, 3))
    tower = [
        ((dx, dy, dz), "obsidian" if dy < 0 else "air", 3)
        for dx, dy, dz in box((-2, -64, -2), (2, 10, 2))
        if dy > 1 or dy < 0 and dx * dx + dz * dz <= 5
    ]
    for source in SOURCES:
        world, want = layered("air", dimension = "the_end"), source(1)
        run = world.place(feature, at = ORIGIN, stream = source(1))
        assert.eq(writes(run), tower + [(HERE, "bedrock", 3), (UP, "fire", 3)])
        yaw = math.f32(want.next_float() * 360)
        data = {"id": "minecraft:end_crystal", "Rotation": [yaw, 0.0], "Invulnerable": 1, "ShowBottom": 1, "beam_target": [1, 2, 3]}
        assert.eq(world.entities(), [{"pos": (8.5, 65.0, 8.5), "data": data}])
        assert_same_stream(run.stream, want)
    assert_over_budget(sky(), features.end_spike([_spike(radius = 1 << 30)]))
    assert_over_budget(sky(), features.end_spike([_spike(height = MAX_INT)]))

def test_spike_cage():
    """specified: a guarded features.end_spike has walls and a roof of bars that join sideways."""
    run = sky().place(features.end_spike([_spike(guarded = True)]), at = ORIGIN)
    bars = {cell: state for cell, state in outcome(run).items() if name(state) == "iron_bars"}
    assert.eq(sorted(bars), sorted([(dx, dy, dz) for dx, dy, dz in box((-2, 0, -2), (2, 3, 2)) if dy == 3 or 2 in [abs(dx), abs(dz)]]))
    for cell, state in bars.items():
        assert.eq([state.properties[side] == "true" for side in ["north", "east", "south", "west"]], [plus(cell, step) in bars for step in FOUR])

def test_spike_ring():
    """specified: with no list, features.end_spike deals ten sizes around a circle of radius 42, shuffled by 16 bits of the world's seed."""
    for seed in [0, -77]:
        world = worlds.flat("air", seed = seed, dimension = "the_end")
        for i, size in enumerate(shuffled(streams.legacy(streams.legacy(seed).next_long() & 0xffff), range(10))):
            angle = 2 * (-math.pi + math.pi / 10 * i)
            x, z = int(math.floor(42 * math.cos(angle))), int(math.floor(42 * math.sin(angle)))
            world.place(features.end_spike([]), at = (x, 0, z), record = False)
            radius, top = 2 + size // 3, 76 + 3 * size
            found = [name(world.get(pos)) for pos in [(x, top, z), (x + radius, 0, z), (x + radius + 1, 0, z), (x, top + 3, z)]]
            assert.eq(found, ["bedrock", "obsidian", "air", "iron_bars" if size in [1, 2] else "air"])

def test_gateway():
    """specified: features.end_gateway writes a 3 by 5 by 3 box in box order, and gives its block the exit."""
    frame = [(0, 2, 0), (0, -2, 0)] + [plus(way, side) for way in [UP, DOWN] for side in FOUR + [HERE]]
    expected = [(cell, "end_gateway" if cell == HERE else "bedrock" if cell in frame else "air", 3) for cell in box((-1, -2, -1), (1, 2, 1))]
    for feature, data in [
        (features.end_gateway(True), {}),
        (features.end_gateway(False, exit = (1, 2, 3)), {"exit_portal": [1, 2, 3]}),
        (features.end_gateway(True, exit = (1, 2, 3)), {"exit_portal": [1, 2, 3], "ExactTeleport": 1}),
    ]:
        world = rock()
        assert.eq(writes(drawless(world, feature)), expected)
        world.place(feature, at = ORIGIN)
        assert.eq(world.block_entity(ORIGIN), {"id": "minecraft:end_gateway", "Age": 0} | data)
        assert_ignores_rejection(rock(), feature)

def _podium(active):
    """Lists the cells of the ball, each with its block."""
    layers = {-1: ("bedrock", "end_stone"), 0: ("end_portal" if active else "air", "bedrock")}
    distances = {(dx, dy, dz): dx * dx + dy * dy + dz * dz for dx, dy, dz in box((-4, -1, -4), (4, 32, 4))}
    return [(cell, layers.get(cell[1], ("air", "air"))[int(d >= 6.25)], 3) for cell, d in distances.items() if d < 12.25]

PILLAR = [((0, dy, 0), "bedrock", 3) for dy in range(4)] + [(plus((0, 2, 0), side), "wall_torch", 3) for side in FOUR]

def test_podium():
    """specified: features.end_podium covers a ball from one below the origin, then adds a pillar with four torches."""
    run = drawless(rock(), features.end_podium())
    assert.eq((run.placed, run.reads, writes(run)), (True, [], _podium(False) + PILLAR))
    assert.eq([state.properties["facing"] for _, state, _ in run.writes[-4:]], ["north", "east", "south", "west"])

def test_active_podium():
    """specified: an active features.end_podium leaves a right block alone and destroys a wrong one first, except for bedrock."""
    feature, expected = features.end_podium(active = True), []
    for cell, block, flags in _podium(True):
        if block == "bedrock" or block == "end_portal":
            expected.append((cell, block, flags))
        elif block == "end_stone":
            expected += [(cell, "air", flags), (cell, block, flags)]
    assert.eq(writes(drawless(ground(), feature)), expected + PILLAR)
    assert_stops_at_failures(ground(), feature)

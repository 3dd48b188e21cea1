"""Material rules and conditions, held against the rules for each solid block of a chunk."""

load("../lib/noise.star", "f32", "root")
load("../lib/terrain.star", "HEIGHT", "X", "Y", "Z", "column", "dimension", "lab", "settings")

SEED = 7
SEA = 24

def rough_world(rule, until):
    """Returns ground with cliffs, overhangs, flooded hollows and both biomes in chunk (0, 0)."""
    ground = densities.noise("lab:rough", 1, 1.5) * 40 + 26 - Y
    made_by = settings(ground, rule, SEA, chunk_surface_level = X + 20.5, temperature = (X - 7) / 16)
    climate = {"humidity": 0, "continentalness": 0, "erosion": 0, "depth": 0, "weirdness": 0, "offset": 0}
    source = biome_sources.multi_noise(biomes = [("lab:cold", climate | {"temperature": -1}), ("lab:warm", climate | {"temperature": 1})])
    return worlds.generate(SEED, dimension(made_by, source), until = until)

def solid_cells():
    """Lists the solid blocks of the bare chunk, each with what conditions read of it."""
    bare = rough_world(materials.sequence([]), "fill")
    columns = {(x, z): column(bare, x, z) for x in range(16) for z in range(16)}
    tops = {at: max([y + 1 for y, block in enumerate(blocks) if block != "air"]) for at, blocks in columns.items()}
    cells = []
    for (x, z), blocks in columns.items():
        jitter = root(SEED).at((x, 0, z)).next_double()
        shared = {
            "depth": int(noises.get("surface").sample((x, 0, z), SEED) * 2.75 + 3 + jitter * 0.25),
            "secondary": noises.get("surface_secondary").sample((x, 0, z), SEED),
            "gx": tops[min(x + 1, 15), z] - tops[max(x - 1, 0), z],
            "gz": tops[x, min(z + 1, 15)] - tops[x, max(z - 1, 0)],
        }
        above, water = 0, None
        for y in reversed(range(HEIGHT)):
            if blocks[y] == "air":
                above, water = 0, None
            elif blocks[y] == "water":
                water = water or y + 1
            else:
                above += 1
                below = y - max([-1] + [under for under in range(y) if blocks[under] != "stone"])
                at = (x, y, z)
                cells.append(shared | {"at": at, "y": y, "above": above, "below": below, "water": water, "biome": bare.biome(at)})
    return cells

def assert_gives(cells, rule, answer):
    """Checks that each cell becomes answer(cell), or stays stone for None, and that not all fare alike."""
    world = rough_world(rule, "materials")
    wanted = {cell["at"]: "minecraft:" + (answer(cell) or "stone") for cell in cells}
    assert.eq({at: world.get(at).name for at in wanted}, wanted)
    assert.gt(len(set(wanted.values())), 1)

def assert_holds(cells, condition, holds):
    assert_gives(cells, materials.condition(condition, "dirt"), lambda cell: "dirt" if holds(cell) else None)

def at_least(y):
    return materials.y_above(anchor = anchors.absolute(y), surface_depth_multiplier = 0, add_stone_depth = False)

def prepared():
    lab()
    return solid_cells()

def test_first_answer_wins():
    """specified: materials.sequence gives the first answer, materials.condition may give none, and materials.block always does."""
    rule = materials.sequence([
        materials.sequence([]),
        materials.condition(at_least(20), materials.condition(at_least(25), materials.block("sand"))),
        materials.condition(materials.not_(at_least(5)), materials.block("tuff")),
        materials.block("dirt"),
        materials.block("clay"),
    ])
    assert_gives(prepared(), rule, lambda cell: "sand" if cell["y"] >= 25 else "tuff" if cell["y"] < 5 else "dirt")

def test_not():
    """specified: materials.not_ holds where its condition does not."""
    assert_holds(prepared(), materials.not_(at_least(9)), lambda cell: cell["y"] < 9)

def test_y_above():
    """specified: materials.y_above may add the stone above to y, and the surface depth to its anchor."""
    condition = materials.y_above(anchor = anchors.below_top(40), surface_depth_multiplier = 2, add_stone_depth = True)
    assert_holds(prepared(), condition, lambda cell: cell["y"] + cell["above"] >= HEIGHT - 1 - 40 + 2 * cell["depth"])

def test_water():
    """specified: materials.water holds under no fluid, or near enough to its surface."""
    cells = prepared()
    assert_holds(cells, materials.water(-6, 0, False), lambda cell: not cell["water"] or cell["y"] >= cell["water"] - 6)
    deeper = lambda cell: not cell["water"] or cell["y"] + cell["above"] >= cell["water"] - 1 - cell["depth"]
    assert_holds(cells, materials.water(-1, -1, True), deeper)

def test_stone_depth():
    """specified: materials.stone_depth counts from the floor or the ceiling, with two noises if asked."""
    cells = prepared()
    assert_holds(cells, materials.stone_depth(1, False, 0, "ceiling"), lambda cell: cell["below"] <= 2)
    reach = lambda cell: 1 + cell["depth"] + int((cell["secondary"] + 1) / 2 * 6)
    assert_holds(cells, materials.stone_depth(0, True, 6, "floor"), lambda cell: cell["above"] <= reach(cell))

def test_above_preliminary_surface():
    """specified: materials.above_preliminary_surface starts 8 below the router's level, plus the surface depth."""
    assert_holds(prepared(), materials.above_preliminary_surface(), lambda cell: cell["y"] >= cell["at"][0] + 20 + cell["depth"] - 8)

def test_hole():
    """specified: materials.hole holds where the surface depth is 0 or less."""
    assert_holds(prepared(), materials.hole(), lambda cell: cell["depth"] <= 0)

def test_steep():
    """specified: materials.steep is one-sided, and reads only its own chunk."""
    assert_holds(prepared(), materials.steep(), lambda cell: cell["gx"] <= -4 or cell["gz"] >= 4)

def test_biome():
    """specified: materials.biome reads the jittered biome, as features do."""
    assert_holds(prepared(), materials.biome("lab:warm"), lambda cell: cell["biome"] == "lab:warm")

def test_temperature():
    """specified: materials.temperature holds where it is cold enough for snow."""
    assert_holds(prepared(), materials.temperature(), lambda cell: cell["biome"] == "lab:cold")

def test_noise_threshold():
    """specified: materials.noise_threshold samples at y = 0 unless it is 3D."""
    cells = prepared()
    noise = noises.get("lab:rough")
    for is_3d in (False, True):
        def holds(cell):
            x, y, z = cell["at"]
            value = noise.sample((x, y if is_3d else 0, z), SEED)
            return -0.1 <= value and value <= 0.2

        assert_holds(cells, materials.noise_threshold(noise, -0.1, 0.2, is_3d = is_3d), holds)

def test_vertical_gradient():
    """specified: materials.vertical_gradient draws a float for each block, from a factory of its name."""
    factory = root(SEED).from_hash("minecraft:floor").fork_positional()
    holds = lambda cell: cell["y"] <= 3 or cell["y"] < 11 and factory.at(cell["at"]).next_float() < 1 - (cell["y"] - 3) / 8
    assert_holds(prepared(), materials.vertical_gradient("floor", anchors.absolute(3), anchors.absolute(11)), holds)

def test_ore_vein():
    """specified: materials.ore_vein draws up to three floats for a block."""
    factory = root(SEED).from_hash("minecraft:ore").fork_positional()

    def answer(cell):
        x, y, z = cell["at"]
        stream = factory.at(cell["at"])
        if y <= 4 or stream.next_float() > (y - 4) / 16:
            return None
        if stream.next_float() < x / 16 and z < 12:
            return "raw_iron_block" if stream.next_float() < 0.25 else "iron_ore"
        return "tuff"

    assert_gives(prepared(), materials.ore_vein("iron_ore", "raw_iron_block", "tuff", 0.25, (Y - 4) / 16, X / 16, Z - 12), answer)

def clay_bands():
    stream = root(SEED).from_hash("minecraft:clay_bands")
    bands = {}
    p = 0
    while p < 192:
        p += stream.next_int(5) + 1
        bands[p] = "orange_"
        p += 1
    for colour, least in [("yellow_", 1), ("brown_", 2), ("red_", 1)]:
        for _ in range(6 + stream.next_int(10)):
            width = least + stream.next_int(3)
            start = stream.next_int(192)
            bands.update({start + i: colour for i in range(width)})
    p = 0
    for _ in range(9 + stream.next_int(7)):
        if p < 192:
            bands[p] = "white_"
            if p >= 2 and stream.next_bool():
                bands[p - 1] = "light_gray_"
            if p <= 190 and stream.next_bool():
                bands[p + 1] = "light_gray_"
            p += stream.next_int(16) + 4
    return [bands.get(p, "") + "terracotta" for p in range(192)]

def test_bandlands():
    """specified: materials.bandlands reads one table of colours, which a noise moves up and down."""
    cells, bands = prepared(), clay_bands()

    def answer(cell):
        x, y, z = cell["at"]
        return bands[(y + math.floor(f32(noises.get("clay_bands_offset").sample((x, 0, z), SEED) * 4) + 0.5)) % 192]

    assert_gives(cells, materials.bandlands(), answer)

"""Dimensions, their generators and their biome sources."""

load("../lib/terrain.star", "HEIGHT", "SPACE", "X", "Y", "cell_biome", "column", "dimension", "lab", "settings")

def biomes_of(source, cells, **router):
    world = worlds.generate(1, dimension(settings(0, **router), source), until = "biomes")
    return [cell_biome(world, x, z) for x, z in cells]

CELLS = [(x, z) for x in range(-18, 18) for z in (-9, 0, 8)]

def test_fixed():
    """specified: biome_sources.fixed has one biome everywhere."""
    lab()
    assert.eq(set(biomes_of(biome_sources.fixed("lab:cold"), CELLS)), set(["lab:cold"]))

def test_checkerboard():
    """specified: biome_sources.checkerboard repeats its list along the diagonal, duplicates and all."""
    lab()
    squares = ["lab:cold", "lab:warm", "lab:warm"]
    got = biomes_of(biome_sources.checkerboard(squares, scale = 1), CELLS)
    assert.eq(got, [squares[((x >> 3) + (z >> 3)) % 3] for x, z in CELLS])

def test_multi_noise():
    """specified: biome_sources.multi_noise takes the nearest box of climates, and an offset counts as distance."""
    lab()
    anywhere = {axis: [-2, 2] for axis in ["humidity", "continentalness", "erosion", "depth", "weirdness"]}
    source = biome_sources.multi_noise(biomes = [
        ("lab:cold", anywhere | {"temperature": [-2, -0.25], "offset": 0}),
        ("lab:warm", anywhere | {"temperature": 0.5, "offset": 0.55}),
    ])

    def nearest(t):
        return "lab:cold" if math.pow(max(t + 0.25, 0), 2) < math.pow(t - 0.5, 2) + 0.55 * 0.55 else "lab:warm"

    assert.eq(biomes_of(source, CELLS, temperature = X / 64), [nearest(x / 16) for x, _ in CELLS])

def test_noise_generator():
    """specified: generators.noise fills where its settings and the dimension_types.dimension_type overlap."""
    lab()
    made_by = settings(densities.max(20 - Y, Y - 59), sea_level = 30)
    assert.eq(column(worlds.generate(1, dimension(made_by)), 3, 3), ["stone"] * 20 + ["water"] * 10 + ["air"] * 30 + ["stone"] * 4)
    lower = dimension(made_by).replace(type = SPACE.replace(min_y = -16))
    assert.eq(column(worlds.generate(1, lower), 3, 3), ["air"] * 16 + ["stone"] * 20 + ["water"] * 10 + ["air"] * 18)

def flat(*layers):
    return dimensions.dimension(SPACE.replace(min_y = -16), generators.flat({"layers": layers, "biome": "lab:cold"}))

def test_flat_generator():
    """specified: generators.flat starts at the bottom of its dimensions.dimension, and leaves out what does not block motion."""
    lab()
    world = worlds.generate(1, flat((1, "bedrock"), (2, "water"), (1, "snow"), (100, "dirt")))
    assert.eq((world.min_y, world.sea_level, world.biome((0, 0, 0))), (-16, -63, "lab:cold"))
    assert.eq(column(world, -5, 70), ["bedrock", "water", "water", "air"] + ["dirt"] * (HEIGHT - 4))

def test_debug_generator():
    """pinned: generators.debug decodes, and is refused when a world is made of it."""
    debug = dimensions.dimension(SPACE, generators.decode({"type": "minecraft:debug"}))
    assert.fails(lambda: worlds.generate(1, debug), "debug display of block states")

def test_world_preset():
    """specified: world_presets.world_preset chooses the dimensions of a world, and must have an overworld."""
    pack = lab()
    pack.add("sandy", world_presets.world_preset({"overworld": flat((3, "sand"))}))
    pack.use()
    assert.eq(column(worlds.generate(1, preset = "lab:sandy"), 0, 0)[:4], ["sand", "sand", "sand", "air"])
    assert.fails(lambda: world_presets.world_preset({"the_end": flat()}), "got no minecraft:overworld")

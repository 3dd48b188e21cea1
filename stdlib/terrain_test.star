"""Expected values: specified by the docstrings of terrain.star."""

load("@std/biomes.star", "demo_pack")
load("@std/terrain.star", "Y", "demo_land", "demo_terrain", "dimension_type", "ground", "land", "settings", "suits", "topmost", "topsoil", "when")

def world_of(terrain, source = None):
    demo_pack().use()
    return worlds.generate(1, dimensions.dimension("overworld", generators.noise(terrain, source or biome_sources.fixed("demo:heath"))))

def column(world, low, high):
    return [world.get((3, y, 5)).name.removeprefix("minecraft:") for y in range(low, high + 1)]

def test_y_is_each_blocks_own():
    assert.eq([Y.sample((9, y, 9)) for y in [-2032, -1, 0, 2031]], [-2032, -1, 0, 2031])

def test_ground_is_rock_below_its_height():
    assert.eq(column(world_of(settings(ground(61))), 59, 63), ["stone", "stone", "water", "water", "air"])
    assert.eq(world_of(settings(ground(70, roughness = 5))).height("OCEAN_FLOOR", 0, 0), 75)
    hollow = world_of(settings(ground(100, hollows = (densities.abs(Y - 80) - 1.5) / 16), sea_level = 0))
    assert.eq(column(hollow, 78, 82), ["stone", "air", "air", "air", "stone"])

def test_the_first_rule_that_holds_wins():
    high = materials.y_above(69, 0, False)
    rule = [when(topmost(2), high, "snow_block"), when(topmost(3), [when(materials.not_(high), "dirt"), "gold_block"])]
    assert.eq(column(world_of(settings(ground(70), rule)), 66, 70), ["stone", "dirt", "dirt", "snow_block", "air"])
    assert.fails(when, "got no arguments")

def test_land_needs_no_pack():
    assert.eq(column(land(70 - Y, when(topmost(1), "sand")), 68, 70), ["stone", "sand", "air"])
    assert.eq(column(land(70 - Y, "sand", until = "fill", sea_level = 71), 69, 71), ["stone", "water", "air"])
    assert.eq(land(Y, seed = 5).seed, 5)
    demo_pack().use()
    assert.eq(land(Y).biome((0, 0, 0)), "land:bare")
    assert.eq(land(Y, biome_source = biome_sources.fixed("demo:woods")).biome((0, 0, 0)), "demo:woods")

def test_suits_leaves_other_axes_open():
    demo_pack().use()
    source = biome_sources.multi_noise(biomes = [suits("demo:heath", temperature = [-1, 0]), suits("demo:woods", temperature = [0.1, 1])])
    for temperature, want in [(-0.5, "demo:heath"), (0.5, "demo:woods")]:
        assert.eq(world_of(settings(ground(70), temperature = temperature, erosion = 1.5), source).biome((0, 0, 0)), want)

def test_the_isles_have_all_that_they_promise():
    world = demo_land(7, chunks = "-2..1,-2..1")
    found = set([world.biome((x, y, z)) for x in range(-512, 512, 64) for z in range(-512, 512, 64) for y in [-30, 70]])
    assert.eq(found, set(["demo:heath", "demo:woods", "demo:lagoon", "demo:grotto"]))
    blocks = world.count((-64, -64, -64), (63, 319, 63))
    for name in ["bedrock", "deepslate", "tuff", "deepslate_iron_ore", "moss_block", "water", "sand", "grass_block", "coal_ore"]:
        assert.contains(blocks, "minecraft:" + name)

def test_dimension_type():
    low = dimension_type(attributes = {"visual/sky_color": "#402060"}, min_y = 0, height = 128, skybox = "end")
    assert.eq((low.height, low.logical_height, low.skybox), (128, 128, "end"))
    assert.eq(dimension_type(low, attributes = {"visual/sky_color": 1}).attributes["minecraft:visual/sky_color"], 1)
    assert.fails(lambda: dimension_type(attributes = {"visual/sky_colour": 1}), "did you mean minecraft:visual/sky_color")
    assert.fails(lambda: dimension_type(ultrawarm = True), "use gameplay/water_evaporates")

def test_a_placed_biome_has_its_own_topsoil():
    pack = demo_terrain()
    pack.add("bog", biomes.get("demo:heath"))
    pack.place_biome("bog", ["heath", "woods"], surface = topsoil("podzol", "mud", caves = True))
    pack.use()
    world = worlds.generate(7, "demo:isles", until = "materials")
    x, y, z = world.locate("demo:bog")
    found = world.count((x - 16, 50, z - 16), (x + 16, 130, z + 16))
    assert.true(found["minecraft:mud"] > found["minecraft:podzol"])
    assert.true(found["minecraft:podzol"] > found.get("minecraft:grass_block", 0))
    assert.eq(world.get((x, -64, z)).name, "minecraft:bedrock")

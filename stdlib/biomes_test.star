"""Expected values: specified by the docstrings of biomes.star and of pack.use."""

load("@std/biomes.star", "DEMOS", "STEPS", "biome", "demo_world", "mobs_of")
load("@std/expect.star", "never_floats", "stays_within_reach")
load("@std/patch.star", "patch")
load("@std/placement.star", "on_surface")

def test_steps_are_the_games():
    for number, name in enumerate(STEPS):
        assert.eq(streams.decoration(1, (0, 0), name).next_long(), streams.decoration(1, (0, 0), number).next_long())
    assert.fails(lambda: biome(vegetation = []), "got the step \"vegetation\", want one of raw_generation")

def test_every_demo_feature_places_and_behaves():
    for name in DEMOS:
        bare = demo_world(name, chunks = [])
        for step in biomes.get("demo:" + name).features:
            for feature in step:
                never_floats(feature, bare, chunks = 4)
                stays_within_reach(feature, bare, chunks = 4)

def test_demo_world_is_decorated():
    assert.contains(demo_world("woods").count((0, 60, 0), (15, 110, 15)), "minecraft:oak_leaves")
    assert.fails(lambda: demo_world("moon"), "want one of heath, woods")

def meadow(plant):
    pack = packs.new("lab")
    pack.add("meadow", biome(vegetal_decoration = [pack.add("flowers", on_surface(2) | patch(plant))]))
    pack.use()
    return worlds.preset("flat", biome = "lab:meadow").decorate([(0, 0)]).counts.keys()

def test_a_pack_in_use_replaces_its_namesake_and_no_other():
    demo_world(chunks = [])
    assert.eq(meadow("poppy"), ["minecraft:poppy"])
    assert.eq(meadow("allium"), ["minecraft:allium"])
    reload()
    assert.contains(biomes.ids(), "demo:heath")
    packs.use()
    assert.false("lab:meadow" in biomes.ids())

def test_colors_mobs_and_attributes():
    made = biome(
        colors = {"grass": "#8fbf5a", "sky": "#f0cf9a"},
        mobs = {"creature": [("fox", 8, (2, 4)), ("pig", 3)]},
        attributes = {"gameplay/snow_golem_melts": True},
    )
    assert.eq(made.effects, {"grass_color": "#8fbf5a", "water_color": "#3f76e4"})
    assert.eq(made.attributes["minecraft:visual/sky_color"], "#f0cf9a")
    assert.eq(made.attributes["minecraft:gameplay/snow_golem_melts"], True)
    assert.eq(mobs_of(made), {"creature": [("minecraft:fox", 8, (2, 4)), ("minecraft:pig", 3, 1)]})
    assert.eq(biome(mobs = mobs_of(made), colors = {"grass": "#8fbf5a"}, attributes = made.attributes), made)

def test_starting_from_another():
    pack = packs.new("lab")
    a, b, c = [pack.add(plant, on_surface(1) | patch(plant)) for plant in ["poppy", "allium", "fern"]]
    pack.add("base", biome(temperature = 2, lakes = [a], vegetal_decoration = [a, b], mobs = {"creature": [("fox", 8), ("pig", 3)]}))
    added = biome("lab:base", vegetal_decoration = [c, a], mobs = {"creature": [("fox", 1, 2)]})
    assert.eq((added.temperature, added.features[1], added.features[9]), (2, [a], [a, b, c]))
    assert.eq(mobs_of(added), {"creature": [("minecraft:pig", 3, 1), ("minecraft:fox", 1, 2)]})
    replaced = biome("lab:base", without = ["vegetal_decoration", "pig"], vegetal_decoration = [c])
    assert.eq((replaced.features[1], replaced.features[9]), ([a], [c]))
    assert.eq(mobs_of(replaced), {"creature": [("minecraft:fox", 8, 1)]})
    assert.eq(biome("lab:base", without = [a]).features[9], [b])

def test_mistakes_are_named():
    assert.fails(lambda: biome(colors = {"leaves": "#000000"}), "got the color \"leaves\", want one of water")
    assert.fails(lambda: biome(colors = {"sky": "blue"}), "sky_color: got \"blue\", want a colour")
    assert.fails(lambda: biome(mobs = {"creature": [("foxx", 1)]}), "did you mean minecraft:fox")
    assert.fails(lambda: biome(mobs = {"creatures": [("fox", 1)]}), "did you mean creature")
    assert.fails(lambda: biome(mobs = {"creature": ["fox"]}), "want .mob, weight.")
    assert.fails(lambda: biome(mobs = {"creature": [("fox", 1, (4, 2))]}), "got a group of .4, 2.")
    assert.fails(lambda: biome(mobs = [("fox", 1)]), "want a dict of lists")
    assert.fails(lambda: biome(attributes = {"gameplay/fast_lava": True}), "holds for a whole dimension")
    assert.fails(lambda: biome(without = ["wolf"]), "without: got \"wolf\"")
    assert.fails(lambda: biome().replace(effects = {"water_color": 1, "sky_color": 1}), "use visual/sky_color")
    assert.fails(lambda: biome().replace(spawners = {}), "use gameplay/natural_mob_spawns")
    assert.fails(lambda: biome().replace(atributes = {}), "did you mean attributes")

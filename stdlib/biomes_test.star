"""Expected values: specified by the docstrings of biomes.star and of pack.use."""

load("@std/biomes.star", "DEMOS", "STEPS", "biome", "demo_world")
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

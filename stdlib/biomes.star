"""Biomes of your own from named features, and four to try things on with no game data.

    load("@std/biomes.star", "demo_world")

    world = demo_world("heath", seed = 7)
    print(world.count((0, 60, 0), (31, 100, 31)))
"""

load("@std/patch.star", "patch", "single")
load("@std/placement.star", "on_cave_ceiling", "on_cave_floor", "on_surface", "under_water", "underground")
load("@std/rock.star", "boulder", "ore")
load("@std/tree.star", "tree")

# The game's decoration steps, in the order that they run.
STEPS = [
    "raw_generation",
    "lakes",
    "local_modifications",
    "underground_structures",
    "surface_structures",
    "strongholds",
    "underground_ores",
    "underground_decoration",
    "fluid_springs",
    "vegetal_decoration",
    "top_layer_modification",
]

def biome(*, temperature = 0.7, downfall = 0.5, carvers = [], **steps):
    """Returns a biome that lists placed features under the names of their steps.

        heath = pack.add("heath", biome(underground_ores = [tin], vegetal_decoration = [pines, heather]))

    carvers are those that cut generated terrain in it: a list of carvers and ids, or a #tag.
    """
    for step in steps:
        if step not in STEPS:
            fail("got the step %r, want one of %s" % (step, ", ".join(STEPS)))
    made = biomes.biome([steps.get(step, []) for step in STEPS], temperature, downfall, has_precipitation = downfall > 0)
    return made.replace(carvers = carvers) if carvers else made

# The demonstration biomes, each with the preset that suits it.
DEMOS = {"heath": "hills", "woods": "hills", "lagoon": "shore", "grotto": "caves"}

def demo_pack(carvers = []):
    """Returns a pack, in the namespace demo, of the biomes heath, woods, lagoon and grotto and their features.

    Each biome lists the given carvers, which only generated terrain runs.
    """
    pack = packs.new("demo", "Demonstration biomes")
    add = pack.add
    ores = [
        add("coal", underground(12, 16, 96) | ore("coal_ore", 14)),
        add("iron", underground(9, -32, 64, peak = True) | ore("iron_ore", 8)),
        add("diamond", underground(5, anchors.above_bottom(-64), anchors.above_bottom(64), peak = True) | ore("diamond_ore", 6, hidden = 0.5)),
    ]
    grass = add("grass", on_surface(3) | patch({"short_grass": 5, "fern": 1}))
    add("heath", biome(
        carvers = carvers,
        temperature = 0.5,
        local_modifications = [add("boulders", on_surface(0.5) | boulder())],
        underground_ores = ores,
        vegetal_decoration = [
            add("pines", on_surface(0.75) | tree("spruce")),
            add("heather", on_surface(2) | patch({"allium": 4, "azure_bluet": 1}, tries = 32)),
            grass,
        ],
    ))
    mixed = features.weighted_random_selector([(tree("oak"), 5), (tree("birch"), 4), (tree("oak", "branching"), 1)])
    add("woods", biome(
        carvers = carvers,
        downfall = 0.8,
        underground_ores = ores,
        vegetal_decoration = [
            add("mixed_trees", on_surface(5) | mixed),
            add("bluebells", on_surface(1) | patch("cornflower")),
            grass,
        ],
    ))
    add("lagoon", biome(
        carvers = carvers,
        temperature = 0.9,
        underground_ores = ores,
        vegetal_decoration = [
            add("shade_trees", on_surface(1) | tree("jungle", "umbrella", on = ["sand", "grass_block"])),
            add("seagrass", under_water(4) | patch("seagrass", within = "water")),
            add("pickles", under_water(2, min_depth = 3) | single("sea_pickle[pickles=3]", within = "water")),
            add("dune_grass", on_surface(3) | patch("short_dry_grass")),
        ],
    ))
    add("grotto", biome(
        carvers = carvers,
        underground_ores = ores,
        underground_decoration = [
            add("crystals", on_cave_floor(24) | single("amethyst_cluster")),
            add("roots", on_cave_ceiling(16) | patch("hanging_roots", tries = 12, radius = 3)),
        ],
        vegetal_decoration = [grass],
    ))
    return pack

def demo_world(name = "heath", seed = 0, chunks = "-1..1,-1..1"):
    """Loads demo_pack, and returns a world of one of its biomes with some chunks decorated.

    chunks is as for world.decorate; with [] the world is left bare.
    """
    if name not in DEMOS:
        fail("got the biome %r, want one of %s" % (name, ", ".join(DEMOS)))
    demo_pack().use()
    world = worlds.preset(DEMOS[name], seed = seed, biome = "demo:" + name)
    if chunks:
        world.decorate(chunks)
    return world

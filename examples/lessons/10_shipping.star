"""Shipping a pack"""

# The game reads a data pack: a folder or a zip of JSON files. All that you have
# built in this course is that JSON already.
load("@std/patch.star", "patch", "single")
load("@std/placement.star", "on_surface")
(modifiers.in_square() | features.simple_block("melon")).to_json()

# A pack gives each definition an id, and so a file. A placed feature generates
# only if some biome lists it, so we add a biome too. `use` loads the pack as the
# game would, and refuses it if the game would.
load("@std/biomes.star", "biome")
pack = packs.new("lab")
melons = pack.add("melons", on_surface(1) | patch("melon", tries = 12))
farm = pack.add("farm", biome(vegetal_decoration = [melons]))
pack.use()
hills = worlds.preset("hills", biome = "lab:farm")
show(hills.fork().decorate([(0, 0), (1, 0)]), view = "front", size = 72)

# A picture shows a chunk or two. Assertions try dozens, and when they fail they say
# where. These melons have the fault of lesson 5, and here is what a test of them
# would report.
load("@std/expect.star", "never_floats", "places_between")
places_between("lab:melons", hills, 4, 12)
print(assert.fails(lambda: never_floats("lab:melons", hills)))

# To ship it, call `pack.write("lab.zip")`, and put the zip in a world's
# `datapacks` folder. Before each release, run these:
#
#     hzsh check lab.zip           mistakes, with their file and line
#     hzsh test                    your assertions, in files named *_test.star
#     hzsh diff old.zip lab.zip    what players will notice
#
# A biome of your own must also be in a dimension. With the game's data loaded,
# it is simpler to call `pack.add_to_biomes`, and join the game's own biomes.
help(patch)

# Build a pack `mine` that is fit to ship. Its biome `mine:farm` lists the placed
# feature `mine:melons`, which grows 2 to 6 melons in a chunk of the hills, on
# average. None may float.
#
#     mine = packs.new("mine")
#     ...
#     answer = mine
WANT = ["pack"]
HINTS = [
    'Do as for the pack `lab`: add "melons", then a "farm" that lists them. To change a pack, start again from `packs.new`.',
    '`patch("melon", tries = 12, on = "grass_block")` keeps them on the ground.',
]
SOLUTION = """
    mine = packs.new("mine")
    on_grass = patch("melon", tries = 12, on = "grass_block")
    melons = mine.add("melons", on_surface(1) | on_grass)
    mine.add("farm", biome(vegetal_decoration = [melons]))
    answer = mine
"""
MORAL = '`answer.write("mine.zip")` writes it, and `hzsh check mine.zip` reads it as the game will.'

load("@std/expect.star", "never_floats", "places_between", "stays_within_reach")

def check(answer):
    packs.use()  # forgets earlier answers
    answer.use()
    if "mine:melons" not in placed_features.ids():
        return 'The pack has no placed feature `mine:melons`. Make it with `packs.new("mine")`, and add a chain with its feature.'
    if "mine:farm" not in biomes.ids():
        return "The pack has no biome `mine:farm`."
    if "mine:melons" not in [feature.id for step in biomes.get("mine:farm").features for feature in step]:
        return "`mine:farm` does not list `mine:melons`. List what `mine.add` returned: that is the one with the id."
    hills = worlds.preset("hills", biome = "mine:farm")
    never_floats("mine:melons", hills)
    stays_within_reach("mine:melons", hills)
    places_between("mine:melons", hills, 2, 6, block = "melon")
    return None

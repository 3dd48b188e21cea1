"""Builds a biome with its own tree, ore and mobs, puts it into the overworld, and writes it for two versions.

    hzsh examples/new_biome.star [FOLDER]

It needs the game's data for 26.3, and no other. Without FOLDER nothing is written.
"""

load("@std/biomes.star", "biome")
load("@std/placement.star", "on_surface", "underground")
load("@std/rock.star", "ore")
load("@std/tree.star", "tree")

SEED = 1
VERSIONS = ["1.21.1", "26.3"]

def build():
    """Returns the pack, and its biome."""
    pack = packs.new("amber", "Woods of blossom, over veins of honeycomb")

    blossom = tree("dark_oak", "branching", leaves = "flowering_azalea_leaves")
    woods = pack.add("woods", biome(
        "plains",  # for its caves, ores, springs and monsters
        colors = {"grass": "#c9b048", "foliage": "#d98e2b", "water": "#4fa8c9", "sky": "#f0cf9a"},
        without = ["trees_plains", "creature"],
        mobs = {"creature": [("fox", 8, (2, 4)), ("rabbit", 4, (2, 3))]},
        underground_ores = [pack.add("honeycomb", underground(6, 20, 70) | ore("honeycomb_block", 10))],
        vegetal_decoration = [pack.add("blossom", on_surface(3) | blossom)],
    ))

    # It takes the half of the forests that has a weirdness above 0. It gets the tags of plains, and so their villages.
    pack.place_biome(woods, "forest", weirdness = (0.05, 1))
    return pack, woods

def visit(pack, woods):
    """Finds the biome in a world, and counts its blocks there."""
    pack.use()
    world = worlds.generate(SEED)
    x, y, z = world.locate(woods)
    print("with the seed %d, the nearest %s is at %d, %d" % (SEED, woods.id, x, z))
    counts = world.decorate([(x // 16 + dx, z // 16 + dz) for dx in [-1, 0, 1] for dz in [-1, 0, 1]]).counts
    for block in ["minecraft:flowering_azalea_leaves", "minecraft:honeycomb_block"]:
        print("  nine chunks there have %d of %s" % (counts[block], block))

def write(pack, folder):
    for version in VERSIONS:
        path = "%s/amber-%s.zip" % (folder, version)
        print("wrote %d files to %s" % (len(pack.write(path, version = version)["files"]), path))

if "minecraft:plains" in biomes.ids():
    pack, woods = build()
    visit(pack, woods)
    if args:
        write(pack, args[0])
else:
    print("this example needs the game's data; hzsh vanilla says how to get it")

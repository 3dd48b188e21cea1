"""Builds a pack of an ore, a tree and a flower patch, tries it, and writes it.

    hzsh examples/build_pack.star [OUT]

OUT is a folder or a .zip; without it nothing is written. With the game's data,
the pack adds its features to the game's meadows. Without, it has a biome of its own.
"""

load("@std/biomes.star", "biome")
load("@std/patch.star", "patch")
load("@std/placement.star", "on_surface", "underground")
load("@std/rock.star", "ore")
load("@std/text.star", "table")
load("@std/tree.star", "tree")

pack = packs.new("orchard", "Blossom, bluebells and chalk")
blossom = tree("oak", "branching", leaves = "flowering_azalea_leaves", decorators = [trees.beehive(0.2)])

# What add returns has an id, so a biome refers to it by name.
steps = {
    "underground_ores": [pack.add("chalk", underground(3, 30, 60) | ore("calcite", 24))],
    "vegetal_decoration": [
        pack.add("blossom", on_surface(0.5) | blossom),
        pack.add("bluebells", on_surface(2) | patch({"cornflower": 4, "lily_of_the_valley": 1})),
    ],
}

if "minecraft:ore_dirt" in placed_features.ids():  # only the game's data has it
    home = "minecraft:meadow"
    for step, placed in steps.items():
        for feature in placed:
            pack.add_to_biomes(feature, [home], step)
else:
    home = pack.add("orchard", biome(**steps)).id

pack.use()
run = worlds.preset("hills", seed = 3, biome = home).decorate("0..3,0..3")
print("16 chunks of %s:\n" % home)
print(table([(name, n / 16) for name, n in run.counts.items()], header = ["block", "per chunk"]))

if args:
    print("\nwrote to %s:\n  %s" % (args[0], "\n  ".join(pack.write(args[0])["files"])))

"""Checks hzsh against the game, on a save of your own.

    hzsh examples/check_save.star SAVE [DIMENSION]

It takes the ores out of a patch of the save, places them again from the seed
alone, and counts how many land on a block that the game made the same ore. The
save is only read. Give --vanilla the game version that generated it; chunks
that were mined in, or that another version generated, will match less well.
"""

MOST_PATCHES = 16
DECORATED = ["features", "initialize_light", "light", "spawn", "full"]

# Each patch is 7×7 chunks. Ores are placed in the inner 5×5, so that all those
# which spill into the middle 3×3 are there, and only that is compared.
def square(centre, radius):
    span = range(-radius, radius + 1)
    return [(centre[0] + x, centre[1] + z) for x in span for z in span]

def corners(world, centre, radius):
    low = [16 * (c - radius) for c in centre]
    high = [16 * (c + radius) + 15 for c in centre]
    return (low[0], world.min_y, low[1]), (high[0], world.max_y, high[1])

def patches(world):
    """Returns the centres of patches that are decorated, and do not overlap."""
    unused = set(world.saved_chunks())
    centres = []
    for centre in sorted(unused):
        patch = square(centre, 3)
        if all([c in unused for c in patch]) and all([world.chunk(c)["stage"] in DECORATED for c in square(centre, 2)]):
            unused = unused.difference(patch)
            centres.append(centre)
            if len(centres) == MOST_PATCHES:
                break
    return centres

ORES = [id for id in blocks.ids() if id.endswith("_ore")] + ["minecraft:ancient_debris"]
BLOBS = ["granite", "diorite", "andesite", "tuff"]

# These came after the ores. Left in, they would raise the ground, and a vein
# that the game gave up as too high would go on drawing.
LATER = [(["#logs", "#leaves"], "air"), ("ice", "water")]

def strip(world, centre):
    """Turns the ores and blobs of a patch back into plain rock."""
    low, high = corners(world, centre, 3)
    if world.dimension == "minecraft:the_nether":
        world.replace(low, high, ORES, "netherrack")
        return
    for old, new in LATER:
        world.replace(low, high, old, new)
    world.replace(low, high, [id for id in ORES if "deepslate" in id], "deepslate")
    world.replace(low, (high[0], -1, high[2]), ORES + BLOBS, "deepslate")
    world.replace((low[0], 0, low[2]), high, ORES + BLOBS, "stone")

def kind(state):
    return state.name.removeprefix("minecraft:").removeprefix("deepslate_")

def compare(save, centre, ore_features, tally):
    """Adds to tally, for each ore, [blocks predicted, blocks that the save has too]."""
    world = save.fork()
    strip(world, centre)
    middle = square(centre, 1)
    for pos, _, after in world.decorate(square(centre, 2), only = ore_features).changes:
        if after.name in ORES and (pos[0] >> 4, pos[2] >> 4) in middle:
            counts = tally.setdefault(kind(after), [0, 0])
            counts[0] += 1
            counts[1] += int(kind(save.get(pos)) == kind(after))

def check(path, dimension = "overworld"):
    """Returns {ore: [predicted, found]} for a save."""
    save = worlds.open(path, dimension = dimension)
    ore_types = ["minecraft:ore", "minecraft:scattered_ore"]
    ore_features = [id for id in placed_features.ids() if placed_features.get(id).feature.type in ore_types]
    if not ore_features:
        fail("there is no game data; give --vanilla, or see hzsh vanilla")
    centres = patches(save)
    if not centres:
        fail("the save has no 7×7 chunks that are decorated in the middle")
    print("%s, seed %d, %d patches" % (save.dimension, save.seed, len(centres)))
    tally = {}
    for centre in centres:
        compare(save, centre, ore_features, tally)
    return tally

def report(tally):
    for ore, (predicted, found) in sorted(tally.items()):
        print(format(ore, "<18"), format(found, ">6"), "of", format(predicted, ">6"), format(100 * found / predicted, ">7.2f") + "%")

if args:
    report(check(*args))
else:
    print("usage: hzsh examples/check_save.star SAVE [DIMENSION]")

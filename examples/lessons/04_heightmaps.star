"""Heightmaps"""

# "On the ground" is less plain than it sounds. Is it on the leaves or under
# them? On the water or under it? Here is a pond beside a tree, cut in half.
load("@std/tree.star", "tree")
world.fill((1, 67, 5), (4, 69, 11), "water")
oak = world.place(tree("oak", height = 6), at = (9, 70, 8))
show(world, (0, 65, 8), (15, 77, 8), view = "front", size = 40)

# The game keeps six answers for each column, called heightmaps. Each is the y
# just above the highest block that it counts:
#
#     WORLD_SURFACE              anything but air, even a flower
#     MOTION_BLOCKING            what stops you walking, and water
#     MOTION_BLOCKING_NO_LEAVES  the same, without leaves
#     OCEAN_FLOOR                what stops you walking, but not water
load("@std/text.star", "table")
def heights_of(*kinds):
    xs = (14, 2, 11)
    rows = [[k] + [world.height(k, x, 8) for x in xs] for k in kinds]
    return table(rows, header = ["", "grass", "pond", "canopy"])
heights_of("WORLD_SURFACE", "MOTION_BLOCKING",
           "MOTION_BLOCKING_NO_LEAVES", "OCEAN_FLOOR")

# The other two end in `_WG`. They describe the bare terrain, and do not follow
# what features add. To them, the tree is not there.
heights_of("WORLD_SURFACE_WG", "OCEAN_FLOOR_WG")

# The `heightmap` modifier moves a position to one of the six. The wrong one
# raises no error: the feature just finds itself somewhere that it cannot grow.
# These ferns are all meant for the shade of the tree.
m = modifiers
shade = m.count(20) | m.offset(ints.uniform(8, 10), 0, ints.uniform(7, 9))
fern = features.simple_block("fern")
world.fork().place(shade | m.heightmap("MOTION_BLOCKING") | fern).explain()

# Mend it, so that the ferns grow on the ground beneath the leaves, however high
# that ground is.
#
#     answer = shade | ... | fern
WANT = ["placed_feature"]
HINTS = [
    "In the tables, look for a heightmap that gives the same height under the canopy as on the open grass.",
    'Try `m.heightmap("MOTION_BLOCKING_NO_LEAVES")`.',
]
SOLUTION = 'answer = shade | m.heightmap("MOTION_BLOCKING_NO_LEAVES") | fern'
MORAL = "Both `MOTION_BLOCKING_NO_LEAVES` and the `_WG` maps see through a canopy. No heightmap sees under a roof of rock: for caves there is `environment_scan`."

load("@std/tree.star", "tree")

def ferns_under_a_tree(answer, ground):
    wood = worlds.flat("%d*dirt,grass_block" % (ground + 64))
    wood.place(tree("oak", height = 6), at = (9, ground + 1, 8))
    grown = [pos for pos, _, new in wood.place(answer).changes if new.matches("fern")]
    return [(x, y, z) for x, y, z in grown if y == ground + 1 and wood.height("MOTION_BLOCKING", x, z) > y + 1]

def check(answer):
    if not ferns_under_a_tree(answer, 69):
        return "No fern grew under the leaves. `world.fork().place(answer).explain()` shows what they were asked to stand on."
    if not ferns_under_a_tree(answer, 90):
        return "That works on this ground, but not on a hill. Ask a heightmap, and leave out the number."
    return None

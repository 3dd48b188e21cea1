"""Trees"""

# Nearly every tree in the game is the same feature, with different parts. A
# trunk placer sets the logs, and says where crowns go. A foliage placer sets
# the leaves of each crown.
#
# This trunk is 5 high, plus a draw of 0 to 2. The crown has a radius of 2, is
# raised by 0, and has 3 rows under its top one.
plain = features.tree(
    trunk_provider = "oak_log",
    foliage_provider = "oak_leaves",
    below_trunk_provider = "dirt",
    trunk_placer = trees.straight_trunk_placer(5, 2, 0),
    foliage_placer = trees.blob_foliage_placer(2, 0, 3),
    minimum_size = trees.two_layers_feature_size(),
    decorators = [],
)

# Give a feature a position with `at`, and it needs no chain.
def grow(tree):
    return world.fork().place(tree, at = (8, 70, 8))
show(grow(plain), view = "front", size = 28)

# Any trunk goes with any foliage. `replace` gives a copy with some fields
# changed, and `help(trees)` lists the parts.
branching = plain.replace(trunk_placer = trees.fancy_trunk_placer(15, 0, 0),
                          foliage_provider = "cherry_leaves")
show(grow(branching), size = 48)

# Before it writes a block, a tree checks that it has room, as `minimum_size`
# describes it. One block in the way, and there is no tree at all.
cramped = world.fork()
cramped.set((9, 73, 8), "stone")
cramped.place(plain, at = (8, 70, 8)).explain()

# Last, each leaf is told how many steps it is from a log. At 7 it is too far,
# and decays soon after a player comes near. This crown, of radius 5, looks fine
# when it is generated, and then loses its rim.
wide = plain.replace(foliage_placer = trees.blob_foliage_placer(5, 0, 2))
leaves = [b for _, _, b in grow(wide).changes if b.matches("#leaves")]
chart([int(leaf.properties["distance"]) for leaf in leaves])

# Make a tree whose straight trunk is 8, 9 or 10 logs high, and whose crown is
# wider than that of `plain`, but has no leaf that will decay.
#
#     answer = plain.replace(...)
WANT = ["feature"]
HINTS = [
    "Replace both `trunk_placer` and `foliage_placer`. A trunk's height is its first number, plus a draw up to each of the others.",
    "Steps go along x, y and z, never diagonally, so the corner of a crown of radius 4 is 8 steps out. Try a radius of 3.",
]
SOLUTION = """
    answer = plain.replace(
        trunk_placer = trees.straight_trunk_placer(8, 2, 0),
        foliage_placer = trees.blob_foliage_placer(radius = 3, offset = 0, height = 3),
    )
"""
MORAL = "`show(grow(answer))` draws it. `hzsh check` finds leaves that will decay in any pack, and `@std/tree.star` has shapes that are ready to use."

def check(answer):
    field = worlds.preset("flat")
    trunks = set()
    for seed in range(60):
        changes = field.fork().place(answer, at = (8, 70, 8), stream = streams.xoroshiro(seed)).changes
        places = {}  # by state, so that each is asked about once
        for pos, _, new in changes:
            places.setdefault(new, []).append(pos)
        trunks.add(sum([len(places[state]) for state in places if state.matches("#logs")]))
        leaves = [state for state in places if state.matches("#leaves")]
        doomed = [pos for leaf in leaves if leaf.properties["distance"] == "7" for pos in places[leaf]]
        if doomed:
            return "%d leaves of one tree are 7 steps from a log, such as that at %s. Make the crown narrower." % (len(doomed), doomed[0])
        if max([abs(x - 8) for leaf in leaves for x, _, _ in places[leaf]] + [0]) < 3:
            return "Its crown reaches no further from the trunk than the 2 blocks of `plain`. Raise the radius."
    if trunks != set([8, 9, 10]):
        return "The crown is good. But 60 trees had trunks of %s logs, and 8, 9 and 10 are wanted." % sorted(trunks)
    return None

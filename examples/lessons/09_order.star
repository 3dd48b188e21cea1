"""Decoration order"""

# A biome lists its placed features under eleven steps, which run in order. That
# is why ores are there before plants, and snow settles on the trees.
load("@std/biomes.star", "STEPS", "biome")
STEPS

# Here is a biome with two kinds of flower. A world can only have a biome that a
# pack has named, so `decorate` puts it in one, and then decorates a chunk.
load("@std/patch.star", "single")
load("@std/placement.star", "on_surface")
names = ("poppy", "oxeye_daisy", "allium")
poppies, daisies, alliums = [on_surface(3) | single(name) for name in names]
def decorate(meadow):
    pack = packs.new("lab")
    pack.add("meadow", meadow)
    pack.use()
    return worlds.preset("flat", biome = "lab:meadow").decorate([(0, 0)])
before = decorate(biome(vegetal_decoration = [poppies, daisies]))
show(before, view = "top", size = 40)

# Now add alliums at the front of the list, and change nothing else. Look at the
# columns: the alliums are where the poppies were, the poppies are where the
# daisies were, and the daisies are somewhere new.
def columns(run, name):
    return [(x, z) for (x, _, z), _, b in run.changes if b.matches(name)]
after = decorate(biome(vegetal_decoration = [alliums, poppies, daisies]))
columns(before, "poppy"), columns(before, "oxeye_daisy")
columns(after, "allium"), columns(after, "poppy")

# A feature's stream is seeded from the chunk, its step and its index in that
# step, and never from its name. Whatever is first gets the first stream.
def first_column(step, index):
    stream = streams.decoration(0, (0, 0), step, index)
    return stream.next_int(16), stream.next_int(16)
[first_column("vegetal_decoration", index) for index in range(3)]

# Make a biome with all three flowers, in which the poppies and the daisies stay
# exactly where they were in `before`.
#
#     answer = biome(...)
WANT = ["biome"]
HINTS = [
    "The poppies and the daisies must keep their step, and their indices 0 and 1.",
    "Put `alliums` at the end of the list.",
]
SOLUTION = "answer = biome(vegetal_decoration = [poppies, daisies, alliums])"
MORAL = """Add at the end of a step, and the least will move.

In a real world, the index comes from one order that all the biomes of a dimension share, so adding to one biome can still move features in others. And if two biomes list the same two features in opposite orders, there is no such order: the game crashes with "Feature order cycle". `hzsh check` finds that first."""

load("@std/biomes.star", "biome")
load("@std/patch.star", "single")
load("@std/placement.star", "on_surface")

def flowers_of(meadow):
    pack = packs.new("lab")
    pack.add("meadow", meadow)
    pack.use()
    found = {"poppy": [], "oxeye_daisy": [], "allium": []}
    for pos, _, new in worlds.preset("flat", biome = "lab:meadow").decorate([(0, 0)]).changes:
        found.setdefault(new.name.removeprefix("minecraft:"), []).append(pos)
    return found

def check(answer):
    want = flowers_of(biome(vegetal_decoration = [on_surface(3) | single(name) for name in ("poppy", "oxeye_daisy")]))
    got = flowers_of(answer)
    for name in want:
        if not got[name]:
            return "No `%s` grew. The biome must list all three flowers." % name
        if want[name] and got[name] != want[name]:
            return "The first `%s` moved from %s to %s: its step or its index has changed." % (name, want[name][0], got[name][0])
    return None

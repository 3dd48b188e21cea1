"""A chain, step by step"""

# A feature knows what to build, but not where. A chain of modifiers decides
# that, and the two together are a placed feature. Join them with `|`.
#
# The chain starts with one position: the chunk's corner, at the bottom of the
# world. No poppy can grow there, and `explain` says so. `fork` gives us a copy
# of the world to try things on.
m = modifiers
poppy = features.simple_block("poppy")
world.fork().place(m.count(1) | poppy).explain()

# Each modifier repeats, moves or drops the positions that it is given. `count`
# repeats, `in_square` moves to a random column of the chunk, and `heightmap`
# moves up to the ground.
ground = m.heightmap("WORLD_SURFACE")
meadow = m.count(12) | m.in_square() | ground | poppy
show(world.fork().place(meadow), view = "top", size = 44)

# Order matters. Here the column is picked first, and then repeated. All twelve
# tries go to one place, and only one poppy grows.
crowded = m.in_square() | m.count(12) | ground | poppy
world.fork().place(crowded).counts

# Filters drop positions. `rarity_filter(4)` keeps one in four, on average, and
# decides for each position that reaches it. Each line of `explain` shows how
# many positions went into a modifier, and how many came out.
thinned = m.count(12) | m.rarity_filter(4) | m.in_square() | ground | poppy
world.fork().place(thinned).explain()

# `thinned` gives about three poppies in every chunk. Use the same parts to make
# something else: most chunks have no poppies, but one in four gets twelve,
# spread over the chunk.
#
#     answer = m... | poppy
WANT = ["placed_feature"]
HINTS = [
    "A filter decides once for each position that reaches it. When is there only one position?",
    "Put `m.rarity_filter(4)` first, before `m.count(12)`.",
]
SOLUTION = 'answer = m.rarity_filter(4) | m.count(12) | m.in_square() | ground | poppy'
MORAL = "There are as many poppies as before, in a very different world. What stands before `count` happens once in a chunk, and what follows it happens for each try."

def check(answer):
    field = worlds.preset("flat")
    counts = [field.place(answer, chunk = (x, 0)).counts.get("minecraft:poppy", 0) for x in range(400)]
    planted = [n for n in counts if n > 0]
    if not planted:
        return "No poppy grew in 400 chunks. `world.fork().place(answer).explain()` shows where the tries are lost."
    if max(planted) == 1:
        return "No chunk has more than one poppy. Repeat the position first, and pick a column after that."
    if len(planted) < 70 or len(planted) > 130:
        return "%d of 400 chunks have poppies, and about 100 should. Decide once for the whole chunk, with one chance in four." % len(planted)
    mean = sum(planted) / len(planted)
    if mean < 11.2 or mean > 12:  # now and then two tries pick the same column
        return "The right share of chunks have poppies, but they have %s each, and 12 are wanted." % format(mean, ".1f")
    return None

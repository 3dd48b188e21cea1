"""Seeds and streams"""

# Minecraft makes a world in chunks: columns of 16 by 16 blocks. It shapes a
# chunk's terrain first, and then decorates it with features, such as trees,
# flowers and ores. This course starts with features, and comes to terrain in
# lesson 11.
#
# They look random, but every choice comes from a stream of numbers, and a
# stream is fixed by its seed. Here are two streams with the same seed, in
# Starlark, which is a small Python. `next_int(16)` draws a number from 0 to 15.
a = streams.xoroshiro(42)
[a.next_int(16) for _ in range(8)]
b = streams.xoroshiro(42)
[b.next_int(16) for _ in range(8)]

# Each draw moves the stream on. So one extra draw changes every choice that
# follows, which is why a small edit to a pack can move a whole forest.
c = streams.xoroshiro(42)
c.next_int(16)
[c.next_int(16) for _ in range(8)]

# A feature gets a fresh stream in each chunk, seeded from the world's seed and
# the chunk's position. That lets the game make chunks in any order.
#
# Its first job is usually to pick a column of the chunk: one draw for x, then one
# for z, each added to the chunk's corner.
stream = streams.decoration(seed = 42, chunk = (0, 0))
stream.next_int(16), stream.next_int(16)

# So we can say where a feature will go before it runs. This one picks a column,
# finds the ground and puts a block of gold on it. Lesson 3 takes it apart.
# Positions are (x, y, z), with y up, and a change is (where, before, after).
world = worlds.preset("flat", seed = 42)
on_ground = modifiers.in_square() | modifiers.heightmap("WORLD_SURFACE")
gold = on_ground | features.simple_block("gold_block")
run = world.place(gold, chunk = (0, 0))
run.changes
show(run, (0, 69, 0), (15, 70, 15), view = "top", size = 40)

# Where will `gold` go in chunk (2, 3) of this world? Work it out from the
# stream, and give the block's x and z:
#
#     answer = (x, z)
WANT = ["tuple", "list"]
HINTS = [
    "Start from `stream = streams.decoration(seed = 42, chunk = (2, 3))`, and draw twice.",
    "The draws count from the chunk's corner. Chunks are 16 wide, so that of (2, 3) is at x 32, z 48.",
]
SOLUTION = """
    stream = streams.decoration(seed = 42, chunk = (2, 3))
    answer = (2 * 16 + stream.next_int(16), 3 * 16 + stream.next_int(16))
"""
MORAL = "The game would draw those same two numbers. hzsh follows it draw for draw, so all that you work out here holds there."

def check(answer):
    stream = streams.decoration(42, (2, 3))
    east, south = stream.next_int(16), stream.next_int(16)
    got = tuple(answer)
    if len(got) != 2:
        return "Give two numbers, x and z. The height comes from the ground, and not from the stream."
    if got == (east, south):
        return "Those are the right draws, but they count from the chunk's corner. Add where that corner is."
    if got == (32 + south, 48 + east):
        return "Nearly: the first draw is for x, and the second for z."
    if (got[0] // 16, got[1] // 16) != (2, 3):
        return "That is not in chunk (2, 3), which has x from 32 to 47 and z from 48 to 63."
    if got != (32 + east, 48 + south):
        return "That is in the right chunk, but not where its first two draws lead. Each draw moves a stream on, so start from a fresh one."
    return None

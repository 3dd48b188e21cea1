"""Caves"""

# Large caves are not dug. They are places where the density is not above 0. Take
# the `min` of the ground and of a noise in three dimensions, and the rock is
# hollow wherever the noise is low. The game calls these cheese caves. Adding to
# the noise makes them rarer.
load("@std/terrain.star", "Y", "land")
pack = packs.new("lab")
def field(name, octave, y_scale):
    noise = pack.add(name, noises.noise(octave))
    return densities.noise(noise, xz_scale = 1, y_scale = y_scale)
height = 72 + 10 * field("hills", -5, 0)
rock = height - Y
cheese = field("cheese", -4, 2) + 0.25
def cut(world):
    show(world, (0, 46, 0), (71, 79, 0), view = "z=0")
cut(land(densities.min(rock, cheese), sea_level = 0))

# Tunnels come from two noises. One noise is near 0 in thin, winding sheets, and
# two sheets cross in a line. So hollow out the places where both are near 0, and
# you have the game's spaghetti and noodle caves.
#
# A slice would show only holes. So this is a cast, seen from above: it has rock
# where the tunnels would be.
one, other = field("one", -4, 1), field("other", -4, 1)
tunnels = densities.max(densities.abs(one), densities.abs(other)) - 0.1
cast = land(-tunnels, sea_level = 0)
show(cast, (0, 48, 0), (71, 71, 31), view = "top")

# Those worlds had their sea level at 0. At 63, every cave below that would be
# full of water. Aquifers prevent that. They give each part of the underground a
# water level of its own, and leave walls of rock between parts that differ.
#
# One more noise decides which parts are flooded, and which are dry.
aquifers = dict(
    fluid_level_floodedness = field("flood", -4, 1) + 0.5,
    surface_level = height,
    fluid_level_spread = 0, barrier = 0, lava = 0, exclusion = 0)
cut(land(densities.min(rock, cheese), aquifers = aquifers))

# Carvers are the older kind of cave, and do dig. Each starts in a chunk by
# chance, and wanders for up to 112 blocks. They run after the material rule, and
# before the features. A biome lists its carvers, so unlike the density they can
# differ from one biome to the next.
load("@std/biomes.star", "biome")
worm = carvers.cave(
    probability = 0.2, y = heights.uniform(48, 64), count = 2,
    thickness = 1.5, floor_level = -0.7,
    room_vertical_radius_multiplier = 0.5,
    horizontal_radius_multiplier = 1, vertical_radius_multiplier = 1)
wormy = pack.add("wormy", biome(carvers = [pack.add("worm", worm)]))
pack.use()
cut(land(rock, biome_source = biome_sources.fixed(wormy), sea_level = 0))

# The `cheese` caves leave the ground full of pits. Give them a roof that follows
# the hills: the top 6 blocks of `rock` must be solid. From 16 blocks down the
# caves must be as they were, and the sky must stay empty.
#
# The value of `rock` is a block's depth under the surface. To look at your
# answer, use `cut(land(answer, sea_level = 0))`.
#
#     answer = densities.min(rock, ...)
WANT = ["density_function"]
HINTS = [
    "`8 - rock` is above 0 in the top 8 blocks and in the sky, and nowhere else. How do you join that rock to the rock of `cheese`?",
    "`densities.max(cheese, 8 - rock)` has no caves near the surface. Use it in place of `cheese`.",
]
SOLUTION = "answer = densities.min(rock, densities.max(cheese, 8 - rock))"
MORAL = """The game does much the same. It adds to its cheese noise near the surface, so that the caves close gently, and has another function that opens entrances.

You have now met each stage of a chunk: biomes, density and aquifers, materials, carvers, and then features. `hzsh why` tells which of them made any block."""

load("@std/terrain.star", "Y")

def field(name, octave, y_scale):
    """Returns the same function as the page's: the id gives a noise its pattern."""
    return densities.noise(packs.new("lab").add(name, noises.noise(octave)), 1, y_scale)

def column_samples(function):
    return function.volume((0, 24, 0), (200, 96, 50), step = (10, 1, 50))

def check(answer):
    depths = column_samples(72 + 10 * field("hills", -5, 0) - Y)
    cheese = column_samples(field("cheese", -4, 2) + 0.25)
    for pos, value in column_samples(answer).items():
        depth, solid = depths[pos], value > 0
        # The margins let through a value that only the order of a sum has tipped.
        if depth < -0.001 and solid:
            return "There is rock in the sky, at %s. Take the `min` with `rock` last, so that nothing is added above the ground." % (pos,)
        if depth > 0.001 and depth < 5.999 and not solid:
            return "There is a hole at %s, in the top 6 blocks. The roof must follow the hills, so make it from `rock`." % (pos,)
        if depth > 16.001 and abs(cheese[pos]) > 0.001 and solid != (cheese[pos] > 0):
            change = "a cave has been filled" if solid else "there is a new cave"
            return "At %s, %d blocks down, %s. From 16 blocks down, `cheese` alone should decide." % (pos, depth, change)
    return None

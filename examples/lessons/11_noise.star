"""Noise"""

# Features decorate land that is already there. From here on we make that
# land, and it all starts with noise.
#
# Plain random numbers would give spikes, since each has nothing to do with the
# last. Hills need numbers that change little from one block to the next. A noise
# gives those: it has a value at every point, fixed by the world's seed. Here is
# a walk along one, in steps of 4 blocks.
swell = noises.noise(base_octave = -5)
[round(swell.sample((x, 0, 0), seed = 0), 2) for x in range(0, 44, 4)]

# Terrain reads a noise through a density function, which gives a number for
# each block. This one multiplies x and z by 1 and y by 0, so it is the same at
# every height, and a map shows all of it.
#
# `base_octave` sets the size of the shapes. At -5 they are about 32 blocks wide,
# which is 2 to the power of 5. At -6 they would be twice that.
def field(noise):
    return densities.noise(noise, xz_scale = 1, y_scale = 0)
world.map(field(swell), radius = 64)

# That is too smooth for a coast. Each further octave adds shapes that are half
# as wide and half as strong as the last. The large shapes stay where they were,
# and gain detail. The game's continents have nine octaves, from -9.
rough = swell.replace(octave_count = 4)
world.map(field(rough), radius = 64)

# A noise is not spread evenly from -1 to 1. Most of its values are near 0, and
# fewer than one in ten is above 0.5. So a biome or a cave that needs a high value
# is much rarer than you might expect.
def samples(function):
    return function.volume((0, 0, 0), (50000, 0, 50000), step = 1001)
chart(samples(field(swell)).values(), rows = 14)

# You can do sums with density functions, using `+`, `-`, `*` and `/`. Often the
# game asks only whether the result is above 0, so subtracting a number makes
# something rarer. `share` measures how much of the world is above 0.
def share(function):
    values = samples(function).values()
    return round(len([v for v in values if v > 0]) / len(values), 2)
share(field(swell)), share(field(swell) - 0.5)

# Make a density function for a sea of islands, with land wherever it is above 0.
# Land should cover 15 to 25% of the world. Walking east, you should cross an
# island in 50 to 200 blocks, on average. Height must make no difference.
#
#     answer = field(...) - ...
WANT = ["density_function"]
HINTS = [
    "The number that you subtract sets the share: try some with `share`. The octave sets the size, and hardly changes the share.",
    "Subtracting 0.3 leaves about a fifth. The islands of `swell` are then some 20 blocks across, and each octave lower doubles that.",
]
SOLUTION = "answer = field(noises.noise(base_octave = -7)) - 0.3"
MORAL = """`world.map(answer, radius = 512)` shows your islands: they are where the value is above 0.

A noise takes its pattern from the seed and from its own id. These have no id, and so share one pattern. In a pack each noise is a file, and two files with the same numbers give unrelated patterns."""

STEP = 4

def crossing(answer):
    """Returns the mean length of a walk east over one island, or 0 if the walks meet no shore."""
    land, shores = 0, 0
    for z in range(0, 4000, 1000):
        walk = [v > 0 for v in answer.volume((0, 0, z), (8000, 0, z), step = STEP).values()]
        land += STEP * len([dry for dry in walk if dry])
        shores += len([i for i in range(1, len(walk)) if walk[i] and not walk[i - 1]])
    return land / shores if shores else 0

def check(answer):
    for x in range(0, 1000, 101):
        if len(set([answer.sample((x, y, x)) for y in (0, 37, 150)])) > 1:
            return "Its value changes with the height. Give the noise a `y_scale` of 0, as `field` does."
    values = answer.volume((0, 0, 0), (50000, 0, 50000), step = 1001).values()
    percent = round(100 * len([v for v in values if v > 0]) / len(values))
    if percent < 15 or percent > 25:
        advice = "Subtract less: few values of a noise are far from 0." if percent < 15 else "Subtract a larger number."
        return "Land covers %d%% of the world, and 15 to 25%% is wanted. %s" % (percent, advice)
    across = round(crossing(answer))
    if across == 0 or across > 200:
        return "The share is right, but the islands are more than 200 blocks across. Bring `base_octave` nearer to 0."
    if across < 50:
        return "The share is right, but the islands are %d blocks across, and 50 to 200 is wanted. A lower `base_octave` makes them larger, and more octaves break them up." % across
    return None

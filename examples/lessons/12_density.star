"""Density and the shape of the land"""

# The game does not pick a height for each column. It asks one density function,
# called `final_density`, about every block: above 0 there is rock. What is left
# is air, or water if it is below the sea level, y 63.
#
# `Y` is the function whose value is a block's own y, so `66 - Y` is above 0 up to
# y 65. `land` generates a world from a function, and we draw a slice of it.
load("@std/terrain.star", "Y", "land")
def cut(density):
    show(land(density), (0, 52, 0), (71, 81, 0), view = "z=0")
[(66 - Y).sample((0, y, 0)) for y in (64, 65, 66, 67)]
cut(66 - Y)

# Add a noise that ignores y, and the ground rises and falls with it. The number
# that multiplies the noise sets how far.
swell = densities.noise(noises.noise(-5), xz_scale = 1, y_scale = 0)
hills = 66 + 16 * swell - Y
cut(hills)

# A noise that changes with y can add rock above a gap. That makes overhangs,
# arches and floating rocks, which a height for each column could not. Multiply it
# by more than this 20, and the land grows wilder.
crags = densities.noise(noises.noise(-4), xz_scale = 1, y_scale = 2)
cut(hills + 20 * crags)

# Real land has flat parts and sudden ones. A spline is a curve that turns a
# noise's value into another number. Each point is (value, result, slope), and
# these make a sea bed, a beach, a cliff and a plateau.
#
# The overworld's heights come from splines of three such noises: continents,
# erosion and ridges.
points = [(-0.4, 55, 0), (-0.1, 64, 0), (0.3, 65, 0), (0.45, 78, 0)]
height = densities.spline({"coordinate": swell, "points": points})
cut(height - Y)

# Shapes combine. The `max` of two functions is above 0 where either is, so it
# joins their rock. The `min` is above 0 only where both are, so one cuts the
# other. Here a ball of radius 6 is added, and another is taken away.
def ball(centre):
    return 6 - densities.distance_to_point(centre, "euclidean")
joined = densities.max(hills, ball((10, 73, 0)))
cut(densities.min(joined, -ball((36, 69, 0))))

# Turn `hills` into table mountains in a shallow sea. There must be no rock at y 72
# or above, and only rock below y 61. Between those, leave the hills as they are.
# `cut(answer)` shows what you have.
#
#     answer = densities...
WANT = ["density_function"]
HINTS = [
    "`72 - Y` is rock below y 72. Which of `min` and `max` keeps only the rock that it shares with `hills`?",
    "`densities.min(hills, 72 - Y)` cuts the tops off. Join that to `61 - Y` with `densities.max`.",
]
SOLUTION = "answer = densities.max(densities.min(hills, 72 - Y), 61 - Y)"
MORAL = """The overworld is made of the same parts, only many more of them.

To save time, it wraps most of them in `interpolated`, which works a function out at the corners of cells of 4 by 8 by 4 blocks, and blends between those. Detail that is smaller than a cell is lost."""

load("@std/terrain.star", "Y")

HILLS = 66 + 16 * densities.noise(noises.noise(-5), 1, 0) - Y

def column_samples(function):
    """Returns a function's values in some columns: at each y around the hills, and at a few far from them."""
    near = function.volume((0, 52, 0), (210, 84, 70), step = (7, 1, 70))
    return near | function.volume((0, -64, 0), (210, 319, 0), step = (70, 16, 1))

def check(answer):
    hills = column_samples(HILLS)
    rock = {pos: value > 0 for pos, value in column_samples(answer).items()}
    too_high = [y for (_, y, _), solid in rock.items() if solid and y >= 72]
    if too_high:
        return "There is rock at y %d, and the highest should be at y 71. `min` cuts rock away, and `max` adds it." % min(too_high)
    gaps = [y for (_, y, _), solid in rock.items() if not solid and y < 61]
    if gaps:
        return "The tops are cut off. But there is a gap at y %d, and all up to y 60 should be rock. A density of exactly 0 is not rock." % max(gaps)
    for pos, value in hills.items():
        # The order of a sum can tip a value that is very near 0.
        if pos[1] in range(61, 72) and abs(value) > 0.001 and rock[pos] != (value > 0):
            got, want = ("rock", "none") if rock[pos] else ("no rock", "some")
            return "At %s it has %s, where `hills` has %s. From y 61 to 71 the two should be the same." % (pos, got, want)
    return None

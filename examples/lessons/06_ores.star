"""Ores, and why diamonds lie deep"""

# An ore feature draws a short line, strings overlapping spheres along it, and
# replaces the blocks inside that pass a rule. Its size is the number of spheres,
# not of blocks. A vein of size 2 has no blocks at all.
rock = worlds.preset("stone")
in_rock = rules.tag_match("base_stone_overworld")
vein = features.ore([(in_rock, "diamond_ore")], size = 20,
                    discard_chance_on_air_exposure = 0)
rock.fork().place(vein, at = (8, 20, 8))

# The vein knows nothing of depth. That comes from the chain, where
# `height_range` asks a height provider. Most of the game's diamonds use this
# one: a triangle from 80 below the bottom of the world to 80 above it.
low, high = anchors.above_bottom(-80), anchors.above_bottom(80)
depth = heights.trapezoid(low, high)
chart(depth, rows = 12)

# The world ends at y -64, so half of the tries fall out of it and are lost. What
# is left is the upper half of the triangle: no diamonds to speak of above y 16,
# and more with each step down. `stats` counts them in many chunks; this chart
# has the deepest first.
m = modifiers
small = vein.replace(size = 4)
diamonds = m.count(7) | m.in_square() | m.height_range(depth) | small
found = stats(diamonds, rock, chunks = 1024).all
round(found["per_chunk"], 1)
chart(found["by_y"], rows = 6)

# One more trick hides them from explorers. A block that touches air is left out
# by chance, so a tunnel of your own finds more than a cave's wall does. Here is
# a vein in a thin sheet of rock, with that chance at 0 and then at a half.
sheet = worlds.flat("64*air,2*stone")
sheet.fork().place(vein, at = (8, 1, 8)).counts
shy = vein.replace(discard_chance_on_air_exposure = 0.5)
sheet.fork().place(shy, at = (8, 1, 8)).counts

# Use half a triangle the other way up, for an ore of the mountains. Make a height provider
# that starts at y 100, and grows likelier with each step up, all the way to the
# top of the world at y 319.
#
#     answer = heights...
WANT = ["height_provider"]
HINTS = [
    "A trapezoid peaks halfway between its ends, and an end may lie outside the world.",
    "The peak must be at 319 or above. From 100, that is 219 up; the far end is as far again.",
]
SOLUTION = "answer = heights.trapezoid(100, 538)"
MORAL = "Emeralds are placed much like that. Mind that tries in the open sky are lost too: `stats` on real terrain tells you how much ore is left."

def check(answer):
    chances = answer.distribution()
    if min(chances) != 100:
        return "Its lowest height is %d, and 100 is wanted." % min(chances)
    for y in range(100, 319):
        if chances.get(y + 1, 0) <= chances.get(y, 0):
            return "It stops growing likelier at y %d, and should go on to 319. `chart(answer)` shows its shape." % y
    return None

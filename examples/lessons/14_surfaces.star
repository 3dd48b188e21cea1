"""Surfaces"""

# Density makes only stone. The game then walks down each column, and asks a
# material rule what each solid block should be. Older versions call that a
# surface rule. If the rule gives nothing, the stone stays.
#
# `when` takes some conditions, and then a block. `topmost(4)` holds for the top
# four blocks of the ground.
load("@std/terrain.star", "Y", "land", "topmost", "when")
swell = densities.noise(noises.noise(-5), xz_scale = 1, y_scale = 0)
hills = 66 + 16 * swell - Y
def cut(rule):
    show(land(hills, rule), (0, 52, 0), (71, 81, 0), view = "z=0")
soil = when(topmost(4), "dirt")
cut(soil)

# In a list of rules, the first that gives a block wins. So the narrow case goes
# first. With the soil in front, the grass never has a turn.
grass = when(topmost(1), "grass_block")
def top_block(rule):
    world = land(hills, rule)
    return world.get((36, world.height("OCEAN_FLOOR", 36, 0) - 1, 0))
top_block([soil, grass]), top_block([grass, soil])

# The second list would grow grass on the sea bed too. The `water` condition is
# easy to misread: it holds where a block is not under water. `not_` reverses it.
dry = materials.water(
    offset = 0, surface_depth_multiplier = 0, add_stone_depth = False)
sand = when(materials.not_(dry), topmost(3), "sand")
cut([sand, grass, soil])

# Other conditions ask for the height, the biome, the slope or a noise. `y_above`
# holds from a level up, and draws a straight line. `vertical_gradient` fades out
# between two levels, block by block. The game's deepslate does so from y 0 to 8,
# and its bedrock at the bottom of the world.
high = materials.y_above(68, 0, add_stone_depth = False)
low = materials.vertical_gradient("lab:deep", 54, 62)
cut([when(high, "terracotta"), when(low, "deepslate")])

# A noise breaks a surface up into patches. Rules nest: here `topmost` is asked
# once, and a list inside it picks the block. All of this happens before any
# feature runs, so it decides where plants will find soil.
pack = packs.new("lab")
spots = pack.add("spots", noises.noise(-3))
pack.use()
bare = when(materials.noise_threshold(spots, 0.2, 2), "gravel")
cover = when(topmost(1), [bare, "grass_block"])
show(land(70 - Y, [cover, soil]), (0, 69, 0), (63, 69, 23), view = "top")

# Put snow on the hills of `[sand, grass, soil]`. From y 74 up, the top block is a
# `snow_block` in place of grass. All else stays, including the dirt under it.
# `cut(answer)` shows what you have.
#
#     answer = [...]
WANT = ["list", "material_rule"]
HINTS = [
    "Snow needs two conditions, one for the height and one for the top block. `when` takes both.",
    'The rule is `when(materials.y_above(74, 0, False), topmost(1), "snow_block")`. Which rule must it come before?',
]
SOLUTION = """
    snow = when(materials.y_above(74, 0, False), topmost(1), "snow_block")
    answer = [sand, snow, grass, soil]
"""
MORAL = """The overworld's rule is such a list: bedrock, the large ore veins, the surface of each biome, and then what lies underground.

`topmost` also holds for the floor of a cave. The game keeps grass out of those with one more condition, `above_preliminary_surface`."""

load("@std/terrain.star", "Y", "land", "when")

# A slope that has each height from the sea bed to above the snow: the top block of column x is at y 54 + x.
SLOPE = densities.gradient("x", 0, 32, 55, 87) - Y

def wanted(y, top):
    if top < 62 and y > top - 3:
        return "sand"
    if y == top:
        return "snow_block" if y >= 74 else "grass_block"
    return "dirt" if y > top - 4 else "stone"

def advice(got, want):
    if want == "snow_block":
        return "Does the snow start at y 74, and come before the grass in the list?"
    if got == "snow_block":
        return "Snow needs both conditions: y 74 or above, and the top block."
    return "Keep `sand`, `grass` and `soil`, in that order."

def check(answer):
    world = land(SLOPE, when(answer))
    for x in range(32):
        top = 54 + x
        for y in range(top, top - 7, -1):
            got, want = world.get((x, y, 0)).name.removeprefix("minecraft:"), wanted(y, top)
            if got != want:
                which = "the top block" if y == top else "%d under the top" % (top - y)
                return "It puts `%s` at y %d, which is %s, and `%s` is wanted. %s" % (got, y, which, want, advice(got, want))
    return None

"""Builds terrain one idea at a time, and then looks at a whole small world. It needs no game data.

    hzsh examples/terrain.star [PICTURE.png]
"""

load("@std/biomes.star", "demo_pack")
load("@std/terrain.star", "Y", "demo_land", "ground", "settings", "topmost", "when")

SEED = 7

demo_pack().use()

def profile(title, terrain):
    """Draws a slice through a heath with these noise settings."""
    dimension = dimensions.dimension("overworld", generators.noise(terrain, biome_sources.fixed("demo:heath")))
    world = worlds.generate(SEED, dimension)
    letters = {"minecraft:air": " ", "minecraft:water": "~", "minecraft:grass_block": "\"", "minecraft:dirt": ":"}
    print("\n" + title)
    for y in range(78, 54, -2):
        print("".join([letters.get(world.get((x, y, 0)).name, "#") for x in range(0, 152, 2)]).rstrip())

# A density function gives a number for every block, and there is rock where that is above 0.
profile("Rock where 66 - y is above 0:", settings(66 - Y))

# A noise that ignores y moves the ground up and down. What is left below y 63 is sea.
swell = densities.noise(noises.noise(-6, octave_count = 2), xz_scale = 1, y_scale = 0)
profile("With a noise added to the height:", settings(ground(68 + 22 * swell)))

# One that changes with y as well makes cliffs and overhangs.
crags = densities.noise(noises.noise(-4), xz_scale = 1, y_scale = 2)
rugged = ground(68 + 22 * swell, roughness = 14 * crags)
profile("With a second noise, in three dimensions:", settings(rugged))

# Material rules then decide what each block of rock becomes. The first that gives a block wins.
dry = materials.water(offset = 0, surface_depth_multiplier = 0, add_stone_depth = False)
profile("With grass and soil:", settings(rugged, [when(topmost(2), dry, "grass_block"), when(topmost(4), "dirt")]))

# demo:isles adds biomes, aquifers, an ore vein and a carver. Each stage can be looked at alone.
print("\nWhat each stage of demo:isles changes in nine chunks:")
box = (-16, -64, -16), (31, 319, 31)
before = demo_land(SEED, chunks = [], until = "biomes")
for stage in ["fill", "materials", "carvers"]:
    after = worlds.generate(SEED, "demo:isles", until = stage)
    print(" ", stage, len(before.diff(after, *box)), "blocks")
    before = after

run = before.decorate("-3..2,-3..2")
if args:
    show(run, out = args[0])

"""What the tests of terrain share. None of it needs the game's data."""

# Density functions that give a coordinate, from -1024 to 1024.
X, Y, Z = [densities.gradient(axis, -1024, 1024, -1024, 1024) for axis in ("x", "y", "z")]

HEIGHT = 64

def lab():
    """Loads a pack with a warm and a cold biome and the noises that materials read, and returns it."""
    pack = packs.new("lab")
    pack.add("warm", biomes.biome([], 1, 0.5, True))
    pack.add("cold", biomes.biome([], 0, 0.5, True))
    pack.add("rough", noises.noise(-3, octave_count = 2))
    pack.add("minecraft:surface", noises.noise(-2, base_amplitude = 2))
    pack.add("minecraft:surface_secondary", noises.noise(-2))
    pack.add("minecraft:clay_bands_offset", noises.noise(-2))
    pack.use()
    return pack

def settings(ground, rule = materials.sequence([]), sea_level = 0, **router):
    """Returns noise settings for stone where ground is above 0. The router's other functions are 0 unless given."""
    level = {name: 0 for name in "temperature vegetation continents erosion depth ridges chunk_surface_level".split()}
    return noise_settings.noise_settings(
        noise = {"min_y": 0, "height": HEIGHT},
        default_block = "stone",
        default_fluid = "water",
        sea_level = sea_level,
        legacy_random_source = False,
        noise_router = level | router | {"final_density": ground},
        material_rule = rule,
        disable_mob_generation = False,
        spawn_target = [],
    )

SPACE = dimension_types.get("the_end").replace(height = HEIGHT, logical_height = HEIGHT)

def dimension(made_by, source = None):
    """Returns a low dimension with those noise settings, which is all lab:warm unless it has a biome source."""
    return dimensions.dimension(SPACE, generators.noise(made_by, source or biome_sources.fixed("lab:warm")))

def column(world, x, z):
    """Lists the short ids of the blocks of a column, from the bottom up."""
    return [world.get((x, y, z)).name.removeprefix("minecraft:") for y in range(world.min_y, world.max_y + 1)]

def cell_biome(world, x, z):
    """Returns the biome of a column of 4 by 4 by 4 cells that all have the same.

    world.biome is jittered, and now and then gives a neighbour's even at a cell's middle. So it takes a vote.
    """
    seen = [world.biome((4 * x + 2, y, 4 * z + 2)) for y in range(2, HEIGHT, 4)]
    return max(seen, key = lambda biome: len([other for other in seen if other == biome]))

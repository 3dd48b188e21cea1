"""Terrain of your own in a few lines, and a small generator that needs no game data.

    load("@std/terrain.star", "demo_land")

    world = demo_land(seed = 7)
    print(world.biome((0, 64, 0)), world.height("WORLD_SURFACE", 0, 0))
"""

load("@std/biomes.star", "demo_pack", plain_biome = "biome")

# A density function whose value is each block's own y.
Y = densities.gradient("y", from_coordinate = -4064, to_coordinate = 4064, from_value = -4064, to_value = 4064)

def ground(height, *, roughness = 0, hollows = None):
    """Returns a final density that is rock below a height, and is worked out for cells of 4×8×4 blocks as the game's is.

    height is a number or a density function, in blocks. roughness is added to it in three dimensions, and so can make
    overhangs. hollows is a density function too: wherever it is below 0, there is a cave.

        hills = ground(70 + 20 * densities.noise(noises.noise(-7, octave_count = 3), 1, 0))
    """
    solid = (height + roughness - Y) * (1 / 16)
    if hollows != None:
        solid = densities.min(solid, hollows)
    return densities.interpolated(solid, 4, 8)

def when(*parts):
    """Returns a material rule that asks its last argument only where all the conditions before it hold.

    The last may be a rule, a block, or a list of those, of which the first to give a block wins.

        snow = when(materials.y_above(120, 0, False), topmost(1), "snow_block")
    """
    if not parts:
        fail("got no arguments, want some conditions and then a rule")
    rule = parts[-1]
    if type(rule) == "list":
        rule = materials.sequence([when(each) for each in rule])
    for condition in reversed(parts[:-1]):
        rule = materials.condition(condition, rule)
    return rule

def topmost(blocks):
    """Returns a material condition that holds for so many blocks at the top of any rock, cave floors included."""
    return materials.stone_depth(offset = blocks - 1, add_surface_depth = False, secondary_depth_range = 0, surface_type = "floor")

def topsoil(top, under = None, *, caves = False):
    """Returns a material rule that covers dry ground with one block, over three of another. Pass it as surface to pack.place_biome.

    Only the open surface is covered, which takes one of the game's noises to find. With caves, every floor is, as the Nether needs.

        pack.place_biome("heath", "plains", surface = topsoil("podzol", "coarse_dirt"))
    """
    layers = [when(topmost(1), materials.water(-1, 0, False), top)]
    if under != None:
        layers.append(when(topmost(4), under))
    return when(layers) if caves else when(materials.above_preliminary_surface(), layers)

def dimension_type(base = "overworld", *, attributes = {}, **fields):
    """Returns a dimension type that is base, or the one with that id, with some attributes added and some fields replaced.

    A lower height lowers logical_height with it.

        dusk = pack.add("dusk", dimension_type(attributes = {"visual/sky_color": "#402060"}, ambient_light = 0.1))
    """
    if type(base) == "string":
        base = dimension_types.get(base)
    if attributes:
        fields["attributes"] = (base.attributes or {}) | attributes
    if "height" in fields:
        fields.setdefault("logical_height", min(base.logical_height, fields["height"]))
    return base.replace(**fields)

def settings(final_density, material_rule = [], *, sea_level = 63, min_y = -64, height = 384, rock = "stone", sea = "water", aquifers = None, **router):
    """Returns noise settings, with a plain value for everything that is not given. By default they have no aquifers.

    Other keywords are functions of the noise router, such as temperature, and are 0 by default.
    """
    functions = {name: 0 for name in ["temperature", "vegetation", "continents", "erosion", "depth", "ridges", "chunk_surface_level"]}
    return noise_settings.noise_settings(
        noise = {"min_y": min_y, "height": height},
        default_block = rock,
        default_fluid = sea,
        sea_level = sea_level,
        legacy_random_source = False,
        noise_router = functions | router | {"final_density": final_density},
        material_rule = when(material_rule),
        disable_mob_generation = False,
        spawn_target = [],
        aquifers = aquifers,
    )

def land(final_density, material_rule = [], *, seed = 0, biome_source = None, until = "carvers", **others):
    """Returns a generated world with that density and that rule, to try them out. It needs no game data.

    Other keywords are as for settings, and until is as for worlds.generate. Without a biome_source it loads
    a pack of one biome, land:bare, which has no features and no carvers.

        show(land(70 - Y, when(topmost(1), "grass_block")))
    """
    if biome_source == None:
        if "land:bare" not in biomes.ids():
            pack = packs.new("land")
            pack.add("bare", plain_biome())
            pack.use()
        biome_source = biome_sources.fixed("land:bare")
    generator = generators.noise(settings(final_density, material_rule, **others), biome_source)
    return worlds.generate(seed, dimensions.dimension("overworld", generator), until = until)

def suits(biome, *, offset = 0, **climate):
    """Returns an entry for biome_sources.multi_noise. An axis of the climate that is not given takes any value.

        suits("desert", temperature = [0.5, 1], humidity = [-1, 0])
    """
    axes = {name: [-2, 2] for name in ["temperature", "humidity", "continentalness", "erosion", "depth", "weirdness"]}
    return {"biome": biome, "parameters": axes | climate | {"offset": offset}}

def demo_terrain():
    """Returns demo_pack with a dimension, demo:isles, of wooded islands over caves.

    It has each part of the game's own terrain in small: noises, a spline, climates, aquifers, material rules, an ore vein and a carver.
    """
    tunnels = carvers.cave(
        probability = 0.12,
        y = heights.uniform(-40, 70),
        count = ints.uniform(1, 3),
        thickness = floats.uniform(0.5, 2.5),
        room_vertical_radius_multiplier = 0.5,
        horizontal_radius_multiplier = 1,
        vertical_radius_multiplier = 0.9,
        floor_level = -0.6,
    )
    pack = demo_pack(carvers = [tunnels])

    def field(name, octave, octaves = 1, y_scale = 0):
        """Adds a noise whose largest shapes are about 2 ** -octave blocks wide, and returns a function that reads it."""
        return densities.noise(pack.add(name, noises.noise(octave, octave_count = octaves)), 1, y_scale)

    # One noise says how far inland a place is, and a curve turns that into a height: sea bed, beach, then hills.
    # Each of its points is a value of the noise, a y and a slope.
    inland = pack.add("inland", densities.cache(field("inland", -8, 4) + 0.1))
    profile = [(-0.6, 40, 0), (-0.05, 61, 40), (0.05, 65, 30), (0.4, 82, 60), (0.9, 120, 0)]
    height = pack.add("height", densities.cache(densities.spline({"coordinate": inland, "points": profile})))
    depth = pack.add("depth", (height - Y) * (1 / 128))

    # Crags grow with the distance from the shore. Caverns close toward the surface and the bottom of the world.
    crags = field("crags", -5, 2, y_scale = 1) * densities.clamp(inland * 40, 2, 16)
    roof = densities.clamp(1 - depth * 5, 0, 1)
    floor = densities.gradient("y", from_coordinate = -64, to_coordinate = -40, from_value = 1, to_value = 0)
    caverns = field("caverns", -6, 2, y_scale = 2) + 0.35 + roof + floor
    shape = pack.add("final_density", ground(height, roughness = crags, hollows = caverns))

    def above(y):
        return materials.y_above(y, 0, False)

    def fading(name, full, none):
        return materials.vertical_gradient("demo:" + name, full, none)

    seam = densities.interpolated(densities.abs(field("seam", -6, y_scale = 3)), 4, 8)
    vein = materials.ore_vein(
        ore_block = "deepslate_iron_ore",
        raw_ore_block = "raw_iron_block",
        filler_block = "tuff",
        raw_ore_chance = 0.03,
        density = densities.range_choice(Y, -40, -16, 0.6 - seam * 20, 0),
        richness = 0.2,
        filler_gap = -1,
    )
    rule = pack.add("materials", when([
        when(fading("bedrock", anchors.above_bottom(0), anchors.above_bottom(5)), "bedrock"),
        vein,
        when(materials.biome("demo:grotto"), topmost(1), "moss_block"),
        when(above(36), materials.not_(materials.biome("demo:grotto")), topmost(3), [
            when(materials.biome("demo:lagoon"), "sand"),
            when(materials.steep(), "stone"),
            when(topmost(1), materials.water(0, 0, False), "grass_block"),
            "dirt",
        ]),
        when(fading("deepslate", 0, 8), "deepslate"),
    ]))

    rain = field("rain", -7, 2)
    aquifers = {
        "barrier": field("barrier", -3, y_scale = 1),
        "fluid_level_floodedness": field("flooding", -6, y_scale = 1),
        "fluid_level_spread": 0,
        "lava": 0,
        "exclusion": 0,
        "surface_level": height,
    }
    isles = settings(shape, rule, aquifers = aquifers, continents = inland, depth = depth, vegetation = rain, chunk_surface_level = height)
    surface = [-2, 0.25]
    climates = biome_sources.multi_noise(biomes = [
        suits("demo:lagoon", depth = surface, continentalness = [-2, 0.04]),
        suits("demo:heath", depth = surface, continentalness = [0.04, 2], humidity = [-2, 0]),
        suits("demo:woods", depth = surface, continentalness = [0.04, 2], humidity = [0, 2]),
        suits("demo:grotto", depth = [0.25, 2]),
    ])
    pack.add("isles", dimensions.dimension("overworld", generators.noise(pack.add("isles", isles), climates)))
    return pack

def demo_land(seed = 0, chunks = "-1..1,-1..1", until = "carvers"):
    """Loads demo_terrain, and returns a world of demo:isles with some chunks decorated.

    chunks is as for world.decorate; with [] the world is left bare. until is as for worlds.generate.
    """
    demo_terrain().use()
    world = worlds.generate(seed, "demo:isles", until = until)
    if chunks:
        world.decorate(chunks)
    return world

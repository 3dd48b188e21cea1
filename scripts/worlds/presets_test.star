"""Synthetic terrain. None of it is the game's, so these tests state hzsh's own rules."""

load("../lib/parity.star", "use_vanilla")

def _blocks(world):
    """Returns how many of each block lie within 32 of the origin, by short name."""
    counts = world.count((-32, world.min_y, -32), (31, world.max_y, 31))
    return {name.removeprefix("minecraft:"): n for name, n in counts.items()}

def test_each_preset_has_its_blocks():
    """specified: worlds.preset makes what worlds.presets describes, in the preset's own dimension."""
    land = ["air", "bedrock", "deepslate", "dirt", "grass_block", "stone"]
    wanted = {
        "hills": land,
        "mountains": land,
        "overhang": land,
        "flat": land,
        "swamp": land + ["water"],
        "shore": land + ["water", "sand"],
        "caves": land + ["water", "lava"],
        "ocean": ["water", "dirt", "stone"],
        "nether": ["bedrock", "netherrack", "lava"],
        "end": ["end_stone"],
        "stone": ["deepslate", "stone"],
        "void": ["air"],
    }
    assert.eq(sorted(worlds.presets()), sorted(wanted))
    for name, blocks in wanted.items():
        world = worlds.preset(name)
        found = _blocks(world)
        assert.eq([block for block in blocks if block not in found], [], name)
        assert.eq(world.dimension, "minecraft:" + {"nether": "the_nether", "end": "the_end"}.get(name, "overworld"))

def test_stone_is_solid_from_bottom_to_top():
    """specified: the stone preset has deepslate below y 0 and stone above."""
    assert.eq(_blocks(worlds.preset("stone")), {"deepslate": 64 * 64 * 64, "stone": 320 * 64 * 64})
    assert.eq(_blocks(worlds.preset("stone", dimension = "the_nether")), {"air": 128 * 64 * 64, "netherrack": 128 * 64 * 64})

def test_presets_follow_the_bounds():
    """specified: worlds.preset takes min_y, height and sea_level."""
    world = worlds.preset("ocean", min_y = 16, height = 128, sea_level = 100)
    assert.eq(world.get((0, 16, 0)).name, "minecraft:bedrock")
    assert.eq(world.height("WORLD_SURFACE", 0, 0), 100)
    assert.lt(world.height("OCEAN_FLOOR", 0, 0), 100)

def test_terrain_stays_the_same():
    """pinned: saved worlds keep only a preset's name and seed, so its terrain must never change."""
    air = {
        "hills": 1033637,
        "mountains": 803483,
        "overhang": 1016128,
        "swamp": 1050704,
        "shore": 1041292,
        "caves": 1120775,
        "nether": 805162,
        "end": 915168,
    }
    assert.eq({name: _blocks(worlds.preset(name, seed = 42))["air"] for name in air}, air)

def test_the_surface_suits_the_biome():
    """specified: each biome of worlds.preset has a surface like its own in the game."""
    use_vanilla()
    for biome, top in {"desert": "sand", "badlands": "red_sand", "mushroom_fields": "mycelium", "ice_spikes": "snow_block"}.items():
        assert.eq(worlds.preset("flat", biome = biome).get((0, 69, 0)).name, "minecraft:" + top)

def test_a_bad_name_lists_the_presets():
    """specified: worlds.preset refuses a name that it lacks."""
    assert.fails(lambda: worlds.preset("hils"), "want a preset .hills, ")
    assert.fails(lambda: worlds.preset(""), "want a preset")

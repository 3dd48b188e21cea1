"""The 51 families of block survival.

A scene is the blocks around the candidate, with air elsewhere. It is written as places and states in turn:
"below sand, below.east water". A bare state is below.
"""

STEPS = {
    "here": (0, 0, 0),
    "below": (0, -1, 0),
    "above": (0, 1, 0),
    "north": (0, 0, -1),
    "south": (0, 0, 1),
    "west": (-1, 0, 0),
    "east": (1, 0, 0),
}
NAMES = [id.removeprefix("minecraft:") for id in blocks.ids()]

def _ending(*endings):
    return " ".join([name for name in NAMES if name.endswith(endings)])

def _having(property, names):
    return " ".join(["%s[%s]" % (name, property) for name in names.split()])

def _without(names, word):
    return " ".join([name for name in names.split() if word not in name])

def _survives(state, scene, light = 15):
    world = worlds.flat("air", light = light)
    for entry in scene.split(", ") if scene else []:
        place, _, neighbour = entry.rpartition(" ")
        steps = [STEPS[step] for step in (place or "below").split(".")]
        world.set(tuple([sum(axis) for axis in zip(*steps)]), neighbour)
    return predicates.would_survive(state).test(world)

SOIL = ["grass_block", "dirt", "farmland", "mud", "moss_block"]
TALL = "tall_grass large_fern sunflower lilac rose_bush peony pitcher_plant"
FLOWERS = "dandelion golden_dandelion torchflower poppy blue_orchid allium azure_bluet oxeye_daisy cornflower lily_of_the_valley "
BUSHES = "short_grass fern bush red_shrub firefly_bush sweet_berry_bush pink_petals wildflowers "
CROPS = "wheat carrots potatoes beetroots torchflower_crop pitcher_crop"
CLINGING = "glow_lichen sculk_vein resin_clump"
SLAB, TOP_SLAB = "oak_slab[type=bottom]", "oak_slab[type=top]"

# Each row has the numbers of its families, its states, scenes where they survive, and scenes where they do not.
ON_SOIL = [
    ([1], FLOWERS + BUSHES + _without(_without(_ending("_sapling", "_tulip", "_eyeblossom"), "potted"), "bamboo"), SOIL, ["sand", "stone"]),
    ([1], "dead_bush short_dry_grass tall_dry_grass", ["dirt", "red_sand", "terracotta"], ["stone"]),
    ([1, 10], "azalea flowering_azalea mangrove_propagule", ["dirt", "clay"], ["sand", "above mangrove_leaves"]),
    ([1], "wither_rose", ["dirt", "netherrack", "soul_sand", "soul_soil"], ["sand"]),
    ([1], "nether_sprouts crimson_fungus warped_fungus crimson_roots warped_roots", ["dirt", "warped_nylium", "soul_soil"], ["netherrack"]),
    ([1], "nether_wart", ["soul_sand"], ["soul_soil"]),
    ([1], "soul_fire", ["soul_sand", "soul_soil"], ["netherrack"]),
    ([1, 3, 4], "pumpkin_stem melon_stem attached_pumpkin_stem attached_melon_stem " + CROPS, ["farmland"], ["dirt"]),
    ([2], TALL, SOIL, ["stone"]),
    ([5], "brown_mushroom red_mushroom", ["mycelium", "podzol", "crimson_nylium"], ["stone"]),
    ([6], "cactus", ["sand", "cactus", "sand, east water", "sand, above stone"], ["dirt", "sand, west stone", "sand, north lava", "sand, above water"]),
    ([7], "cactus_flower", ["cactus", "farmland", "oak_fence"], [SLAB]),
    (
        [8],
        "sugar_cane",
        ["sugar_cane", "sand, below.east water[level=3]", "dirt, below.north frosted_ice"],
        ["sand", "sand, east water", "stone, below.east water", "sand, below.east ice"],
    ),
    ([9], "bamboo bamboo_sapling", ["gravel", "sand", "dirt", "bamboo"], ["stone"]),
    ([10], "mangrove_propagule[hanging=true]", ["above mangrove_leaves"], ["dirt", "above oak_leaves"]),
    ([11], "small_dripleaf", ["clay", "moss_block", "dirt, here water"], ["dirt", "dirt, here water[level=1]", "stone, here water"]),
    ([12], "big_dripleaf", ["big_dripleaf", "big_dripleaf_stem", "clay"], ["pale_moss_block"]),
    ([13], "big_dripleaf_stem", ["clay, above big_dripleaf", "big_dripleaf_stem, above big_dripleaf_stem"], ["clay", "big_dripleaf, above big_dripleaf"]),
    ([14], "cocoa[facing=east]", ["east jungle_log"], ["west jungle_log", "east oak_log"]),
    (
        [15],
        "chorus_plant",
        ["end_stone", "chorus_plant", "east chorus_plant, east.below end_stone", "end_stone, east chorus_plant"],
        ["stone", "east chorus_plant", "end_stone, above stone, east chorus_plant"],
    ),
    (
        [16],
        "chorus_flower",
        ["end_stone", "chorus_plant", "east chorus_plant"],
        ["stone, east chorus_plant", "east chorus_plant, west chorus_plant", "east chorus_plant, west stone"],
    ),
]

IN_WATER = [
    ([17], "seagrass", ["stone", TOP_SLAB], ["magma_block", SLAB]),
    ([18], "tall_seagrass", ["stone, here water", "stone, here water[level=8]"], ["stone", "stone, here water[level=1]", "magma_block, here water"]),
    ([19], "sea_pickle", ["stone", "oak_fence", "oak_leaves"], ["water"]),
    ([20], "lily_pad", ["water", "ice"], ["water[level=1]", "water, here water", "stone"]),
    ([21], "frogspawn", ["water"], ["ice", "water, here water"]),
    ([22], "bubble_column", ["bubble_column", "soul_sand", "magma_block"], ["stone"]),
]

CLINGING_AND_HANGING = [
    ([23], "kelp kelp_plant", ["stone", "kelp", "kelp_plant"], ["magma_block", "twisting_vines"]),
    ([23], "twisting_vines twisting_vines_plant", ["magma_block", "twisting_vines", "twisting_vines_plant"], ["above stone", "kelp"]),
    ([23], "weeping_vines weeping_vines_plant", ["above stone", "above weeping_vines_plant"], ["stone", "above cave_vines"]),
    ([23], "cave_vines cave_vines_plant", ["above stone", "above cave_vines", "above cave_vines_plant"], ["stone"]),
    ([24], "vine[east=true,north=true]", ["east stone", "north oak_leaves", "above vine[east=true]"], ["west stone", "above vine[west=true]"]),
    ([24], "vine[up=true]", ["above " + TOP_SLAB], ["above " + SLAB]),
    ([25], _having("east=true,down=true", CLINGING), ["stone, east oak_leaves"], ["stone", "east stone"]),
    ([24, 25], "vine " + CLINGING, [], ["stone, above stone, north stone"]),
    ([26], "pale_hanging_moss", ["above oak_leaves", "above pale_hanging_moss"], ["above oak_fence"]),
    ([27], "hanging_roots", ["above " + SLAB], ["above oak_leaves", "above " + TOP_SLAB]),
    ([28], "spore_blossom", ["above oak_fence"], ["above oak_fence_gate", "above stone, here water"]),
    ([29], "pointed_dripstone", ["stone", "pointed_dripstone"], ["sulfur_spike", "pointed_dripstone[vertical_direction=down]", "above stone"]),
    ([29], "sulfur_spike[vertical_direction=down]", ["above stone", "above sulfur_spike[vertical_direction=down]"], ["stone"]),
    (
        [30],
        _having("facing=east", "shelf_mushroom ladder tripwire_hook amethyst_cluster " + _ending("amethyst_bud", "wall_fan", "wall_torch")),
        ["west stone"],
        ["east stone", "west oak_leaves"],
    ),
]

ON_GROUND = [
    ([31], "leaf_litter " + _ending("_coral", "_coral_fan"), ["stone"], ["oak_leaves"]),
    ([32, 33], _ending("_carpet"), ["water", "poppy"], ["cave_air"]),
    ([33], "pale_moss_carpet[bottom=false]", ["pale_moss_carpet"], ["stone", "pale_moss_carpet[bottom=false]"]),
    ([34], "snow", ["stone", "oak_leaves", "mud", "honey_block", "snow[layers=8]"], ["ice", "packed_ice", "snow[layers=7]", SLAB]),
    ([35], "farmland", ["", "above wheat", "above oak_fence_gate", "above moving_piston"], ["above stone"]),
    ([36], "dirt_path", ["", "above oak_fence_gate"], ["above stone"]),
    ([37], "fire", ["stone", "east oak_planks", "above oak_leaves"], ["east stone", "east oak_leaves[waterlogged=true]"]),
]

BUILT = [
    ([38], _without(_ending("torch", "candle"), "wall_"), ["oak_fence"], ["hopper"]),
    ([39], _without(_without(_ending("lantern"), "sea_"), "jack_"), ["oak_fence"], ["above stone"]),
    ([39], "lantern[hanging=true]", ["above oak_fence"], ["stone", "above oak_fence_gate"]),
    ([40], _without(_ending("_hanging_sign"), "wall_"), ["above oak_fence"], ["stone"]),
    ([41], _without(_without(_ending("cake", "_sign", "_banner"), "wall_"), "hanging"), [SLAB, "oak_sign"], ["water"]),
    ([42], _having("facing=east", _ending("_wall_sign", "_wall_banner")), ["west oak_fence"], ["east stone"]),
    ([43], "repeater comparator " + _ending("rail"), ["hopper"], ["oak_fence"]),
    ([44], _ending("_pressure_plate"), ["hopper", "oak_fence"], [SLAB]),
    ([45], "redstone_wire", ["stone", "hopper"], ["cauldron"]),
    ([46], _having("face=wall,facing=east", "lever " + _ending("_button")), ["west stone"], ["east stone", "stone"]),
    ([46], "lever[face=floor]", ["stone"], ["above stone"]),
    ([46], "lever[face=ceiling]", ["above stone"], ["stone"]),
    ([47], "bell[attachment=floor]", ["stone"], ["oak_fence"]),
    ([47], "bell[attachment=ceiling]", ["above oak_fence"], ["stone"]),
    ([47], _having("attachment=single_wall,facing=east", "bell") + " bell[attachment=double_wall,facing=east]", ["east stone"], ["west stone"]),
    ([48], _ending("_door"), ["stone"], ["oak_fence"]),
    ([48], "oak_door[half=upper]", ["oak_door"], ["birch_door", "stone"]),
    ([49], "scaffolding", ["stone", "scaffolding[distance=6]", "east scaffolding[distance=5]"], ["scaffolding[distance=7]", "east scaffolding[distance=6]"]),
    (
        [50],
        "piston_head[facing=up,type=sticky]",
        ["sticky_piston[facing=up,extended=true]", "moving_piston[facing=up]"],
        ["piston[facing=up,extended=true]", "sticky_piston[facing=up]", "moving_piston[facing=east]"],
    ),
]

def _check(rows):
    for _, candidates, homes, others in rows:
        for state in candidates.split():
            assert.eq([scene for scene in homes + others if _survives(state, scene)], homes, state)

def test_plants_on_soil():
    """specified: predicates.would_survive, for families 1 to 16."""
    _check(ON_SOIL)

def test_in_and_on_water():
    """specified: families 17 to 22."""
    _check(IN_WATER)

def test_clinging_and_hanging():
    """specified: families 23 to 30."""
    _check(CLINGING_AND_HANGING)

def test_ground_cover():
    """specified: families 31 to 37."""
    _check(ON_GROUND)

def test_built_blocks():
    """specified: families 38 to 50."""
    _check(BUILT)

def test_upper_halves():
    """specified: the upper half of a plant needs the lower half of the same block."""
    for name in (TALL + " pitcher_crop small_dripleaf tall_seagrass").split():
        upper = name + "[half=upper]"
        assert.eq([_survives(upper, below, light = 0) for below in [name, upper, "farmland", "oak_door"]], [True, False, False, False], name)

def test_light():
    """specified: crops need a light of 8, stems need none, and a mushroom on plain ground needs less than 13."""
    for name in CROPS.split():
        assert.eq([_survives(name, "farmland", light) for light in [7, 8]], [False, True], name)
    assert.true(_survives("melon_stem", "farmland", light = 0))
    assert.eq([_survives("red_mushroom", below, light) for below, light in [("stone", 12), ("stone", 13), ("glass", 0)]], [True, False, False])

def test_everything_else():
    """specified: the rows cover families 1 to 50, and every block in none of them survives in empty air."""
    rows = ON_SOIL + IN_WATER + CLINGING_AND_HANGING + ON_GROUND + BUILT
    assert.eq(set([family for row in rows for family in row[0]]), set(range(1, 51)))
    needy = set([state.partition("[")[0] for row in rows for state in row[1].split()]) - set(["farmland", "dirt_path"])
    empty = worlds.flat("air")
    assert.eq([name for name in NAMES if not predicates.would_survive(name).test(empty)], sorted(needy))

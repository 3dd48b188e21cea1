"""Worlds of generated terrain. Most use the standard library's generator, and so need no game data."""

load("@std/terrain.star", "Y", "demo_land", "demo_terrain", "ground", "settings")
load("../lib/parity.star", "read_json", "reference", "use_vanilla")

CHUNK = (0, -64, 0), (15, 319, 15)

def heath(terrain):
    demo_terrain().use()
    return dimensions.dimension("overworld", generators.noise(terrain, biome_sources.fixed("demo:heath")))

def test_recorded_chunks():
    """recorded: worlds.generate gives every block of two chunks of 26.3."""
    use_vanilla()
    compared = 0
    for chunk in read_json(reference("recorded/terrain/26.3/chunks.json")):
        world = worlds.generate(int(chunk["seed"]), chunk["dimension"])
        palette = [name.replace("{", "[").replace("}", "]") for name in chunk["palette"]]
        for i, runs in enumerate(chunk.get("columns", [])):
            x, y, z = chunk["x"] * 16 + i % 16, chunk["min_y"], chunk["z"] * 16 + i // 16
            for at in range(0, len(runs), 2):
                want, count = palette[runs[at]], runs[at + 1]
                assert.eq(world.count((x, y, z), (x, y + count - 1, z)), {want.split("[")[0]: count})
                assert.eq(str(world.get((x, y, z))), want)
                y += count
                compared += count
    assert.eq(compared, 256 * (384 + 256))

def test_each_stage_adds_to_the_last():
    """specified: until= stops after the biomes, the fill, the materials or the carvers."""
    demo_terrain().use()
    box = (-32, -64, -32), (31, 319, 31)
    empty, filled, dressed, carved = [worlds.generate(7, "demo:isles", until = s) for s in ["biomes", "fill", "materials", "carvers"]]
    assert.eq(empty.count(*box).keys(), ["minecraft:air"])
    assert.eq(empty.biome((0, 0, 0)), carved.biome((0, 0, 0)))
    assert.eq(set(filled.count(*box)) - set(["minecraft:lava"]), set(["minecraft:air", "minecraft:stone", "minecraft:water"]))
    assert.eq(set([before.name for _, before, _ in filled.diff(dressed, *box)]), set(["minecraft:stone"]))
    cut = set([after.name for _, _, after in dressed.diff(carved, *box)])
    assert.contains(cut, "minecraft:air")
    assert.eq(cut - set(["minecraft:air", "minecraft:water", "minecraft:lava", "minecraft:grass_block", "minecraft:sand", "minecraft:moss_block"]), set())

def test_a_biome_and_a_height_need_no_chunk():
    """specified: world.biome and world.base_height agree with the chunks that they spare."""
    demo_terrain().use()
    lazy, made = worlds.generate(3, "demo:isles"), worlds.generate(3, "demo:isles", until = "fill")
    for x in range(-300, 300, 37):
        made.set((x, 319, x), "air")  # which makes the chunk the world's own
        assert.eq(lazy.biome((x, 70, x)), made.biome((x, 70, x)))
        for kind in ["OCEAN_FLOOR_WG", "WORLD_SURFACE_WG"]:
            assert.eq(lazy.base_height(kind, x, x), made.height(kind, x, x))
    assert.fails(lambda: worlds.flat("stone").base_height("OCEAN_FLOOR", 0, 0), "not generated")

def test_ordered_decoration():
    """specified: decorate with ordered=True is the same as a call for each chunk, and otherwise goes by x and then z."""
    demo_terrain().use()
    woods = dimensions.get("demo:isles").generator.replace(biome_source = biome_sources.fixed("demo:woods"))
    bare = worlds.generate(7, dimensions.dimension("overworld", woods))
    chunks = [(x, z) for x in range(2, -2, -1) for z in range(2, -2, -1)]
    ordered, one_by_one, usual, rising = [bare.fork() for _ in range(4)]
    ordered.decorate(chunks, ordered = True)
    for chunk in chunks:
        one_by_one.decorate([chunk])
    usual.decorate(chunks)
    rising.decorate(sorted(chunks), ordered = True)
    assert.eq(ordered.diff(one_by_one), [])
    assert.eq(usual.diff(rising), [])
    assert.ne(ordered.diff(usual), [])

def test_a_box_of_any_two_worlds():
    """specified: world.diff with a box compares worlds of other terrain and heights, with air above and below each."""
    low, high = worlds.flat("2*stone"), worlds.flat("dirt", min_y = 0, height = 16)
    changes = [(pos, before.name, after.name) for pos, before, after in low.diff(high, (3, 500, -1), (3, -500, -1))]
    assert.eq(changes, [
        ((3, -64, -1), "minecraft:stone", "minecraft:air"),
        ((3, -63, -1), "minecraft:stone", "minecraft:air"),
        ((3, 0, -1), "minecraft:air", "minecraft:dirt"),
    ])
    assert.fails(lambda: low.diff(high), "give a box")
    assert.fails(lambda: low.diff(high, (0, 0, 0)), "both or neither")
    assert.fails(lambda: low.diff(high, (0, -64, 0), (9999, 319, 9999)), "limit of 32768")

def test_a_world_keeps_its_terrain():
    """specified: other packs change the terrain only of worlds that are generated afterwards."""
    old = demo_land(7, chunks = [])
    pack = packs.new("lab")
    pack.add("demo:final_density", 10 - Y)
    pack.use()
    assert.lt(worlds.generate(7, "demo:isles", until = "fill").height("OCEAN_FLOOR", 5, 5), 20)
    assert.gt(old.height("OCEAN_FLOOR", 5, 5), 30)

def test_features_are_ordered_by_the_worlds_own_biomes():
    """specified: with one biome, as in single_biome_surface, a feature's index is its place in that biome's list."""
    use_vanilla()
    listed = [f.id for f in biomes.get("plains").features[9]]
    own_index = listed.index("minecraft:trees_plains")

    def seeded_by_own_index(world):
        usual = world.fork().place("trees_plains", chunk = (0, 0))
        return usual.draws == world.fork().place("trees_plains", chunk = (0, 0), step = 9, index = own_index).draws

    assert.true(seeded_by_own_index(worlds.generate(1, preset = "single_biome_surface")))
    assert.false(seeded_by_own_index(worlds.generate(1)))

def test_superflat_places_snow_as_a_feature():
    """specified: generators.flat leaves out a layer that blocks no motion, and fills it in as the last feature."""
    demo_terrain().use()
    layers = [{"height": 1, "block": "bedrock"}, {"height": 2, "block": "water"}, {"height": 1, "block": "snow"}]
    world = worlds.generate(0, dimensions.dimension("overworld", generators.flat({"layers": layers, "biome": "demo:heath"})))
    assert.eq(world.count(*CHUNK), {"minecraft:air": 381 * 256, "minecraft:bedrock": 256, "minecraft:water": 512})
    assert.eq(world.decorate([(0, 0)]).counts, {"minecraft:snow": 256})
    assert.eq(world.get((4, -61, 9)).name, "minecraft:snow")
    assert.eq(world.sea_level, -63)

def test_what_cannot_be_generated_is_named():
    """specified: without game data, with a mod's type or with generators.debug, there is an error and no other ground."""
    packs.use(vanilla = "none")
    assert.fails(lambda: worlds.generate(1), "(?s)cannot generate minecraft:overworld.*no game data.*@std/terrain.star")
    assert.fails(lambda: worlds.generate(1, "lab:nowhere"), "lab:nowhere does not exist")
    assert.fails(lambda: worlds.generate(1, dimensions.dimension("overworld", generators.debug())), "debug display")
    assert.fails(lambda: worlds.generate(1, heath(settings(ground(64))), preset = "amplified"), "a preset only with an id")
    packs.use(reference("packs/tectonic"), vanilla = reference("vanilla/26.3"))
    assert.fails(lambda: worlds.generate(1), "(?s)tectonic:config_noise.*a save that the game made with the mod")
    assert.eq(worlds.preset("hills").max_y, 319)

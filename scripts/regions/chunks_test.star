"""Resident chunks, the write zone and bulk section access."""

load("../lib/parity.star", "asked")

NINE = [(x, z) for x in [-1, 0, 1] for z in [-1, 0, 1]]
AIR, CAVE_AIR, STONE = blocks.get("air"), blocks.get("cave_air"), blocks.get("stone")

def test_missing_neighbour():
    """specified: a block belongs to the chunk that its coordinates floor to, and a missing chunk is an error."""
    world = worlds.flat("384*stone", resident = [(0, 0), (-1, -1)])
    for pos in [(15, 0, 15), (-1, 0, -1), (-16, 0, -16)]:
        assert.eq(asked(lambda region, _: region.get(pos), world)[0], STONE)
    for act in [
        lambda region, _: region.get((-1, 0, 0)),
        lambda region, _: region.set((-1, 0, 0), "dirt"),
        lambda region, _: region.height("OCEAN_FLOOR", -1, 0),
    ]:
        assert.contains(asked(act, world)[1].error, "(-1, 0)")

def test_write_zone():
    """specified: a write is taken only in the 3 by 3 chunks around the centre."""
    world, edges = worlds.flat("384*stone"), [-17, -16, 31, 32]
    for place in [lambda n: (n, 0, 0), lambda n: (0, 0, n)]:
        assert.eq(asked(lambda region, _: [region.set(place(n), "dirt") for n in edges], world)[0], [False, True, True, False])
        assert.eq([world.get(place(n)) == STONE for n in edges], [True, False, False, True])

def test_above_and_below():
    """specified: outside the world's height a read finds void air, and a write does nothing but report success."""
    for y in [-65, 320]:
        answer, run = asked(lambda region, _: (region.set((0, y, 0), "stone"), region.get((0, y, 0))))
        assert.eq((answer, run.changes), ((True, blocks.get("void_air")), []))

def test_flags_and_marks():
    """specified: a write carries its flags, and marks a block for post-processing unless flag 16 is set."""
    for state, flags, marks in [("red_mushroom", 2, [(0, 0, 0)]), ("magma_block", 3, [(0, 1, 0)]), ("magma_block", 19, []), ("stone", 3, [])]:
        world = worlds.flat("air")
        _, run = asked(lambda region, _: region.set((0, 0, 0), state, flags), world)
        assert.eq((run.writes, world.marks()), ([((0, 0, 0), blocks.get(state), flags)], marks))

def test_section_of_air():
    """specified: a section with nothing but air reads as plain air, except in bulk. Bulk writes keep its count of blocks."""

    def act(region, _):
        seen = []
        for pos, state in [((0, 0, 0), CAVE_AIR), ((5, 5, 5), STONE), ((5, 5, 5), AIR)]:
            region.set(pos, state, bulk = True)
            seen.append((region.get((0, 0, 0)), region.get((0, 0, 0), bulk = True)))
        return seen

    assert.eq(asked(act)[0], [(AIR, CAVE_AIR), (CAVE_AIR, CAVE_AIR), (AIR, CAVE_AIR)])

def test_bulk_outside_the_height():
    """specified: in bulk there is no section above or below the world: a read gives plain air before it looks for a chunk."""
    world = worlds.flat("384*stone", resident = [(0, 0)])
    for y in [-65, 320]:
        assert.eq(asked(lambda region, _: region.get((99, y, 0), bulk = True), world)[0], AIR)
        answer, run = asked(lambda region, _: region.set((0, y, 0), "dirt", bulk = True), world)
        assert.eq((answer, run.changes), (False, []))
    assert.contains(asked(lambda region, _: region.get((99, 0, 0), bulk = True), world)[1].error, "(6, 0)")

def test_bulk_aliases():
    """specified: sections 2^26 blocks apart share a key, so the one reached first stands for both until the cache is reset."""
    world, near, far = worlds.flat("air"), (1, 2, 3), (1 + (1 << 26), 2, 3)
    world.set(near, STONE)
    read = lambda *order: asked(lambda region, _: [region.get(pos, bulk = True) for pos in order], world)
    assert.eq(read(near, far)[0], [STONE, STONE])
    assert.contains(read(far, near)[1].error, "unavailable")
    assert.contains(read(near, (1 + (1 << 25), 2, 3))[1].error, "unavailable")

def test_biome_needs_its_stage():
    """specified: a chunk's biome cannot be read before the biomes stage, though its palette is there."""
    early = worlds.flat("air", resident = NINE, stage = "structure_references")
    assert.contains(asked(lambda region, _: region.biome((8, 0, 8)), early)[1].error, "structure_references")
    assert.eq(early.chunk((0, 0))["biomes"], ["hzsh:any"])
    assert.eq(asked(lambda region, _: region.biome((8, 0, 8)), worlds.flat("air", stage = "biomes"))[0], "hzsh:any")

def test_air_over_an_empty_section():
    """specified: a write of plain air into a section with nothing but air is skipped, even over cave air."""

    def act(region, _):
        return [region.set((0, 0, 0), CAVE_AIR), region.set((0, 0, 0), AIR), region.get((0, 0, 0), bulk = True)]

    assert.eq(asked(act)[0], [True, True, CAVE_AIR])

def test_second_stream():
    """specified: the region's own stream is positional, at the chunk's corner and y = 0, from the dimension's kind of source."""
    carpet, shaft = features.simple_block("pale_moss_carpet"), (40, 64, -24)
    for dimension, source in [("overworld", streams.xoroshiro), ("the_nether", streams.legacy)]:
        for seed in range(4):
            world = worlds.flat("200*stone", seed = seed, dimension = dimension)
            world.fill(shaft, (40, 65, -24), AIR)
            want = source(seed).fork_positional().from_hash("minecraft:worldgen_region_random").fork_positional().at((32, 0, -32))
            assert.eq([value for _, _, value in world.place(carpet, at = shaft).draws], [want.next_bool() for _ in range(4)])

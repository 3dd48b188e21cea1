"""Expected values: specified by the reference pages of the functions that are called."""

STONE = modifiers.in_square() | modifiers.heightmap("WORLD_SURFACE") | features.simple_block("stone")

def test_a_chain_out_of_order_says_so():
    assert.fails(lambda: STONE | modifiers.biome(), "got placed_feature before .*its feature last")
    assert.fails(lambda: modifiers.biome() | "oak", r'such as features.get\("oak"\)')
    assert.fails(lambda: modifiers.biome() | ints.constant(1), "got int_provider after")

def test_an_id_can_be_of_a_pack_in_the_making():
    pack = packs.new("lab")
    pack.add("rock", features.simple_block("dirt"))
    assert.eq(world.place("lab:rock", at = (0, 99, 0)).counts, {"minecraft:dirt": 1})
    pack.add("rock", STONE)
    assert.eq(world.place("lab:rock").counts, {"minecraft:stone": 1})

def test_chunks_are_a_number_an_area_or_a_list():
    pack = packs.new("lab")
    pack.add("quarry", biomes.biome([[STONE]], 0.5, 0.5, True))
    pack.use()
    quarry = worlds.preset("flat", biome = "lab:quarry")
    want = quarry.fork().decorate([(-1, -1), (-1, 0), (0, -1), (0, 0)]).changes
    assert.eq(len(want), 4)
    for chunks in (4, "-1..0,-1..0"):
        assert.eq(quarry.fork().decorate(chunks).changes, want)
        assert.eq(stats(world = quarry, chunks = chunks).all["total"], 4)
    assert.fails(lambda: quarry.decorate(0), "got 0, want a number from 1")
    assert.fails(lambda: quarry.decorate(20000), "got 20000 chunks, past the limit of 16384")

def test_seeds_are_a_range_or_its_text():
    for seeds in (range(-3, 9), "-3..8"):
        tried = []
        find(STONE, seeds = seeds, where = lambda run: tried.append(run))
        assert.eq(len(tried), 12)
        assert.eq(find(STONE, seeds = seeds, where = bool)["seed"], -3)
    for seeds in (range(0, 9, 2), range(3, 0, -1), range(0), 5):
        assert.fails(lambda: find(STONE, seeds = seeds), "want seeds in a row")

def test_a_state_is_not_its_text():
    assert.fails(lambda: assert.eq(blocks.get("stone"), "minecraft:stone"), r"\(state\), want .* \(string\)")

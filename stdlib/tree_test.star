"""Expected values: specified by the docstrings of tree.star, and by the game's rule that leaves decay at distance 7."""

load("@std/tree.star", "SHAPES", "WOODS", "tree")

def grow(what, seed = 0):
    return world.fork().place(what, at = (8, 70, 8), stream = streams.xoroshiro(seed))

def test_every_shape_has_leaves_that_last():
    for shape in SHAPES:
        for seed in range(60):
            leaves = [new for _, _, new in grow(tree("oak", shape), seed).changes if new.matches("#leaves")]
            where = "%s, seed %d" % (shape, seed)
            assert.ge(len(leaves), 8, where)
            assert.eq([leaf for leaf in leaves if leaf.properties["distance"] == "7"], [], where)

def test_every_wood_grows():
    for wood in WOODS:
        assert.contains(grow(tree(wood)).counts, "minecraft:%s_log" % wood)

def test_height_is_the_trunks():
    assert.eq(grow(tree(height = 9)).counts["minecraft:oak_log"], 9)
    assert.eq(set([grow(tree(height = (4, 6)), seed).counts["minecraft:oak_log"] for seed in range(40)]), set([4, 5, 6]))

def test_tree_needs_soil_and_keeps_sand():
    assert.eq(grow(tree()).counts["minecraft:dirt"], 1)
    world.set((8, 69, 8), "sand")
    assert.eq(grow(tree()).changes, [])
    assert.eq(grow(tree(on = "sand", leaves = "azalea_leaves")).counts.keys(), ["minecraft:azalea_leaves", "minecraft:oak_log"])

def test_bad_arguments_list_the_choices():
    assert.fails(lambda: tree("elm"), "got the wood \"elm\", want one of acacia, birch")
    assert.fails(lambda: tree("oak", "square"), "want one of round, slender")
    assert.fails(lambda: tree(height = (6, 4)), "got a height of .6, 4.")
    assert.fails(lambda: tree(height = 0), "got a height of 0")

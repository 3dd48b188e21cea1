"""Expected values: specified by the docstrings of rock.star."""

load("@std/rock.star", "boulder", "ore")

def vein(feature, rock):
    return worlds.flat("200*" + rock).place(feature, at = (8, 0, 8)).counts.keys()

def test_ore_follows_the_rock():
    assert.eq(vein(ore("iron_ore", 20), "stone"), ["minecraft:iron_ore"])
    assert.eq(vein(ore("iron_ore", 20), "deepslate"), ["minecraft:deepslate_iron_ore"])
    assert.eq(vein(ore("bricks", 20), "deepslate"), ["minecraft:bricks"])
    assert.eq(vein(ore("calcite", 20, deep = "basalt"), "deepslate"), ["minecraft:basalt"])
    assert.eq(vein(ore("iron_ore", 20), "netherrack"), [])

def test_ore_within_other_rock():
    for within in ("netherrack", "#base_stone_nether"):
        assert.eq(vein(ore("magma_block", 20, within = within), "netherrack"), ["minecraft:magma_block"])
        assert.eq(vein(ore("magma_block", 20, within = within), "stone"), [])

def test_hidden_ore_avoids_air():
    sheet = "64*air,stone"
    assert.true(worlds.flat(sheet).place(ore("coal_ore", 40), at = (8, 1, 8)).changes)
    assert.false(worlds.flat(sheet).place(ore("coal_ore", 40, hidden = 1), at = (8, 1, 8)).changes)

def test_ore_refuses_what_cannot_work():
    assert.fails(lambda: ore("coal_ore", 2), "got a size of 2, want at least 3")
    assert.fails(lambda: ore("coal_ore", deep = "tuff", within = "stone"), "want at most one")

def test_boulder_needs_its_ground():
    assert.eq(world.fork().place(boulder("andesite"), at = (8, 70, 8)).counts.keys(), ["minecraft:andesite"])
    assert.eq(world.place(boulder(on = "sand"), at = (8, 70, 8)).changes, [])

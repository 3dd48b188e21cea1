"""Layouts of biomes. The seed moves a boundary by up to 4 blocks, so each test keeps that far from one."""

load("../lib/parity.star", "use_vanilla")

PLAINS, DESERT, CAVES = "minecraft:plains", "minecraft:desert", "minecraft:lush_caves"

def test_border():
    """specified: worlds.border has one biome to the west and one to the east, each with its surface."""
    use_vanilla()
    world = worlds.preset("flat", seed = 3, biome = worlds.border("plains", "desert"))
    assert.eq([world.biome((x, 70, 0)) for x in [-900, 3, 12, 900]], [PLAINS, PLAINS, DESERT, DESERT])
    for x in range(16):
        for z in range(16):
            assert.eq(world.get((x, 69, z)).name == "minecraft:sand", world.biome((x, 70, z)) == DESERT)

def test_checkerboard():
    """specified: worlds.checkerboard goes through its biomes along both axes, negative ones too."""
    use_vanilla()
    world = worlds.flat("stone", biome = worlds.checkerboard([PLAINS, DESERT, CAVES], size = 32))
    assert.eq([world.biome((x, 0, 16)) for x in [-16, 16, 48, 80]], [CAVES, PLAINS, DESERT, CAVES])
    assert.eq(world.biome((48, 0, 48)), CAVES)

def test_stacked():
    """specified: worlds.stacked starts each upper biome at its height."""
    use_vanilla()
    world = worlds.preset("caves", biome = worlds.stacked([CAVES, PLAINS, DESERT], [40, 120]))
    assert.eq([world.biome((50, y, -50)) for y in [-64, 35, 44, 115, 124]], [CAVES, CAVES, PLAINS, PLAINS, DESERT])

def test_function():
    """specified: a function gives the biome of each cell, and its failure is that of the chunk."""
    use_vanilla()
    world = worlds.preset("hills", biome = lambda pos: "desert" if pos[2] < 0 else "plains" if pos[2] < 64 else "plain")
    assert.eq([world.biome((0, 70, z)) for z in [-20, 20]], [DESERT, PLAINS])
    assert.fails(lambda: world.get((0, 0, 100)), "the biome from lambda.*minecraft:plains")

def test_set_biome():
    """specified: world.set_biome changes the cells that a box touches, and can be undone."""
    use_vanilla()
    world = worlds.flat("stone", biome = worlds.border(PLAINS, DESERT, x = 0))
    world.set_biome((-9, 0, -9), (9, 15, 9), CAVES)
    assert.eq([world.biome(pos) for pos in [(-7, 8, 7), (-7, 30, 7), (7, 30, 7), (20, 8, 0)]], [CAVES, PLAINS, DESERT, DESERT])
    world.undo()
    assert.eq(world.biome((-7, 8, 7)), PLAINS)
    assert.fails(lambda: world.set_biome((0, 0, 0), (9999, 0, 9999), CAVES), "want at most 4096")

def test_layouts_print_as_their_calls():
    """specified: worlds.stacked and the other layouts print as Starlark."""
    assert.eq(str(worlds.stacked(["hzsh:any", "hzsh:any"], [8])), 'worlds.stacked(["hzsh:any", "hzsh:any"], [8])')

def test_bad_layouts():
    """specified: worlds.checkerboard and worlds.stacked say what they want."""
    assert.fails(lambda: worlds.checkerboard([]), "got no biomes")
    assert.fails(lambda: worlds.checkerboard(["hzsh:any"], size = 6), "multiple of 4")
    assert.fails(lambda: worlds.stacked(["hzsh:any"] * 3, [0]), "one for each biome but the first: 2")
    assert.fails(lambda: worlds.stacked(["hzsh:any"] * 3, [9, 0]), "from the bottom up")

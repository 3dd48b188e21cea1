"""The seeded zoom from cells of biomes to blocks."""

load("../lib/parity.star", "asked", "read_json", "reference", "use_vanilla")

# A block's cell is one of eight neighbours, which these tell apart.
EIGHT = ["minecraft:" + name for name in ["plains", "desert", "forest", "taiga", "swamp", "river", "beach", "jungle"]]

def _biome_of(x, y, z):
    return EIGHT[x % 2 * 4 + y % 2 * 2 + z % 2]

def test_zoom():
    """recorded: the cell of each of 82,176 blocks, as the world and as a feature find it."""
    use_vanilla()
    rows = read_json(reference("recorded/scalars/biome_mixer.json.gz"))
    world = worlds.flat("air", seed = -777, min_y = -128, height = 448, biome = lambda pos: _biome_of(*[n >> 2 for n in pos]))
    assert.eq([world.biome((x, y, z)) for x, y, z, _, _, _ in rows], [_biome_of(x, y, z) for _, _, _, x, y, z in rows])
    some = rows[::97]
    assert.eq(asked(lambda region, _: [region.biome(row[:3]) for row in some], world)[0], [_biome_of(*row[3:]) for row in some])

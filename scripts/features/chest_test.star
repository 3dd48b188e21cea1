"""The features that leave chests: dungeons and the bonus chest."""

load("../lib/parity.star", "SOURCES", "assert_same_stream")
load("../lib/trees.star", "shuffled")

ORIGIN = (8, 0, 8)
MONSTERS = ["skeleton", "zombie", "zombie", "spider"]
SIDES = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
OPPOSITE = {"north": "south", "east": "west", "south": "north", "west": "east"}

def tunnel(width = 1, rock = "stone"):
    """Returns rock with a tunnel that opens into a room at ORIGIN from the west."""
    world = worlds.flat("128*" + rock)
    world.fill((-8, 0, 6), (8, 1, 5 + width), "air")
    return world

def draw_walls(stream):
    return [3 + stream.next_int(2) for _ in range(2)]

def draw_chests(stream, wall_x, wall_z):
    """Returns {pos: (facing, loot seed)} for a room off a tunnel of width 1."""
    chests = {}

    def solid(x, z):
        in_wall = abs(x) == wall_x or abs(z) == wall_z
        return (8 + x, 0, 8 + z) in chests or in_wall and (x, z) != (-wall_x, -2)

    for _ in range(2):
        for _ in range(3):
            x, z = [stream.next_int(2 * wall - 1) - wall + 1 for wall in (wall_x, wall_z)]
            sides = [(name, (8 + x + dx, 0, 8 + z + dz)) for name, (dx, dz) in SIDES.items() if solid(x + dx, z + dz)]
            if not solid(x, z) and len(sides) == 1:
                name, neighbour = sides[0]
                chests[(8 + x, 0, 8 + z)] = ("north" if neighbour in chests else OPPOSITE[name], stream.next_long())
                break
    return chests

def test_monster_room_contents():
    """specified: features.monster_room draws its floor, then chests with their loot seeds, then the monster."""
    for source in SOURCES:
        for seed in range(12):
            world, want = tunnel(), source(seed)
            run = world.place(features.monster_room(), at = ORIGIN, stream = source(seed))
            wall_x, wall_z = draw_walls(want)
            for x, z in [(x, z) for x in range(-wall_x, wall_x + 1) for z in range(-wall_z, wall_z + 1)]:
                assert.eq(world.get((8 + x, -1, 8 + z)).name, "minecraft:mossy_cobblestone" if want.next_int(4) else "minecraft:cobblestone")
            for pos, (facing, loot_seed) in draw_chests(want, wall_x, wall_z).items():
                assert.eq(world.get(pos).properties["facing"], facing)
                data = world.block_entity(pos)
                assert.eq((data["LootTable"], data["LootTableSeed"]), ("minecraft:chests/simple_dungeon", loot_seed))
            assert.eq(world.block_entity(ORIGIN)["SpawnData"]["entity"]["id"], "minecraft:" + MONSTERS[want.next_int(4)])
            assert_same_stream(run.stream, want)

def test_monster_room_counts_openings():
    """specified: features.monster_room wants 1 to 5 openings, and else stops after its two sizes."""
    for source in SOURCES:
        assert.true(tunnel(5).place(features.monster_room(), at = ORIGIN, stream = source(1)).placed)
        for world in [worlds.flat("128*stone"), tunnel(6)]:
            run, want = world.place(features.monster_room(), at = ORIGIN, stream = source(1)), source(1)
            assert.eq((run.placed, run.writes), (False, []))
            draw_walls(want)
            assert_same_stream(run.stream, want)

def test_monster_room_without_its_spawner():
    """specified: features.monster_room draws no monster if the spawner cannot be written."""
    for source in SOURCES:
        usual = tunnel().place(features.monster_room(), at = ORIGIN, stream = source(2))
        world = tunnel().scripted(reject_writes = lambda pos, state: state.name == "minecraft:spawner")
        run = world.place(features.monster_room(), at = ORIGIN, stream = source(2))
        assert.eq((run.draws, world.block_entity(ORIGIN)), (usual.draws[:-1], None))
        run.stream.next_int(4)
        assert_same_stream(run.stream, usual.stream)

def test_monster_room_in_protected_rock():
    """pinned: features.monster_room spares #features_cannot_replace, except in a wall over a gap. A chest with no opaque wall faces north."""
    facings = set()
    for source in SOURCES:
        for seed in range(4):
            world = tunnel(2, "vault")
            run = world.place(features.monster_room(), at = ORIGIN, stream = source(seed * 7919))
            assert.eq([pos[1:] for pos, before, _ in run.changes if before.matches("vault")], [(2, 6), (2, 7)])
            facings |= set([after.properties["facing"] for _, _, after in run.changes if after.matches("chest")])
    assert.eq(facings, set(["north"]))

def test_bonus_chest():
    """pinned: features.bonus_chest shuffles x, then z, and puts torches only where they can stand."""
    for source in SOURCES:
        for ground, torches in [("stone", SIDES.values()), ("water", [])]:
            world, want = worlds.flat("64*" + ground), source(3)
            run = world.place(features.bonus_chest(), at = (-3, 50, 20), stream = source(3))
            x = shuffled(want, range(16))[0] - 16
            z = shuffled(want, range(16))[0] + 16
            assert.eq(
                [(pos, state.name, flags) for pos, state, flags in run.writes],
                [((x, 0, z), "minecraft:chest", 2)] + [((x + dx, 0, z + dz), "minecraft:torch", 2) for dx, dz in torches],
            )
            data = world.block_entity((x, 0, z))
            assert.eq((data["LootTable"], data["LootTableSeed"]), ("minecraft:chests/spawn_bonus_chest", want.next_long()))
            assert_same_stream(run.stream, want)

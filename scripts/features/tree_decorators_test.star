"""Tree decorators, on bare poles, whose logs have one order whatever their hashes."""

load("../lib/parity.star", "assert_same_stream", "use_vanilla")
load("../lib/trees.star", "FOOT", "NO_FOLIAGE", "SIDES", "at", "draw_height", "meadow", "places", "pole", "shuffled", "stream_pairs", "toward", "tree", "written")

LOGS = [at(0, y, 0) for y in range(6)]
OPPOSITE = dict(north = "south", east = "west", south = "north", west = "east")

# One leaf on top of the pole, with no draw.
ONE_LEAF = trees.pine_foliage_placer(0, 0, 0)
LEAF = at(0, 6, 0)

def _runs(decorator, world = None, **fields):
    """Returns runs on a pole of LOGS, each with a stream that is where the decorator started."""
    runs = []
    for got, want in stream_pairs(6):
        feature = tree(pole(len(LOGS)), NO_FOLIAGE, decorator, **fields)
        runs.append(((world or meadow()).fork().place(feature, at = FOOT, stream = got), want))
        draw_height(want)
        if feature.foliage_placer == ONE_LEAF:
            want.next_int(len(LOGS) + 1)  # a pine's radius
    return runs

def _fruit(run, name):
    return [(pos, state.properties["facing"], int(state.properties["age"])) for pos, state in written(run, name)]

def test_trunk_vines():
    """specified: trees.trunk_vine draws for west, east, north and south of each log."""
    for run, want in _runs(trees.trunk_vine()):
        vines = [(toward(log, side), side) for log in LOGS for side in ["west", "east", "north", "south"] if want.next_int(3)]
        assert.eq(places(run, "vine"), [pos for pos, _ in vines])
        assert.true(all([state.properties[OPPOSITE[side]] == "true" for (_, state), (_, side) in zip(written(run, "vine"), vines)]))
        assert_same_stream(run.stream, want)

def test_leaf_vines_hang_five_blocks():
    """specified: trees.leave_vine draws for each side of each leaf."""
    for run, want in _runs(trees.leave_vine(0.5), foliage_placer = ONE_LEAF):
        sides = [side for side in ["west", "east", "north", "south"] if want.next_float() < 0.5]
        assert.eq(places(run, "vine"), [toward(toward(LEAF, side), "down", n) for side in sides for n in range(5)])
        assert_same_stream(run.stream, want)

def test_cocoa_measures_from_the_soil():
    """specified: trees.cocoa takes three levels from the lowest log, which is the soil if that was written."""
    for fields, logs in [({}, LOGS[:3]), (dict(below_trunk_provider = "dirt"), [at(0, -1, 0)] + LOGS[:2])]:
        for run, want in _runs(trees.cocoa(1), trunk_provider = "jungle_log", **fields):
            want.next_float()
            pods = [(toward(log, OPPOSITE[d]), d, want.next_int(3)) for log in logs for d in SIDES if want.next_float() <= 0.25 and log in LOGS]
            assert.eq(_fruit(run, "cocoa"), pods)
            assert_same_stream(run.stream, want)

def test_a_nest_keeps_its_bees():
    """specified: trees.beehive draws a height if there are no leaves, shuffles three sides, and draws the bees."""
    for got, want in stream_pairs():
        world = meadow()
        run = world.place(tree(pole(6), NO_FOLIAGE, trees.beehive(1)), at = FOOT, stream = got)
        draw_height(want)
        want.next_float()
        log = LOGS[1 + want.next_int(3)]
        nest = toward(log, shuffled(want, ["east", "south", "west"])[0])
        assert.eq(places(run, "bee_nest[facing=south]"), [nest])
        ticks = [want.next_int(599) for _ in range(2 + want.next_int(2))]
        assert.eq([bee["ticks_in_hive"] for bee in world.block_entity(nest)["bees"]], ticks)
        assert_same_stream(got, want)

def test_a_rejected_nest_draws_no_bees():
    """specified: trees.beehive goes one under the lowest leaf, and needs its block entity for the bees."""
    world = meadow().scripted(reject_writes = lambda pos, state: state.matches("bee_nest"))
    for run, want in _runs(trees.beehive(1), world, foliage_placer = ONE_LEAF):
        want.next_float()
        assert.eq(places(run, "bee_nest"), [toward(LOGS[-1], shuffled(want, ["east", "south", "west"])[0])])
        assert_same_stream(run.stream, want)

def test_a_heart_needs_logs_on_all_sides():
    """specified: trees.creaking_heart takes the first enclosed log of a shuffle."""
    world = meadow()
    world.fill(at(-1, 2, -1), at(1, 3, 1), "birch_log")
    world.fill(LOGS[2], LOGS[3], "air")
    for run, want in _runs(trees.creaking_heart(1), world):
        want.next_float()
        heart = [log for log in shuffled(want, LOGS) if log in LOGS[2:4]][0]
        assert.eq(places(run, "creaking_heart[creaking_heart_state=dormant,natural=true]"), [heart])
        assert_same_stream(run.stream, want)

def test_shelves_on_a_standing_trunk():
    """specified: trees.shelf_mushroom tries two sides of logs 1 to 4, never above another nor beside water."""
    world = meadow()
    world.set(at(2, 3, 0), "water")
    for run, want in _runs(trees.shelf_mushroom(1), world):
        want.next_float()
        first, shelves = want.next_int(4), {}
        for log in LOGS[1:5]:
            for side in [SIDES[first], SIDES[(first + 1) % 4]]:
                pos = toward(log, side)
                if want.next_float() <= 0.25 and pos != at(1, 3, 0) and toward(pos, "down") not in shelves:
                    shelves[pos] = (pos, side, want.next_int(2))
                    break
        assert.eq(_fruit(run, "shelf_mushroom"), shelves.values())
        assert_same_stream(run.stream, want)

def test_moss_strands_grow_by_coin_tosses():
    """specified: trees.pale_moss shuffles the logs, then draws for the ground, each log and each leaf."""
    world = meadow("air")
    world.fill(at(0, -4, 0), at(0, -1, 0), "air")
    for run, want in _runs(trees.pale_moss(1, 1, 0), world):
        shuffled(want, LOGS)
        want.next_float()
        want.next_float()
        length = 1
        while length < 4 and want.next_float() >= 0.5:
            length += 1
        strand = [(at(0, -n, 0), str(n == length).lower()) for n in range(1, length + 1)]
        assert.eq([(pos, state.properties["tip"]) for pos, state in written(run, "pale_hanging_moss")], strand)
        for _ in LOGS[1:]:
            want.next_float()
        assert_same_stream(run.stream, want)

def test_the_moss_patch_runs_above_the_lowest_log():
    """specified: trees.pale_moss runs minecraft:pale_moss_patch on the tree's stream."""
    use_vanilla()
    world = meadow()
    for run, want in _runs(trees.pale_moss(0, 0, 1), world):
        shuffled(want, LOGS)
        want.next_float()
        alone = world.fork()
        alone.fill(LOGS[0], LOGS[-1], "oak_log")
        patch = alone.place(features.get("pale_moss_patch"), at = LOGS[1], stream = want)
        assert.gt(len(patch.writes), 20)
        assert.eq(run.writes[len(LOGS):][:len(patch.writes)], patch.writes)
        for _ in LOGS:
            want.next_float()
        assert_same_stream(run.stream, want)

def test_altered_ground_is_the_first_answer_from_above():
    """specified: trees.alter_ground makes four patches and tries five more, and stops at other ground below the foot."""
    world = meadow()
    world.set(at(-1, 2, -3), "grass_block")
    world.set(at(3, -1, 3), "stone")
    world.set(at(3, -2, 3), "grass_block")
    podzol = states.rule_based([(predicates.matching_blocks(["grass_block"]), "podzol")])
    for run, want in _runs(trees.alter_ground(podzol), world):
        tries = [want.next_int(64) for _ in range(5)]
        centres = [(-1, -1), (2, -1), (-1, 2), (2, 2)] + [(n % 8 - 3, n // 8 - 3) for n in tries if n % 8 in [0, 7] or n // 8 in [0, 7]]
        columns = [(x + i, z + j) for x, z in centres for i in range(-2, 3) for j in range(-2, 3) if abs(i * j) != 4]
        ground = [at(x, -1, z) for x, z in columns if (x, z) != (3, 3)]
        if columns.index((-1, -3)) == len(columns) - 1 - columns[::-1].index((-1, -3)):
            ground.remove(at(-1, -1, -3))  # only a second visit gets past the block above it
        assert.eq(set(places(run, "podzol")), set(ground + [at(-1, 2, -3)]))
        assert_same_stream(run.stream, want)

def test_attachments_to_a_leaf_need_a_line_of_air():
    """specified: trees.attached_to_leaves draws a direction and a chance before it looks for room."""
    world = meadow()
    world.set(toward(LEAF, "east", 3), "stone")
    for run, want in _runs(trees.attached_to_leaves(0.75, 0, 0, "glass", 3, ["east", "up"]), world, foliage_placer = ONE_LEAF):
        side, lucky = ["east", "up"][want.next_int(2)], want.next_float() < 0.75
        assert.eq(places(run, "glass"), [toward(LEAF, "up")] if lucky and side == "up" else [])
        assert_same_stream(run.stream, want)

def test_attachments_to_logs_replace_only_air():
    """specified: trees.attached_to_logs shuffles the logs, and draws a direction and a chance for each."""
    for run, want in _runs(trees.attached_to_logs(0.5, "glass", ["west", "up"])):
        tries = [(toward(log, ["west", "up"][want.next_int(2)]), want.next_float()) for log in shuffled(want, LOGS)]
        assert.eq(places(run, "glass"), [pos for pos, chance in tries if chance <= 0.5 and pos not in LOGS])
        assert_same_stream(run.stream, want)

def test_litter_needs_open_solid_ground():
    """specified: trees.place_on_ground draws x, y and z for each try, and minds a roof unless it is leaves."""
    world = meadow()
    world.set(at(2, 9, 0), "stone")
    world.set(at(-2, 9, 0), "birch_leaves")
    world.set(at(0, -1, 2), "glass")
    for run, want in _runs(trees.place_on_ground("leaf_litter"), world):
        tries = [(want.next_int(5) - 2, want.next_int(3) - 1, want.next_int(5) - 2) for _ in range(128)]
        litter = {at(x, 0, z): None for x, y, z in tries if y == -1 and (x, z) not in [(0, 0), (2, 0), (0, 2)]}
        assert.eq(places(run, "leaf_litter"), list(litter))
        assert_same_stream(run.stream, want)

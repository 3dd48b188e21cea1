"""Vines, bamboo, chorus and coral."""

load(
    "../lib/bench.star",
    "DOWN", "FOUR", "HERE", "SIX", "UP", "assert_ignores_rejection", "assert_refuses", "assert_stops_at_failures",
    "assert_wraps", "cells", "drawless", "ground", "name", "origins", "outcome", "plus", "reads", "rock", "sky",
    "square", "trials", "writes",
)
load("../lib/parity.star", "assert_same_stream")
load("../lib/trees.star", "shuffled")

def _sides(state):
    return [side for side, value in state.properties.items() if value == "true"]

def test_vines():
    """specified: features.vines takes the first face that holds it, of up, north, south, west and east."""
    for i, side in enumerate(["up", "north", "south", "west", "east"]):
        world = ground(edits = {wall: "stone" for wall in SIX[i + 1:]})
        run = drawless(world, features.vines())
        assert.eq((reads(run), writes(run), _sides(outcome(run)[HERE])), ([HERE] + SIX[1:i + 2], [(HERE, "vine", 2)], [side]))
        assert_ignores_rejection(world, features.vines())
        assert_stops_at_failures(world, features.vines())
    assert_refuses(ground(), features.vines(), "no wall")
    assert_refuses(rock(), features.vines(), "not air")
    assert_wraps(ground(), features.vines())

def test_bamboo():
    """specified: features.bamboo draws its height, then a circle of podzol, and crowns the stalk one block higher."""
    for run, want in trials(ground("grass_block", {(1, -1, 0): "sand"}), features.bamboo(0.5), 4):
        height, podzol = 5 + want.next_int(12), []
        if want.next_float() < 0.5:
            r = 1 + want.next_int(4)
            podzol = [((dx, -1, dz), "podzol", 2) for dx, _, dz in square(r) if dx * dx + dz * dz <= r * r and (dx, dz) != (1, 0)]
        assert.eq(writes(run), podzol + [((0, dy, 0), "bamboo", 2) for dy in list(range(height + 1)) + [height - 1, height - 2]])
        crown = [outcome(run)[(0, height - n, 0)].properties for n in range(4)]
        assert.eq([(p["age"], p["leaves"], p["stage"]) for p in crown], [("1", "large", "1"), ("1", "large", "0"), ("1", "small", "0"), ("1", "none", "0")])
        assert_same_stream(run.stream, want)
    assert_stops_at_failures(ground("dirt"), features.bamboo(1.0))

def test_bamboo_obstacles():
    """specified: features.bamboo is true on unfit ground, has no crown under 3 blocks, and else puts its tip into the obstacle."""
    assert_refuses(rock(), features.bamboo(0.0), "not air")
    run = drawless(ground(), features.bamboo(0.0))
    assert.eq((run.placed, run.writes), (True, []))
    for ceiling, heights in [(2, [0, 1]), (3, [0, 1, 2, 3, 2, 1])]:
        for run, _ in trials(ground("dirt", {(0, ceiling, 0): "stone"}), features.bamboo(0.0)):
            assert.eq([dy for _, dy, _ in cells(run)], heights)

CHORUS = features.chorus_plant()

def test_chorus_is_one_connected_plant():
    """specified: each stem of features.chorus_plant joins just its neighbours, and its flowers are fully grown."""
    for run, _ in trials(ground("end_stone"), CHORUS, 4):
        plant = outcome(run)
        assert.eq(set([flags for _, _, flags in run.writes]), set([2]))
        assert.contains([name(state) for state in plant.values()], "chorus_flower")
        for cell, state in plant.items():
            if name(state) == "chorus_flower":
                assert.eq(state.properties, {"age": "5"})
                continue
            joined = [side for side, step in zip(["down", "up", "north", "south", "west", "east"], SIX) if plus(cell, step) in plant or plus(cell, step) == DOWN]
            assert.eq(_sides(state), sorted(joined))
    assert_stops_at_failures(ground("end_stone"), CHORUS)

def test_chorus_obstacles():
    """specified: features.chorus_plant needs air on #supports_chorus_plant, and a stem that meets a block ends with no flower."""
    assert_refuses(ground(), CHORUS, "#supports_chorus_plant")
    assert_refuses(rock(), CHORUS, "not air")
    for run, want in trials(ground("end_stone", {(1, 2, 0): "stone"}), CHORUS):
        assert.eq((run.placed, writes(run)), (True, [(cell, "chorus_plant", 2) for cell in [HERE, UP, HERE]]))
        want.next_int(4)
        assert_same_stream(run.stream, want)

# A block of coral that fails one time in eight.
POLYP = features.custom(lambda world, pos, stream: stream.next_int(8) > 0)

def _assert_coral(make, model):
    """Checks a shape against model(stream, place), which returns the result."""
    for run, want in trials(sky(), make(POLYP), 24):
        visited = []

        def place(cell):
            visited.append(cell)
            return want.next_int(8) > 0

        placed = model(want, place)
        assert.eq((run.placed, origins(run, POLYP)), (placed, visited))
        assert_same_stream(run.stream, want)

def _coral_tree(stream, place):
    trunk = 1 + stream.next_int(3)
    for dy in range(trunk):
        if not place((0, dy, 0)):
            return True
    count = 2 + stream.next_int(3)
    for side in shuffled(stream, FOUR)[:count]:
        out, leaned_at = 1, 0
        for i in range(2 + stream.next_int(5)):
            if not place(plus((0, trunk + i, 0), side, out)):
                break
            if i == 0 or i - leaned_at >= 2 and stream.next_float() < 0.25:
                out, leaned_at = out + 1, i
    return True

def test_coral_tree():
    """specified: features.coral_tree runs its feature on the same stream, ends a branch where that fails, and is always true."""
    _assert_coral(features.coral_tree, _coral_tree)

def _coral_claw(stream, place):
    if not place(HERE):
        return False
    turn, count = stream.next_int(4), 2 + stream.next_int(2)
    forward = FOUR[turn]
    for side in shuffled(stream, [forward, FOUR[(turn + 1) % 4], FOUR[turn - 1]])[:count]:
        base = 1 + stream.next_int(2)
        cell, heading = (side, side) if side == forward else (plus(side, UP), [side, UP][stream.next_int(2)])
        tip = stream.next_int(3) + (2 if side == forward else 3)
        while base > 0 and place(cell):
            cell, base = plus(cell, heading), base - 1
        cell = plus(plus(cell, heading, -1), plus(UP, forward))
        while tip > 0 and place(cell):
            cell, tip = plus(plus(cell, forward), UP, int(stream.next_float() < 0.25)), tip - 1
    return True

def test_coral_claw():
    """specified: features.coral_claw is false if its first block is, and bends two or three fingers the same way."""
    _assert_coral(features.coral_claw, _coral_claw)

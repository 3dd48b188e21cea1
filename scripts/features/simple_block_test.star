"""One block, tall plants and pale moss carpet."""

load(
    "../lib/bench.star",
    "DOWN", "DRAWN_GOLD", "EAST", "HERE", "NORTH", "NOTHING", "ORIGIN", "UP", "assert_ignores_rejection",
    "assert_refuses", "assert_stops_at_failures", "assert_wraps", "cells", "drawless", "ground", "order", "plus",
    "reads", "rock", "sky", "trials", "writes",
)
load("../lib/parity.star", "MAX_INT", "MIN_INT", "SOURCES", "assert_same_stream")

def test_one_block():
    """specified: features.simple_block asks its provider, then writes over anything with flags 2."""
    for run, want in trials(rock(), features.simple_block(DRAWN_GOLD)):
        assert.eq((run.placed, order(run), writes(run)), (True, ["draw", "write"], [(HERE, "gold_block", 2)]))
        want.next_int(77)
        assert_same_stream(run.stream, want)
    assert_ignores_rejection(rock(), features.simple_block(DRAWN_GOLD))

def test_nothing_and_survival():
    """specified: features.simple_block is false if the provider gives nothing, or the block would not survive."""
    assert_refuses(ground(), features.simple_block(NOTHING), "gave nothing")
    assert_refuses(ground(), features.simple_block("poppy"), "#supports_vegetation")
    run = drawless(ground("dirt"), features.simple_block("poppy"))
    assert.eq((reads(run), writes(run)), ([DOWN], [(HERE, "poppy", 2)]))

def test_double_plant():
    """specified: features.simple_block checks the block above, then writes the lower and the upper half."""
    run = drawless(ground("dirt"), features.simple_block("tall_grass"))
    assert.eq((reads(run), writes(run)), ([DOWN, UP], [(HERE, "tall_grass", 2), (UP, "tall_grass", 2)]))
    assert.eq([state.properties["half"] for _, state, _ in run.writes], ["lower", "upper"])
    assert_ignores_rejection(ground("dirt"), features.simple_block("tall_grass"))
    assert_stops_at_failures(ground("dirt"), features.simple_block("tall_grass"))

def test_double_plant_obstructions():
    """specified: features.simple_block needs air above a tall plant, or a replaceable block with the plant's own fluid."""
    for plant, above, fits in [
        ("tall_grass", "cave_air", True),
        ("tall_grass", "short_grass", True),
        ("tall_grass", "poppy", False),
        ("tall_grass", "water", False),
        ("tall_seagrass", "water", True),
        ("tall_seagrass", "air", True),
        ("tall_seagrass", "water[level=3]", False),
        ("tall_seagrass", "short_grass", False),
    ]:
        run = drawless(ground("dirt", {HERE: "water", UP: above}), features.simple_block(plant))
        assert.eq((run.placed, len(run.writes)), (fits, 2 if fits else 0), plant + " under " + above)

def test_halves_are_waterlogged_separately():
    """specified: features.simple_block reads the fluid of each half just before it writes that half."""
    feature = features.simple_block("small_dripleaf[waterlogged=true]")
    for lower, upper in [("water", "air"), ("air", "water")]:
        run = drawless(ground("clay", {HERE: lower, UP: upper}), feature)
        assert.eq([state.properties["waterlogged"] == "true" for _, state, _ in run.writes], [lower == "water", upper == "water"])
        assert.eq((order(run)[-4:], reads(run)[-2:]), (["read", "write"] * 2, [HERE, UP]))

def test_tick_is_for_the_stored_block():
    """specified: features.simple_block schedules its tick for what is there afterwards, even if the write was rejected."""
    feature = features.simple_block("gold_block", schedule_tick = True)
    for world, target in [(rock(), "gold_block"), (rock().scripted(reject_writes = True), "stone")]:
        assert.eq(order(world.place(feature, at = ORIGIN)), ["write", "read", "effect"])
        assert.eq(world.ticks(), [{"pos": ORIGIN, "target": "minecraft:" + target, "fluid": False, "delay": 1}])

CARPET = features.simple_block("pale_moss_carpet")

def _walls(state):
    return [state.properties[side] for side in ["north", "east"]]

def test_moss_carpet_climbs():
    """specified: features.simple_block draws the topper of pale moss from the level's stream, then fits the lower sides to it."""
    world = ground(edits = {side: "stone" for side in [NORTH, EAST, plus(NORTH, UP), plus(EAST, UP)]})
    seen = set()
    for source in SOURCES:
        for seed in range(8):
            level, want, stream = source(seed * 7919), source(seed * 7919), source(1)
            run = world.fork().place(CARPET, at = ORIGIN, stream = stream, level_stream = level)
            climbs = [want.next_bool(), want.next_bool()]
            expected = [(HERE, ["low", "low"])]
            if any(climbs):
                expected += [(UP, ["low" if c else "none" for c in climbs]), (HERE, ["tall" if c else "low" for c in climbs])]
            assert.eq(zip(cells(run), [_walls(state) for _, state, _ in run.writes]), expected)
            assert_same_stream(level, want)
            assert_same_stream(stream, source(1))
            seen.add(tuple(climbs))
    assert.eq(len(seen), 4)
    assert_stops_at_failures(world, CARPET)

def test_moss_carpet_under_a_block():
    """specified: features.simple_block draws for no topper where the block above cannot be replaced."""
    run = drawless(ground(edits = {NORTH: "stone", plus(NORTH, UP): "stone", UP: "stone"}), CARPET)
    assert.eq((writes(run), run.draws), ([(HERE, "pale_moss_carpet", 2)], []))

def test_wrapping():
    """specified: features.simple_block reads and writes at coordinates that wrap."""
    assert_wraps(ground(), CARPET)
    top = (8, MAX_INT, 8)
    world = sky().scripted(blocks = lambda pos: "dirt" if pos[1] == MAX_INT - 1 else "air")
    assert.eq([pos[1] for pos, _, _ in drawless(world, features.simple_block("tall_grass"), top).writes], [MAX_INT, MIN_INT])

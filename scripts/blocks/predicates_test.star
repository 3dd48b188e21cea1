"""Block predicates."""

load("../lib/parity.star", "MAX_INT", "MIN_INT", "asked", "read_from", "use_pack")

p = predicates
GROUND = worlds.flat("64*stone")  # its top is y = -1

def _judge(predicate, world = GROUND, at = (0, 0, 0)):
    """Returns the answer, and the positions read."""
    answer, run = asked(lambda region, _: predicate.test(region, at), world, at = at)
    assert.eq((run.error, run.draws, run.writes), (None, [], []))
    return answer, read_from(run)

def _passing(predicate, candidates):
    return [state for state in candidates if predicate.test(GROUND.scripted(blocks = state))]

def test_logic_stops_early():
    """specified: predicates.all_of and predicates.any_of go in order and stop once they know; predicates.not_ and predicates.true."""
    yes, no = p.solid(offset = (0, -1, 0)), p.solid(offset = (0, 1, 0))
    below, above = (0, -1, 0), (0, 1, 0)
    for predicate, want in [
        (p.true(), (True, [])),
        (p.not_(yes), (False, [below])),
        (p.not_(no), (True, [above])),
        (p.all_of([]), (True, [])),
        (p.any_of([]), (False, [])),
        (p.all_of([yes, yes]), (True, [below, below])),
        (p.all_of([yes, no, yes]), (False, [below, above])),
        (p.any_of([no, yes, no]), (True, [above, below])),
        (p.any_of([no, no]), (False, [above, above])),
    ]:
        assert.eq(_judge(predicate), want, predicate)

def test_offsets_wrap():
    """specified: each predicate of a block reads once, at its offset, in Java's ints. Offsets reach 16."""
    for predicate in [
        p.matching_blocks("stone"),
        p.matching_block_tag("air"),
        p.matching_fluids("water"),
        p.solid(),
        p.replaceable(),
        p.has_sturdy_face("up"),
    ]:
        assert.eq(_judge(predicate.replace(offset = (16, -2, -16)), at = (MAX_INT, 5, 0))[1], [(MIN_INT + 15, 3, -16)])
        assert.fails(lambda: predicate.replace(offset = (0, -17, 0)), "from -16 to 16")

def test_matching_blocks():
    """specified: predicates.matching_blocks takes a block in any state. A missing tag is an error."""
    candidates = ["oak_log[axis=x]", "stone", "gold_block"]
    use_pack("catalog")
    for members, want in [("oak_log", candidates[:1]), (["stone", "oak_log"], candidates[:2]), ([], []), ("#lab:metals", candidates[2:])]:
        assert.eq(_passing(p.matching_blocks(members), candidates), want)
    assert.fails(lambda: p.matching_blocks("#lab:absent"), "lab:absent")

def test_matching_block_tag():
    """specified: to predicates.matching_block_tag a missing tag matches nothing, and so does one with an empty path."""
    candidates = ["air", "cave_air", "stone"]
    for tag, want in [("air", candidates[:2]), ("lab:absent", []), ("", [])]:
        assert.eq(_passing(p.decode({"type": "matching_block_tag", "tag": tag}), candidates), want)
    assert.fails(lambda: p.decode({"type": "matching_block_tag", "tag": "#air"}), "#")
    assert.fails(lambda: p.decode({"type": "matching_block_tag"}), "missing tag")

def test_matching_fluids():
    """specified: predicates.matching_fluids tells all five fluids apart, and sees water inside a block."""
    holders = {
        "empty": ["stone", "air"],
        "water": ["water", "oak_slab[waterlogged=true]", "kelp"],
        "flowing_water": ["water[level=1]"],
        "lava": ["lava"],
        "flowing_lava": ["lava[level=8]"],
    }
    candidates = [state for group in holders.values() for state in group]
    for fluid, want in holders.items():
        assert.eq(_passing(p.matching_fluids(fluid), candidates), want)
    assert.eq(_passing(p.matching_fluids("#water"), candidates), holders["water"] + holders["flowing_water"])

def test_solid_and_replaceable():
    """specified: predicates.solid and predicates.replaceable are flags of the state, not the heightmap's tag."""
    candidates = ["stone", "oak_sign", "oak_leaves", "poppy", "short_grass", "water", "air"]
    assert.eq(_passing(p.solid(), candidates), candidates[:3])
    assert.eq(_passing(p.replaceable(), candidates), candidates[4:])

def test_inside_world_bounds():
    """specified: predicates.inside_world_bounds includes both ends, and moves before it asks the world."""
    assert.eq([p.inside_world_bounds(offset = (0, 1, 0)).test(GROUND, (0, y, 0)) for y in [-66, -65, 318, 319]], [False, True, True, False])
    assert.fails(lambda: p.inside_world_bounds().test(GROUND.scripted(fail = {"outside_height": 1})), "scripted failure")

def test_lowest_int_is_a_valid_offset():
    """specified: predicates.inside_world_bounds tests an offset's absolute value, and that of the lowest int is negative."""
    assert.true(p.inside_world_bounds(offset = (0, MIN_INT, 0)).test(GROUND, (0, MIN_INT, 0)))
    assert.fails(lambda: p.inside_world_bounds(offset = (0, MIN_INT + 1, 0)), "from -16 to 16")

def test_height_range():
    """specified: predicates.height_range includes both anchors, and asks for the generator's bounds each time."""
    world = worlds.flat("air", generator_min_y = 0, generator_height = 16)
    band = p.height_range(anchors.above_bottom(2), anchors.below_top(11))
    assert.eq([y for y in range(-70, 20) if band.test(world, (0, y, 0))], [2, 3, 4])
    _, run = asked(lambda region, _: p.all_of([band, band]).test(region, (0, 3, 0)), world)
    assert.eq([e["name"] for e in run.events("query")], ["generation_bounds"] * 2)

def test_volume_match():
    """specified: predicates.volume_match goes y fastest, then z, then x, and stops at the first failure."""
    box = p.volume_match((-1, -2, 0), (0, -1, 1), p.solid())
    order = [(x, y, z) for x in [-1, 0] for z in [0, 1] for y in [-2, -1]]
    assert.eq(_judge(box), (True, order))
    holed = GROUND.fork()
    holed.set(order[4], "air")
    assert.eq(_judge(box, holed), (False, order[:5]))
    assert.fails(lambda: box.replace(max = (0, -3, 1)), "on each axis")

def test_unobstructed():
    """specified: predicates.unobstructed takes any offset and ignores it, and gives the world's answer."""
    predicate = p.unobstructed(offset = (99, 0, 0))
    answer, run = asked(lambda region, _: predicate.test(region, (1, 2, 3)))
    assert.eq((answer, [e["pos"] for e in run.events("query")]), (True, [(1, 2, 3)]))
    assert.false(predicate.test(GROUND.scripted(queries = False)))
    assert.fails(lambda: p.unobstructed(offset = (1, 2)), "offset")

def test_matching_biomes():
    """specified: predicates.matching_biomes takes names or a tag, which must exist."""
    use_pack("moorland")
    names = ["lab:heath", "lab:moor", "lab:marsh"]
    for members, want in [("lab:heath", names[:1]), ("#lab:wet", names[1:]), ([], [])]:
        assert.eq([name for name in names if p.matching_biomes(members).test(GROUND.scripted(biomes = name))], want)
    assert.fails(lambda: p.matching_biomes("lab:absent"), "lab:absent")
    assert.fails(lambda: p.matching_biomes([]).test(GROUND.scripted(fail = {"biome": 1})), "scripted failure")

def test_would_survive():
    """specified: predicates.would_survive asks at its offset, and places nothing."""
    assert.eq(_judge(p.would_survive("poppy", offset = (2, -3, 0)), worlds.flat("64*dirt"), (0, 3, 0)), (True, [(2, -1, 0)]))
    assert.fails(lambda: p.would_survive("poppy", offset = (17, 0, 0)), "from -16 to 16")

def test_failed_read():
    """specified: a failed read ends the test, and predicates.not_ does not turn it into a yes."""
    chain = modifiers.block_predicate_filter(p.not_(p.any_of([p.solid(), p.solid()]))) | features.simple_block("stone")
    run = GROUND.scripted(fail = {"read": 1}).place(chain, at = (0, 0, 0), check = False)
    assert.contains(run.error, "scripted failure")
    assert.eq((run.reads, run.changes), ([], []))

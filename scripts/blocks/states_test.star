"""State providers."""

load("../lib/parity.star", "asked", "assert_replays", "assert_same_stream", "between", "read_from", "twins", "use_pack")

SIX = {"down": "y", "up": "y", "north": "z", "south": "z", "west": "x", "east": "x"}
NOTHING = states.random_block([])
YES, NO = predicates.true(), predicates.not_(predicates.true())
state = blocks.get

def _over(present, provider, **options):
    """Asks a provider that draws nothing, where a block is present."""
    stream = streams.legacy(0)
    answer = provider.sample(stream, world.scripted(blocks = present), **options)
    assert.eq(stream.draws, 0)
    return answer

def test_simple():
    """specified: states.simple draws nothing. In JSON it is an object with an id, and a string is a provider's name."""
    assert_replays(states.decode({"id": "oak_log", "properties": {"axis": "z"}}).sample, lambda s: state("oak_log[axis=z]"), times = 1)
    assert.fails(lambda: states.decode("stone"), "minecraft:stone")

def test_state_or_type():
    """specified: an object must be valid as a state or as a typed provider, but not as both."""
    assert.fails(lambda: states.decode({"id": "stone", "type": "simple", "state": "dirt"}), "both")
    assert.eq(states.decode({"id": "stone", "type": "simple"}).state, state("stone"))
    assert.eq(states.decode({"id": "no_such_block", "type": "simple", "state": "dirt"}).state, state("dirt"))

def test_random_block():
    """specified: states.random_block picks a default state in list or tag order, repeats included."""
    use_pack("catalog")
    listed = ["stone", "oak_log", "stone"]
    for members, order in [(listed, listed), ("stone", ["stone"]), ("#lab:metals", ["iron_block", "gold_block", "copper_block"])]:
        assert_replays(states.random_block(members).sample, lambda s: state(order[s.next_int(len(order))]))

def test_nothing():
    """specified: an empty states.random_block gives nothing, with no draw, and a plain request then reads the world."""
    use_pack("catalog")
    for provider in [NOTHING, states.random_block("#lab:empty")]:
        assert.eq((_over("dirt", provider, optional = True), _over("dirt", provider)), (None, state("dirt")))
    for optional, want in [(True, []), (False, [(1, 2, 3)])]:
        assert.eq(read_from(asked(lambda region, s: NOTHING.sample(s, region, (1, 2, 3), optional = optional))[1]), want)
    assert.fails(lambda: NOTHING.sample(streams.legacy(0), world.scripted(fail = {"read": 1})), "scripted failure")

def test_rotated_sets_compatible_properties():
    """specified: states.rotated sets an axis of three values, and a facing of six, or of four if it can. It keeps the rest."""
    for direction, axis in SIX.items():
        for before, after in {
            "oak_log": state("oak_log", axis = axis),
            "piston[extended=true]": state("piston[extended=true]", facing = direction),
            "furnace[facing=west,lit=true]": state("furnace[lit=true]", facing = "west" if axis == "y" else direction),
            "nether_portal[axis=x]": state("nether_portal[axis=x]"),
            "hopper": state("hopper"),
            "stone": state("stone"),
        }.items():
            assert.eq(_over("air", states.rotated(before, direction = direction)), after)

def test_rotated_draws_first():
    """specified: states.rotated draws one of six directions before it asks its source."""

    def rule(s):
        direction = SIX.keys()[s.next_int(6)]
        return state(["piston", "observer"][s.next_int(2)], facing = direction)

    assert_replays(states.rotated(states.random_block(["piston", "observer"])).sample, rule)

def test_copy_properties():
    """specified: states.copy_properties copies a property only if its name and its values are the same."""
    for present, source, want in [
        ("oak_stairs[facing=east,half=top,waterlogged=true]", "oak_trapdoor[open=true]", "oak_trapdoor[open=true,facing=east,half=top,waterlogged=true]"),
        ("piston[facing=east]", "furnace", "furnace"),
        ("wheat[age=2]", "beetroots", "beetroots"),
        ("wheat[age=2]", "carrots", "carrots[age=2]"),
    ]:
        assert.eq(_over(present, states.copy_properties(source)), state(want))

def test_copy_properties_reads_last():
    """specified: states.copy_properties asks its source before it reads the block."""
    _, run = asked(lambda region, s: states.copy_properties(states.random_block("stone")).sample(s, region))
    assert.eq([e["kind"] for e in run.events("draw", "read")], ["draw", "read"])

def test_transforms_make_plain_requests():
    """specified: where their source gives nothing, states.rotated, states.copy_properties and states.randomized_int take the block that is there."""
    assert.eq(_over("oak_log", states.rotated(NOTHING, direction = "east"), optional = True), state("oak_log[axis=x]"))
    assert.eq(_over("wheat", states.randomized_int(NOTHING, "age", 3), optional = True), state("wheat[age=3]"))
    answer, run = asked(lambda region, s: states.copy_properties(NOTHING).sample(s, region, optional = True))
    assert.eq((answer, len(run.reads)), (state("air"), 2))

def test_randomized_int():
    """specified: states.randomized_int asks its source, and then draws only if that state has the integer property."""
    provider = states.randomized_int(states.random_block(["stone", "wheat"]), "age", ints.uniform(0, 7))
    assert_replays(provider.sample, lambda s: state("wheat", age = between(s, 0, 7)) if s.next_int(2) else state("stone"))
    assert.eq(_over("air", states.randomized_int("oak_log", "axis", ints.uniform(0, 2))), state("oak_log"))

def test_randomized_int_out_of_range():
    """specified: in states.randomized_int a value that the property cannot hold fails, after its draw."""
    for got, want in twins():
        assert.fails(lambda: states.randomized_int("wheat", "age", ints.uniform(8, 9)).sample(got), "want 0 to 7")
        want.next_int(2)
        assert_same_stream(got, want)

def test_rule_based():
    """specified: states.rule_based passes over a rule that gives nothing, and asks its fallback last."""
    for cases, fallback, want in [
        ([(NO, "stone"), (YES, "dirt"), (YES, "sand")], "clay", state("dirt")),
        ([(YES, NOTHING), (YES, states.rule_based([(NO, "stone")])), (YES, "sand")], "clay", state("sand")),
        ([(YES, NOTHING), (NO, "stone")], "clay", state("clay")),
        ([(NO, "stone")], None, None),
        ([], NOTHING, None),
    ]:
        assert.eq(_over("gravel", states.rule_based(cases, fallback = fallback), optional = True), want)

def test_rule_based_asks_only_what_it_needs():
    """specified: in states.rule_based no later rule reads, and no other provider draws."""
    drawing = states.weighted([("dirt", 5)])
    provider = states.rule_based([(predicates.solid(offset = (0, y, 0)), drawing) for y in [0, -1, -2]], fallback = drawing)
    _, run = asked(lambda region, s: provider.sample(s, region), worlds.flat("64*stone"))
    assert.eq((read_from(run), [bound for _, bound, _ in run.draws]), ([(0, 0, 0), (0, -1, 0)], [5]))

"""The biome filter."""

load("../lib/parity.star", "assert_same_stream", "twins", "use_pack")

def _moor():
    use_pack("moorland")
    return worlds.flat("air", dimension = "lab:moorland", biome = "lab:moor")

def test_asks_at_each_position():
    """specified: modifiers.biome keeps a position if the biome there lists the outermost feature. It draws nothing."""
    world = _moor().scripted(biomes = lambda pos: "lab:moor" if pos[0] < 8 else "lab:heath")
    for got, want in twins():
        run = world.place("lab:fern", stream = got, biome_filter = "strict")
        tried = [(want.next_int(16), -64, want.next_int(16)) for _ in range(32)]
        assert.eq([e["pos"] for e in run.events("biome")], tried)
        assert.eq([pos for pos, _, _ in run.writes], [pos for pos in tried if pos[0] < 8])
        assert_same_stream(got, want)

def test_equal_copies_are_listed():
    """specified: modifiers.biome goes by equality, and not by identity."""
    world = _moor()
    start = modifiers.in_square() | modifiers.biome() | features.simple_block("moss_block")
    assert.eq([world.place(modifiers.count(n) | start, biome_filter = "strict").placed for n in [32, 31]], [True, False])

def test_needs_an_outermost_feature():
    """specified: in a nested chain modifiers.biome fails, before it asks for the biome."""
    world = _moor()
    for run in [
        world.place(features.sequence(["lab:fern"]), check = False),
        world.place(modifiers.in_square() | features.sequence(["lab:fern"]), check = False),
        world.place("lab:fern", biome_filter = "nested", check = False),
    ]:
        assert.contains(run.error, "outermost")
        assert.eq(run.events("biome"), [])

def test_outlasts_a_nested_chain():
    """specified: a chain inside the feature does not take the outermost feature away from modifiers.biome."""
    nested = features.sequence([modifiers.count(1) | features.no_op()])
    assert.eq(len(world.place(modifiers.count(3) | modifiers.biome() | nested).events("biome")), 3)

def test_failed_query():
    """specified: when the biome cannot be had, the other positions stay in the placer."""
    placer = placed_features.placer()
    run = _moor().scripted(fail = {"biome": 3}).place("lab:fern", placer = placer, check = False)
    assert.eq((len(run.writes), placer.pending), (2, [((0, -64, 0), 1)] * 29))

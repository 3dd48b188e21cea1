"""The diamonds of the basalt deltas: pools and blobs."""

load("../lib/parity.star", "SOURCES", "assert_same_stream")

def offsets(run, centre):
    return [tuple([a - b for a, b in zip(pos, centre)]) for pos, _, _ in run.writes]

def test_delta_goes_outward():
    """specified: features.delta_feature visits cells by distance, and draws for a rim even of size 0."""
    for source in SOURCES:
        run, want = worlds.flat("64*basalt").place(features.delta_feature("lava", "magma_block", 1, 0), at = (8, -1, 8), stream = source(1)), source(1)
        assert.eq(offsets(run, (8, -1, 8)), [(0, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1), (1, 0, 0)])
        assert.eq(set([(state.name, flags) for _, state, flags in run.writes]), set([("minecraft:lava", 3)]))
        want.next_double()
        assert_same_stream(run.stream, want)

def test_delta_rim():
    """specified: features.delta_feature has a rim nine times in ten, and shifts its contents off it."""
    delta = features.delta_feature("lava", "magma_block", 0, ints.uniform(2, 2))
    for source in SOURCES:
        seen, stream = set(), source(2)
        for _ in range(40):
            want = stream.copy()
            run = worlds.flat("64*basalt").place(delta, at = (8, -1, 8), stream = stream)
            rimmed = want.next_double() < 0.9
            seen.add(rimmed)
            for _ in range(2 if rimmed else 0):
                want.next_int(1)
            assert.eq(offsets(run, (8, -1, 8)), [(0, 0, 0), (2, 0, 2)] if rimmed else [(0, 0, 0)])
            assert_same_stream(stream, want)
        assert.eq(len(seen), 2)

def test_delta_spares_fortresses():
    """specified: features.delta_feature leaves nether bricks, bedrock and its own contents alone."""
    for ground in ["nether_bricks", "bedrock", "lava"]:
        run = worlds.flat("64*" + ground).place(features.delta_feature("lava", "magma_block", 3, 1), at = (8, -1, 8))
        assert.eq((run.placed, run.writes), (False, []))

def test_blob_sinks_to_its_target():
    """specified: features.netherrack_replace_blobs centres on the first target below, in any state."""
    blob = features.netherrack_replace_blobs("basalt[axis=x]", "blackstone", ints.uniform(1, 1))
    for source in SOURCES:
        run, want = worlds.flat("64*basalt").place(blob, at = (8, 9000, 8), stream = source(3)), source(3)
        assert.eq(offsets(run, (8, -1, 8)), [(0, 0, 0), (-1, 0, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1), (1, 0, 0)])
        for _ in range(3):
            want.next_int(1)
        assert_same_stream(run.stream, want)

def test_blob_ignores_the_two_lowest_layers():
    """specified: features.netherrack_replace_blobs gives up, with no draw, one above the world's bottom."""
    blob = features.netherrack_replace_blobs("basalt", "blackstone", ints.uniform(1, 2))
    for source in SOURCES:
        run = worlds.flat("2*basalt").place(blob, at = (8, 0, 8), stream = source(4))
        assert.eq(run.placed, False)
        assert_same_stream(run.stream, source(4))
        assert.true(worlds.flat("3*basalt").place(blob, at = (8, 0, 8), stream = source(4)).placed)

"""Features that run other features."""

load(
    "../lib/bench.star",
    "DRAWN_GOLD", "HERE", "ORIGIN", "UP", "answering", "assert_over_budget", "assert_stops_at_failures", "bounds",
    "drawless", "order", "origins", "sky", "trials", "writes",
)
load("../lib/parity.star", "MAX_INT", "SOURCES", "assert_same_stream")

YES, NO = answering(True, 11), answering(False, 13)
EMPTY = modifiers.count(0) | YES

def test_no_op():
    """specified: features.no_op touches nothing, and counts as placed."""
    run = drawless(sky(), features.no_op())
    assert.eq((run.placed, order(run)), (True, []))

def test_sequence_stops_at_the_first_false():
    """specified: features.sequence runs its children in order on one stream. One with no position is false."""
    for children, placed, drawn in [([YES, YES], True, [11, 11]), ([YES, NO, YES], False, [11, 13]), ([EMPTY, YES], False, [])]:
        _assert_runs(features.sequence(children), placed, drawn)

def test_overlay_runs_every_child():
    """specified: features.overlay runs every child, and is true if any was."""
    for children, placed, drawn in [([YES, NO, YES], True, [11, 13, 11]), ([YES, NO], True, [11, 13]), ([NO, EMPTY, NO], False, [13, 13])]:
        _assert_runs(features.overlay(children), placed, drawn)

def _assert_runs(feature, placed, drawn):
    for run, want in trials(sky(), feature):
        assert.eq((run.placed, bounds(run)), (placed, drawn))
        for bound in drawn:
            want.next_int(bound)
        assert_same_stream(run.stream, want)

def _assert_picks(feature, picks_yes):
    """Checks that the child which picks_yes(stream) predicts runs alone, and gives the result."""
    seen = set()
    for run, want in trials(sky(), feature, 8):
        yes = picks_yes(want)
        want.next_int(11 if yes else 13)
        assert.eq((run.placed, origins(run, YES), origins(run, NO)), (True, [HERE], []) if yes else (False, [], [HERE]))
        assert_same_stream(run.stream, want)
        seen.add(yes)
    assert.eq(len(seen), 2)

def test_boolean_selector():
    """specified: features.random_boolean_selector draws one boolean, and returns its child's result."""
    _assert_picks(features.random_boolean_selector(YES, NO), lambda s: s.next_bool())

def test_uniform_selector():
    """specified: features.simple_random_selector draws an index, even for a single child."""
    _assert_picks(features.simple_random_selector([NO, YES, NO]), lambda s: s.next_int(3) == 1)
    _assert_runs(features.simple_random_selector([YES]), True, [1, 11])

def test_chance_selector():
    """specified: features.random_selector draws a float for each candidate until one is below its chance."""
    options = [{"chance": 0.25, "feature": NO}, {"chance": 0.5, "feature": YES}]
    _assert_picks(features.random_selector(options, NO), lambda s: s.next_float() >= 0.25 and s.next_float() < 0.5)
    _assert_runs(features.random_selector([], YES), True, [11])

def test_chance_selector_boundaries():
    """specified: features.random_selector draws at chances 0 and 1, and a draw equal to the chance loses."""
    for source in SOURCES:
        options = [{"chance": c, "feature": NO} for c in [source(5).next_float(), 0.0]] + [{"chance": 1.0, "feature": YES}]
        run = sky().place(features.random_selector(options, NO), at = ORIGIN, stream = source(5))
        assert.eq(bounds(run), ["next_float"] * 3 + [11])
    assert.fails(lambda: features.random_selector([{"chance": -0.0, "feature": NO}], YES), "chance")

def test_weighted_selector():
    """specified: features.weighted_random_selector draws below the total, and keeps children of weight 0."""
    feature = features.weighted_random_selector([(YES, 0), (NO, 2), (NO, 0), (YES, 3)])
    assert.eq(len(feature.features), 4)
    _assert_picks(feature, lambda s: s.next_int(5) >= 2)
    _assert_runs(features.weighted_random_selector([(YES, 1)]), True, [1, 11])

def test_weighted_selector_without_weight():
    """specified: features.weighted_random_selector is false, with no draw, when the total is 0."""
    for entries in [[], [(YES, 0)]]:
        _assert_runs(features.weighted_random_selector(entries), False, [])

def _no_op():
    return {"feature": {"type": "no_op"}, "placement": []}

def test_weights_are_narrowed_and_checked():
    """specified: features.weighted_random_selector wraps a weight to 32 bits, and refuses negative or overflowing ones."""

    def weighted(*weights):
        return features.decode({"type": "weighted_random_selector", "features": [{"data": _no_op(), "weight": w} for w in weights]})

    assert.eq(weighted((1 << 32) + 3, 2.9), weighted(3, 2))
    assert.fails(lambda: weighted(-1), "weight")
    assert.fails(lambda: weighted(MAX_INT, 1), "add up to 2147483648")

LISTS = ["sequence", "overlay", "simple_random_selector"]

def test_lists():
    """specified: features.sequence, features.overlay and features.simple_random_selector take one child for a list, and 1 to 8,192."""
    for kind in LISTS:
        decode = lambda children: features.decode({"type": kind, "features": children})
        assert.eq(decode(_no_op()), decode([_no_op()]))
        assert.eq(len(decode([_no_op()] * 8192).features), 8192)
        assert.fails(lambda: decode([]), "empty|at least")
        assert.fails(lambda: decode([_no_op()] * 8193), "8192|8,192")

def test_empty_tags():
    """specified: over an empty tag features.sequence is true, features.overlay is false and features.simple_random_selector fails."""
    packs.use(files.beside("../../testdata/packs/empty_tags"))
    sequence, overlay, selector = [features.decode({"type": kind, "features": "#lab:none"}) for kind in LISTS]
    assert.true(drawless(sky(), sequence).placed)
    assert.false(drawless(sky(), overlay).placed)
    assert.contains(drawless(sky(), selector, check = False).error, "empty tag #lab:none")

def test_unselected_children_are_validated():
    """specified: features.random_selector refuses a bad child that can never be picked."""
    bad = {"chance": 0, "feature": {"feature": {"type": "fill_layer"}, "placement": []}}
    assert.fails(lambda: features.decode({"type": "random_selector", "features": [bad], "default": _no_op()}), "height")

def test_children_share_the_world():
    """specified: in features.sequence a child's modifiers see earlier writes, which a false result or a failure leaves."""
    on_gold = modifiers.block_predicate_filter(predicates.matching_blocks("gold_block")) | modifiers.offset(0, ints.uniform(1, 1), 0)
    feature = features.sequence([features.simple_block(DRAWN_GOLD), on_gold | features.simple_block("iron_block"), NO])
    for run, _ in trials(sky(), feature):
        assert.eq((run.placed, writes(run), bounds(run)), (False, [(HERE, "gold_block", 2), (UP, "iron_block", 2)], [77, 1, 13]))
    assert_stops_at_failures(sky(), feature)

def test_overlay_stops_at_a_failure():
    """specified: features.overlay runs no child after one that fails."""
    assert_stops_at_failures(sky(), features.overlay([features.simple_block(DRAWN_GOLD), YES, features.simple_block("stone"), NO]))

def test_nested_chains_share_one_budget():
    """specified: the work of features.sequence counts even where no position reaches a feature."""
    barren = modifiers.count(4096) | modifiers.count(0) | features.no_op()
    assert_over_budget(sky(), modifiers.count(4096) | features.sequence([barren]))

def test_depth_is_bounded():
    """specified: features.sequence cannot nest without end."""

    def nest():
        feature = features.no_op()
        for _ in range(1000):
            feature = features.sequence([feature])

    assert.fails(nest, "limit")

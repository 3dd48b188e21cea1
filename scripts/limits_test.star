"""The bounds on definitions and on work."""

load("lib/parity.star", "MAX_INT")

BUDGET = 1 << 20
m, p = modifiers, predicates

def _nested(levels, inner, wrap):
    for _ in range(levels - 1):
        inner = wrap(inner)
    return inner

def test_depth():
    """specified: definitions nest 256 deep, and state providers 128."""
    for limit, inner, wrap in [
        (256, ints.constant(0), lambda x: ints.clamped(x, 0, 1)),
        (256, heights.constant(0), lambda x: heights.weighted_list([(x, 1)])),
        (256, m.in_square(), lambda x: m.randomly_selected([x])),
        (256, p.true(), p.not_),
        (256, rules.always_true(), rules.not_),
        (128, states.simple("stone"), states.copy_properties),
    ]:
        deepest = _nested(limit, inner, wrap)
        assert.fails(lambda: wrap(deepest), "limit of %d levels" % limit)

def test_depth_of_features():
    """specified: features and placed features count toward one depth, in JSON too."""
    wrap = lambda x: {"type": "sequence", "features": {"feature": x, "placement": []}}
    deepest = _nested(128, {"type": "no_op"}, wrap)
    assert.true(world.place(features.decode(deepest)).placed)
    assert.fails(lambda: features.decode(wrap(deepest)), "limit of 256 levels")

def test_list_size():
    """specified: a list has at most 8,192 entries."""
    for make, item in [
        (m.fixed_placement, (0, 0, 0)),
        (m.randomly_selected, m.in_square()),
        (ints.weighted_list, (1, 1)),
        (heights.weighted_list, (1, 1)),
        (p.all_of, p.true()),
        (rules.any_of, rules.always_true()),
        (states.random_block, "stone"),
        (states.rule_based, (p.true(), "stone")),
        (features.overlay, features.no_op()),
    ]:
        make([item] * 8192)
        assert.fails(lambda: make([item] * 8193), "list of 8193, past the limit of 8192")

def test_nodes():
    """specified: a definition expands to at most 65,536 nodes, of all kinds together, and a shared part counts each time."""
    branch = p.all_of([p.true()] * 4368)
    full = p.all_of([branch] * 15)  # 1 + 15 * 4369
    assert.fails(lambda: p.not_(full), "limit of 65536 nodes")
    assert.fails(lambda: states.rule_based([(branch, "stone")] * 15), "limit of 65536 nodes")
    assert.fails(lambda: _nested(40, ints.constant(1), lambda x: ints.weighted_list([(x, 1), (x, 1)])), "limit of 65536 nodes")
    assert.fails(lambda: _nested(40, features.no_op(), lambda x: features.overlay([x, x])), "limit of 65536 nodes")

def test_chain_length():
    """specified: a chain has at most 1,024 modifiers."""
    assert.true(world.place(placed_features.placed_feature(features.no_op(), [m.count(1)] * 1024)).placed)
    assert.fails(lambda: placed_features.placed_feature(features.no_op(), [m.count(1)] * 1025), "placement: .*limit of 1024")

def test_repetitions():
    """specified: nothing but the budget bounds a count that comes from noise."""
    assert.eq(len(m.noise_threshold_count(0, 5000, 5000).apply(streams.legacy(0))), 5000)
    assert.fails(lambda: world.place(m.noise_threshold_count(0, 1 << 30, 1 << 30) | features.no_op(), budget = BUDGET), "work budget")

def test_scan_steps():
    """specified: under a budget of 2^20, modifiers.count_on_every_layer scans 65,536 blocks for one position."""
    chain = m.count_on_every_layer(2) | features.no_op()
    place = lambda steps: worlds.flat("air").scripted(heights = -64 + steps // 2).place(chain, budget = BUDGET, record = False)
    assert.false(place(65536).placed)
    for steps in [65538, MAX_INT]:
        assert.fails(lambda: place(steps), "count_on_every_layer at .*limit of 65536 steps")

def test_work():
    """specified: multiplied counts, nested chains that place nothing, and nested volumes all use up one budget."""
    many = m.count(4096) | m.count(4096)
    box = lambda match: p.volume_match((-16, -16, -16), (16, 16, 16), match)
    for placed in [
        many | features.no_op(),
        m.count(4096) | features.overlay([m.count(4096) | m.count(0) | features.no_op()]),
        m.block_predicate_filter(box(box(p.true()))) | features.no_op(),
    ]:
        assert.fails(lambda: world.place(placed, budget = BUDGET, record = False), "work budget of 1048576")

def test_work_keeps_partial_progress():
    """specified: a run that is out of work keeps what it wrote, and each call has a budget of its own."""
    chain = m.count(4096) | m.heightmap("WORLD_SURFACE") | features.simple_block("stone")
    world = worlds.flat("stone")
    for _ in range(2):
        run = world.place(chain, budget = 100, check = False)
        assert.contains(run.error, "work budget of 100")
        assert.contains(range(1, 100), len(run.changes))

def test_waiting_positions():
    """specified: at most 2^20 positions wait in a placer."""
    chain = placed_features.placed_feature(features.no_op(), [m.count(4096)] * 257)
    assert.fails(lambda: world.place(chain, record = False), "count at .*limit of 1048576")

def test_ordering_input():
    """specified: the biomes of one order list at most 2^20 features."""
    assert.fails(lambda: biomes.feature_order({"lab:wide": [["lab:a"], ["lab:b"] * (1 << 20)]}), "limit of 1048576")

def test_large_features_pay_for_their_size():
    """specified: a count that small features afford uses up the budget on large ones."""
    place = lambda feature: world.fork().place(m.count(4096) | feature, at = (8, 64, 8), budget = BUDGET, record = False, check = False)
    assert.eq(place(features.simple_block("stone")).error, None)
    for feature in [features.iceberg("ice"), features.freeze_top_layer(), features.monster_room(), features.bonus_chest()]:
        assert.contains(place(feature).error, "work budget")

def test_merged_writes_keep_the_changes_exact():
    """specified: past 262,144 writes, a run's changes still equal the difference between the worlds."""
    sky = worlds.flat("air")
    before = sky.fork()
    speckle = features.simple_block(states.weighted([("stone", 1), ("clay", 1), ("air", 1)]))
    run = sky.place(m.count(4096) | m.count(70) | m.in_square() | speckle, at = (0, 64, 0))
    assert.eq(sorted([str(c) for c in run.changes]), sorted([str(c) for c in before.diff(sky)]))
    assert.true(len(run.changes) > 100)

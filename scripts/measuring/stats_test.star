"""Exact distributions, and the statistics that sample them.

Evidence: specified. Two distributions are worked out from their rules; the others are
held against what the providers really draw.
"""

m = modifiers
GOLD = features.simple_block("gold_block")

def agree(counts, exact):
    """Fails unless each count is within five deviations of what is expected."""
    total = sum(counts.values())
    assert.eq([v for v in counts if v not in exact], [])
    assert.true(abs(sum(exact.values()) - 1) < 1e-12)
    for value, p in exact.items():
        assert.true(abs(counts.get(value, 0) - total * p) <= 5 * math.sqrt(total * p * (1 - p)) + 1, str(value))

def test_distributions_by_hand():
    assert.eq(ints.biased_to_bottom(3, 4).distribution(), {3: 0.75, 4: 0.25})
    bell = ints.clamped_normal(0, 1, -2, 2).distribution()  # 0 takes in -1 to 1
    assert.eq([round(p, 6) for p in bell.values()], [0.02275, 0.135905, 0.682689, 0.135905, 0.02275])

def test_a_huge_range_is_refused():
    assert.fails(lambda: ints.uniform(-2000000000, 2000000000).distribution(), "past the limit")

def test_int_providers_draw_their_distributions():
    stream = streams.xoroshiro(1)
    for provider in [
        ints.uniform(-2, 5),
        ints.very_biased_to_bottom(1, 6),
        ints.trapezoid(-3, 3, 0),
        ints.trapezoid(0, 9, 2),
        ints.clamped(ints.biased_to_bottom(-3, 6), 0, 4),
        ints.clamped_normal(-1.5, 2, -4, 100),
        ints.weighted_list([(1000000, 1), (ints.uniform(0, 2), 3), (7, 0)]),
    ]:
        counts = {}
        for _ in range(10000):
            n = provider.sample(stream)
            counts[n] = counts.get(n, 0) + 1
        agree(counts, provider.distribution())

def test_sampled_heights_agree_with_the_exact_distribution():
    rock = worlds.preset("stone")
    for height in [
        heights.trapezoid(anchors.above_bottom(0), -44, plateau = 3),
        heights.biased_to_bottom(0, 12, inner = 3),
        heights.very_biased_to_bottom(0, 12, inner = 2),
        heights.weighted_list([(heights.uniform(9, 2), 1), (heights.uniform(0, 3), 2)]),
    ]:
        measured = stats(m.count(100) | m.height_range(height) | features.no_op(), rock, chunks = 400)
        agree(measured.features[0]["origins_by_y"], height.distribution(rock))

def test_blocks_are_counted_net():
    iron = features.simple_block("iron_block")
    measured = stats(features.sequence([GOLD, iron]), worlds.preset("stone"), chunks = 20, at = (3, 5, 7))
    assert.eq(measured.blocks.keys(), ["minecraft:iron_block"])
    assert.eq([measured.all[key] for key in ["total", "margin", "exposed", "by_y"]], [20, 0, 0, {5: 20}])
    assert.eq(measured.by_column[7][3], 20)
    assert.eq(stats(GOLD, world, chunks = 4).all["exposed"], 1)

def test_bare_features_are_measured_apart():
    both = stats([GOLD, features.simple_block("iron_block")], worlds.preset("stone"), chunks = 20, at = (3, 5, 7))
    assert.eq({id: counts["total"] for id, counts in both.blocks.items()}, {"minecraft:gold_block": 20, "minecraft:iron_block": 20})

def test_a_custom_function_runs_once_a_chunk_in_order():
    seen = []
    stats(features.custom(lambda region, pos, *rest: seen.append(pos)), world, chunks = "0..7,0..7", at = (0, 0, 0), jobs = 4)
    assert.eq(seen, [(16 * x, 0, 16 * z) for x in range(8) for z in range(8)])

def test_find_gives_the_first_match():
    rare = m.rarity_filter(20) | GOLD
    placed = [z for z in range(200) if world.fork().place(rare, chunk = (0, z)).placed]
    assert.eq(find(rare, world, chunks = "0..0,0..199", where = lambda run: run.placed)["chunk"], (0, placed[0]))
    assert.eq(find(rare, seeds = "0..20"), None)

def test_chart_refuses_what_it_cannot_plot():
    assert.fails(lambda: chart([]), "empty list")
    assert.fails(lambda: chart({"a": "b"}), "want a finite number")

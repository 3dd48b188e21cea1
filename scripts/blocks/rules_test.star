"""Rule tests."""

load("../lib/parity.star", "assert_replays", "peek_float", "twins")

CANDIDATES = ["oak_log[axis=y]", "oak_log[axis=x]", "stone", "cave_air"]

def _matching(rule):
    return [state for state in CANDIDATES if rule.test(state)]

def test_identity():
    """specified: rules.always_true, rules.block_match, rules.blockstate_match and rules.not_ draw nothing."""
    assert.eq(_matching(rules.always_true()), CANDIDATES)
    assert.eq(_matching(rules.block_match("oak_log")), CANDIDATES[:2])
    assert.eq(_matching(rules.blockstate_match("oak_log")), CANDIDATES[:1])
    assert.eq(_matching(rules.not_(rules.block_match("oak_log"))), CANDIDATES[2:])

def test_tag_match():
    """specified: to rules.tag_match an absent tag and an empty path match nothing, but a missing field is an error."""
    for tag, want in [("air", ["cave_air"]), ("lab:absent", []), ("", []), ("minecraft:", [])]:
        assert.eq(_matching(rules.decode({"predicate_type": "tag_match", "tag": tag})), want)
    assert.fails(lambda: rules.decode({"predicate_type": "tag_match"}), "missing tag")
    assert.fails(lambda: rules.decode({"type": "always_true"}), "predicate_type")

def test_height_match():
    """specified: rules.height_match includes both ends, and a reversed range loads and matches nothing."""
    for low, high, want in [(-1, 1, [-1, 0, 1]), (1, -1, [])]:
        assert.eq([y for y in range(-4, 4) if rules.height_match(low, high).test("stone", at = (0, y, 0))], want)

def test_random_matches():
    """specified: rules.random_block_match and rules.random_blockstate_match draw only after a match, at any probability."""
    for make, matches in [(rules.random_block_match, CANDIDATES[:2]), (rules.random_blockstate_match, CANDIDATES[:1])]:
        for chance in [-1.0, 0.0, 0.5, 1.0, 7.0]:
            for state in CANDIDATES:
                rule = make("oak_log", chance)
                assert_replays(lambda s: rule.test(state, s), lambda s: state in matches and s.next_float() < chance, times = 2)
        for stream, _ in twins():
            assert.eq([make("stone", chance).test("stone", stream.copy()) for chance in peek_float(stream)], [False, True])

def test_logic_stops_early():
    """specified: rules.all_of and rules.any_of go in order, and a rule that is not reached does not draw."""
    coin, rare = rules.random_block_match("stone", 0.5), rules.random_block_match("stone", 0.25)
    assert_replays(lambda s: rules.all_of([coin, rare]).test("stone", s), lambda s: s.next_float() < 0.5 and s.next_float() < 0.25)
    assert_replays(lambda s: rules.any_of([coin, rare]).test("stone", s), lambda s: s.next_float() < 0.5 or s.next_float() < 0.25)
    assert.eq((rules.all_of([]).test("stone"), rules.any_of([]).test("stone")), (True, False))

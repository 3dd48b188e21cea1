"""How JSON becomes definitions, and back."""

load("../lib/parity.star", "MIN_INT", "use_pack")

def test_integers_narrow():
    """specified: a fraction is dropped, the rest wraps to 32 bits, and only then is the range tested."""
    assert.eq([ints.decode(n).value for n in [2.9, -2.9, (1 << 32) + 5, 1 << 31, 1e30]], [2, -2, 5, MIN_INT, 1 << 30])
    assert.eq(modifiers.decode({"type": "rarity_filter", "chance": (1 << 32) + 1}).chance, 1)
    assert.fails(lambda: modifiers.decode({"type": "rarity_filter", "chance": 0.9}), "want an integer of at least 1")

def test_a_file_is_read_exactly():
    """specified: of a repeated key the last wins, and a float is rounded once, from its text."""
    use_pack("catalog")
    count, chance = placed_features.get("lab:odd_text").placement
    assert.eq(count, modifiers.count(2))

    # The text is just above halfway between two floats. As a double it is exactly halfway, and would round down.
    assert.eq(math.f32_bits(chance.chance), math.f32_bits(0.5) + 1)

def test_negative_zero():
    """specified: modifiers.random_chance refuses -0, since its range starts at 0. A rule test has no range."""
    assert.eq(modifiers.random_chance(0.0).chance, 0.0)
    for chance in [-0.0, 1.0000001]:
        assert.fails(lambda: modifiers.random_chance(chance), "want a number from 0 to 1")
    assert.eq(math.f32_bits(rules.random_block_match("stone", -0.0).probability), 1 << 31)

def test_absent_and_malformed_fields():
    """specified: null is absent, an unknown key is ignored, and an optional field that is present must be valid."""
    box = {"type": "cuboid", "xz_size": 1, "y_size": 2}
    assert.eq(modifiers.decode(box | {"include_edges": None, "comment": 1}), modifiers.cuboid(1, 2))
    assert.fails(lambda: modifiers.decode(box | {"y_size": None}), "missing y_size")
    assert.fails(lambda: modifiers.decode(box | {"include_edges": "no"}), "include_edges: got .*want true or false")
    assert.fails(lambda: modifiers.decode(box | {"y_size": "2"}), "y_size")
    assert.fails(lambda: modifiers.decode(box | {"type": "cube"}), "unknown placement modifier type")
    assert.fails(lambda: modifiers.decode({"xz_size": 1}), 'without "type"')
    assert.fails(lambda: modifiers.heightmap("motion_blocking"), "want one of WORLD_SURFACE_WG")

def test_states():
    """specified: in JSON a missing, unknown or invalid property leaves the default, and there are no brackets."""

    def decoded(state):
        return states.decode({"type": "simple", "state": state}).state

    for properties in [None, {}, {"age": "16"}, {"age": 3}, {"age": "three"}, {"axis": "x"}, "age=3"]:
        assert.eq(decoded({"id": "cactus", "properties": properties}), blocks.get("cactus"), properties)
    assert.eq(decoded({"id": "minecraft:cactus", "properties": {"age": "15", "axis": "x"}}), blocks.get("cactus[age=15]"))
    assert.eq(decoded("oak_log"), blocks.get("oak_log[axis=y]"))
    for bad in ["oak_log[axis=x]", "oak_lug", {"Name": "stone"}]:
        assert.fails(lambda: decoded(bad))
    assert.fails(lambda: states.simple("cactus[age=16]"), "age")

def test_every_state_round_trips():
    """specified: each of the 35,723 states of 1,286 blocks decodes from its own encoding."""
    total = 0
    for id in blocks.ids():
        every = blocks.states(id)
        provider = states.weighted([(state, 1) for state in every])
        assert.eq([state for state, _ in states.decode(provider.to_json()).entries], every)
        total += len(every)
    assert.eq((len(blocks.ids()), total), (1286, 35723))

def test_canonical_encoding():
    """specified: encoding leaves out defaults, and takes the short form of a constant, a default state and a set of one."""
    assert.eq(modifiers.cuboid(1, ints.constant(2), include_edges = True).to_json(), {"type": "minecraft:cuboid", "xz_size": 1, "y_size": 2})
    assert.eq(heights.constant(anchors.below_top(3)).to_json(), {"below_top": 3})
    assert.eq(predicates.matching_blocks(["stone"]).to_json(), {"type": "minecraft:matching_blocks", "blocks": "minecraft:stone"})
    assert.eq(predicates.would_survive("oak_log").to_json()["state"], "minecraft:oak_log")
    assert.eq(states.simple("oak_log").to_json(), {"id": "minecraft:oak_log", "properties": {"axis": "y"}})

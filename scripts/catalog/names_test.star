"""Named features and providers, holder sets and tags."""

load("../lib/parity.star", "assert_same_stream", "twins", "use_pack")

GOLD, IRON = (0, "minecraft:gold_block"), (1, "minecraft:iron_block")
INLINE_CLAY = {"feature": {"type": "simple_block", "to_place": {"id": "clay"}}, "placement": []}

def _sequence(members):
    return features.decode({"type": "sequence", "features": members})

def _writes(what):
    return [(pos[1], state.name) for pos, state, _ in worlds.flat("air").place(what, at = (0, 0, 0)).writes]

def test_names_resolve():
    """specified: a placed feature names its feature, with or without the minecraft namespace. Broken files that it does not reach do no harm."""
    use_pack("catalog")
    assert.eq((_writes("lab:gold"), _writes("lab:iron")), ([GOLD], [IRON]))
    assert.eq(placed_features.get("lab:iron").feature.id, "minecraft:iron")
    assert.fails(lambda: features.get("lab:unported"), "other_mod:crater")

def test_holder_sets():
    """specified: a set is one name, one object, or a list of either that keeps order and repeats, and holds no tag."""
    use_pack("catalog")
    clay = (0, "minecraft:clay")
    assert.eq((_writes(_sequence("lab:iron")), _writes(_sequence(INLINE_CLAY))), ([IRON], [clay]))
    assert.eq(_writes(_sequence(["lab:iron", INLINE_CLAY, "lab:gold", "lab:iron"])), [IRON, clay, GOLD, IRON])
    assert.fails(lambda: _sequence(["#lab:inner"]), "inside a list")

def test_tags_keep_order():
    """specified: a nested tag expands in place, a member counts once, and an optional one may be missing."""
    use_pack("catalog")
    assert.eq(tags.get("lab:outer", "placed_feature"), ["lab:iron", "lab:gold"])
    assert.eq(_writes(_sequence("#lab:outer")), [IRON, GOLD])

def test_empty_tag_is_not_an_empty_list():
    """specified: an empty list does not load. An empty tag does, and features.simple_random_selector then fails without a draw."""
    use_pack("catalog")
    for make in [features.sequence, features.overlay, features.simple_random_selector]:
        assert.fails(lambda: make([]), "at least one")
    assert.eq([world.place(make("#lab:empty")).placed for make in [features.sequence, features.overlay]], [True, False])
    for got, want in twins():
        assert.fails(lambda: world.place(features.simple_random_selector("#lab:empty"), stream = got), "bound 0")
        assert_same_stream(got, want)

def test_missing_names():
    """specified: a missing feature, tag or required member is an error, even where it could never be picked."""
    use_pack("catalog")
    for members in ["lab:absent", "#lab:absent", "#lab:lacking", "lab:dangling"]:
        assert.fails(lambda: _sequence(members), "lab:absent")
    assert.fails(lambda: features.weighted_random_selector([("lab:gold", 1), ("lab:dangling", 0)]), "lab:absent")

def test_cycles():
    """specified: a feature, a tag or a provider that reaches itself is an error that names it."""
    use_pack("catalog")
    for resolve in [lambda: features.get("lab:ring"), lambda: _sequence("#lab:ring"), lambda: states.get("lab:ring")]:
        assert.contains(assert.fails(resolve, "circle"), "lab:ring")

def test_named_providers():
    """specified: in JSON a string names a provider, to any depth. In a constructor it is a block."""
    use_pack("catalog")
    feature = features.decode({"type": "simple_block", "to_place": "lab:logs"})
    assert.eq(feature, features.simple_block(states.get("lab:logs")))
    assert.eq(feature.to_json()["to_place"], "lab:logs")
    assert.eq(feature.to_place.sample(streams.legacy(0)), blocks.get("oak_log[axis=x]"))
    assert.fails(lambda: states.decode("lab:absent"), "lab:absent")

def test_a_definition_keeps_its_snapshot():
    """specified: what has been resolved does not change with the packs."""
    use_pack("catalog")
    feature = _sequence("#lab:outer")
    use_pack("moorland")
    assert.eq(_writes(feature), [IRON, GOLD])
    assert.fails(lambda: _sequence("#lab:outer"), "lab:outer")

def test_a_biome_lists_a_set_for_each_step():
    """specified: each step of biomes.biome is a holder set, which may be empty."""
    use_pack("catalog")
    biome = biomes.decode({"features": [[], "lab:gold", "#lab:outer"], "temperature": 0.8, "downfall": 0.4, "has_precipitation": True})
    assert.eq((biome.features, biome.temperature_modifier), ([[], [placed_features.get("lab:gold")], "#lab:outer"], "none"))
    assert.fails(lambda: biome.replace(features = ["lab:dangling"]), "lab:absent")

def test_one_name_one_resource():
    """specified: a name cannot be given twice, however it is spelled."""
    pack = packs.new("lab")
    pack.add("gold", features.no_op())
    assert.fails(lambda: pack.add("lab:gold", features.vines()), "already has")

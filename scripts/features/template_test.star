"""Templates, fossils and their processors.

The structure corner is 4 by 1 by 3 and air, but for gold at its origin and a log along x at (3, 0, 0).
The structure row is dirt, cobblestone, obsidian and a stone slab, along x.
"""

load("../lib/parity.star", "assert_same_stream", "twins", "use_pack")

ORIGIN = (8, 64, 8)
ROW = ["dirt", "cobblestone", "obsidian", "stone_slab"]
CELLS = [(6 + i, 64, 8) for i in range(4)]  # where row lands, unturned
ALWAYS = rules.always_true()

def _name(state):
    return state.name.removeprefix("minecraft:")

def _place_row(chain, world = None, stream = None):
    """Places row through some processors. Returns the world, and the blocks at its cells."""
    use_pack("ruins")
    world = world or worlds.flat("air", seed = 5)
    world.place(features.template([({"id": "lab:row", "rotations": ["none"]}, 1)], processors = chain), at = ORIGIN, stream = stream)
    return world, [_name(world.get(pos)) for pos in CELLS]

def _after_picks(stream):
    """Draws the entry, the rotation and the palette, of which there is one each."""
    for _ in range(3):
        stream.next_int(1)
    return stream

def _rule(subject, output, **more):
    return processors.rule([dict(input_predicate = subject, location_predicate = ALWAYS, output_state = output, **more)])

def _position_stream(pos):
    mixed = math.i32(pos[0] * 3129871) ^ pos[2] * 116129781 ^ pos[1]
    return streams.legacy(math.i64(mixed * mixed * 42317861 + mixed * 11) >> 16)

def test_template_is_centred_and_turned():
    """specified: features.template draws an entry, a rotation and a palette, and writes even its air, with flags 3."""
    use_pack("ruins")
    landings = [((-2, -1), (1, -1), "x"), ((1, -2), (1, 1), "z"), ((2, 1), (-1, 1), "x"), ((-1, 2), (-1, -1), "z")]
    for got, want in twins():
        run = worlds.flat("200*stone").place(features.template([({"id": "lab:row"}, 0), ({"id": "lab:corner"}, 3)]), at = ORIGIN, stream = got)
        want.next_int(3)
        gold, log, axis = landings[want.next_int(4)]
        want.next_int(1)
        solid = {(x - 8, z - 8): state for (x, _, z), _, state in run.changes if not state.is_air}
        assert.eq(solid, {gold: blocks.get("gold_block"), log: blocks.get("oak_log", axis = axis)})
        assert.eq([flags for _, _, flags in run.writes], [3] * 12)
        assert_same_stream(got, want)

def test_template_needs_a_weight():
    """specified: features.template loads with no weight, and fails when it runs."""
    assert.fails(lambda: world.place(features.template([])), "add up to 0")

def test_processors_that_drop():
    """pinned: processors.nop, processors.block_ignore and processors.protected_blocks, in a processor_lists.processor_list."""
    assert.eq(_place_row([processors.nop(), processors.block_ignore(["stone_slab[type=top]"])])[1], ROW[:3] + ["air"])
    world = worlds.flat("air")
    world.set(CELLS[1], "bedrock")
    assert.eq(_place_row([processors.protected_blocks("bedrock")], world)[1], ["dirt", "bedrock"] + ROW[2:])

def test_block_rot():
    """pinned: processors.block_rot draws once for each block that may rot."""
    for got, want in twins():
        _, row = _place_row([processors.block_rot(0.5, rottable_blocks = ROW[1:])], stream = got)
        _after_picks(want)
        assert.eq(row, ROW[:1] + [name if want.next_float() <= 0.5 else "air" for name in ROW[1:]])
        assert_same_stream(got, want)

def test_block_age():
    """pinned: processors.block_age draws for obsidian and for a slab, and not for other blocks of the row."""
    for got, want in twins():
        _, row = _place_row([processors.block_age(0.5)], stream = got)
        _after_picks(want)
        crying, mossy = want.next_float() < 0.15, want.next_float() < 0.5
        assert.eq(row, ROW[:2] + ["crying_obsidian" if crying else ROW[2], "mossy_stone_brick_slab" if mossy else ROW[3]])
        assert_same_stream(got, want)

def test_block_age_on_stairs_and_walls():
    """pinned: processors.block_age wears half of all stairs down, to one of two mossy or two bare blocks, and grows moss on walls."""
    def worn(s):
        if s.next_float() >= 0.5:
            return "oak_stairs"
        choices = ["mossy_stone_brick_stairs", "mossy_stone_brick_slab"] if s.next_float() < 0.5 else ["stone_slab", "stone_brick_slab"]
        return choices[s.next_int(2)]

    for block, rule in [("oak_stairs", worn), ("tuff_wall", lambda s: "mossy_stone_brick_wall" if s.next_float() < 0.5 else "tuff_wall")]:
        for got, want in twins(1):
            _, row = _place_row([_rule(ALWAYS, block), processors.block_age(0.5)], stream = got)
            _after_picks(want)
            assert.eq(row, [rule(want) for _ in ROW])
            assert_same_stream(got, want)

def test_processors_that_swap():
    """pinned: processors.blackstone_replace swaps masonry, and processors.lava_submerged_block leaves lava for a part block."""
    assert.eq(_place_row([processors.blackstone_replace()])[1], ["dirt", "blackstone", "obsidian", "polished_blackstone_slab"])
    assert.eq(_place_row([processors.lava_submerged_block()], worlds.flat("200*lava"))[1], ROW[:3] + ["lava"])

def test_gravity():
    """pinned: processors.gravity moves each block to the ground, plus its offset."""
    world, _ = _place_row([processors.gravity(offset = 2)], worlds.flat("64*stone"))
    assert.eq([_name(world.get((x, 2, z))) for x, _, z in CELLS], ROW)

def test_rule_draws_from_the_position():
    """pinned: processors.rule seeds a stream for each block, for position_tests.linear_pos and position_tests.axis_aligned_linear_pos too."""
    ramp = {"min_chance": 0.0, "max_chance": 1.0, "max_dist": 4}
    for test, chances in [
        (position_tests.always_true(), [1] * 4),
        (position_tests.linear_pos(**ramp), [0, 0.25, 0.5, 0.75]),
        (position_tests.axis_aligned_linear_pos(axis = "x", **ramp), [0, 0.25, 0.5, 0.75]),
        (position_tests.axis_aligned_linear_pos(axis = "z", **ramp), [0] * 4),
    ]:
        want = ["clay" if _position_stream(pos).next_float() <= chance else name for pos, name, chance in zip(CELLS, ROW, chances)]
        assert.eq(_place_row([_rule(ALWAYS, "clay", position_predicate = test)])[1], want, test)

def test_capped():
    """pinned: processors.capped changes only so many blocks, in an order shuffled by the world's seed and the piece's origin."""
    stream, order = streams.legacy(5).fork_positional().at(CELLS[0]), [0, 1, 2, 3]
    for n in [4, 3, 2]:
        j = stream.next_int(n)
        order[n - 1], order[j] = order[j], order[n - 1]
    assert.eq(_place_row([processors.capped(_rule(ALWAYS, "clay"), 2)])[1], ["clay" if i in order[:2] else ROW[i] for i in range(4)])

def test_block_entity_data():
    """pinned: block_entity_modifiers.append_static, block_entity_modifiers.passthrough, block_entity_modifiers.clear and block_entity_modifiers.append_loot."""
    m = block_entity_modifiers

    def data(*changes):
        chain = [_rule(rules.block_match("dirt"), "suspicious_sand")]
        chain += [_rule(rules.block_match("suspicious_sand"), "suspicious_sand", block_entity_modifier = change) for change in changes]
        return _place_row(chain)[0].block_entity(CELLS[0])

    note = m.append_static({"note": "old"})
    assert.eq(data(note, m.passthrough())["note"], "old")
    assert.false("note" in data(note, m.clear()))
    loot = data(m.append_loot("lab:finds"))
    assert.eq((loot["LootTable"], loot["LootTableSeed"]), ("lab:finds", _position_stream(CELLS[0]).next_long()))

def test_jigsaw_replacement():
    """pinned: processors.jigsaw_replacement gives a jigsaw its final state, and drops one that ends as structure void."""
    for final, want in [("minecraft:clay", "clay"), ("minecraft:structure_void", "air")]:
        jigsaw = _rule(rules.block_match("dirt"), "jigsaw", block_entity_modifier = block_entity_modifiers.append_static({"final_state": final}))
        assert.eq(_place_row([jigsaw, processors.jigsaw_replacement()])[1], [want] + ROW[1:])

def _fossil(corners = 0):
    use_pack("ruins")
    return features.fossil(["lab:row"], ["lab:row"], [], [_rule(ALWAYS, "coal_ore")], corners)

def test_fossil():
    """pinned: features.fossil draws a rotation, a fossil and a depth below the ground, and then places it and its overlay."""
    for layers, surface in [("64*stone", 0), ("200*stone", 64), ("16*stone", -48)]:
        for got, want in twins():
            run = worlds.flat(layers).place(_fossil(), at = ORIGIN, stream = got)
            across = want.next_int(4) % 2
            want.next_int(1)
            y = max(surface - 15 - want.next_int(10), -54)
            cells = [(8, y, 6 + i) if across else (6 + i, y, 8) for i in range(4)]
            assert.eq(sorted([(pos, _name(after)) for pos, _, after in run.changes]), [(pos, "coal_ore") for pos in cells])
            assert.eq([flags for _, _, flags in run.writes], [260] * 8)
            want.next_int(1)
            want.next_int(1)
            assert_same_stream(got, want)

def test_fossil_corners():
    """pinned: features.fossil gives up if too many of its eight corners are air, water or lava."""
    for filler in ["air", "water", "lava"]:
        # One end of the row is open, whichever way it lies, and counts for four corners.
        world = worlds.flat("200*stone").scripted(blocks = lambda pos: filler if 6 in (pos[0], pos[2]) else None)
        assert.eq([world.place(_fossil(corners), at = ORIGIN).placed for corners in [3, 4]], [False, True])

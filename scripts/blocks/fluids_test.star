"""The fluid that a block holds."""

def _fluid(name, amount, source, falling):
    return {"name": "minecraft:" + name, "amount": amount, "source": source, "falling": falling, "height": math.f32(amount / 9)}

def test_levels():
    """specified: level 0 is a source, 1 to 7 hold less and less, and from 8 up the fluid is full and falling."""
    for name in ["water", "lava"]:
        assert.eq(blocks.get(name).fluid, _fluid(name, 8, True, False))
        for level in range(1, 16):
            assert.eq(blocks.get(name, level = level).fluid, _fluid("flowing_" + name, 8 - level if level < 8 else 8, False, level >= 8))

def test_every_other_state():
    """specified: a waterlogged block or a water plant holds source water, which falls in the eight copper grates. No other holds any."""
    soaked = ["minecraft:" + name for name in ["kelp", "kelp_plant", "seagrass", "tall_seagrass", "bubble_column"]]
    dry, grates = _fluid("empty", 0, False, False), [id for id in blocks.ids() if id.endswith("copper_grate")]
    assert.eq(len(grates), 8)
    for id in blocks.ids():
        if id not in ["minecraft:water", "minecraft:lava"]:
            wet = _fluid("water", 8, True, id in grates)
            for state in blocks.states(id):
                assert.eq(state.fluid, wet if id in soaked or state.properties.get("waterlogged") == "true" else dry, state)

"""Ores, mushrooms and leaves are as the game left them, in a real save."""

load("../../examples/check_save.star", "check")
load("../lib/parity.star", "reference", "use_vanilla")

def assert_found(dimension, ores):
    use_vanilla("26.2")
    tally = check(reference("recorded/save-26.2"), dimension, chunks = 16)
    for ore in ores:
        predicted, found = tally[ore]
        assert.gt(predicted, 20, ore)
        assert.ge(found / predicted, 0.99, ore)

def test_overworld_ores():
    """recorded: features.ore, seeded by decoration, finds the save's ores. The order of chunks is fitted to the save."""
    assert_found("overworld", ["diamond_ore", "redstone_ore", "lapis_ore", "iron_ore"])

def test_nether_ores():
    """recorded: features.ore and features.scattered_ore find the save's Nether ores, in a fitted order."""
    assert_found("the_nether", ["nether_gold_ore", "nether_quartz_ore", "ancient_debris"])

MUSHROOMS = ["brown_mushroom", "red_mushroom"]

def _corners(world, centre, radius):
    low = [16 * (c - radius) for c in centre]
    high = [16 * (c + radius) + 15 for c in centre]
    return (low[0], world.min_y, low[1]), (high[0], world.max_y, high[1])

def _mushrooms_placed_again(chunk, **light):
    """Returns, for each mushroom that decoration places, whether the save has it."""
    save = worlds.open(reference("recorded/save-26.2"), **light)
    world = save.fork()
    world.replace(old = MUSHROOMS, new = "air", *_corners(world, chunk, 1))
    only = [id for id in placed_features.ids() if any([id.startswith("minecraft:" + kind) for kind in MUSHROOMS])]
    return [save.get(pos) == after for pos, _, after in world.decorate([chunk], only = only).changes]

def test_mushrooms_are_placed_in_the_dark():
    """recorded: two chunks that have yet to tick hold the mushrooms that a light of 0 gives. A light of 15 gives none."""
    use_vanilla("26.2")
    for chunk, count in [((-10, -9), 9), ((26, 74), 1)]:
        assert.eq(_mushrooms_placed_again(chunk), [True] * count)
        assert.eq(_mushrooms_placed_again(chunk, light = 15), [])

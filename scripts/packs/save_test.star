"""Ores are where the game put them, in a real save."""

load("../../examples/check_save.star", "check")
load("../lib/parity.star", "reference", "use_vanilla")

def assert_found(dimension, ores):
    use_vanilla("26.2")
    tally = check(reference("recorded/save-26.2"), dimension)
    for ore in ores:
        predicted, found = tally[ore]
        assert.gt(predicted, 20, ore)
        assert.ge(found / predicted, 0.99, ore)

def test_overworld_ores():
    """recorded: features.ore, seeded by decoration, finds the save's ores. The rest is chunk order and structures."""
    assert_found("overworld", ["diamond_ore", "redstone_ore", "lapis_ore", "iron_ore"])

def test_nether_ores():
    """recorded: features.ore and features.scattered_ore find the save's Nether ores."""
    assert_found("the_nether", ["nether_gold_ore", "nether_quartz_ore", "ancient_debris"])

"""Expected values: specified by the docstrings of patch.star."""

load("@std/patch.star", "matching", "patch", "single")

AT = (8, 70, 8)

def test_patch_stays_within_its_radius():
    changes = world.place(patch("poppy", tries = 2000, radius = 2, rise = 0), at = AT).changes
    assert.eq(sorted([pos for pos, _, _ in changes]), [(x, 70, z) for x in range(6, 11) for z in range(6, 11)])
    assert.fails(lambda: patch("poppy", radius = 17), "got a radius of 17, want 0 to 16")

def test_patch_mixes_by_weight():
    counts = world.place(patch({"poppy": 9, "allium": 1}, tries = 400, radius = 12), at = AT).counts
    assert.gt(counts["minecraft:poppy"], 4 * counts["minecraft:allium"])

def test_on_keeps_a_block_from_floating():
    def levels(**options):
        return set([pos[1] for pos, _, _ in world.fork().place(patch("pumpkin", tries = 200, **options), at = AT).changes])

    assert.eq(levels(), set([70, 71, 72]))
    assert.eq(levels(on = "grass_block"), set([70]))

def test_single_replaces_only_what_it_may():
    world.set(AT, "water")
    assert.eq(world.place(single("seagrass"), at = AT).changes, [])
    assert.eq(world.place(single("seagrass", within = "water"), at = AT).counts, {"minecraft:seagrass": 1})

def test_matching_takes_tags_and_lists():
    assert.eq(matching("#dirt"), predicates.matching_block_tag("dirt"))
    assert.eq(matching(["sand", "mud"], offset = (0, 1, 0)), predicates.matching_blocks(["sand", "mud"], offset = (0, 1, 0)))

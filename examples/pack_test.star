"""Tests of a pack, as its author would write them.

    hzsh test examples/pack_test.star

The pack here is the standard library's demonstration. For your own, call
packs.use("path/to/pack") in its place. Expected values: specified by the
intent of each feature.
"""

load("@std/biomes.star", "demo_pack")
load("@std/expect.star", "never_floats", "places_between", "stays_between_heights", "stays_within_reach")

demo_pack().use()
heath = worlds.preset("hills", seed = 1, biome = "demo:heath")

def test_diamonds_are_rare_and_deep():
    places_between("demo:diamond", heath, 5, 15)
    stays_between_heights("demo:diamond", heath, -64, 3)

def test_pines_are_sparse_and_stand_on_the_ground():
    places_between("demo:pines", heath, 4, 9, block = "#logs")
    never_floats("demo:pines", heath, chunks = 16)

def test_heather_spreads_only_a_little_past_its_chunk():
    stays_within_reach("demo:heather", heath, 5)

def test_heather_stays_out_of_the_woods():
    woods = worlds.preset("hills", seed = 1, biome = "demo:woods")
    places_between("demo:heather", woods, 0, 0)

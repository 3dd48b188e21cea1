"""The first release, commit f1261d2, ran this script to write the files beside it, and `hzsh learn` for learn.json.

They are never written again: every later hzsh must open them. cmd/hzsh/testdata/first_release.txtar tries that.
"""

load("@std/biomes.star", "demo_pack")

demo_pack().use()

hut = worlds.flat("bedrock,69*stone")
hut.place(features.bonus_chest(), at = (8, 6, 8))
hut.export((0, 5, 0), (15, 7, 15), "hut.nbt")

for name, w in {
    "layers": worlds.flat("bedrock,60*stone,3*dirt,grass_block", 3, "demo:heath"),
    "border": worlds.preset("hills", 4, worlds.border("demo:heath", "demo:woods", x = 8)),
    "checkerboard": worlds.preset("shore", 5, worlds.checkerboard(["demo:heath", "demo:woods"], size = 16)),
    "stacked": worlds.preset("caves", 6, worlds.stacked(["demo:woods", "demo:heath"], [40]), min_y = -32, height = 160, sea_level = 50),
    "nether": worlds.preset("nether", 7),
    "structure": worlds.open("hut.nbt"),
}.items():
    w.paste("hut.nbt", (0, 100, 0))
    w.set_biome((0, 20, 0), (7, 40, 7), "demo:woods")
    w.save(name + ".hzw")

m = modifiers
in_air = m.block_predicate_filter(predicates.matching_blocks("air"))
poppies = m.count(3) | m.in_square() | m.heightmap("MOTION_BLOCKING") | in_air | features.simple_block("poppy")
worlds.flat("bedrock,3*dirt,grass_block", 3).place(poppies, chunk = (1, 2)).trace.save("poppies.jsonl")

"""A short tour of hzsh. It needs no game data: hzsh learn tour"""

load("@std/tree.star", "tree")

m = modifiers

def section(title):
    print("\n" + title + "\n" + "-" * len(title))

section("Streams give the game's own random numbers")
stream = streams.xoroshiro(1)
print("xoroshiro(1):", [stream.next_int(100) for _ in range(6)])

section("Providers turn draws into values")
size = ints.trapezoid(0, 8, 0)
print(size, "gives", [size.sample(stream) for _ in range(10)])
chart(size)

section("Modifiers find positions, and a feature builds there")
poppies = (
    m.count(ints.uniform(2, 5))
    | m.in_square()
    | m.heightmap("MOTION_BLOCKING")
    | m.block_predicate_filter(predicates.would_survive("poppy"))
    | features.simple_block("poppy")
)
print(poppies)

world = worlds.flat("bedrock,129*stone,3*dirt,grass_block", seed=42)
run = world.place(poppies, chunk=(0, 0))
for pos, before, after in run.changes:
    print(" ", pos, before.name, "->", after.name)

section("Every draw can be seen")
for method, bound, value in run.draws:
    print("  %s(%s) = %s" % (method, bound, value))

section("When nothing grows, explain says why")
roofed = world.fork()  # a copy that costs only what then changes
roofed.fill((0, 80, 0), (15, 80, 15), "stone")
print(roofed.place(poppies, chunk=(0, 0)).explain())

section("Any run can be drawn")
show(world.place(tree("cherry"), at=(24, 70, 8)))

section("An ore, measured over 1,024 chunks")
vein = features.ore([(rules.tag_match("base_stone_overworld"), "diamond_ore")], 8, 0.0)
diamonds = m.count(6) | m.in_square() | m.height_range(heights.trapezoid(-144, 16)) | vein
found = stats(diamonds, worlds.preset("stone"), chunks=1024).all
print(format(found["per_chunk"], ".1f"), "blocks a chunk, at these heights:")
chart(found["by_y"], rows=12)

section("A definition is the same as its JSON file")
print(json.encode(vein))
assert.eq(features.decode(vein.to_json()), vein)

section("Where next")
print("hzsh learn is a course in features and terrain.")
print("hzsh alone starts a shell, where help() suggests what to try.")

load("@std/tree.star", "tree")

# Try "oak", "spruce" or "acacia".
cherry = tree("cherry")
show(world.place(cherry, at=(8, 70, 8)))

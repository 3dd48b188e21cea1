"""Predicates and survival"""

# A predicate asks the world a question about a position, and answers yes or no.
# With an `offset` it looks at a neighbour: (0, -1, 0) is the block below. In
# this world the grass is at y 69.
p = predicates
on_grass = p.matching_blocks("grass_block", offset = (0, -1, 0))
on_grass.test(world, (0, 70, 0)), on_grass.test(world, (0, 71, 0))

# Many blocks have a rule of their own for where they survive: a poppy needs
# soil, and a cactus sand. `would_survive` asks that rule. A pumpkin has none,
# and survives anywhere, even in the sky.
plants = ("poppy", "cactus", "pumpkin")
{name: p.would_survive(name).test(world, (0, 70, 0)) for name in plants}
{name: p.would_survive(name).test(world, (0, 99, 0)) for name in plants}

# `simple_block` asks that rule, and nothing else. So a scatter that is fine for
# poppies leaves pumpkins hanging in the air, and buries others in the ground.
m = modifiers
near_ground = heights.uniform(68, 73)
scatter = m.count(40) | m.in_square() | m.height_range(near_ground)
pumpkin = features.simple_block("pumpkin")
show(world.fork().place(scatter | pumpkin), view = "front", size = 48)

# `block_predicate_filter` drops the positions where a predicate says no.
# `all_of`, `any_of` and `not_` combine predicates.
is_air = p.matching_block_tag("air")
fits = p.all_of([is_air, on_grass])
grounded = scatter | m.block_predicate_filter(fits) | pumpkin
show(world.fork().place(grounded), view = "front", size = 48)

# Write a predicate for hanging a lantern. The position must be air, the block
# above it must be solid, and the block below must be air too, so that the
# lantern does not sit on the floor.
#
#     answer = p.all_of([...])
WANT = ["block_predicate"]
HINTS = [
    "That is three questions. `help(predicates)` lists those that you can ask.",
    'Above is `p.solid(offset = (0, 1, 0))`, and below is `p.matching_block_tag("air", offset = (0, -1, 0))`.',
]
SOLUTION = 'answer = p.all_of([is_air, p.solid(offset = (0, 1, 0)), p.matching_block_tag("air", offset = (0, -1, 0))])'
MORAL = "There are three kinds of air, and the tag `air` covers them all. Trees need a filter too: a tree feature grows on anything, unless `would_survive` first asks for a sapling."

CASES = [  # the blocks above, at and below the position, and whether it suits
    ("stone", "air", "air", True),
    ("oak_planks", "air", "air", True),
    ("stone", "cave_air", "cave_air", True),
    ("air", "air", "air", False),
    ("water", "air", "air", False),
    ("stone", "stone", "air", False),
    ("stone", "water", "air", False),
    ("stone", "air", "stone", False),
    ("stone", "air", "lava", False),
]

def check(answer):
    for above, at, below, suits in CASES:
        column = worlds.flat(",".join([below, at, above]))
        if answer.test(column, (0, column.min_y + 1, 0)) != suits:
            said, want = ("no", "yes") if suits else ("yes", "no")
            remark = " Some caves are made of `cave_air`, which the tag `air` includes." if at == "cave_air" else ""
            return "In `%s`, with `%s` above and `%s` below, it says %s, and should say %s.%s" % (at, above, below, said, want, remark)
    return None

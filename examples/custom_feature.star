"""A feature written in Starlark: a ring of mushrooms that follows the ground.

    hzsh examples/custom_feature.star

It runs inside a chain like any other, on the same stream and under the same
limits, which makes it a way to try out a feature for a mod. A data pack cannot
hold code, so it cannot be exported.
"""

load("@std/expect.star", "never_floats", "stays_within_reach")
load("@std/placement.star", "on_surface")

CAPS = states.weighted([("red_mushroom", 3), ("brown_mushroom", 1)])

def fairy_ring(region, pos, stream):
    radius = 3 + stream.next_int(3)
    planted = False
    for i in range(4 * radius):
        angle = 2 * math.pi * i / (4 * radius)
        x = pos[0] + round(radius * math.cos(angle))
        z = pos[2] + round(radius * math.sin(angle))
        y = region.height("MOTION_BLOCKING_NO_LEAVES", x, z)
        if region.get((x, y - 1, z)).matches("grass_block") and region.get((x, y, z)).is_air:
            region.set((x, y - 1, z), "mycelium")  # on which a mushroom survives daylight
            region.set((x, y, z), CAPS.sample(stream))
            planted = True
    return planted

rings = on_surface(1) | features.custom(fairy_ring)
hills = worlds.preset("hills", seed = 2)

run = hills.fork().place(rings)
show(run)
print(run.explain())

never_floats(rings, hills)
stays_within_reach(rings, hills, 5)

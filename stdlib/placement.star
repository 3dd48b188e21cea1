"""Say where in a chunk a feature goes: on the surface, in rock, in a cave or under water.

Each on_ and under function returns a chain of placement modifiers, which picks columns, sets the
height and ends with the biome filter. Put | and a feature after it to get a placed feature:

    load("@std/patch.star", "patch")
    load("@std/placement.star", "on_surface")

    poppies = on_surface(0.5) | patch("poppy")

rate is always the number of tries in a chunk, as for per_chunk.
"""

_ABOVE, _BELOW = (0, 1, 0), (0, -1, 0)
_SCAN_STEPS = 16

def per_chunk(rate):
    """Returns the modifiers that pick rate columns of the chunk.

    rate is a whole number, an int provider, or a fraction that holds on average:
    0.25 is one chunk in four, and 2.5 is two or three in each.
    """
    if type(rate) in ("int", "float") and rate < 0:
        fail("got a rate of %s, want at least 0" % rate)
    if type(rate) != "float":
        repeat = modifiers.count(rate)
    elif rate == int(rate):
        repeat = modifiers.count(int(rate))
    elif rate < 1:
        repeat = modifiers.random_chance(rate)
    else:
        more = round(1000 * (rate - int(rate)))
        repeat = modifiers.count(ints.weighted_list([(int(rate), 1000 - more), (int(rate) + 1, more)]))
    return repeat | modifiers.in_square()

def on_surface(rate = 1):
    """Returns the modifiers that find the first free block above dry ground, beneath any leaves."""
    return (
        per_chunk(rate)
        | modifiers.heightmap("MOTION_BLOCKING_NO_LEAVES")
        | modifiers.block_predicate_filter(predicates.solid(offset = _BELOW))
        | modifiers.biome()
    )

def under_water(rate = 1, *, min_depth = 1):
    """Returns the modifiers that find the lowest block of a sea, river or pond that is at least min_depth deep."""
    if min_depth < 1 or min_depth > 17:
        fail("got a min_depth of %s, want 1 to 17" % min_depth)
    wet = [predicates.matching_blocks("water", offset = (0, y, 0)) for y in sorted(set([0, min_depth - 1]))]
    return (
        per_chunk(rate)
        | modifiers.heightmap("OCEAN_FLOOR")
        | modifiers.block_predicate_filter(predicates.all_of(wet))
        | modifiers.biome()
    )

def underground(rate, low, high, *, peak = False):
    """Returns the modifiers that pick heights from low to high, whatever is there: the place for an ore.

    low and high are numbers or anchors. Each height is as likely as the next, or
    with peak the middle is the most likely, and the ends the least.
    """
    spread = heights.trapezoid if peak else heights.uniform
    return per_chunk(rate) | modifiers.height_range(spread(low, high)) | modifiers.biome()

def on_cave_floor(rate = 32, low = anchors.above_bottom(8), high = 48):
    """Returns the modifiers that find the air just above a cave's floor.

    Each try starts between low and high, and looks down for 16 blocks. Most start
    in rock and are lost, so rate must be several times what is wanted.
    """
    return _in_cave(rate, low, high, search = "down", face = "up", back = _ABOVE)

def on_cave_ceiling(rate = 32, low = anchors.above_bottom(8), high = 48):
    """Returns the modifiers that find the air just below a cave's ceiling. They search as on_cave_floor does, but upward."""
    return _in_cave(rate, low, high, search = "up", face = "down", back = _BELOW)

def _in_cave(rate, low, high, search, face, back):
    air = predicates.matching_block_tag("air")
    return (
        per_chunk(rate)
        | modifiers.height_range(heights.uniform(low, high))
        | modifiers.environment_scan(search, predicates.has_sturdy_face(face), _SCAN_STEPS, allowed_search_condition = air)
        | modifiers.offset(*back)
        # Open air has a floor too. The _WG map is the terrain's own, without trees.
        | modifiers.surface_relative_threshold_filter("OCEAN_FLOOR_WG", max_inclusive = -1)
        | modifiers.biome()
    )

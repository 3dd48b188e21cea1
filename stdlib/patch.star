"""Plants, alone or in patches.

To say where one goes, put a function of @std/placement.star before it, as in `on_surface(2) | patch("poppy")`.
"""

_MOST_RADIUS = 16  # from anywhere in a chunk, this stays within the 3×3 chunks that may be written

def patch(plant, *, tries = 24, radius = 5, rise = 2, on = None, within = "#air"):
    """Returns a placed feature that scatters a plant around its position, thickest in the middle.

    plant is a block, a state provider, or a dict from blocks to weights. Each of
    the tries moves up to radius blocks sideways and rise blocks up or down, and
    plants only what can survive there.

    within is the block or #tag that the plant may replace: "water" for seagrass.
    on, if given, is the block, #tag or list of blocks that it must stand on. Give
    it for a block that survives anywhere, such as a pumpkin, which would float.

        patch({"poppy": 3, "cornflower": 1}, tries = 40)
        patch("pumpkin", tries = 8, on = "grass_block")
    """
    if radius < 0 or radius > _MOST_RADIUS:
        fail("got a radius of %s, want 0 to %d: the game drops blocks that land further away" % (radius, _MOST_RADIUS))
    sideways = ints.trapezoid(-radius, radius, 0)
    scatter = modifiers.count(tries) | modifiers.offset(sideways, ints.trapezoid(-rise, rise, 0), sideways)
    return scatter | single(plant, on = on, within = within)

def single(plant, *, on = None, within = "#air"):
    """Returns a placed feature that puts one plant at its position. The arguments are those of patch."""
    if type(plant) == "dict":
        plant = states.weighted(plant.items())
    fits = matching(within)
    if on != None:
        fits = predicates.all_of([fits, matching(on, offset = (0, -1, 0))])
    return modifiers.block_predicate_filter(fits) | features.simple_block(plant)

def matching(blocks, *, offset = (0, 0, 0)):
    """Returns the predicate for a block, a #tag or a list of blocks."""
    if type(blocks) == "string" and blocks.startswith("#"):
        return predicates.matching_block_tag(blocks[1:], offset = offset)
    return predicates.matching_blocks(blocks, offset = offset)

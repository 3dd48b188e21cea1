"""Ores and boulders.

To say where one goes, put a function of @std/placement.star before it, as in `underground(6, -48, 16) | ore("gold_ore")`.
"""

load("@std/patch.star", "matching")

_SMALLEST_VEIN = 3  # a vein of size 1 or 2 is too thin to hold the centre of any block

def ore(block, size = 8, *, deep = None, hidden = 0.0, within = None):
    """Returns a feature that makes one vein of a block in stone and deepslate.

    size is the game's measure, from 3 to 64, and not a number of blocks. In
    deepslate the vein is made of deep: by default the deepslate_ form of block, if
    there is one. hidden is the chance that a block which touches air is left out.
    within is a block or #tag to replace instead of stone and deepslate.
    Unlike the game's own ores in 26.3, it leaves tuff alone.

        underground(6, -48, 16, peak = True) | ore("gold_ore", 9, hidden = 0.5)
        underground(10, 10, 110) | ore("nether_quartz_ore", 12, within = "netherrack")
    """
    if size < _SMALLEST_VEIN:
        fail("got a size of %s, want at least %d: a smaller vein has no blocks; see features.scattered_ore" % (size, _SMALLEST_VEIN))
    if within == None:
        targets = [("#stone_ore_replaceables", block), ("#deepslate_ore_replaceables", deep or _deep_form(block))]
    elif deep == None:
        targets = [(within, block)]
    else:
        fail("got both within and deep, want at most one")
    return features.ore([(_rule(old), new) for old, new in targets], size, hidden)

def boulder(block = "mossy_cobblestone", *, on = "#substrate_overworld"):
    """Returns a placed feature that sets a lump of a block, some three across, into the ground.

    on is the block, #tag or list of blocks that must lie under its position.

        on_surface(0.3) | boulder("andesite")
    """
    on_ground = modifiers.block_predicate_filter(matching(on, offset = (0, -1, 0)))
    return on_ground | features.block_blob(block, matching(on))

def _deep_form(block):
    deep = blocks.get(block).name.replace(":", ":deepslate_")
    return deep if deep.endswith("_ore") and deep in blocks.ids() else block

def _rule(pattern):
    return rules.tag_match(pattern[1:]) if pattern.startswith("#") else rules.block_match(pattern)

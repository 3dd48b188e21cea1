"""Trees of any wood in any of a few shapes.

To say where one goes, put a function of @std/placement.star before it, as in `on_surface(3) | tree("birch")`.
"""

load("@std/patch.star", "matching")

def _shape(height, trunk, foliage, room = trees.two_layers_feature_size()):
    return {"height": height, "trunk": trunk, "foliage": foliage, "room": room}

def _arching_trunk(height, rand_a, rand_b):
    return trees.cherry_trunk_placer(
        height,
        rand_a,
        rand_b,
        branch_count = ints.uniform(2, 3),
        branch_horizontal_length = ints.uniform(2, 3),
        branch_start_offset_from_top = {"min_inclusive": -4, "max_inclusive": -2},
        branch_end_offset_from_top = 0,
    )

_WIDE = trees.two_layers_feature_size(lower_size = 1, upper_size = 2)
_SHAPES = {
    "round": _shape((5, 7), trees.straight_trunk_placer, trees.blob_foliage_placer(2, 0, 3)),
    "slender": _shape((8, 11), trees.straight_trunk_placer, trees.fancy_foliage_placer(2, 1, 5)),
    "cone": _shape((7, 10), trees.straight_trunk_placer, trees.spruce_foliage_placer(2, 1, ints.uniform(2, 3))),
    "umbrella": _shape((6, 8), trees.forking_trunk_placer, trees.acacia_foliage_placer(2, 0)),
    "branching": _shape((9, 13), trees.fancy_trunk_placer, trees.fancy_foliage_placer(2, 3, 4)),
    "arching": _shape((7, 9), _arching_trunk, trees.cherry_foliage_placer(4, 0, 4, 0.3, 0.6, 0.1, 0.0)),
    "broad": _shape((7, 9), trees.dark_oak_trunk_placer, trees.jungle_foliage_placer(1, 1, 2), _WIDE),
    "giant": _shape((16, 22), trees.giant_trunk_placer, trees.mega_pine_foliage_placer(0, 0, ints.uniform(9, 12)), _WIDE),
    "bush": _shape((1, 1), trees.straight_trunk_placer, trees.bush_foliage_placer(2, 0, 1)),
}

# The names that tree takes as its shape.
SHAPES = _SHAPES.keys()

# The woods that tree knows, each with its usual shape.
WOODS = {
    "acacia": "umbrella",
    "birch": "slender",
    "cherry": "arching",
    "dark_oak": "broad",
    "jungle": "branching",
    "mangrove": "round",
    "oak": "round",
    "pale_oak": "broad",
    "poplar": "slender",
    "spruce": "cone",
}

_LEAVES = {"poplar": "yellow_poplar_leaves"}  # which come in three colours

def tree(wood = "oak", shape = None, *, height = None, leaves = None, decorators = [], on = None):
    """Returns a placed feature that grows a tree, where a sapling could stand.

    shape is one of round, slender, cone, umbrella, branching, arching, broad, giant
    and bush; by default it suits the wood. height is that of the trunk: a number,
    or (least, most). leaves is a block or a state provider, in place of the wood's
    own. on is the block, #tag or list of blocks that it must stand on, in place
    of a sapling's soil. The result's .feature is the tree without that test.

        on_surface(3) | tree("birch")
        tree("oak", "branching", leaves = "flowering_azalea_leaves", decorators = [trees.beehive(0.1)])
    """
    if wood not in WOODS:
        fail("got the wood %r, want one of %s" % (wood, ", ".join(WOODS)))
    shape = shape or WOODS[wood]
    if shape not in _SHAPES:
        fail("got the shape %r, want one of %s" % (shape, ", ".join(SHAPES)))
    parts = _SHAPES[shape]
    least, most = (height, height) if type(height) == "int" else height or parts["height"]
    if least < 1 or most < least:
        fail("got a height of %s, want at least 1, or (least, most)" % (height,))
    if on == None:
        soil = predicates.would_survive("oak_sapling")

        # This is the game's own rule, and the only one that it had before 26.1.
        becomes_dirt = predicates.not_(predicates.matching_block_tag("cannot_replace_below_tree_trunk"))
    else:
        soil = matching(on, offset = (0, -1, 0))
        becomes_dirt = predicates.matching_blocks(["grass_block", "mycelium"])
    return modifiers.block_predicate_filter(soil) | features.tree(
        trunk_provider = wood + "_log",
        foliage_provider = leaves or _LEAVES.get(wood, wood + "_leaves"),
        below_trunk_provider = states.rule_based([(becomes_dirt, "dirt")]),
        trunk_placer = parts["trunk"](least, most - least, 0),
        foliage_placer = parts["foliage"],
        minimum_size = parts["room"],
        decorators = decorators,
        ignore_vines = True,
    )

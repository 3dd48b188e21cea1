"""What the recordings' replays share."""

# All that the recorder kept of a scene with a tree.
_TREE_PROPERTIES = "age axis creaking_heart_state distance facing hanging natural persistent segment_amount tip waterlogged".split()

def flat_world(layers, min_y = -64, **options):
    """Returns a flat world from pairs of a top y and a block, from the bottom up."""
    bottoms = [min_y - 1] + [top for top, _ in layers]
    return worlds.flat(",".join(["%d*%s" % (top - below, block) for (top, block), below in zip(layers, bottoms)]), min_y = min_y, **options)

def _spelling(state, kept):
    pairs = [" %s=%s" % pair for pair in sorted(state.properties.items()) if kept != "tree" or pair[0] in _TREE_PROPERTIES]
    return state.name.removeprefix("minecraft:") + "".join(pairs)

def scene_digest(changes, kept, y_band):
    """Returns the number of changes that a scene's recorder saw, and its hash of them."""
    spelled = {state: _spelling(state, kept) for state in set([after for _, _, after in changes])}
    across, band = range(-24, 40), range(*y_band)
    lines = ["%d,%d,%d %s\n" % (x, y, z, spelled[after]) for (x, y, z), _, after in changes if x in across and z in across and y in band]
    return len(lines), math.fnv1a("".join(sorted(lines)))

"""Plain trees and level ground, for the tests of tree parts."""

load("parity.star", "SOURCES")

# The first air above a meadow.
FOOT = (8, 70, 8)

# The four directions and the six, in the game's orders.
SIDES = ["north", "east", "south", "west"]
DIRECTIONS = ["down", "up", "north", "south", "west", "east"]

_STEPS = dict(down = (0, -1, 0), up = (0, 1, 0), north = (0, 0, -1), south = (0, 0, 1), west = (-1, 0, 0), east = (1, 0, 0))

# A provider that always gives nothing.
NOTHING = states.rule_based([])

# Foliage that draws nothing and places nothing: a disc of radius 0 has no cell.
NO_FOLIAGE = trees.fancy_foliage_placer(0, 0, 0)

def meadow(top = "grass_block"):
    """Returns level ground under FOOT."""
    return worlds.flat("133*stone," + top)

def at(x, y, z):
    """Returns a position relative to FOOT."""
    return (FOOT[0] + x, FOOT[1] + y, FOOT[2] + z)

def toward(pos, direction, n = 1):
    """Returns the position n blocks from pos."""
    return tuple([p + n * step for p, step in zip(pos, _STEPS[direction])])

def pole(height):
    """Returns a straight trunk of a fixed height."""
    return trees.straight_trunk_placer(height, 0, 0)

def tree(trunk = pole(5), foliage = NO_FOLIAGE, *decorators, **fields):
    """Returns an oak with no leaves and no soil, unless told otherwise."""
    return features.tree("oak_log", "oak_leaves", NOTHING, trunk, foliage, trees.two_layers_feature_size(), list(decorators)).replace(**fields)

def stream_pairs(seeds = 4):
    """Returns equal pairs of streams, from both sources."""
    return [(source(seed * 7919), source(seed * 7919)) for source in SOURCES for seed in range(seeds)]

def draw_height(stream):
    """Makes the two draws of a trunk whose height is fixed."""
    stream.next_int(1)
    stream.next_int(1)

def shuffled(stream, items):
    """Returns a copy of items, shuffled as the game does."""
    items = list(items)
    for i in range(len(items), 1, -1):
        j = stream.next_int(i)
        items[i - 1], items[j] = items[j], items[i - 1]
    return items

def written(run, name):
    """Returns (pos, state) for each write of a block, in order."""
    return [(pos, state) for pos, state, _ in run.writes if state.matches(name)]

def places(run, name):
    """Returns where a block was written, each position once, in order."""
    return list({pos: None for pos, _ in written(run, name)})

def notes(run):
    """Returns (reason, pos, block) for each time the feature held back."""
    return [(e["reason"], e["pos"], e["state"].name) for e in run.events("note")]

"""Assertions for the tests of your own pack.

    load("@std/expect.star", "never_floats", "places_between", "stays_within_reach")

    def test_heather():
        packs.use("my_pack")
        hills = worlds.preset("hills", seed = 1, biome = "lab:heath")
        places_between("lab:heather", hills, 10, 40)
        stays_within_reach("lab:heather", hills)
        never_floats("lab:heather", hills)

Each takes a placed feature or its id, and a world. It places that once in each
of some chunks, every time in a fresh fork, so the world stays as it is and the
result is the same on every run. A failure names a chunk, and the call that
replays it. Each fails if nothing is placed at all, unless you ask for that.
"""

_FACES = [(0, -1, 0), (0, 1, 0), (-1, 0, 0), (1, 0, 0), (0, 0, -1), (0, 0, 1)]

def places_between(what, world, low, high, *, block = None, chunks = 64):
    """Checks that the feature changes between low and high blocks per chunk on average, and returns the average.

    block, if given, is the only block or #tag to count, or a list of them.
    """
    counts = {}
    for chunk in _area(chunks):
        changes = world.fork().place(what, chunk = chunk).changes
        counts[chunk] = len([new for _, _, new in changes if block == None or new.matches(block)])
    mean = sum(counts.values()) / len(counts)
    if mean < low or mean > high:
        worst = (min if mean < low else max)(counts, key = counts.get)
        _fail(what, world, worst, "got %s blocks per chunk over %d chunks, want %s to %s; chunk %s has %d" %
                                  (format(mean, ".2f"), chunks, low, high, worst, counts[worst]))
    return mean

def stays_within_reach(what, world, reach = 16, *, chunks = 64):
    """Checks that the feature places no block more than reach blocks outside its chunk.

    The default is the game's own limit, past which it drops the block and logs
    "setBlock in a far chunk".
    """
    for chunk, _, run in _trials(what, world, chunks):
        for pos, state, _ in run.writes:
            x, z = pos[0] - 16 * chunk[0], pos[2] - 16 * chunk[1]
            outside = max(-x, x - 15, -z, z - 15)
            if outside > reach:
                _fail(what, world, chunk, "got %s at %s, %d blocks outside chunk %s, want at most %d" % (state.name, pos, outside, chunk, reach))

def stays_between_heights(what, world, low, high, *, chunks = 64):
    """Checks that every block that the feature changes has a y from low to high."""
    for chunk, _, run in _trials(what, world, chunks):
        for pos, _, new in run.changes:
            if pos[1] < low or pos[1] > high:
                _fail(what, world, chunk, "got %s at %s, want a y from %d to %d" % (new.name, pos, low, high))

def never_floats(what, world, *, chunks = 64):
    """Checks that everything the feature builds is attached to something that was there before.

    New blocks that touch, if only at a corner as branches do, count as one piece.
    A piece must have a face against an old block that is solid, or lie on a liquid.
    """
    for chunk, after, run in _trials(what, world, chunks):
        built = {pos: new for pos, _, new in run.changes if not new.is_air and not new.is_liquid}
        for piece in _pieces(built):
            if not _is_held(after, piece, built):
                lowest = min(piece, key = lambda pos: pos[1])
                size = "alone" if len(piece) == 1 else "in a piece of %d blocks" % len(piece)
                _fail(what, world, chunk, "got %s floating at %s %s, want it attached" % (built[lowest].name, lowest, size))

def _area(chunks):
    """Returns so many chunks, in a near square."""
    if type(chunks) != "int" or chunks < 1:
        fail("got %r chunks, want a number of at least 1" % (chunks,))
    side = math.ceil(math.sqrt(chunks))
    return [(i // side, i % side) for i in range(chunks)]

def _trials(what, world, chunks):
    """Returns (chunk, fork, run) for each chunk. There is nothing to check unless one of them wrote."""
    trials = []
    for chunk in _area(chunks):
        fork = world.fork()
        trials.append((chunk, fork, fork.place(what, chunk = chunk)))
    if not any([run.writes for _, _, run in trials]):
        _fail(what, world, (0, 0), "got no blocks in %d chunks, want some to check" % chunks)
    return trials

def _pieces(positions):
    """Splits positions into the groups that touch."""
    left = set(positions)
    pieces = []
    while left:
        piece = [left.pop()]
        searched = 0
        while searched < len(piece):
            x, y, z = piece[searched]
            searched += 1
            for near in [(x + i, y + j, z + k) for i in (-1, 0, 1) for j in (-1, 0, 1) for k in (-1, 0, 1)]:
                if near in left:
                    left.remove(near)
                    piece.append(near)
        pieces.append(piece)
    return pieces

def _is_held(world, piece, built):
    for x, y, z in piece:
        if world.get((x, y - 1, z)).is_liquid and not _is_wet(world, (x, y, z)):
            return True
        for i, j, k in _FACES:
            near = (x + i, y + j, z + k)
            if near not in built and world.get(near).is_solid:
                return True
    return False

def _is_wet(world, pos):
    """Reports whether a block is under the surface of a liquid, and so does not lie on it."""
    return world.get((pos[0], pos[1] + 1, pos[2])).is_liquid

def _fail(what, world, chunk, message):
    name = what if type(what) == "string" else what.id
    call = "world.place(%s, chunk=%s)" % (repr(name) if name else "what", chunk)
    fail("%s: %s\nreplay it in the same world (seed %d): print(%s.explain())" % (name or "the feature", message, world.seed, call))

"""Checks hzsh against the game, on a save of your own.

    hzsh examples/check_save.star SAVE [DIMENSION]

It generates a sample of the save's chunks again from the seed, as hzsh verify
does, and counts how many of the ores land on a block that the game made the
same ore. The save is only read. Give --vanilla the game version that generated it.
"""

def is_ore(id):
    return id.endswith("_ore") or id == "minecraft:ancient_debris"

def check(path, dimension = "overworld", chunks = None):
    """Returns {ore: [predicted, found]} for a save."""
    result = worlds.verify(path, dimension, chunks = chunks)
    if not result.chunks:
        fail(result)
    print("%s, %d chunks, in an order fitted to the save" % (dimension, result.chunks))
    tally = {}
    for id, counts in result.blocks.items():
        if is_ore(id) and counts["predicted"]:
            row = tally.setdefault(id.removeprefix("minecraft:").removeprefix("deepslate_"), [0, 0])
            row[0] += counts["predicted"]
            row[1] += counts["both"]
    return tally

def report(tally):
    for ore, (predicted, found) in sorted(tally.items()):
        print(format(ore, "<18"), format(found, ">6"), "of", format(predicted, ">6"), format(100 * found / predicted, ">7.2f") + "%")

if len(args) in (1, 2):
    report(check(*args))
else:
    print("usage: hzsh examples/check_save.star SAVE [DIMENSION]")

"""Writes this pack's structures: hzsh run testdata/packs/ruins/build.star"""

def write(name, top, contents):
    world = worlds.flat("air")
    for pos, state in contents.items():
        world.set(pos, state)
    world.export((0, 0, 0), top, files.beside("data/lab/structure/%s.nbt" % name))

write("corner", (3, 0, 2), {(0, 0, 0): "gold_block", (3, 0, 0): "oak_log[axis=x]"})
write("row", (3, 0, 0), {(0, 0, 0): "dirt", (1, 0, 0): "cobblestone", (2, 0, 0): "obsidian", (3, 0, 0): "stone_slab"})

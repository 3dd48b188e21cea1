// Package worldfile moves blocks between worlds and files.
//
// Structure files (.nbt) and Sponge schematics (.schem) hold a box of blocks, which
// in memory is a structure.Template. [Copy] takes a template out of a world, and
// [Paste] puts one in. Package structure has the two encodings.
//
// A world file (.hzw) is hzsh's own format, and holds a whole world. A world has no
// edge, so the file stores only the chunks that were changed. For the rest it stores
// the recipe of the world's source: a preset with its seed, a list of layers, or the
// path of one of the game's saves. [OpenWorld] makes the source again, and lays the
// stored chunks over it.
//
// A world's biomes and features come from packs, so [Save] also puts a copy of each
// loaded pack in the file. [WithPacksOf] loads those copies, and must be called
// before the world is opened.
//
// Every version of the world file that was released stays readable. Blocks, biomes,
// stages and heightmaps are stored by name, so no file depends on how hzsh numbers them.
package worldfile

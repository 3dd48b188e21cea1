// Package synthetic makes the ground that features are tried on: superflat layers
// and seeded presets, under a layout of biomes.
//
// None of it is the game's terrain. A preset is a few octaves of integer noise,
// shaped to offer what features look for: slopes, shores, floors and ceilings.
//
// A preset makes a chunk in three steps. It starts from a base chunk of level rock
// and sea, which all its chunks share. Its draw function then raises, lowers and
// hollows each column by the noise, on a canvas that copies a section of the base only
// when it is written to. As it goes, it covers exposed rock with a surface: the grass,
// sand or nylium that suits the biome there. A biome's surface is guessed from its
// name, and failing that from its dimension and climate.
//
// A [Layout] says which biome is where. It does not change the shape of the ground.
//
// A world file stores only the recipe of its terrain, and [Rebuild] makes the terrain
// from that again. So a preset's blocks must never change, and a test pins them.
// Different terrain needs a new name.
package synthetic

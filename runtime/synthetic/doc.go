// Package synthetic makes the ground that features are tried on: superflat layers
// and seeded presets, under a layout of biomes.
//
// None of it is the game's terrain. A preset is a few octaves of integer noise,
// shaped to offer what features look for: slopes, shores, floors and ceilings.
package synthetic

package diff

import (
	"bytes"
	"slices"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/world"
)

// sameDimension reports whether a dimension has the same settings and climates in both versions.
func sameDimension(older, newer *datapack.Registry, id string) bool {
	before, oldErr := older.Dimension(id)
	after, newErr := newer.Dimension(id)
	if oldErr != nil || newErr != nil {
		return false
	}
	return before.Dimension == after.Dimension && sameClimates(older, newer, after.Biomes)
}

// sameClimates reports whether some biomes have the same climate in both versions.
func sameClimates(older, newer *datapack.Registry, biomes []string) bool {
	for _, id := range biomes {
		if !older.Has(datapack.Biomes, id) || !newer.Has(datapack.Biomes, id) {
			continue // asking for its climate would print a warning
		}
		b := world.BiomeNamed(id)
		if older.Rules().Climate(b) != newer.Rules().Climate(b) {
			return false
		}
	}
	return true
}

// supportFolders hold the files that can change what a feature does, without being part of its definition.
var supportFolders = []string{
	datapack.Templates,
	datapack.TagsOf(datapack.Blocks),
	datapack.TagsOf(datapack.Fluids),
	datapack.TagsOf(datapack.Features),
	datapack.TagsOf(datapack.PlacedFeatures),
	datapack.TagsOf(datapack.StateProviders),
	datapack.TagsOf(datapack.Biomes),
}

// sameFiles compares the files in some folders, byte for byte.
func (v versions) sameFiles(folders []string) bool {
	sameFile := func(oldFile, newFile *datapack.File) bool {
		oldIsVanilla := oldFile.Pack == v.old.Vanilla()
		newIsVanilla := newFile.Pack == v.new.Vanilla()
		if oldIsVanilla != newIsVanilla {
			return false
		}
		if oldIsVanilla { // the game's files are the same, but a pack's filter may hide one
			return (oldFile.HiddenBy == nil) == (newFile.HiddenBy == nil)
		}
		oldBytes, oldErr := oldFile.Bytes()
		newBytes, newErr := newFile.Bytes()
		return oldErr == nil && newErr == nil && bytes.Equal(oldBytes, newBytes)
	}
	for _, folder := range folders {
		for _, id := range slices.Concat(v.old.IDs(folder), v.new.IDs(folder)) {
			if !slices.EqualFunc(v.old.Versions(folder, id), v.new.Versions(folder, id), sameFile) {
				return false
			}
		}
	}
	return true
}

package datapack

import (
	"cmp"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// MissingTagsRefused is the first format whose game refuses a file that has a
// tag as a set, if the tag is missing or has been dropped.
var MissingTagsRefused = upgrade.FormatOf("1.21.2")

// A TagUse is how a file depends on a tag.
type TagUse uint8

// The uses, from the weakest.
const (
	NoUse  TagUse = iota
	AsName        // it tests blocks against the tag, which need not exist
	AsSet
)

// nameKeys are the keys whose "#tag" was only a name before 26.2.
var nameKeys = []string{"infiniburn", "cannot_replace", "invalid_blocks", "root_replaceable", "replaceable", "value"}

// setKeys gives the registry that a key draws on, where that is not blocks. Tags of
// different registries often share an id, as #village does.
var setKeys = map[string]string{
	"biomes": Biomes, "preferred_biomes": Biomes, "biome_is": Biomes,
	"features": PlacedFeatures, "base_features": Features, "carvers": Carvers,
	"fluids": Fluids, "structures": Structures, "structure_overrides": StructureSets,
}

// UseOfTags tells how a file depends on any of some tags of a registry, in the game of
// some format. It decodes nothing, so it serves for a file that is broken or is a mod's.
func (f *File) UseOfTags(registry string, ids []string, game upgrade.Format) TagUse {
	if f.Registry == Templates || holdsTags(f.Registry) {
		return NoUse
	}
	use := NoUse
	var search func(n *jsontree.Node, key string)
	search = func(n *jsontree.Node, key string) {
		for _, item := range n.Items {
			search(item, key)
		}
		for _, m := range n.Members {
			if codec.LoaderSetType(n) == "" {
				search(m.Value, m.Key)
			} else {
				search(m.Value, key)
			}
		}
		id := resource.Split(n.Text)
		if !n.Is(jsontree.String) || cmp.Or(setKeys[key], Blocks) != registry || !slices.Contains(ids, id.Full()) {
			return
		}
		wasName := slices.Contains(nameKeys, key) && f.Registry != Carvers && game < upgrade.FormatOf("26.2")
		switch {
		case id.Tag && !wasName:
			use = AsSet
		case id.Tag || key == "tag":
			use = max(use, AsName)
		}
	}
	// The upgrade may have emptied a tag that is dropped, so the file counts as it was written.
	if root, err := f.Original(); err == nil {
		search(root, "")
	}
	return use
}

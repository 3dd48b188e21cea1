package mod

import (
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/resource"
)

// IsLoaderID reports whether an id, as of a tag or a type, is in a namespace of the loaders' own.
func IsLoaderID(id string) bool {
	return slices.Contains([]string{"c", "forge", "neoforge", "fabric"}, resource.Split(id).Namespace)
}

// plainTags has the few tags of the loaders whose names say what they hold, by registry.
// The stones are from a model's memory. All the others' members vary between loaders
// and versions, and only the loader's jar can tell them.
var plainTags = map[string]map[string]string{
	codec.BiomeRegistry: {
		"c:is_overworld c:in_overworld": "#minecraft:is_overworld",
		"c:is_nether c:in_nether":       "#minecraft:is_nether",
		"c:is_end c:in_the_end":         "#minecraft:is_end",
	},
	codec.BlockRegistry: {
		"c:netherracks forge:netherrack": "netherrack",
		"c:end_stones forge:end_stones":  "end_stone",
		"c:stones forge:stone":           "stone granite diorite andesite deepslate tuff",
	},
}

// LoaderTagEntries returns what the loaders put in one of their tags, or nil if hzsh does not know.
func LoaderTagEntries(registry, id string) []string {
	for ids, entries := range plainTags[registry] {
		if slices.Contains(strings.Fields(ids), id) {
			return strings.Fields(entries)
		}
	}
	return nil
}

// ShipsLoaderTags reports whether the manifest is that of the jar in which a loader has its tags.
func (m *Manifest) ShipsLoaderTags() bool {
	return slices.ContainsFunc(m.IDs, func(id string) bool {
		return id == NeoForge.ID() || id == Forge.ID() || strings.HasPrefix(id, "fabric-convention-tags")
	})
}

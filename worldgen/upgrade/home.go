package upgrade

import (
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// homes finds the dimension that a biome is meant for. A biome's file does not say, yet
// since 1.21.11 it takes whatever it leaves out from that dimension's type.
type homes struct {
	tree    func(registry, id string) *node // of any version, or nil
	ids     func(registry string) []string
	members func(biomeTag string) []string
}

func (u *upgrader) homes() homes {
	return homes{
		ids: u.stack.IDs,
		tree: func(registry, id string) *node {
			file, _ := u.stack.Original(registry, id)
			return file.Root
		},
		members: func(tag string) []string {
			if !u.hasFile(biomeTagRegistry, tag) {
				return nil
			}
			members, err := u.stack.Tag(biomeRegistry, resource.Qualify(tag))
			if err != nil {
				return nil // the game drops the whole tag
			}
			return members
		},
	}
}

func (w *writer) homes() homes {
	return homes{tree: w.Library.Tree, ids: w.Library.IDs, members: func(tag string) []string {
		members, _ := w.Library.Tag(biomeRegistry, resource.Qualify(tag)) // without the game's data there is none
		return members
	}}
}

func (h homes) isTagged(biome, tag string) bool {
	return slices.Contains(h.members(tag), resource.Qualify(biome))
}

// typeOf returns the type of a biome's dimension. It goes by vanilla's own biomes and tags, then
// by the dimensions that name the biome, and otherwise takes the overworld.
func (h homes) typeOf(biome string) *node {
	for _, s := range skies {
		if hasWord(s.biomes, shorten(biome)) || h.isTagged(biome, s.biomeTag) {
			return h.vanillaType(s)
		}
	}
	dimensions := h.tree(presetRegistry, resource.Qualify("normal")).Get("dimensions").Children()
	for _, name := range h.ids(dimensionRegistry) {
		dimensions = append(dimensions, h.tree(dimensionRegistry, name))
	}
	for _, dimension := range dimensions {
		if h.generates(dimension.Get("generator"), biome) {
			return h.resolve(dimension.Get("type"))
		}
	}
	return h.vanillaType(overworldSky)
}

func (h homes) generates(generator *node, biome string) bool {
	source := generator.Get("biome_source")
	holders := []*node{generator.Get("settings").Get("biome"), source.Get("biome")}
	for _, entry := range itemsOf(source.Get("biomes")) {
		holders = append(holders, entry, entry.Get("biome"))
	}
	return slices.ContainsFunc(holders, func(n *node) bool {
		return nameOf(n) == shorten(biome) || tagOf(n) != "" && h.isTagged(biome, tagOf(n))
	})
}

// vanillaType returns the type of one of the game's three dimensions, which a pack may have changed.
func (h homes) vanillaType(s sky) *node {
	if dimension := h.tree(dimensionRegistry, resource.Qualify(s.name)); has(dimension, "type") {
		return h.resolve(dimension.Get("type"))
	}
	return h.resolve(text(s.name))
}

// resolve needs no game data for the game's own types.
func (h homes) resolve(dimensionType *node) *node {
	if !dimensionType.Is(jsontree.String) {
		return dimensionType
	}
	if tree := h.tree(dimensionTypeRegistry, resource.Qualify(dimensionType.Text)); tree != nil {
		return tree
	}
	s, _ := skyNamed(nameOf(dimensionType))
	return object().Set("skybox", text(s.skybox)).Set("attributes", s.vanillaAttributes())
}

func (h homes) skyOf(biome string) sky { return skyOf(h.typeOf(biome)) }

// attributesOf returns those that a biome inherits. They must not be changed.
func (h homes) attributesOf(biome string) attributes { return attributesOf(h.typeOf(biome)) }

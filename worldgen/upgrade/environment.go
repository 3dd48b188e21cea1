package upgrade

import (
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
)

// This file leads to the conversions of what shapes play rather than blocks: biomes, dimension
// types and structures. They work on whole files and not by steps, since several old keys
// may make one attribute, and a biome's tags and its dimension have a say in it.

func (u *upgrader) upgradeEnvironment() {
	if !u.root.Is(jsontree.Object) {
		return
	}
	switch u.file.Registry {
	case biomeRegistry:
		u.upgradeBiome(u.root)
	case structureRegistry:
		u.upgradeStructure(u.root)
	case structureSetRegistry:
		u.upgradeStructureSet(u.root)
	case poolRegistry:
		u.upgradePool(u.root)
	case flatPresetRegistry:
		u.upgradeFlatPreset(u.root)
	}
	for _, dimensionType := range dimensionTypesIn(u.file.Registry, u.root) {
		u.upgradeDimensionType(dimensionType)
	}
	for _, spawn := range addedSpawns(u.file.Registry, u.root) {
		u.joinCounts(spawn)
	}
}

func (w *writer) downgradeEnvironment() {
	root := w.file.Root
	if !root.Is(jsontree.Object) {
		return
	}
	switch w.file.Registry {
	case biomeRegistry:
		w.writeBiome(root)
	case structureRegistry:
		w.writeStructure(root)
	case structureSetRegistry:
		w.writeStructureSet(root)
	case poolRegistry:
		w.writePool(root)
	case flatPresetRegistry:
		w.writeFlatPreset(root)
	case structureTagRegistry, tagRegistryPrefix + structureSetRegistry, tagRegistryPrefix + poolRegistry:
		w.writeLayoutTag(root)
	}
	for _, dimension := range dimensionsIn(w.file.Registry, root) {
		if generator := dimension.Get("generator"); typeOf(generator) == "flat" {
			w.writeFlatSettings(generator.Get("settings"))
		}
	}
	for _, dimensionType := range dimensionTypesIn(w.file.Registry, root) {
		w.writeDimensionType(dimensionType)
	}
	for _, spawn := range addedSpawns(w.file.Registry, root) {
		w.writeSpawn(spawn)
	}
}

// objectsAmong leaves anything else for the decoder to refuse.
func objectsAmong(nodes []*node) []*node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return !n.Is(jsontree.Object) })
}

// A gainedKey is an optional key that older versions ignore.
type gainedKey struct {
	since Format
	key   string
	idle  string // the text of the value that changes nothing, if there is one
}

func (k gainedKey) isIdle(value *node) bool {
	switch {
	case value.Is(jsontree.Array):
		return len(value.Items) == 0
	case value.Is(jsontree.Object):
		return !slices.ContainsFunc(value.Children(), func(n *node) bool { return !k.isIdle(n) })
	case value.Is(jsontree.Number):
		return jsontree.Equal(value, &node{Kind: jsontree.Number, Text: k.idle})
	}
	return value == nil || value.Text == k.idle
}

// dropGained takes out the keys that came after the pack's own version, which 26.3 would put to use.
func (u *upgrader) dropGained(n *node, keys []gainedKey) {
	for _, k := range keys {
		if !u.file.allBefore(k.since) || !has(n, k.key) {
			continue
		}
		u.note(Manual, &node{Place: placeOfKey(n, k.key)}, "put it back if it is meant to count",
			"%s ignores %q, which is new in %s, so it is left out", u.file.version(), k.key, k.since.Version())
		n.Remove(k.key)
	}
}

// dropRetired takes out the keys that had gone by the pack's own version. They are separated by spaces.
func (u *upgrader) dropRetired(n *node, keys string, since Format) {
	if !u.file.allFrom(since) {
		return
	}
	found := keysAmong(n, keys)
	if len(found) > 0 {
		u.note(Manual, &node{Place: placeOfKey(n, found[0])}, "write attributes for those that are meant to count",
			"the game has ignored these since %s, so they are left out: %s", since.Version(), strings.Join(found, ", "))
	}
	removeKeys(n, keys)
}

// keysAmong returns those that n has of some keys, which are separated by spaces.
func keysAmong(n *node, keys string) []string {
	return slices.DeleteFunc(strings.Fields(keys), func(key string) bool { return !has(n, key) })
}

// leaveOut says that the target does without n, which what names and which came with a format.
func (w *writer) leaveOut(n *node, since Format, what, fix string) {
	w.note(Manual, n, fix, "%s is new in %s, and is left out", what, since.Version())
}

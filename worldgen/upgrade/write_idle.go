package upgrade

import (
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file finds the overrides of features that came to the game after the target's version. They would do nothing there.

// possibleUsers gives, for each registry that is looked at, those whose files can name its members.
var possibleUsers = map[string][]string{
	featureRegistry: {featureRegistry, placedRegistry, biomeRegistry, poolRegistry, lithostitchedRegistry},
	placedRegistry:  append([]string{featureRegistry, placedRegistry, biomeRegistry, poolRegistry}, modifierRegistries...),
}

const lithostitchedRegistry = "lithostitched/worldgen_modifier"

var modifierRegistries = []string{"neoforge/biome_modifier", "forge/biome_modifier", lithostitchedRegistry}

// overridesNothing reports whether the file has an id of the game's that the target lacks, and that no pack puts to use.
func (w *writer) overridesNothing() bool {
	_, isPlant := w.wholesOf(shorten(w.file.ID))
	return !(isPlant && w.file.Registry == featureRegistry) && w.isIdle(w.file.Registry, w.file.ID, map[[2]string]bool{})
}

// isIdle is overridesNothing for any file. Those in asked are being, or have been, found idle.
func (w *writer) isIdle(registry, id string, asked map[[2]string]bool) bool {
	if possibleUsers[registry] == nil || !w.lacksID(registry, w.formerID(registry, id)) {
		return false
	}
	asked[[2]string{registry, id}] = true
	for _, users := range append(slices.Clone(possibleUsers[registry]), tagRegistryPrefix+registry) {
		for _, user := range w.Library.IDs(users) {
			isUser := !asked[[2]string{users, user}] && w.Library.Defines(users, user) && names(w.Library.Tree(users, user), id)
			if isUser && !w.isIdle(users, user, asked) {
				return false
			}
		}
	}
	return true
}

// names reports whether any string in a tree is an id.
func names(tree *node, id string) bool {
	for n := range tree.All() {
		if n.Is(jsontree.String) && resource.Qualify(n.Text) == id {
			return true
		}
	}
	return false
}

func (w *writer) noteNothingToOverride() {
	w.note(Differs, &node{}, "", "left out, since the game had no such file to override in %s", w.Format.Version())
}

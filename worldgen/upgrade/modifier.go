package upgrade

import (
	"path"
	"strings"

	"hzsh/worldgen/jsontree"
)

// isModifierRegistry reports whether a folder holds the biome modifiers of a loader or of Lithostitched.
func isModifierRegistry(registry string) bool {
	return strings.HasSuffix(path.Base(registry), "_modifier")
}

// modifier visits the features and carvers that a modifier names or writes out. Its
// features are visited as one step of a biome, since the same ids have changed in both.
func (w walker) modifier(root *node) {
	if features := root.Get("features"); features != nil {
		w.file(biomeRegistry, jsontree.NewObject().Set("features", list(features)))
	}
	w.walk(site{node: root.Get("stacked_feature"), role: placedRole}, "")
	w.walk(site{node: root.Get("redirect_to"), role: featureRole}, "")
	w.walk(site{node: root.Get("carvers"), role: carverRole}, "")
}

// noteSplitBases is for a modifier that stacks a feature on one of vanilla's old patches.
func (u *upgrader) noteSplitBases() {
	if !isModifierRegistry(u.file.Registry) {
		return
	}
	for _, base := range itemsOf(u.root.Get("base_features")) {
		if s, isSplit := u.oldReference(nameOf(base)); isSplit {
			u.note(Manual, base, "stack on "+s.new+", which runs once for each plant, or add a placed feature of your own",
				"%s has not been a whole patch since %s", s.old, s.since.Version())
		}
	}
}

// joinForgeConditions states the list of conditions that Forge read in 1.20.1 as the one that it has read since.
func (u *upgrader) joinForgeConditions() {
	conditions := u.root.Get("forge:conditions")
	if conditions.Is(jsontree.Array) && u.declaresBefore(v1_20_2) && !has(u.root, "forge:condition") {
		u.root.Set("forge:condition", object().Set("type", jsontree.NewString("forge:and")).Set("values", conditions.Clone()))
	}
}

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

// walkModifier visits the features and carvers that a modifier names or writes out. Its
// features are visited as one step of a biome, since the same ids have changed in both.
func walkModifier(root *node, visit func(site)) {
	if features := root.Get("features"); features != nil {
		walkFile(biomeRegistry, jsontree.NewObject().Set("features", list(features)), visit)
	}
	walk(site{node: root.Get("stacked_feature"), role: placedRole}, "", visit)
	walk(site{node: root.Get("redirect_to"), role: featureRole}, "", visit)
	walk(site{node: root.Get("carvers"), role: carverRole}, "", visit)
}

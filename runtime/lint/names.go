package lint

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/placement"
)

// ModifierName gives a modifier's type, and its index if it is in the outermost chain.
func (f *Flow) ModifierName(m placement.Modifier) string {
	name := m.Meta().Type().Name
	if i := slices.Index(f.Placed.Placement, m); i >= 0 {
		return fmt.Sprintf("%s (index %d)", name, i)
	}
	return "a nested " + name
}

// PathName names the path to the leaf, by ids or else by types. A nested placed
// feature with no id goes by its place in its file.
func (l Leaf) PathName() string {
	var names []string
	for i, def := range l.Path {
		meta := def.Meta()
		_, isPlaced := def.(*placement.Placed)
		switch {
		case !isPlaced || meta.ID() != "" || i == 0:
			names = append(names, meta.Title())
		case meta.Source().Path() != "":
			names = append(names, meta.Source().Path())
		}
	}
	return strings.Join(slices.Compact(names), " > ")
}

// FeaturePath returns the end of the leaf's path: its feature, and the placed feature that holds it.
func (l Leaf) FeaturePath() []codec.Definition { return l.Path[len(l.Path)-2:] }

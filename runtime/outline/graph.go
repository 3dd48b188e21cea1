package outline

import (
	"fmt"
	"slices"

	"hzsh/runtime/console"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
)

// inlineWidth is the longest value that is not broken into branches.
const inlineWidth = 72

// Graph draws def as a tree, without the fields that hold their default. A named
// definition inside it is expanded where it first appears, and so is a large one
// that a script has used many times.
func Graph(def codec.Definition, screen console.Screen) string {
	g := grapher{screen, map[string]bool{}, map[*codec.Def]bool{}}
	return screen.Tree(g.definition("", def))
}

// A grapher is one graph in the making.
type grapher struct {
	screen   console.Screen
	expanded map[string]bool     // the named definitions that have been shown, by family and id
	shared   map[*codec.Def]bool // the inline members of Shared families that have been
}

func (g grapher) definition(prefix string, def codec.Definition) console.Branch {
	meta := def.Meta()
	b := console.Branch{Text: prefix + g.screen.Paint(meta.Type().Name, console.Cyan)}
	if meta.ID() != "" || meta.Label() != "" {
		b.Text += " " + g.screen.Paint(console.Safe(meta.ID()+meta.Label()), console.Bold)
	}
	if g.isRepeat(meta) {
		b.Text += g.screen.Paint(" (as above)", console.Faint)
		return b
	}
	if placed, ok := def.(*placement.Placed); ok { // in the order in which it runs
		for _, m := range placed.Placement {
			b.Branches = append(b.Branches, g.value("", jsontree.Embed(m)))
		}
		b.Branches = append(b.Branches, g.definition("", placed.Feature))
		return b
	}
	for _, a := range codec.Attributes(def) {
		if !a.IsDefault {
			b.Branches = append(b.Branches, g.value(a.Field.Name, a.Value))
		}
	}
	return b
}

// isRepeat reports whether a definition has been expanded, and notes that it now is.
func (g grapher) isRepeat(meta *codec.Def) (repeat bool) {
	if family := meta.Type().Family; meta.ID() != "" {
		repeat = g.expanded[family.Name+meta.ID()]
		g.expanded[family.Name+meta.ID()] = true
	} else if family.Shared {
		repeat = g.shared[meta]
		g.shared[meta] = true
	}
	return repeat
}

// value returns the branch of a field or an item: one line if it fits, or else a branch for each part.
func (g grapher) value(name string, n *jsontree.Node) console.Branch {
	prefix := ""
	if name != "" {
		prefix = g.screen.Paint(name+":", console.Faint) + " "
	}
	if text, ok := Inline(n); ok && (console.Width(text) <= inlineWidth || n.Kind == jsontree.String) {
		return console.Branch{Text: prefix + text}
	}
	items := n.Items
	switch v := n.Value.(type) {
	case nil:
		// It is a plain list or object.
	case codec.Definition:
		return g.definition(prefix, v)
	case codec.Tuple:
		items = v
	default:
		return console.Branch{Text: prefix + Value(n)}
	}
	b := console.Branch{Text: g.screen.Paint(name, console.Faint)}
	for i, item := range items {
		b.Branches = append(b.Branches, g.value(fmt.Sprint(i), item))
	}
	for _, m := range n.Members {
		b.Branches = append(b.Branches, g.value(m.Key, m.Value))
	}
	return b
}

// Inline is Value for what may stand on one line of a graph, if it is short enough. It
// reports false for a value that holds a feature, something named, or a great many definitions.
func Inline(n *jsontree.Node) (text string, ok bool) {
	room := inlineWidth
	if !mayBeInline(n, &room) {
		return "", false
	}
	return Value(n), true
}

// mayBeInline reports whether n holds no feature and nothing named, neither of which
// is squeezed onto a line. Each definition in it takes up at least one column of the
// room, which ends the search in a graph that shares its parts.
func mayBeInline(n *jsontree.Node, room *int) bool {
	parts := slices.Clone(n.Items)
	for _, m := range n.Members {
		parts = append(parts, m.Value)
	}
	switch v := n.Value.(type) {
	case codec.Definition:
		*room--
		if *room < 0 || v.Meta().ID() != "" || v.Meta().Type().Family.Group == placement.FeatureGroup {
			return false
		}
		for _, a := range codec.Attributes(v) {
			if !a.IsDefault {
				parts = append(parts, a.Value)
			}
		}
	case codec.Tuple:
		parts = v
	}
	return !slices.ContainsFunc(parts, func(part *jsontree.Node) bool { return !mayBeInline(part, room) })
}

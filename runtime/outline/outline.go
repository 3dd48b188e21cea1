// Package outline puts definitions into few words: a value on one line, or a
// whole definition as a graph.
package outline

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// Short drops the minecraft namespace from each id in text, and makes it safe to print.
func Short(text string) string { return console.Safe(resource.ShortenAll(text)) }

// Field returns the value of one of def's fields, or nil if it has no such field.
func Field(def codec.Definition, name string) *jsontree.Node {
	for _, a := range codec.Attributes(def) {
		if a.Field.Name == name {
			return a.Value
		}
	}
	return nil
}

// Value gives a field's value on one line: 8, 2..5, oak_log[axis=y], not(solid).
func Value(n *jsontree.Node) string {
	switch v := n.Value.(type) {
	case codec.Definition:
		return inline(v)
	case block.State:
		if v == v.Block().Default() {
			return Short(v.Block().Name())
		}
		return Short(v.String())
	case geom.Pos:
		return fmt.Sprintf("%d,%d,%d", v.X, v.Y, v.Z)
	case codec.Tuple:
		return "(" + values(v) + ")"
	}
	switch n.Kind {
	case jsontree.Array:
		return "[" + values(n.Items) + "]"
	case jsontree.Object:
		var parts []string
		for _, m := range n.Members {
			parts = append(parts, m.Key+" "+Value(m.Value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case jsontree.String:
		return Short(n.Text)
	}
	return strings.TrimSpace(string(n.Compact()))
}

func values(nodes []*jsontree.Node) string {
	parts := make([]string, len(nodes))
	for i, n := range nodes {
		parts[i] = Value(n)
	}
	return strings.Join(parts, ", ")
}

func inline(def codec.Definition) string {
	meta := def.Meta()
	if meta.ID() != "" || meta.Label() != "" {
		return Short(meta.Title())
	}
	given := slices.DeleteFunc(codec.Attributes(def), func(a codec.Attribute) bool { return a.IsDefault })
	name := meta.Type().Name
	switch {
	case len(given) == 0:
		return name
	case name == "constant" || name == "absolute" || name == "simple":
		return Value(given[0].Value)
	case name == "uniform" && len(given) == 2:
		return Value(given[0].Value) + ".." + Value(given[1].Value)
	case len(given) == 1 && given[0].Field.Required():
		return name + "(" + Value(given[0].Value) + ")"
	}
	parts := make([]string, len(given))
	for i, a := range given {
		parts[i] = a.Field.Name + "=" + Value(a.Value)
	}
	return name + "(" + strings.Join(parts, ", ") + ")"
}

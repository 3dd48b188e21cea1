package check

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hzsh/runtime/outline"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/placement"
)

// The engine's types are its own, so checks read them as scripts do: by the
// names that they have in JSON.

func kind(def codec.Definition) string { return def.Meta().Type().Name }

func is(def codec.Definition, kinds ...string) bool { return slices.Contains(kinds, kind(def)) }

// field returns nil for a field that def lacks.
func field(def codec.Definition, name string) *jsontree.Node { return outline.Field(def, name) }

// fieldAs returns the definition, state or position that a field holds.
func fieldAs[T any](def codec.Definition, name string) (value T) {
	if n := field(def, name); n != nil {
		value, _ = n.Value.(T)
	}
	return value
}

func number(n *jsontree.Node) (x float64) {
	if n != nil {
		x, _ = strconv.ParseFloat(n.Text, 64) // it is the encoder's own text
	}
	return x
}

// nested returns the placed features directly inside a feature.
func nested(f placement.Feature) (children []*placement.Placed) {
	for _, child := range codec.Children(f) {
		if placed, ok := child.Definition.(*placement.Placed); ok {
			children = append(children, placed)
		}
	}
	return children
}

// first returns the first definition of one of the kinds in or under the given ones, or nil.
func first[T codec.Definition](defs []T, kinds ...string) (found codec.Definition) {
	for _, def := range defs {
		codec.Walk(def, func(inner codec.Definition) bool {
			if found == nil && is(inner, kinds...) {
				found = inner
			}
			return found == nil
		})
	}
	return found
}

// nesting gives the way down from a placed feature, by ids or else types.
func nesting(path []codec.Definition) string {
	var titles []string
	for i, def := range path {
		if _, isPlaced := def.(*placement.Placed); !isPlaced || def.Meta().ID() != "" || i == 0 {
			titles = append(titles, def.Meta().Title())
		} else if written := def.Meta().Source().Path(); written != "" {
			titles = append(titles, written)
		}
	}
	return strings.Join(slices.Compact(titles), " > ")
}

// modifierName gives a modifier's type, and its index if it is in the subject's own chain.
func (s *subject) modifierName(m codec.Definition) string {
	if i := slices.IndexFunc(s.placed.Placement, func(own placement.Modifier) bool { return own == m }); i >= 0 {
		return fmt.Sprintf("%s (index %d)", kind(m), i)
	}
	return "a nested " + kind(m)
}

package upgrade

import (
	"slices"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/jsontree"
)

// alike reports whether two parts of 26.3's features mean the same, however each is spelt.
func alike(a, b *node) bool { return jsontree.Equal(shortest(a), shortest(b)) }

// shortest returns a copy of n with one spelling for each thing that has several.
func shortest(n *node) *node {
	switch {
	case n == nil:
		return nil
	case n.Kind == jsontree.String && tagOf(n) != "":
		return text("#" + tagOf(n))
	case n.Kind == jsontree.String:
		return text(nameOf(n))
	case n.Kind == jsontree.Array && len(n.Items) == 1:
		return shortest(n.Items[0])
	case n.Kind == jsontree.Array:
		items := list()
		for _, item := range n.Items {
			items.Items = append(items.Items, shortest(item))
		}
		return items
	case n.Kind != jsontree.Object:
		return n
	case typeOf(n) == "simple":
		return shortest(n.Get("state"))
	case typeOf(n) == "constant":
		return shortest(n.Get("value"))
	case isState(n):
		return text(stateText(n))
	}
	fields := object()
	for _, m := range n.Members {
		isNoOffset := m.Key == "offset" && jsontree.Equal(m.Value, triple(0, 0, 0))
		if !isRemark(m.Key) && !isNoOffset {
			fields.Members = append(fields.Members, jsontree.Member{Key: m.Key, Value: shortest(m.Value)})
		}
	}
	return fields
}

// isState reports whether n has the long form of a block state, and nothing else.
func isState(n *node) bool {
	isOther := func(m jsontree.Member) bool { return m.Key != "id" && m.Key != "properties" && !isRemark(m.Key) }
	return n.Get("id").Is(jsontree.String) && !slices.ContainsFunc(n.Members, isOther)
}

// stateText gives a state's block, and then those of its properties that are not the default.
func stateText(state *node) string {
	name := nameOf(state.Get("id"))
	defaults := map[string]string{}
	if b, ok := block.Lookup(name); ok {
		for _, p := range b.Default().Pairs() {
			defaults[p.Key] = p.Value
		}
	}
	words := []string{name}
	if properties := state.Get("properties"); properties != nil {
		for _, m := range properties.Members {
			if defaults[m.Key] != m.Value.Text {
				words = append(words, m.Key+"="+m.Value.Text)
			}
		}
	}
	slices.Sort(words[1:])
	return strings.Join(words, " ")
}

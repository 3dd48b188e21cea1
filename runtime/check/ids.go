package check

import (
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// namesIn returns the ids and #tags of a holder set or of a tag's values, in full.
func namesIn(set *jsontree.Node) []string {
	items := []*jsontree.Node{set}
	if set.Is(jsontree.Array) {
		items = set.Items
	}
	var names []string
	for _, item := range items {
		if id := item.Get("id"); id != nil {
			item = id
		}
		if !item.Is(jsontree.String) {
			continue
		}
		if id, err := resource.Parse(item.Text); err == nil {
			names = append(names, id.String())
		}
	}
	return names
}

// expand puts the members of each #tag in its place.
func (c *checker) expand(registry string, names []string) []string {
	var ids []string
	for _, name := range names {
		if strings.HasPrefix(name, "#") {
			members, _ := c.registry.Tag(registry, name) // a faulty tag still gives what is sound
			ids = append(ids, members...)
		} else {
			ids = append(ids, name)
		}
	}
	return ids
}

// without returns the names that are not among the others.
func without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}

// distinctBy returns the first item of each key.
func distinctBy[T any, K comparable](items []T, keyOf func(T) K) []T {
	var distinct []T
	seen := map[K]bool{}
	for _, item := range items {
		key := keyOf(item)
		if !seen[key] {
			seen[key] = true
			distinct = append(distinct, item)
		}
	}
	return distinct
}

package check

import (
	"maps"
	"slices"
)

// postorder returns what the starts lead to and is not yet seen, in the order that
// a depth-first search leaves it. It marks all that it returns as seen.
func postorder[T comparable](starts []T, next func(T) []T, seen map[T]bool) []T {
	var order []T
	var visit func(T)
	visit = func(node T) {
		if seen[node] {
			return
		}
		seen[node] = true
		for _, after := range next(node) {
			visit(after)
		}
		order = append(order, node)
	}
	for _, start := range starts {
		visit(start)
	}
	return order
}

// edges is a directed graph of names.
type edges map[string][]string

func (e edges) from(name string) []string { return e[name] }

// components returns the strongly connected sets of more than one name, by
// Kosaraju's two passes.
func components(names []string, next edges) [][]string {
	previous := edges{}
	for _, name := range slices.Sorted(maps.Keys(next)) {
		for _, after := range next[name] {
			previous[after] = append(previous[after], name)
		}
	}
	var sets [][]string
	seen := map[string]bool{}
	for _, name := range slices.Backward(postorder(names, next.from, map[string]bool{})) {
		set := postorder([]string{name}, previous.from, seen)
		if len(set) > 1 {
			slices.Reverse(set)
			sets = append(sets, set)
		}
	}
	return sets
}

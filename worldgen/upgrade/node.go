package upgrade

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file reads and changes single nodes of JSON. build.go makes new ones.

type node = jsontree.Node

// nameOf returns the id that n holds, less vanilla's namespace, or "" if n is
// no string. Another namespace stays, so that it equals no vanilla name.
func nameOf(n *node) string {
	if !n.Is(jsontree.String) {
		return ""
	}
	return shorten(n.Text)
}

// shorten also drops a bare colon, which the game reads as its own namespace.
func shorten(id string) string {
	return strings.TrimPrefix(strings.TrimPrefix(id, resource.Minecraft+":"), ":")
}

// tagOf returns the name of the tag that n holds as "#id", or "".
func tagOf(n *node) string {
	if n.Is(jsontree.String) && strings.HasPrefix(n.Text, "#") {
		return shorten(n.Text[1:])
	}
	return ""
}

func typeOf(n *node) string { return nameOf(n.Get("type")) }

func isModded(n *node) bool { return strings.Contains(typeOf(n), ":") }

// hasModsType is isModded for all the keys that the game keeps a type under.
func hasModsType(n *node) bool {
	isMods := func(key string) bool { return strings.Contains(nameOf(n.Get(key)), ":") }
	return slices.ContainsFunc([]string{"type", "processor_type", "predicate_type", "element_type"}, isMods)
}

func has(n *node, key string) bool { return n.Get(key) != nil }

// itemsOf returns the items of a list, or n itself if it stands for a list of one.
func itemsOf(n *node) []*node {
	switch {
	case n == nil:
		return nil
	case n.Kind == jsontree.Array:
		return n.Items
	}
	return []*node{n}
}

func isBool(n *node, value bool) bool {
	return n.Is(jsontree.Bool) && n.Text == strconv.FormatBool(value)
}

func floatOf(n *node) (float64, bool) {
	if !n.Is(jsontree.Number) {
		return 0, false
	}
	f, err := strconv.ParseFloat(n.Text, 64)
	return f, err == nil
}

// intOf drops a fraction, as the game does. It refuses what no Java int holds.
func intOf(n *node) (int64, bool) {
	f, ok := floatOf(n)
	if !ok || math.Abs(f) > math.MaxInt32 {
		return 0, false
	}
	return int64(f), true
}

// replace makes old, wherever it is referred to, into with. It keeps its place.
func replace(old, with *node) {
	place := old.Place
	*old = *with
	old.Place = place
}

// rekey renames a key where it stands.
func rekey(n *node, old, new string) {
	if !has(n, old) {
		return
	}
	n.Remove(new)
	for i, m := range n.Members {
		if m.Key == old {
			n.Members[i].Key = new
		}
	}
}

// removeKeys takes keys that are separated by spaces.
func removeKeys(n *node, keys string) {
	if n.Is(jsontree.Object) {
		for key := range strings.FieldsSeq(keys) {
			n.Remove(key)
		}
	}
}

// hoist moves the members of the object under key up into n.
func hoist(n *node, key string) {
	inner := n.Remove(key)
	inner.Remove("type")
	moved := keysOf(inner)
	n.Members = append(slices.DeleteFunc(n.Members, func(m jsontree.Member) bool { return moved[m.Key] }), inner.Members...)
}

// keysOf spares an object with very many keys a search for each of them.
func keysOf(n *node) map[string]bool {
	keys := make(map[string]bool, len(n.Members))
	for _, m := range n.Members {
		keys[m.Key] = true
	}
	return keys
}

// hidesFields reports whether the object under key has fields that n lacks. A
// pack for many versions may well state them in both places.
func hidesFields(n *node, key string) bool {
	inner := n.Get(key)
	if inner == nil {
		return false
	}
	outer := keysOf(n)
	return slices.ContainsFunc(inner.Members, func(m jsontree.Member) bool { return !outer[m.Key] })
}

func fieldOr(n *node, key string, fallback *node) *node {
	if value := n.Get(key); value != nil {
		return value
	}
	return fallback
}

func isString(n *node) bool { return n.Is(jsontree.String) }

// placeOfKey returns nowhere if n, which may be nil, lacks the key.
func placeOfKey(n *node, key string) jsontree.Place {
	if n != nil {
		for _, m := range slices.Backward(n.Members) {
			if m.Key == key {
				return m.Place
			}
		}
	}
	return jsontree.Place{}
}

func sizeOf(tree *node) (size int) {
	for range tree.All() {
		size++
	}
	return size
}

package jsontree

import (
	"slices"
	"strings"
)

// Merge returns mine, with the changes that lead from base to theirs made to it.
//
// Base and theirs are written by a program. Mine is an author's spelling of something
// like base: it may order keys otherwise, spell out defaults, and have keys and items
// of its own. All that stays, wherever base and theirs agree. Where they differ and
// mine has another shape than they have, theirs wins.
//
// No argument is changed, but the result shares nodes with mine and theirs.
func Merge(base, mine, theirs *Node) *Node {
	switch {
	case Equal(base, theirs):
		return mine
	case base.Is(Object) && mine.Is(Object) && theirs.Is(Object) && isTyped(base) == isTyped(mine):
		return mergeObjects(base, mine, theirs)
	case base.Is(Array) && mine.Is(Array) && theirs.Is(Array):
		return &Node{Kind: Array, Items: mergeItems(base.Items, mine.Items, theirs.Items), Place: mine.Place}
	case isMember(base) && mine.Is(Array) && len(mine.Items) == 1 && isMember(theirs):
		return Merge(NewArray(base), mine, NewArray(theirs))
	case isMember(base) && mine.Is(Array) && len(mine.Items) == 1 && theirs.Is(Array):
		return Merge(NewArray(base), mine, theirs)
	}
	return theirs
}

// isMember reports whether n may stand for a list of itself alone, as in the game's sets. A #tag may not.
func isMember(n *Node) bool { return n.Is(Object) || n.Is(String) && !strings.HasPrefix(n.Text, "#") }

// isTyped tells an object's long form from a short one, which names no type.
func isTyped(n *Node) bool { return n.Get("type") != nil }

func mergeObjects(base, mine, theirs *Node) *Node {
	merged := &Node{Kind: Object, Members: slices.Clone(mine.Members), Place: mine.Place}
	retyped := !Equal(base.Get("type"), theirs.Get("type"))
	for _, m := range mine.Members {
		// The defaults that were spelt out for one type mean nothing to another.
		wasField := base.Get(m.Key) != nil || retyped && !IsAnnotation(m.Key)
		if wasField && theirs.Get(m.Key) == nil {
			merged.Remove(m.Key)
		}
	}
	next := 0 // where a new key goes: after the one that it follows in theirs
	for _, m := range theirs.Members {
		value := Merge(base.Get(m.Key), mine.Get(m.Key), theirs.Get(m.Key))
		if retyped && (value == nil || !Equal(base.Get(m.Key), m.Value)) {
			value = theirs.Get(m.Key)
		}
		if value == nil {
			continue
		}
		if at := merged.lastIndex(m.Key); at >= 0 {
			merged.Members[at].Value = value
			next = at + 1
		} else {
			merged.Members = slices.Insert(merged.Members, next, Member{Key: m.Key, Value: value, Place: m.Place})
			next++
		}
	}
	return merged
}

// IsAnnotation reports whether a key is one that authors and mod loaders add to
// an object of any type, such as "_comment" or "fabric:load_conditions".
func IsAnnotation(key string) bool {
	return strings.ContainsAny(key, ":/#$") || strings.HasPrefix(key, "_") || strings.Contains(strings.ToLower(key), "comment")
}

// lastIndex returns the index of the member that counts for a key, or -1.
func (n *Node) lastIndex(key string) int {
	for i, m := range slices.Backward(n.Members) {
		if m.Key == key {
			return i
		}
	}
	return -1
}

func mergeItems(base, mine, theirs []*Node) []*Node {
	inMine, inTheirs := align(base, mine), align(base, theirs)
	// spelt gives an item that has moved the spelling that it had in mine.
	spelt := func(item *Node) *Node {
		i := slices.IndexFunc(base, func(old *Node) bool { return Equal(old, item) })
		if i < 0 || inMine[i] == unpaired {
			return item
		}
		return mine[inMine[i]]
	}
	var merged []*Node
	nextMine, nextTheirs := 0, 0
	takeUpTo := func(endMine, endTheirs int) {
		for ; nextMine < endMine; nextMine++ {
			merged = append(merged, mine[nextMine])
		}
		for ; nextTheirs < endTheirs; nextTheirs++ {
			merged = append(merged, spelt(theirs[nextTheirs]))
		}
	}
	for i, old := range base {
		m, t := inMine[i], inTheirs[i]
		takeUpTo(m, t)
		nextMine = max(nextMine, m+1)
		nextTheirs = max(nextTheirs, t+1)
		switch {
		case t == unpaired: // it was removed
		case m != unpaired:
			merged = append(merged, Merge(old, mine[m], theirs[t]))
		case !Equal(old, theirs[t]):
			merged = append(merged, theirs[t])
		}
	}
	takeUpTo(len(mine), len(theirs))
	return merged
}

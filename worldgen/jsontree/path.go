package jsontree

import (
	"sort"
	"strconv"
	"strings"
	"unicode"
)

// Path returns the route from the top of p's file to the value or key at p, such
// as features[9][0]. It describes the file as written, wherever an upgrade has
// since moved the node. The top itself and the zero Place give "".
func (p Place) Path() string {
	if !p.Known() {
		return ""
	}
	// Only messages need a path, so the file is read again instead of every node carrying one.
	p.Source.reread.Do(func() {
		if root, err := (&lenientParser{source: p.Source}).value(1); err == nil {
			p.Source.written = root
		}
	})
	n := p.Source.written
	var path strings.Builder
	for n != nil && n.Place.Offset < p.Offset {
		var step string
		step, n = n.childAt(p.Offset)
		path.WriteString(step)
	}
	return strings.TrimPrefix(path.String(), ".")
}

// At returns the value that starts at a place, in a tree that is as it was parsed.
// It is nil if none does.
func (n *Node) At(p Place) *Node {
	for n != nil && n.Place != p {
		_, n = n.childAt(p.Offset)
	}
	return n
}

// childAt returns the last item or member of n that starts by the offset, and
// the step of a path that leads to it.
func (n *Node) childAt(offset int) (string, *Node) {
	if i := sort.Search(len(n.Items), func(i int) bool { return n.Items[i].Place.Offset > offset }) - 1; i >= 0 {
		return "[" + strconv.Itoa(i) + "]", n.Items[i]
	}
	i := sort.Search(len(n.Members), func(i int) bool { return n.Members[i].Place.Offset > offset }) - 1
	if i < 0 {
		return "", nil
	}
	m := n.Members[i]
	if m.Key == "" || strings.ContainsFunc(m.Key, needsQuotes) {
		return "[" + strconv.Quote(m.Key) + "]", m.Value
	}
	return "." + m.Key, m.Value
}

func needsQuotes(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

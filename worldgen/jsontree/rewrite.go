package jsontree

import (
	"bytes"
	"fmt"
	"slices"
)

const byteOrderMark = "\uFEFF"

// Rewrite returns the bytes of a file, changed as little as possible to hold want.
//
// Whatever is Equal in both keeps its text. So the order of keys stays, with the
// spelling of numbers, the comments, a byte-order mark and the end of the file. New
// text follows the file's indentation and line ends. The name is for errors, and the
// file may be anything that ParseLenient reads.
func Rewrite(name string, data []byte, want *Node) ([]byte, error) {
	if _, err := newSource(name, data); err != nil {
		return nil, err
	}
	// The bytes are not decoded, so that those which are not UTF-8 stay as they are.
	text := bytes.TrimPrefix(data, []byte(byteOrderMark))
	r := &rewriter{text: text, ends: map[*Node]int{}}
	root, err := (&lenientParser{source: &Source{Name: name, Text: text}, ends: r.ends}).value(1)
	if err != nil {
		return nil, err
	}
	r.layout = r.layoutOf(root)
	start := len(data) - len(text) + root.Place.Offset
	result := slices.Concat(data[:start], []byte(r.value(root, want, spot{})), text[r.ends[root]:])
	if got, err := ParseLenient(name, result); err != nil || !Equal(got, want) {
		return nil, fmt.Errorf("%s: cannot make the change and keep the file's layout", name)
	}
	return result, nil
}

type rewriter struct {
	text   []byte
	ends   map[*Node]int // the offset after each value
	layout layout
}

// value returns the text that takes the place of old's.
func (r *rewriter) value(old, want *Node, at spot) string {
	if Equal(old, want) {
		return string(r.text[old.Place.Offset:r.ends[old]])
	}
	if len(old.Children()) == 0 {
		return r.layout.write(want, at)
	}
	at.inline = !r.spansLines(old.Place.Offset, r.ends[old])
	if !want.Is(old.Kind) {
		return r.layout.write(want, at)
	}
	s := r.split(old)
	if old.Kind == Array {
		return s.join(r.items(s, old, want))
	}
	return s.join(r.members(s, old, want))
}

// items returns the elements of a list that is to hold want's items.
func (r *rewriter) items(s *sequence, old, want *Node) []element {
	var elements []element
	next := 0
	addUpTo := func(end int, neighbour *Node) {
		at := s.spot()
		if len(neighbour.Children()) > 0 {
			at.inline = !r.spansLines(neighbour.Place.Offset, r.ends[neighbour])
			if !s.broken {
				at.margin = r.marginAt(neighbour.Place.Offset)
			}
		}
		for ; next < end; next++ {
			elements = append(elements, s.fresh(r.layout.write(want.Items[next], at)))
		}
	}
	for i, partner := range align(old.Items, want.Items) {
		e := s.elements[i]
		e.removed = partner == unpaired
		if !e.removed {
			addUpTo(partner, old.Items[i])
			e.body = r.value(old.Items[i], want.Items[partner], r.spotOf(s, old.Items[i]))
			next++
		}
		elements = append(elements, e)
	}
	addUpTo(len(want.Items), old.Items[len(old.Items)-1])
	return elements
}

// members returns the elements of an object that is to hold want's members.
// A new key goes after the one that it follows in want.
func (r *rewriter) members(s *sequence, old, want *Node) []element {
	added := map[int][]element{} // by the index of the member that they follow
	previous := -1
	for i, m := range want.Members {
		if at := old.lastIndex(m.Key); at >= 0 {
			previous = at
		} else if want.lastIndex(m.Key) == i {
			added[previous] = append(added[previous], s.fresh(r.layout.key(m.Key)+r.layout.write(m.Value, s.spot())))
		}
	}
	elements := added[-1]
	for i, m := range old.Members {
		e, value := s.elements[i], want.Get(m.Key)
		if value == nil {
			e.removed = old.Get(m.Key) != nil
		} else if old.lastIndex(m.Key) == i {
			e.body = string(r.text[m.Place.Offset:m.Value.Place.Offset]) + r.value(m.Value, value, r.spotOf(s, m.Value))
		}
		elements = append(append(elements, e), added[i]...)
	}
	return elements
}

// spotOf returns the spot of a value in a sequence.
func (r *rewriter) spotOf(s *sequence, n *Node) spot {
	if !s.broken {
		return spot{inline: true, margin: s.margin}
	}
	return spot{margin: r.marginAt(n.Place.Offset)}
}

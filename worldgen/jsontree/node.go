// Package jsontree is JSON that remembers where it came from. Files, upgraded
// files and Starlark arguments all become this tree before they are decoded, so
// they pass one validation, and an error can point at the text that a user wrote.
package jsontree

import (
	"iter"
	"slices"
	"strconv"
)

// Kind tells which sort of value a Node is.
type Kind uint8

// The kinds of JSON value, and Embedded, which no file holds.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
	Embedded // something already decoded, standing where its JSON would
)

// A Node is one value. Methods that only read accept a nil Node, which stands
// for an absent value.
type Node struct {
	Kind    Kind
	Text    string   // a string's content, a number as it was written, "true" or "false"
	Items   []*Node  // of an Array
	Members []Member // of an Object, in file order; a key may repeat
	Value   any      // of an Embedded node
	Place   Place

	// Waived marks a Number from an older pack that lies outside 26.3's range.
	// It is decoded and run all the same, but cannot be written for the game.
	Waived bool
}

// A Member is one key of an object, with its value.
type Member struct {
	Key   string
	Value *Node
	Place Place // of the key
}

// NewString returns a string.
func NewString(s string) *Node { return &Node{Kind: String, Text: s} }

// NewBool returns true or false.
func NewBool(b bool) *Node { return &Node{Kind: Bool, Text: strconv.FormatBool(b)} }

// NewInt returns a whole number.
func NewInt(i int64) *Node { return &Node{Kind: Number, Text: strconv.FormatInt(i, 10)} }

// NewFloat returns the shortest number that reads back as f at the given size,
// 32 or 64 bits. It always has a point or an exponent.
func NewFloat(f float64, bits int) *Node {
	text := strconv.FormatFloat(f, 'g', -1, bits)
	if _, err := strconv.ParseInt(text, 10, 64); err == nil {
		text += ".0"
	}
	return &Node{Kind: Number, Text: text}
}

// NewArray returns an array of the items.
func NewArray(items ...*Node) *Node { return &Node{Kind: Array, Items: items} }

// NewObject returns an empty object, to be filled by Set.
func NewObject() *Node { return &Node{Kind: Object} }

// Embed returns a node that stands for a value that is already decoded.
func Embed(value any) *Node { return &Node{Kind: Embedded, Value: value} }

// Children returns the items of an array or the values of an object.
func (n *Node) Children() []*Node {
	if n == nil {
		return nil
	}
	children := slices.Clip(n.Items)
	for _, m := range n.Members {
		children = append(children, m.Value)
	}
	return children
}

// All visits n and every value inside it, each before those that it holds.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.visit(yield) }
}

func (n *Node) visit(yield func(*Node) bool) (more bool) {
	if n == nil {
		return true
	}
	return yield(n) &&
		!slices.ContainsFunc(n.Items, func(item *Node) bool { return !item.visit(yield) }) &&
		!slices.ContainsFunc(n.Members, func(m Member) bool { return !m.Value.visit(yield) })
}

// Is reports whether n is present and of the given kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Get returns an object's value for key, or nil. As in the game, the last of
// repeated keys wins, and null counts as absent.
func (n *Node) Get(key string) *Node {
	if n == nil {
		return nil
	}
	for _, m := range slices.Backward(n.Members) {
		if m.Key == key {
			if m.Value.Kind == Null {
				return nil
			}
			return m.Value
		}
	}
	return nil
}

// Set gives the object n a value for key, where the key stood or else at the
// end, and returns n.
func (n *Node) Set(key string, value *Node) *Node {
	for i, m := range slices.Backward(n.Members) {
		if m.Key == key {
			n.Members[i].Value = value
			return n
		}
	}
	n.Members = append(n.Members, Member{Key: key, Value: value, Place: value.Place})
	return n
}

// Remove takes key out of the object n and returns the value it had, or nil.
func (n *Node) Remove(key string) *Node {
	value := n.Get(key)
	n.Members = slices.DeleteFunc(n.Members, func(m Member) bool { return m.Key == key })
	return value
}

// Clone returns a deep copy of n, with the same places.
func (n *Node) Clone() *Node {
	if n == nil {
		return nil
	}
	c := *n
	c.Items, c.Members = slices.Clone(n.Items), slices.Clone(n.Members)
	for i, item := range c.Items {
		c.Items[i] = item.Clone()
	}
	for i, m := range c.Members {
		c.Members[i].Value = m.Value.Clone()
	}
	return &c
}

// Describe names n for the "got" half of a message.
func (n *Node) Describe() string {
	const longest = 80
	switch {
	case n == nil:
		return "nothing"
	case n.Kind == Null:
		return "null"
	case n.Kind == Array && len(n.Items) == 0:
		return "an empty list"
	case n.Kind == Array:
		return "a list of " + strconv.Itoa(len(n.Items))
	case n.Kind == Object:
		return "an object"
	case n.Kind == Embedded:
		return "a decoded value"
	}
	text := n.Text
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "…"
	}
	if n.Kind == String {
		return strconv.Quote(text)
	}
	return text
}

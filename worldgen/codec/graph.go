package codec

import (
	"reflect"
	"slices"

	"hzsh/worldgen/jsontree"
)

// Children returns the definitions directly inside def, in order, with the
// members of its tags.
func Children(def Definition) []Definition {
	v := reflect.ValueOf(def).Elem()
	e := Encoder{scripted: true}
	for _, f := range def.Meta().typ.Fields() {
		e.value(v.FieldByIndex(f.index))
	}
	return e.children
}

// Walk calls enter for def and, where that returns true, for all inside it. It
// comes to a member of a Shared family once.
func Walk(def Definition, enter func(Definition) bool) { walk(def, enter, map[*Def]bool{}) }

func walk(def Definition, enter func(Definition) bool, seen map[*Def]bool) {
	if meta := def.Meta(); meta.typ.Family.Shared {
		if seen[meta] {
			return
		}
		seen[meta] = true
	}
	if enter(def) {
		for _, child := range Children(def) {
			walk(child, enter, seen)
		}
	}
}

// Equal reports whether a and b have the same type and equal fields. Their own
// IDs do not count. Inside them, as in the game, a named definition differs
// from an inline copy of it.
func Equal(a, b Definition) bool {
	ma, mb := a.Meta(), b.Meta()
	if ma == mb {
		return true
	}
	if ma.typ != mb.typ || ma.label != "" {
		return false
	}
	if ma.typ.Family.Open && !jsontree.Equal(objectOf(ma.extra), objectOf(mb.extra)) {
		return false
	}
	if ma.typ.Family.Shared {
		return DigestOf(a) == DigestOf(b) // field by field, a shared graph could take for ever
	}
	e := Encoder{scripted: true}
	return sameNode(
		e.fields(reflect.ValueOf(a).Elem(), jsontree.NewObject()),
		e.fields(reflect.ValueOf(b).Elem(), jsontree.NewObject()))
}

func objectOf(members []jsontree.Member) *jsontree.Node {
	return &jsontree.Node{Kind: jsontree.Object, Members: members}
}

// sameNode compares two of our own encodings, whose text and order are canonical.
func sameNode(a, b *jsontree.Node) bool {
	if a.Kind != b.Kind || a.Text != b.Text {
		return false
	}
	switch x := a.Value.(type) {
	case Definition:
		y, ok := b.Value.(Definition)
		return ok && x.Meta().id == y.Meta().id && Equal(x, y)
	case Tuple:
		y, ok := b.Value.(Tuple)
		return ok && slices.EqualFunc(x, y, sameNode)
	}
	return a.Value == b.Value && slices.EqualFunc(a.Items, b.Items, sameNode) &&
		slices.EqualFunc(a.Members, b.Members, func(m, n jsontree.Member) bool {
			return m.Key == n.Key && sameNode(m.Value, n.Value)
		})
}

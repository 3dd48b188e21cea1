package codec

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// A Notation is a way to write a definition on one line.
type Notation uint8

// The notations.
const (
	AsCall  Notation = iota // not(solid), or clamped(source=1..9, ...)
	AsValue                 // its only field: 8
	AsRange                 // its two fields: 2..5
)

// A Notated definition chooses how Inline writes it. Any other is written AsCall.
type Notated interface {
	Notation() Notation
}

// Inline gives the value of an Attribute on one line, without the game's
// namespace: 8, 2..5, oak_log[axis=y], not(solid).
func Inline(n *jsontree.Node) string {
	switch v := n.Value.(type) {
	case Definition:
		return inlineDefinition(v)
	case block.State:
		if v == v.Block().Default() {
			return resource.ShortenAll(v.Block().Name())
		}
		return resource.ShortenAll(v.String())
	case geom.Pos:
		return fmt.Sprintf("%d,%d,%d", v.X, v.Y, v.Z)
	case Tuple:
		return "(" + inlineList(v) + ")"
	}
	switch n.Kind {
	case jsontree.Array:
		return "[" + inlineList(n.Items) + "]"
	case jsontree.Object:
		var parts []string
		for _, m := range n.Members {
			parts = append(parts, m.Key+" "+Inline(m.Value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case jsontree.String:
		return resource.ShortenAll(n.Text)
	}
	return strings.TrimSpace(string(n.Compact()))
}

func inlineList(nodes []*jsontree.Node) string {
	parts := make([]string, len(nodes))
	for i, n := range nodes {
		parts[i] = Inline(n)
	}
	return strings.Join(parts, ", ")
}

// inlineDefinition leaves out the fields that hold their default.
func inlineDefinition(def Definition) string {
	meta := def.Meta()
	if meta.id != "" || meta.label != "" {
		return resource.ShortenAll(meta.Title())
	}
	notation := AsCall
	if notated, ok := def.(Notated); ok {
		notation = notated.Notation()
	}
	given := slices.DeleteFunc(Attributes(def), func(a Attribute) bool { return a.IsDefault })
	switch {
	case len(given) == 0:
		return meta.typ.Name
	case notation == AsValue && len(given) == 1:
		return Inline(given[0].Value)
	case notation == AsRange && len(given) == 2:
		return Inline(given[0].Value) + ".." + Inline(given[1].Value)
	case len(given) == 1 && given[0].Field.Required():
		return meta.typ.Name + "(" + Inline(given[0].Value) + ")"
	}
	parts := make([]string, len(given))
	for i, a := range given {
		parts[i] = a.Field.Name + "=" + Inline(a.Value)
	}
	return meta.typ.Name + "(" + strings.Join(parts, ", ") + ")"
}

// LabelValue returns the value of the field that has the label tag, as an
// Attribute would hold it, or nil if def has no such field.
func LabelValue(def Definition) *jsontree.Node {
	for _, f := range def.Meta().typ.Fields() {
		if f.inLabel {
			e := Encoder{scripted: true}
			return e.value(reflect.ValueOf(def).Elem().FieldByIndex(f.index))
		}
	}
	return nil
}

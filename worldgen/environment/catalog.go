package environment

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
	"hzsh/worldgen/upgrade"
)

// A catalog is one of the registries that the game keeps in code.
type catalog struct {
	noun string
	eras upgrade.Eras
}

var (
	entityTypes   = catalog{"entity type", upgrade.EntityTypes}
	particleTypes = catalog{"particle type", upgrade.ParticleTypes}
	soundscapes   = catalog{"sound event", upgrade.Soundscapes}
)

func (c catalog) ids() (ids []string) {
	for _, era := range c.eras {
		for name := range strings.FieldsSeq(era.Names) {
			ids = append(ids, resource.Qualify(name))
		}
	}
	return ids
}

func (c catalog) spanOf(id string) (dated.Span, bool) {
	era, exists := c.eras.Of(id)
	return dated.Span{Since: era.Since, Until: era.Until}, exists
}

// decode reads an id, and reports whether it is one of the game's that the reading version has.
func (c catalog) decode(d *codec.Decoder, n *jsontree.Node) (id string, isKnown bool) {
	id, ok := d.ID(n)
	if !ok {
		return "", false
	}
	p := codec.Problem{Code: codec.UnknownID, Message: fmt.Sprintf("unknown %s %s", c.noun, id), BuiltIn: true}
	if !resource.InGame(id) {
		p.Message = fmt.Sprintf("%s is a mod's %s", id, c.noun)
		p.Modded = true
		d.WarnOf(n, p)
		return id, false
	}
	span, exists := c.spanOf(id)
	if !exists {
		p.Suggest(suggest.Closest(id, c.ids()))
	} else if reason := span.Lacks(d); reason != "" {
		p.Message = fmt.Sprintf("the %s %s %s", c.noun, id, reason)
	} else {
		return id, true
	}
	d.Fail(n, &p)
	return id, false
}

// decodeOpenName reads one of a list of names to which mods add their own, with or without a namespace.
func decodeOpenName(d *codec.Decoder, n *jsontree.Node, names []string) string {
	isText := n.Kind == jsontree.String
	if isText && (slices.Contains(names, n.Text) || resource.HasNamespace(n.Text) && !resource.InGame(n.Text)) {
		return n.Text
	}
	p := codec.Problem{Code: codec.InvalidValue}
	p.Message = fmt.Sprintf("got %s, want one of %s", n.Describe(), strings.Join(names, ", "))
	p.Suggest(suggest.Closest(strings.ToLower(resource.Short(n.Text)), names))
	if isText && dated.HasMods(d) {
		if p.Suggestion == "" {
			return n.Text
		}
		dated.Forgive(d, n, "the game refuses it, unless a mod adds it")
	}
	d.Fail(n, &p)
	return n.Text
}

// A Table is an object whose keys are each a K. It keeps their order.
type Table[K ~string, V any] struct {
	Keys   []K
	Values []V
}

// Decode implements codec.Leaf.
func (t *Table[K, V]) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	eachMember(d, n, func(key, value *jsontree.Node) {
		var k K
		var v V
		d.Value(&k, key, nil)
		d.Value(&v, value, nil)
		t.Keys = append(t.Keys, k)
		t.Values = append(t.Values, v)
	})
}

// Encode implements codec.Leaf.
func (t *Table[K, V]) Encode(e *codec.Encoder) *jsontree.Node {
	object := jsontree.NewObject()
	for i, key := range t.Keys {
		object.Set(string(key), e.Value(t.Values[i]))
	}
	return object
}

// Shape implements codec.Leaf.
func (*Table[K, V]) Shape(s *codec.Schema, _ *codec.Field) codec.Shape {
	return codec.Shape{Text: "object from " + codec.ShapeOf[K](s, nil).Text + " to " + codec.ShapeOf[V](s, nil).Text}
}

// eachMember visits the members of an object that the game sees: of a repeated key, the last.
func eachMember(d *codec.Decoder, n *jsontree.Node, visit func(key, value *jsontree.Node)) {
	if n.Kind != jsontree.Object {
		d.Want(n, "an object")
		return
	}
	for _, m := range n.Members[:min(len(n.Members), codec.MaxList)] {
		if n.Get(m.Key) == m.Value {
			d.At(m.Key, func() { visit(dated.KeyOf(m), m.Value) })
		}
	}
}

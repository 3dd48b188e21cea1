package codec

import (
	"reflect"

	"hzsh/worldgen/block"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file reads a field with the alone tag in place of its definition, as a block
// state in place of the material rule that gives it. Only scripts may write that.

// standsFor returns the type and the field for which n stands alone, or nil.
func (d *Decoder) standsFor(f *Family, n *jsontree.Node) (*Type, *Field) {
	if !d.Scripted() || n.Kind != jsontree.String && n.Kind != jsontree.Embedded {
		return nil, nil
	}
	for _, t := range f.Types {
		for _, field := range t.Fields() {
			if field.alone && d.suitsAlone(f, field, n) {
				return t, field
			}
		}
	}
	return nil, nil
}

func (d *Decoder) suitsAlone(f *Family, field *Field, n *jsontree.Node) bool {
	switch v := n.Value.(type) {
	case Definition:
		return v.Meta().typ.Family.holds == field.holds
	case block.State:
		return field.holds == reflect.TypeFor[block.State]()
	}
	id, err := resource.ParseFull(n.Text)
	if err != nil || f.Registry == "" {
		return n.Kind == jsontree.String
	}
	// An id of the family's own wins. So does one of another namespace: any such
	// name passes for a mod's block, and a misspelt id would go unnoticed.
	return resource.InGame(id) && d.codec.Resolver.Exists(f.Registry, id) != nil
}

func (d *Decoder) fromLoneField(t *Type, field *Field, n *jsontree.Node) Definition {
	if d.Valid(func() { d.value(reflect.New(field.holds).Elem(), n, field) }) {
		return d.construct(t, jsontree.NewObject().Set(field.Name, n), reflect.Value{})
	}
	// It may as well have been meant as an id, so say why it is not that either.
	if id, err := resource.ParseFull(n.Text); err == nil && t.Family.Registry != "" {
		d.named(t.Family, id, n)
	}
	return nil
}

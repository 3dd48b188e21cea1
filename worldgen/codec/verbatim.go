package codec

import (
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// Verbatim is a field that no run reads, such as a biome's colours. It is kept as the
// JSON that was written. A script's must be a sound T by the rules for files. A file's
// is not judged here, so that a fault in it stops no run; package check finds those.
type Verbatim[T any] struct{ node *jsontree.Node }

// Decode implements Leaf.
func (v *Verbatim[T]) Decode(d *Decoder, n *jsontree.Node, f *Field) {
	if !d.Scripted() {
		v.node = n
		return
	}
	if d.Valid(func() { v.node = d.asJSON(n) }) {
		d.strictlyAsFile(func() { d.Value(new(T), v.node, f) })
	}
}

// strictlyAsFile runs decode by the rules for files, except that a key which the game
// would ignore is an error.
func (d *Decoder) strictlyAsFile(decode func()) {
	outer := d.codec
	d.codec.ParseState = nil
	d.codec.Warn = func(p *Problem) {
		if p.Code == UnknownField {
			d.add(p)
		} else if outer.Warn != nil {
			outer.Warn(p)
		}
	}
	decode()
	d.codec = outer
}

// Encode implements Leaf. Scripts see keys sorted, so that their order has no part in equality.
func (v *Verbatim[T]) Encode(e *Encoder) *jsontree.Node {
	if e.Scripted() {
		return sortedKeys(v.node)
	}
	return v.node.Clone()
}

// Shape implements Leaf.
func (*Verbatim[T]) Shape(s *Schema, f *Field) Shape {
	shape := ShapeOf[T](s, f)
	shape.Family, shape.Fields = nil, nil // it holds only JSON
	return shape
}

// VerbatimByID is a Verbatim object whose keys are ids. A script's get their namespace,
// so that `attributes | {"visual/sky_color": c}` replaces the game's own spelling of that key.
type VerbatimByID[T any] struct{ Verbatim[T] }

// Decode implements Leaf.
func (v *VerbatimByID[T]) Decode(d *Decoder, n *jsontree.Node, f *Field) {
	if d.Scripted() && n.Kind == jsontree.Object && len(n.Members) <= MaxList {
		qualified := jsontree.NewObject()
		for _, m := range n.Members {
			qualified.Set(resource.Qualify(m.Key), m.Value)
		}
		n = qualified
	}
	v.Verbatim.Decode(d, n, f)
}

// RefuseUnknownKeys is for the Prepare of an Open family that declares all the game's keys.
// It refuses any other key from a script, but for a mod's. Successor names what took the
// place of a key of an older version, or returns "".
func (d *Decoder) RefuseUnknownKeys(def Definition, successor func(key string) string) {
	if !d.Scripted() {
		return
	}
	unknown := jsontree.NewObject()
	for _, m := range def.Meta().extra {
		if instead := successor(m.Key); instead != "" {
			d.RejectField(m.Key, "the game no longer reads it; use %s", instead)
		} else if !isModsKey(m.Key) {
			unknown.Set(m.Key, m.Value)
		}
	}
	d.unknownKeys(def.Meta().typ.Fields(), unknown, "", false)
}

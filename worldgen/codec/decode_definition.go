package codec

import (
	"fmt"
	"reflect"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/once"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
)

// definition decodes a member of f in any form. It returns nil after a problem.
func (d *Decoder) definition(f *Family, n *jsontree.Node) Definition {
	if def, ok := n.Value.(Definition); ok && def.Meta().typ.Family == f {
		return d.adopt(def, n)
	}
	if t, field := d.standsFor(f, n); t != nil {
		return d.fromLoneField(t, field, n)
	}
	if n.Kind != jsontree.String || f.Registry == "" {
		return d.inline(f, n)
	}
	if name, fields := d.expand(f, n); name != "" {
		return d.construct(f.Lookup(name), fields, reflect.Value{})
	}
	id, ok := d.ID(n)
	if !ok {
		return nil
	}
	return d.named(f, id, n)
}

func (d *Decoder) named(f *Family, id string, n *jsontree.Node) Definition {
	def, err := d.codec.Resolver.Definition(f, id)
	if err != nil {
		d.Fail(n, err)
		return nil
	}
	return d.adopt(def, n)
}

func (d *Decoder) expand(f *Family, n *jsontree.Node) (string, *jsontree.Node) {
	if f.Expand == nil {
		return "", nil
	}
	name, fields := f.Expand(d, n)
	if fields != nil && !fields.Place.Known() {
		fields.Place = n.Place
	}
	return name, fields
}

// inline decodes a member of f that is written out.
func (d *Decoder) inline(f *Family, n *jsontree.Node) Definition {
	var name string
	var fields *jsontree.Node
	switch {
	case !d.Valid(func() { name, fields = d.expand(f, n) }):
		return nil
	case name != "":
		return d.construct(f.Lookup(name), fields, reflect.Value{})
	case n.Kind != jsontree.Object:
		d.Want(n, withArticle(f.Name))
		return nil
	case f.TypeKey == "":
		return d.construct(f.Types[0], n, reflect.Value{})
	}
	if t := d.typeOf(f, n); t != nil {
		return d.construct(t, n, reflect.Value{})
	}
	return nil
}

func (d *Decoder) typeOf(f *Family, n *jsontree.Node) (t *Type) {
	key := n.Get(f.TypeKey)
	if key == nil {
		d.Reject(n, "got an object without %q, want %s", f.TypeKey, withArticle(f.Name))
		return nil
	}
	d.At(f.TypeKey, func() {
		if id, ok := d.ID(key); ok {
			t = f.Lookup(id)
			if t == nil {
				d.unknownType(f, id, n)
			}
		}
	})
	return t
}

func (d *Decoder) unknownType(f *Family, id string, n *jsontree.Node) {
	p := Problem{Code: UnknownType, Message: fmt.Sprintf("unknown %s type %s", f.Name, id)}
	if !resource.InGame(id) {
		p.Modded = true
		p.Fix = "it belongs to a mod, and hzsh runs only the game's own types"
	} else if d.codec.Retired != nil {
		p.Fix = d.codec.Retired(f, id, n)
	}
	if p.Fix == "" {
		var known []string
		for _, t := range f.Types {
			known = append(known, resource.Qualify(t.Name))
		}
		p.Suggest(suggest.Closest(id, known))
	}
	d.reportProblem(n.Get(f.TypeKey), p)
}

// construct decodes the fields of a definition of type t. Those that n lacks
// come from the struct base, if it is valid.
func (d *Decoder) construct(t *Type, n *jsontree.Node, base reflect.Value) Definition {
	before := d.nodes
	if !d.count(1, n) {
		return nil
	}
	v := reflect.New(t.holds)
	def := v.Interface().(Definition)
	meta, parent := def.Meta(), d.parent
	*meta = Def{typ: t, source: n.Place, depth: 1, length: 1, digest: new(once.Value[Digest])}

	d.parent = meta
	ok := d.Valid(func() {
		meta.extra = d.unknownKeys(t.Fields(), n, t.Family.TypeKey, t.Family.Open)
		d.fields(v.Elem(), n, base)
	})
	d.parent = parent
	if !ok {
		return nil
	}
	if limit := t.Family.MaxDepth; meta.depth > limit {
		d.report(n, OverLimit, fmt.Sprintf("%ss nest deeper than the limit of %d levels", t.Family.Group, limit), "")
		return nil
	}
	meta.nodes = d.nodes - before
	d.deepen(meta)
	d.lengthen(meta.length)
	return def
}

// adopt counts a finished definition into the one being decoded.
func (d *Decoder) adopt(def Definition, n *jsontree.Node) Definition {
	meta := def.Meta()
	nodes := meta.nodes
	if meta.typ.Family.Shared {
		nodes = 1
	}
	open := d.parent != nil && d.parent.typ.Family.Open
	if !open && !d.count(nodes, n) {
		return nil
	}
	d.deepen(meta)
	if meta.id == "" {
		d.lengthen(meta.length)
	}
	return def
}

func (d *Decoder) lengthen(length int) {
	if d.parent != nil {
		d.parent.length = min(d.parent.length+length, MaxWritten+1)
	}
}

func (d *Decoder) deepen(child *Def) {
	if d.parent != nil && d.parent.typ.Family.Group == child.typ.Family.Group {
		d.parent.depth = max(d.parent.depth, child.depth+1)
	}
}

// count adds to the definitions seen, and reports the first to pass the limit.
func (d *Decoder) count(nodes int, n *jsontree.Node) bool {
	if d.nodes > MaxNodes {
		d.failures++
		return false
	}
	d.nodes += nodes
	if d.nodes > MaxNodes {
		d.report(n, OverLimit, fmt.Sprintf("the definition expands past the limit of %d nodes", MaxNodes), "")
		return false
	}
	return true
}

package codec

import (
	"fmt"
	"reflect"
	"slices"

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
			if t = f.Lookup(id); t == nil {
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
	if d.nodes += nodes; d.nodes > MaxNodes {
		d.report(n, OverLimit, fmt.Sprintf("the definition expands past the limit of %d nodes", MaxNodes), "")
		return false
	}
	return true
}

// record decodes a plain struct.
func (d *Decoder) record(v reflect.Value, n *jsontree.Node) {
	fields := fieldsOf(v.Type())
	if d.Scripted() && n.Kind == jsontree.Array && len(n.Items) <= len(fields) {
		object := jsontree.NewObject()
		for i, item := range n.Items {
			object.Set(fields[i].Name, item)
		}
		n = object
	}
	if n.Kind != jsontree.Object {
		d.Want(n, withArticle(d.codec.Schema.shape(v.Type(), plain).Text))
		return
	}
	d.unknownKeys(fields, n, "", false)
	d.fields(v, n, reflect.Value{})
}

// fields fills the struct v from the object n, and then prepares it.
func (d *Decoder) fields(v reflect.Value, n *jsontree.Node, base reflect.Value) {
	var faulty []string
	for _, f := range fieldsOf(v.Type()) {
		before := d.failures
		if base.IsValid() && !slices.ContainsFunc(n.Members, func(m jsontree.Member) bool { return m.Key == f.Name }) {
			d.keep(v.FieldByIndex(f.index), base.FieldByIndex(f.index))
		} else {
			d.field(v.FieldByIndex(f.index), f, n)
		}
		if d.failures != before {
			faulty = append(faulty, f.Name)
		}
	}
	outer := d.object
	d.object = n
	switch filled := v.Addr().Interface().(type) {
	case CrossChecker:
		filled.CrossCheck(d, func(key string) bool { return !slices.Contains(faulty, key) })
	case Preparer:
		if len(faulty) == 0 {
			filled.Prepare(d)
		}
	}
	d.object = outer
}

// keep copies a field that Replace leaves alone.
func (d *Decoder) keep(to, from reflect.Value) {
	to.Set(from)
	e := Encoder{scripted: true}
	e.value(from)
	for _, child := range e.children {
		d.adopt(child, nil)
	}
}

func (d *Decoder) field(v reflect.Value, f *Field, object *jsontree.Node) {
	if f.detail && d.codec.Outline {
		return
	}
	n := object.Get(f.Name)
	if n == nil && f.Required() {
		message := fmt.Sprintf("missing %s, want %s", f.Name, withArticle(d.codec.Schema.Shape(f).Text))
		d.reportProblem(object, Problem{Code: InvalidValue, Message: message, MissingField: true})
		return
	}
	if n == nil {
		n = f.Default
	} else if f.lenient && !d.Scripted() && d.forgiven(func() { d.value(v, n, f) }) {
		d.At(f.Name, func() { d.warnOfDefault(v, n, f) })
		n = f.Default
	}
	if n.Kind != jsontree.Null {
		d.At(f.Name, func() { d.value(v, n, f) })
	}
}

// warnOfDefault says what is wrong with the value of a lenient field.
func (d *Decoder) warnOfDefault(v reflect.Value, n *jsontree.Node, f *Field) {
	trial := &Decoder{codec: d.codec, resource: d.resource, path: slices.Clone(d.path)}
	trial.codec.Warn = nil
	trial.value(v, n, f)
	if len(trial.problems) > 0 && d.codec.Warn != nil {
		warning := *trial.problems[0]
		warning.Code = InvalidValue
		warning.Message += "; the game keeps the default " + f.Name
		d.codec.Warn(&warning)
	}
}

// unknownKeys returns the members of n that are not fields. The game ignores
// them, but unless they are expected they are most likely typing mistakes.
func (d *Decoder) unknownKeys(fields []*Field, n *jsontree.Node, typeKey string, expected bool) []jsontree.Member {
	var unknown []jsontree.Member
	for _, m := range n.Members {
		if m.Key == typeKey || slices.ContainsFunc(fields, func(f *Field) bool { return f.Name == m.Key }) {
			continue
		}
		if expected && d.Scripted() {
			d.At(m.Key, func() { m.Value = d.asJSON(m.Value) })
		}
		unknown = append(unknown, m)
		if expected || isModsKey(m.Key) && !d.Scripted() || d.codec.Outline || len(unknown) > maxProblems {
			continue
		}
		key := &jsontree.Node{Place: m.Place}
		p := Problem{Code: UnknownField, Message: "unknown field " + describe(jsontree.NewString(m.Key)), UnknownKey: m.Key}
		if d.codec.RetiredKey != nil {
			p.Fix = d.codec.RetiredKey(m.Key)
		}
		if p.Fix == "" {
			p.Suggest(suggest.Closest(m.Key, fieldNames(fields)))
		}
		if d.Scripted() {
			d.reportProblem(key, p)
		} else {
			p.Message += ", which the game ignores"
			d.At(m.Key, func() { d.WarnOf(key, p) })
		}
	}
	return unknown
}

// isModsKey reports whether a key is an id in a mod's namespace, as that of a load condition is.
func isModsKey(key string) bool {
	id, err := resource.Parse(key)
	return err == nil && id.Namespace != resource.Minecraft && id.Path != ""
}

// asJSON returns n with the definitions and states that a script put in it written
// as a file has them. It is for a key that no field decodes.
func (d *Decoder) asJSON(n *jsontree.Node) *jsontree.Node {
	n = n.Clone()
	for part := range n.All() {
		if def, ok := part.Value.(Definition); ok && def.Meta().Unwieldy() {
			d.report(part, OverLimit, describe(part)+" is too large to write out", "")
		} else if part.Kind == jsontree.Embedded {
			var e Encoder
			*part = *e.Value(part.Value)
			if e.err != nil {
				d.Fail(part, e.err)
			}
		}
	}
	return n
}

func fieldNames(fields []*Field) []string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
	}
	return names
}

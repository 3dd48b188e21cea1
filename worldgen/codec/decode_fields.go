package codec

import (
	"fmt"
	"reflect"
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
)

// This file decodes the fields of a definition or a record.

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

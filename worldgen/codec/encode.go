package codec

import (
	"fmt"
	"math"
	"reflect"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// Encode returns def as the game's JSON, without the fields that hold their
// default. Named definitions inside it are written as their ids. It fails only
// for a Custom or an Unwieldy definition.
func Encode(def Definition) (*jsontree.Node, error) { return Spelling{}.Encode(def) }

// A Spelling is one way to write definitions. The zero Spelling is that of Encode.
type Spelling struct {
	InFull bool // with defaults, and with no short forms
	Bare   bool // without the keys that the game ignores
}

// Encode is the function Encode, in this spelling.
func (s Spelling) Encode(def Definition) (*jsontree.Node, error) {
	if def.Meta().Unwieldy() {
		return nil, fmt.Errorf("written out, the %s would pass the limit of %d nodes; "+
			"add the parts that it repeats to a pack, and use them by id",
			def.Meta().typ.Family.Name, MaxWritten)
	}
	e := Encoder{spelling: s}
	n := e.definition(def)
	return n, e.err
}

// An Attribute is a field of a definition, with its value as a script sees it.
// That differs from JSON in its Embedded nodes, which hold each Definition,
// block.State, geom.Pos and Tuple.
type Attribute struct {
	Field     *Field
	Value     *jsontree.Node
	IsDefault bool
}

// A Tuple is a record that scripts write as its fields in order.
type Tuple []*jsontree.Node

// Attributes returns all of def's fields, in the order declared.
func Attributes(def Definition) []Attribute {
	v, e := reflect.ValueOf(def).Elem(), Encoder{scripted: true}
	var attributes []Attribute
	for _, f := range def.Meta().typ.Fields() {
		field := v.FieldByIndex(f.index)
		attributes = append(attributes, Attribute{f, e.value(field), isDefault(field, f)})
	}
	return attributes
}

// Unmodelled returns the keys that def was decoded with but does not declare.
func Unmodelled(def Definition) []jsontree.Member { return def.Meta().extra }

// An Encoder is one encoding in progress.
type Encoder struct {
	scripted bool // write as Attribute describes
	spelling Spelling
	children []Definition // those met, if scripted
	implied  []string     // see Imply
	longest  int          // unless 0, a definition of greater length is left Embedded
	parts    *partList    // nil unless for EncodeParts
	err      error
}

// Scripted reports whether the value is for a script rather than for a file.
func (e *Encoder) Scripted() bool { return e.scripted }

// Imply is for leaves: it names what a value depends on that its encoding does not
// show, such as the members of a tag. That goes into the Digest.
func (e *Encoder) Imply(names ...string) { e.implied = append(e.implied, names...) }

// Value is for leaves: it encodes anything that a field may hold.
func (e *Encoder) Value(value any) *jsontree.Node {
	if value == nil {
		return &jsontree.Node{}
	}
	v := reflect.New(reflect.TypeOf(value)).Elem()
	v.Set(reflect.ValueOf(value))
	return e.value(v)
}

func (e *Encoder) value(v reflect.Value) *jsontree.Node {
	if kind := v.Kind(); (kind == reflect.Pointer || kind == reflect.Interface) && v.IsNil() {
		return &jsontree.Node{}
	}
	if def, ok := v.Interface().(Definition); ok {
		return e.child(def)
	}
	switch ptr := v.Addr().Interface().(type) {
	case Leaf:
		return ptr.Encode(e)
	case Enum:
		return jsontree.NewString(ptr.Names()[v.Uint()])
	case *block.Block:
		return jsontree.NewString(ptr.Name())
	case *block.State:
		if e.scripted {
			return jsontree.Embed(*ptr)
		}
		if b := ptr.Block(); *ptr == b.Default() && !b.IsPlaceholder() {
			return jsontree.NewString(b.Name())
		}
		return StateObject(*ptr)
	case *block.FluidState:
		return stateObject(resource.Qualify(ptr.Fluid().Names()[ptr.Fluid()]), ptr.Pairs())
	case *geom.Pos:
		if e.scripted {
			return jsontree.Embed(*ptr)
		}
		return encodePos(*ptr)
	}
	return e.byKind(v)
}

func (e *Encoder) byKind(v reflect.Value) *jsontree.Node {
	switch v.Kind() {
	case reflect.Bool:
		return jsontree.NewBool(v.Bool())
	case reflect.String:
		return jsontree.NewString(v.String())
	case reflect.Int32, reflect.Int64:
		return jsontree.NewInt(v.Int())
	case reflect.Float32, reflect.Float64:
		return encodeFloat(v.Float(), v.Type().Bits())
	case reflect.Pointer:
		return e.value(v.Elem())
	case reflect.Slice:
		list := jsontree.NewArray()
		for i := range v.Len() {
			list.Items = append(list.Items, e.value(v.Index(i)))
		}
		return list
	}
	return e.fields(v, jsontree.NewObject())
}

// fields adds the fields of the struct v to object. Scripts see defaults too.
func (e *Encoder) fields(v reflect.Value, object *jsontree.Node) *jsontree.Node {
	for _, f := range fieldsOf(v.Type()) {
		n := e.value(v.FieldByIndex(f.index))
		if e.scripted || e.spelling.InFull && n.Kind != jsontree.Null || f.Required() || !f.defaultsTo(n) {
			object.Set(f.Name, n)
		}
	}
	return object
}

func (e *Encoder) child(def Definition) *jsontree.Node {
	switch {
	case e.scripted:
		e.children = append(e.children, def)
		return jsontree.Embed(def)
	case def.Meta().id != "":
		return jsontree.NewString(def.Meta().id)
	case e.parts != nil && def.Meta().isPart():
		return e.part(def)
	case e.longest != 0 && def.Meta().length > e.longest:
		return jsontree.Embed(def)
	}
	return e.definition(def)
}

func (e *Encoder) definition(def Definition) *jsontree.Node {
	meta, object := def.Meta(), jsontree.NewObject()
	family := meta.typ.Family
	if meta.label != "" {
		if e.err == nil {
			e.err = fmt.Errorf("the custom %s %s is a function, which JSON cannot hold", family.Name, meta.label)
		}
		return object
	}
	if family.TypeKey != "" {
		object.Set(family.TypeKey, jsontree.NewString(resource.Qualify(meta.typ.Name)))
	}
	e.fields(reflect.ValueOf(def).Elem(), object)
	if family.Shorten != nil && !e.spelling.InFull {
		if short := family.Shorten(def, object); short != nil {
			return short
		}
	}
	for _, m := range meta.extra {
		if !e.spelling.Bare || family.Open && !jsontree.IsAnnotation(m.Key) {
			object.Set(m.Key, m.Value.Clone())
		}
	}
	return object
}

func isDefault(v reflect.Value, f *Field) bool {
	e := Encoder{longest: 16} // no default is longer, and v may be Unwieldy
	return !f.Required() && f.defaultsTo(e.value(v))
}

// defaultsTo tells -0.0 from a default of 0.0, though the two are equal as JSON.
func (f *Field) defaultsTo(n *jsontree.Node) bool {
	return jsontree.Equal(n, f.Default) && strings.HasPrefix(n.Text, "-") == strings.HasPrefix(f.Default.Text, "-")
}

// StateObject returns a block state in its long form, with every property.
func StateObject(s block.State) *jsontree.Node { return stateObject(s.Block().Name(), s.Pairs()) }

func stateObject(id string, pairs []block.Pair) *jsontree.Node {
	object, properties := jsontree.NewObject().Set("id", jsontree.NewString(id)), jsontree.NewObject()
	if len(pairs) == 0 {
		return object
	}
	for _, p := range pairs {
		properties.Set(p.Key, jsontree.NewString(p.Value))
	}
	return object.Set("properties", properties)
}

func encodePos(p geom.Pos) *jsontree.Node {
	return jsontree.NewArray(jsontree.NewInt(int64(p.X)), jsontree.NewInt(int64(p.Y)), jsontree.NewInt(int64(p.Z)))
}

// encodeFloat writes an infinity, which JSON lacks, as a number that overflows to it.
func encodeFloat(x float64, bits int) *jsontree.Node {
	switch {
	case math.IsInf(x, 1):
		return &jsontree.Node{Kind: jsontree.Number, Text: "1e999"}
	case math.IsInf(x, -1):
		return &jsontree.Node{Kind: jsontree.Number, Text: "-1e999"}
	}
	return jsontree.NewFloat(x, bits)
}

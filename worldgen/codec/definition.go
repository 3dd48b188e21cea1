// Package codec lets each worldgen type be declared once. A declaration is a
// struct with tagged fields and one row in its family's table:
//
//	type rarityFilter struct {
//		codec.Def
//		Chance int32 `range:"1.." doc:"One position in this many passes."`
//	}
//
//	codec.Declare[rarityFilter]("rarity_filter", "Keeps a position now and then.")
//
// Decoding, validation, encoding, equality and walking derive from it here; the
// Starlark constructor, its help and the reference pages derive from it above.
// Field lists the tags. Reflection ends with decoding: what runs is the struct.
package codec

import (
	"reflect"
	"sync"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/once"
	"hzsh/worldgen/resource"
)

// A Definition is a decoded provider, predicate, modifier, feature or the like:
// a pointer to a struct that embeds Def. It never changes once decoded.
type Definition interface {
	Meta() *Def
}

// A Preparer is a definition or record with work to do once its fields are
// valid: checking them against each other, and filling its unexported fields.
type Preparer interface {
	Prepare(d *Decoder)
}

// A CrossChecker holds some of its fields against each other even if others are faulty, since
// the game may forgive those. It is told whether each field, by its key, is valid.
type CrossChecker interface {
	CrossCheck(d *Decoder, isValid func(key string) bool)
}

// Def is what every definition knows about itself.
type Def struct {
	typ    *Type
	id     string
	origin string
	alias  string // see Aliased
	label  string
	source jsontree.Place
	extra  []jsontree.Member // keys that the type does not declare
	nodes  int               // definitions in this one, references expanded
	depth  int               // levels of its own nesting group
	length int               // definitions that Encode would write, up to just past MaxWritten
	digest *once.Value[Digest]
}

// Custom returns the Def of a definition that is code rather than data. It has
// no fields, equals only itself and cannot be encoded; label names it in errors.
func Custom(family *Family, label string) Def {
	return Def{typ: family.custom, label: label, nodes: 1, depth: 1, length: 1, digest: new(once.Value[Digest])}
}

// Named returns a copy of def that has an id, and so is encoded as a reference
// wherever another definition holds it.
func Named(def Definition, id string) Definition {
	v := reflect.New(reflect.TypeOf(def).Elem())
	v.Elem().Set(reflect.ValueOf(def).Elem())
	named := v.Interface().(Definition)
	named.Meta().id, named.Meta().origin = id, id
	named.Meta().alias = ""
	return named
}

// Located is Named for a definition that takes the place of the one written at source.
func Located(def Definition, id string, source jsontree.Place) Definition {
	named := Named(def, id)
	named.Meta().source = source
	return named
}

// Aliased returns a copy of def that has no id, and so is written out wherever it is held.
// In the Digest of what holds it, it counts as if the alias were its id.
func Aliased(def Definition, alias string) Definition {
	inline := Named(def, "")
	inline.Meta().alias = alias
	return inline
}

// Meta makes a struct that embeds Def a Definition.
func (d *Def) Meta() *Def { return d }

// Type returns the definition's declaration.
func (d *Def) Type() *Type { return d.typ }

// ID returns the definition's name in its registry, or "" if it is inline.
func (d *Def) ID() string { return d.id }

// Origin returns the ID of this definition, or of the one that Replace made it from.
func (d *Def) Origin() string { return d.origin }

// Label returns the name of a Custom definition, and "" for any other.
func (d *Def) Label() string { return d.label }

// Source returns where the definition was written.
func (d *Def) Source() jsontree.Place { return d.source }

// Unwieldy reports whether the definition holds inline parts so many times over
// that writing each out in full would pass MaxWritten.
func (d *Def) Unwieldy() bool { return d.length > MaxWritten }

// Title names the definition in a few words: by its ID, else by its type.
func (d *Def) Title() string {
	switch {
	case d.id != "":
		return d.id
	case d.label != "":
		return "custom " + d.label
	}
	return d.typ.Name
}

// A Type is the declaration of one kind of definition.
type Type struct {
	Name   string // its id, without the minecraft namespace
	Doc    string
	Family *Family

	holds reflect.Type
}

// Declare makes the struct T a type.
func Declare[T any, P interface {
	*T
	Definition
}](name, doc string) *Type {
	return &Type{Name: name, Doc: doc, holds: reflect.TypeFor[T]()}
}

// Fields returns the type's fields in the order declared.
func (t *Type) Fields() []*Field { return fieldsOf(t.holds) }

// A Family is the types that may stand in one kind of field.
type Family struct {
	Name     string // in prose, such as "int provider"
	Module   string // the Starlark module that holds its constructors
	Doc      string
	TypeKey  string // the key that names the type; "" if the family has one type
	Registry string // the folder of its named members; "" if it has none
	Types    []*Type

	// Group names families whose nesting counts together. It defaults to Name.
	Group string
	// MaxDepth bounds that nesting. It defaults to the package's MaxDepth.
	MaxDepth int
	// Open marks a family that we model only in part. Its unknown keys are
	// expected, and what it refers to does not count toward MaxNodes.
	Open bool
	// Shared marks a family whose members are large, and are often held many times
	// over by one definition. Each counts as one node wherever it is used, and
	// Walk enters it once. Whoever runs such a graph must bound its distinct nodes.
	Shared bool

	// Expand recognises a short form, such as a bare number, and returns its
	// type's name and its fields. It returns "" for any other node.
	Expand func(d *Decoder, n *jsontree.Node) (name string, fields *jsontree.Node)
	// Shorten is the reverse, given a definition and its long form. It returns
	// nil where there is no short one.
	Shorten func(def Definition, long *jsontree.Node) *jsontree.Node

	holds  reflect.Type
	custom *Type
}

// NewFamily completes f as the family of the fields whose Go type is T.
func NewFamily[T Definition](f Family) *Family {
	f.holds = reflect.TypeFor[T]()
	f.custom = &Type{Name: "custom", Family: &f, holds: reflect.TypeFor[Def]()}
	if f.Group == "" {
		f.Group = f.Name
	}
	if f.MaxDepth == 0 {
		f.MaxDepth = MaxDepth
	}
	for _, t := range f.Types {
		t.Family = &f
	}
	return &f
}

// Add gives the family more types, as a test does for ones that the game lacks. It
// must be called before anything of the family is decoded.
func (f *Family) Add(types ...*Type) {
	for _, t := range types {
		t.Family = f
		f.Types = append(f.Types, t)
	}
}

// Lookup returns the type with the given id, or nil.
func (f *Family) Lookup(id string) *Type {
	name := resource.Short(id)
	for _, t := range f.Types {
		if t.Name == name {
			return t
		}
	}
	return nil
}

// A Schema is a set of families that may hold each other.
type Schema struct {
	Families []*Family
}

// NewSchema returns the schema of the given families.
func NewSchema(families ...*Family) *Schema { return &Schema{Families: families} }

// FamilyIn returns the family whose named members are in a registry, or nil.
func (s *Schema) FamilyIn(registry string) *Family {
	for _, f := range s.Families {
		if f.Registry == registry && registry != "" {
			return f
		}
	}
	return nil
}

// familyOf returns the family of the fields whose Go type is t, or nil.
func (s *Schema) familyOf(t reflect.Type) *Family {
	for _, f := range s.Families {
		if f.holds == t {
			return f
		}
	}
	return nil
}

// declared caches each struct's fields. They are read on first use, which keeps
// some 150 declarations out of the start-up time.
var declared sync.Map // reflect.Type to []*Field

func fieldsOf(t reflect.Type) []*Field {
	fields, ok := declared.Load(t)
	if !ok {
		fields, _ = declared.LoadOrStore(t, readFields(t))
	}
	return fields.([]*Field)
}

package codec

import (
	"reflect"

	"hzsh/worldgen/block"
	"hzsh/worldgen/jsontree"
)

// A Resolver supplies what a definition refers to by name. Its ids are full.
//
// An error that is a *Problem is about the reference, and the decoder gives it
// the reference's place. An error that is Problems is about the thing referred
// to, and is passed on as it is.
type Resolver interface {
	// Definition returns a named member of a family that has a Registry.
	Definition(f *Family, id string) (Definition, error)
	// Tag returns a tag's members in order, with nested tags expanded.
	Tag(registry, id string) ([]string, error)
	// Exists reports an error unless the registry holds id. It decodes nothing.
	Exists(registry, id string) error
	// Structure returns the bytes of a structure template's file.
	Structure(id string) ([]byte, error)
}

// A Codec turns trees into definitions.
type Codec struct {
	Schema   *Schema
	Resolver Resolver

	// Warn, if set, hears of what is odd but does not stop decoding.
	Warn func(*Problem)
	// Retired, if set, says what became of a type that the family lacks, or "".
	Retired func(f *Family, name string, n *jsontree.Node) string
	// RetiredKey, if set, says what became of a field that a type lacks, or "".
	RetiredKey func(key string) string
	// RetiredBlock, if set, gives the new id of a block that was renamed, or "".
	RetiredBlock func(id string) string

	// ParseState, if set, selects the rules for constructors in scripts over the
	// rules for files: a string is a block state wherever a state or a state
	// provider is wanted, a record may be a list of its fields, and bad
	// properties and unknown keys are errors.
	ParseState func(text string) (block.State, error)

	// Outline passes over the fields that have the detail tag, and leaves them
	// zero. It is how a dimension's heights and biomes are read without its terrain.
	Outline bool
}

// Decode returns the member of the family that n describes or names. Its error
// is Problems, with everything that is wrong.
func (c Codec) Decode(f *Family, n *jsontree.Node) (Definition, error) {
	d := &Decoder{codec: c}
	return d.result(d.definition(f, n))
}

// DecodeFile decodes the file that defines id in the family's registry.
func (c Codec) DecodeFile(f *Family, id string, n *jsontree.Node) (Definition, error) {
	d := &Decoder{codec: c, resource: id}
	def := d.inline(f, n)
	if def != nil {
		def.Meta().id, def.Meta().origin = id, id
	}
	return d.result(def)
}

// DecodeValue decodes n, from the file that defines id, as a field of type T would.
func DecodeValue[T any](c Codec, id string, n *jsontree.Node) (value T, err error) {
	d := &Decoder{codec: c, resource: id}
	d.Value(&value, n, nil)
	_, err = d.result(nil)
	return value, err
}

// Construct returns a definition of type t, given an object of its fields.
func (c Codec) Construct(t *Type, fields *jsontree.Node) (Definition, error) {
	d := &Decoder{codec: c}
	return d.result(d.construct(t, fields, reflect.Value{}))
}

// Replace returns a copy of def with some fields changed. The other fields keep
// what they were bound to. The copy has no ID, but the same Origin.
func (c Codec) Replace(def Definition, fields *jsontree.Node) (Definition, error) {
	d, old := &Decoder{codec: c}, def.Meta()
	if old.label != "" {
		d.Reject(nil, "%s has no fields to replace", old.Title())
		return d.result(nil)
	}
	fresh := d.construct(old.typ, fields, reflect.ValueOf(def).Elem())
	if fresh != nil {
		meta := fresh.Meta()
		merged := &jsontree.Node{Kind: jsontree.Object, Members: append(meta.extra[:0:0], old.extra...)}
		for _, m := range meta.extra {
			merged.Set(m.Key, m.Value)
		}
		meta.origin, meta.extra = old.origin, merged.Members
	}
	return d.result(fresh)
}

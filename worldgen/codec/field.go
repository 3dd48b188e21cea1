package codec

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"hzsh/worldgen/jsontree"
)

// A Field is an exported field of a definition or of a record, which is a plain
// struct inside one. An embedded struct lends its fields. These tags apply:
//
//	key       its JSON name, where that is not its Go name in snake case
//	doc       one sentence
//	default   JSON as Encode would write it, with ' for "; null leaves it nil
//	range     "a..b", "a.." or "..b": bounds a number, a provider or an offset
//	oneof     the names of an Enum that are allowed, between spaces
//	nonempty  "true" if a list must have an item
//	limit     the longest list, where that is less than MaxList
//	lenient   "true" if a bad value in a file means the default
//	hint      advice for an author whose number is refused
//	label     "true" if its value goes beside the type's name in a funnel
//	detail    "true" if an outline leaves it out; see Codec.Outline
//	keyword   "true" if it and the fields after it print with their names
//	alone     "true" if, in a script, its value may stand for the whole definition
//
// Its Go type may be bool, int32, int64, float32, float64, string, geom.Pos,
// block.Block, block.State, block.FluidState, an Enum, a Leaf, a family's type,
// a record, or a slice of or pointer to any of these.
type Field struct {
	Name    string
	Doc     string
	Default *jsontree.Node // nil if the field is required

	index    []int
	holds    reflect.Type
	low      string
	high     string
	oneOf    []string
	nonEmpty bool
	limit    int
	lenient  bool
	hint     string
	inLabel  bool
	detail   bool
	keyword  bool
	alone    bool
}

// Required reports whether the field must be given.
func (f *Field) Required() bool { return f.Default == nil }

// NonEmpty reports whether the field has the nonempty tag.
func (f *Field) NonEmpty() bool { return f.nonEmpty }

// ByKeyword reports whether the field has the keyword tag.
func (f *Field) ByKeyword() bool { return f.keyword }

// An Enum is a small unsigned integer that JSON writes as one of its Names.
type Enum interface {
	Names() []string
}

// A Leaf is a pointer to a field type that has its own JSON form.
type Leaf interface {
	// Decode reads n, reporting any problem to d.
	Decode(d *Decoder, n *jsontree.Node, f *Field)
	// Encode is the reverse of Decode.
	Encode(e *Encoder) *jsontree.Node
	// Shape describes what Decode accepts.
	Shape(s *Schema, f *Field) Shape
}

// readFields panics on a malformed tag, which only a declaration can hold.
func readFields(t reflect.Type) []*Field {
	var fields []*Field
	for _, sf := range reflect.VisibleFields(t) {
		if sf.Anonymous || !sf.IsExported() {
			continue
		}
		f := &Field{
			Name:     snakeCase(sf.Name),
			Doc:      sf.Tag.Get("doc"),
			index:    sf.Index,
			holds:    sf.Type,
			oneOf:    strings.Fields(sf.Tag.Get("oneof")),
			nonEmpty: sf.Tag.Get("nonempty") == "true",
			lenient:  sf.Tag.Get("lenient") == "true",
			limit:    MaxList,
			hint:     sf.Tag.Get("hint"),
			inLabel:  sf.Tag.Get("label") == "true",
			detail:   sf.Tag.Get("detail") == "true",
			keyword:  sf.Tag.Get("keyword") == "true",
			alone:    sf.Tag.Get("alone") == "true",
		}
		if key, ok := sf.Tag.Lookup("key"); ok {
			f.Name = key
		}
		f.low, f.high, _ = strings.Cut(sf.Tag.Get("range"), "..")
		var err error
		if limit, ok := sf.Tag.Lookup("limit"); ok {
			f.limit, err = strconv.Atoi(limit)
		}
		if text, ok := sf.Tag.Lookup("default"); ok && err == nil {
			f.Default, err = jsontree.Parse("default", []byte(strings.ReplaceAll(text, "'", `"`)))
			for n := range f.Default.All() {
				n.Place = jsontree.Place{}
			}
		}
		if err != nil {
			panic(fmt.Sprintf("codec: bad tag on %s.%s: %v", t, sf.Name, err))
		}
		fields = append(fields, f)
	}
	return fields
}

// snakeCase turns MaxSteps into max_steps, and XZSize into xz_size.
func snakeCase(name string) string {
	var b strings.Builder
	for i, r := range name {
		startsWord := i > 0 && unicode.IsUpper(r) &&
			(!unicode.IsUpper(rune(name[i-1])) || i+1 < len(name) && unicode.IsLower(rune(name[i+1])))
		if startsWord {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}

package codec

import (
	"reflect"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
)

// A Shape describes what a field holds, for errors, help and completion.
type Shape struct {
	Text     string        // such as "int provider from 0 to 16"
	Family   *Family       // of the definitions that it holds, if any
	Registry string        // of the ids that may be written in it, if any
	Names    []string      // of an Enum
	Fields   []*Field      // of the records that it holds, if any
	Scalar   jsontree.Kind // Bool or Number, if it holds plain ones; else Null
}

// Shape describes the field f.
func (s *Schema) Shape(f *Field) Shape { return s.shape(f.holds, f) }

// ShapeOf is for leaves: it describes a T under the tags of f, which may be nil.
func ShapeOf[T any](s *Schema, f *Field) Shape {
	if f == nil {
		f = plain
	}
	return s.shape(reflect.TypeFor[T](), f)
}

func (s *Schema) shape(t reflect.Type, f *Field) Shape {
	if family := s.familyOf(t); family != nil {
		return Shape{Text: family.Name + f.rangeText(), Family: family, Registry: family.Registry}
	}
	switch ptr := reflect.New(t).Interface().(type) {
	case Leaf:
		return ptr.Shape(s, f)
	case Enum:
		names := f.allowed(ptr.Names())
		return Shape{Text: oneOf(names), Names: names}
	case *block.Block:
		return Shape{Text: "block", Registry: BlockRegistry}
	case *block.State:
		return Shape{Text: "block state", Registry: BlockRegistry}
	case *block.FluidState:
		return Shape{Text: "fluid state", Registry: FluidRegistry}
	case *geom.Pos:
		if f.rangeText() != "" {
			return Shape{Text: "triple of integers" + f.rangeText()}
		}
		return Shape{Text: "position"}
	}
	switch t.Kind() {
	case reflect.Bool:
		return Shape{Text: "boolean", Scalar: jsontree.Bool}
	case reflect.String:
		return Shape{Text: "string"}
	case reflect.Int32, reflect.Int64:
		return Shape{Text: "integer" + f.rangeText(), Scalar: jsontree.Number}
	case reflect.Float32, reflect.Float64:
		return Shape{Text: "number" + f.rangeText(), Scalar: jsontree.Number}
	case reflect.Pointer:
		return s.shape(t.Elem(), f)
	case reflect.Slice:
		shape := s.shape(t.Elem(), f)
		shape.Text = "list, each " + withArticle(shape.Text)
		if f.nonEmpty {
			shape.Text = "non-empty " + shape.Text
		}
		return shape
	}
	fields := fieldsOf(t)
	return Shape{Text: "record of " + strings.Join(fieldNames(fields), ", "), Fields: fields}
}

// rangeText gives the field's range as the end of a phrase, or "".
func (f *Field) rangeText() string {
	switch {
	case f.low != "" && f.high != "":
		return " from " + f.low + " to " + f.high
	case f.low != "":
		return " of at least " + f.low
	case f.high != "":
		return " of at most " + f.high
	}
	return ""
}

func oneOf(names []string) string { return "one of " + strings.Join(names, ", ") }

func withArticle(phrase string) string {
	switch {
	case strings.HasPrefix(phrase, "one of "):
		return phrase
	case strings.ContainsAny(phrase[:1], "aeiou"):
		return "an " + phrase
	}
	return "a " + phrase
}

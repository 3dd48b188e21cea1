package environment

import (
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
)

// Attributes are the environment attributes of a dimension type, which came in 1.21.11.
type Attributes struct{ Settings []Setting }

// A Setting gives one attribute a value, or changes the value that it has further down.
type Setting struct {
	ID       string
	Modifier string // "" for a bare value
	argument argument
}

// Decode implements codec.Leaf.
func (a *Attributes) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	eachMember(d, n, func(key, value *jsontree.Node) {
		id, isKnown := attributeIDs.decode(d, key)
		setting := Setting{ID: id, argument: &held[dated.Kept]{dated.Kept{Node: value}}}
		if isKnown {
			setting.decode(d, value, kindOf(id))
		}
		a.Settings = append(a.Settings, setting)
	})
}

// Encode implements codec.Leaf.
func (a *Attributes) Encode(e *codec.Encoder) *jsontree.Node {
	object := jsontree.NewObject()
	for _, s := range a.Settings {
		value := s.argument.encode(e)
		if s.Modifier != "" {
			value = jsontree.NewObject().Set("modifier", jsontree.NewString(s.Modifier)).Set("argument", value)
		}
		object.Set(s.ID, value)
	}
	return object
}

// Shape implements codec.Leaf.
func (*Attributes) Shape(*codec.Schema, *codec.Field) codec.Shape {
	return codec.Shape{Text: "object from attribute to value"}
}

// BiomeAttributes are the Attributes of a biome, which may not have those that hold for a whole dimension.
type BiomeAttributes struct{ Attributes }

// Decode implements codec.Leaf.
func (a *BiomeAttributes) Decode(d *codec.Decoder, n *jsontree.Node, f *codec.Field) {
	a.Attributes.Decode(d, n, f)
	for _, m := range n.Members {
		if id := resource.Qualify(m.Key); slices.Contains(dimensionWide, resource.Short(id)) {
			d.Fail(dated.KeyOf(m), &codec.Problem{
				Code:    codec.InvalidValue,
				Message: "a biome may not have " + id + ", which holds for a whole dimension",
				Fix:     "move it to the dimension type",
			})
		}
	}
}

type modified struct {
	Modifier string     `doc:"How the argument changes the value."`
	Argument dated.Kept `doc:"What it is changed by."`
}

func (s *Setting) decode(d *codec.Decoder, n *jsontree.Node, k kind) {
	if n.Get("modifier") == nil && n.Get("argument") == nil {
		s.argument = k.value(d, n)
		return
	}
	var m modified
	if !d.Valid(func() { d.Value(&m, n, nil) }) {
		return
	}
	s.Modifier = m.Modifier
	var names []string
	for _, option := range append([]modifier{{"override", 0, k.value}}, k.modifiers...) {
		if dated.Before(d, option.since) {
			continue
		}
		if slices.Contains(strings.Fields(option.names), m.Modifier) {
			s.argument = option.argument(d, m.Argument.Node)
			return
		}
		names = append(names, strings.Fields(option.names)...)
	}
	name := n.Get("modifier")
	p := &codec.Problem{Code: codec.InvalidValue}
	p.Message = "got the modifier " + name.Describe() + ", want one of " + strings.Join(names, ", ")
	p.Suggest(suggest.Closest(m.Modifier, names))
	d.Fail(name, p)
}

// An argument is a decoded value, of the type that its attribute and its modifier call for.
type argument interface {
	encode(*codec.Encoder) *jsontree.Node
}

type held[T any] struct{ value T }

func (h *held[T]) encode(e *codec.Encoder) *jsontree.Node { return e.Value(h.value) }

// A form is one way to write a value.
type form func(*codec.Decoder, *jsontree.Node) argument

// as is the form of a field of type T.
func as[T any](d *codec.Decoder, n *jsontree.Node) argument {
	h := new(held[T])
	d.Value(&h.value, n, nil)
	return h
}

// asField is the form of the only field of the record R, whose tags apply.
func asField[R, T any](d *codec.Decoder, n *jsontree.Node) argument {
	h := new(held[T])
	d.Value(&h.value, n, codec.ShapeOf[R](codec.NewSchema(), nil).Fields[0])
	return h
}

// either takes the first form if n has it, and otherwise the second.
func either(first, second form) form {
	return func(d *codec.Decoder, n *jsontree.Node) argument {
		if d.Parses(func() { first(d, n) }) {
			return first(d, n)
		}
		return second(d, n)
	}
}

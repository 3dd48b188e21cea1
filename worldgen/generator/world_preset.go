package generator

import (
	"fmt"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/jsontree"
)

// WorldPresets is the family of world presets.
var WorldPresets = codec.NewFamily[*WorldPreset](codec.Family{
	Name:     "world preset",
	Module:   "world_presets",
	Doc:      "A world preset is a type of world that a player can choose, such as amplified.",
	Registry: "worldgen/world_preset",
	Types:    []*codec.Type{codec.Declare[WorldPreset]("world_preset", "The dimensions of one type of world.")},
})

// A WorldPreset is the dimensions of a type of world.
type WorldPreset struct {
	codec.Def
	Dimensions presetDimensions `doc:"The dimensions. One must be minecraft:overworld."`
}

// Prepare implements codec.Preparer.
func (p *WorldPreset) Prepare(d *codec.Decoder) {
	if !slices.Contains(p.Dimensions.ids, "minecraft:overworld") {
		d.RejectField("dimensions", "got no minecraft:overworld, want one")
	}
}

// Dimension returns one of the preset's dimensions by its full id, or nil.
func (p *WorldPreset) Dimension(id string) *Dimension {
	if i := slices.Index(p.Dimensions.ids, id); i >= 0 {
		return p.Dimensions.values[i]
	}
	return nil
}

type presetDimensions struct{ byID[*Dimension] }

// Decode takes a dimension's id from a script only.
func (p *presetDimensions) Decode(d *codec.Decoder, n *jsontree.Node, f *codec.Field) {
	isID := func(m jsontree.Member) bool { return m.Value.Kind == jsontree.String }
	if i := slices.IndexFunc(n.Members, isID); i >= 0 && d.InFile() {
		d.Want(n.Members[i].Value, "a dimension that is written out, with its type and its generator")
		return
	}
	p.byID.Decode(d, n, f)
}

// Encode writes out even a dimension that has an id, since the game takes no reference here.
func (p *presetDimensions) Encode(e *codec.Encoder) *jsontree.Node {
	inline := byID[*Dimension]{ids: p.ids}
	for _, d := range p.values {
		inline.values = append(inline.values, codec.Named(d, "").(*Dimension))
	}
	return inline.Encode(e)
}

// byID is an object whose keys are ids. It keeps their order. As in any object, the last of a repeated key counts.
type byID[T any] struct {
	ids    []string
	values []T
}

func (m *byID[T]) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	if n.Kind != jsontree.Object || len(n.Members) > codec.MaxList {
		d.Want(n, fmt.Sprintf("an object whose keys are ids, at most %d of them", codec.MaxList))
		return
	}
	for _, member := range n.Members {
		d.At(member.Key, func() {
			var value T
			id, _ := d.ID(dated.KeyOf(member))
			d.Value(&value, member.Value, nil)
			if i := slices.Index(m.ids, id); i >= 0 {
				m.values[i] = value
				return
			}
			m.ids = append(m.ids, id)
			m.values = append(m.values, value)
		})
	}
}

func (m *byID[T]) Encode(e *codec.Encoder) *jsontree.Node {
	object := jsontree.NewObject()
	for i, id := range m.ids {
		object.Set(id, e.Value(m.values[i]))
	}
	return object
}

func (*byID[T]) Shape(s *codec.Schema, _ *codec.Field) codec.Shape {
	return codec.Shape{Text: "object from id to " + codec.ShapeOf[T](s, nil).Text}
}

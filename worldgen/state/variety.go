package state

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/value"
)

// variety is a range within 1 to 64, written as one number, a pair or an object.
type variety value.IntRange

const varietyText = "integer or [min, max], from 1 to 64"

func (v *variety) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	object := codec.ExpandRange(n, "min_inclusive", "max_inclusive")
	if object.Kind != jsontree.Object {
		d.Want(n, "an "+varietyText)
	} else if d.Valid(func() { d.Value((*value.IntRange)(v), object, nil) }) && (v.Min < 1 || v.Max > 64) {
		d.Reject(n, "got %d to %d, want values from 1 to 64", v.Min, v.Max)
	}
}

func (v *variety) Encode(e *codec.Encoder) *jsontree.Node {
	if v.Min == v.Max {
		return e.Value(v.Min)
	}
	return e.Value([]int32{v.Min, v.Max})
}

func (*variety) Shape(*codec.Schema, *codec.Field) codec.Shape { return codec.Shape{Text: varietyText} }

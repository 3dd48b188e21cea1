package environment

import (
	"fmt"
	"strconv"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/jsontree"
)

// RGB is a colour. It is an integer, and from 1.21.11 also "#rrggbb" or [r, g, b].
type RGB uint32

// Decode implements codec.Leaf.
func (c *RGB) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	if n.Kind != jsontree.Number && dated.Before(d, dated.V1_21_11) {
		d.Want(n, "an integer: other ways to write a colour are new in 1.21.11")
		return
	}
	*c = RGB(decodeColor(d, n, 3, rgbText) & 0xffffff)
}

// Encode implements codec.Leaf.
func (c *RGB) Encode(*codec.Encoder) *jsontree.Node {
	return jsontree.NewString(fmt.Sprintf("#%06x", uint32(*c)))
}

// Shape implements codec.Leaf.
func (*RGB) Shape(*codec.Schema, *codec.Field) codec.Shape { return codec.Shape{Text: rgbText} }

// ARGB is a colour with its opacity.
type ARGB uint32

// Decode implements codec.Leaf.
func (c *ARGB) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	*c = ARGB(decodeColor(d, n, 4, argbText))
}

// Encode implements codec.Leaf.
func (c *ARGB) Encode(*codec.Encoder) *jsontree.Node {
	return jsontree.NewString(fmt.Sprintf("#%08x", uint32(*c)))
}

// Shape implements codec.Leaf.
func (*ARGB) Shape(*codec.Schema, *codec.Field) codec.Shape { return codec.Shape{Text: argbText} }

const (
	rgbText  = `colour: an integer, "#rrggbb" or [r, g, b]`
	argbText = `colour: an integer, "#aarrggbb" or [r, g, b, a]`
)

func decodeColor(d *codec.Decoder, n *jsontree.Node, channels int, shape string) uint32 {
	digits, isHex := strings.CutPrefix(n.Text, "#")
	switch {
	case n.Kind == jsontree.Number:
		var packed int32
		d.Value(&packed, n, nil)
		return uint32(packed)
	case isHex && len(digits) == 2*channels:
		if packed, err := strconv.ParseUint(digits, 16, 32); err == nil {
			return uint32(packed)
		}
	case len(n.Items) == channels:
		var shares []float32
		d.Value(&shares, n, nil)
		var packed uint32
		for i, shift := range []int{16, 8, 0, 24}[:len(shares)] {
			packed |= uint32(jmath.Int(shares[i]*255)) & 0xff << shift
		}
		return packed
	}
	d.Want(n, "a "+shape)
	return 0
}

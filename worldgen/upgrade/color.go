package upgrade

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"hzsh/worldgen/jmath"
	"hzsh/worldgen/jsontree"
)

// This file reads and writes colours, in each form that some version has.

// colorOf reads a colour in any of its forms. One with no opacity has none in the result.
func colorOf(n *node) (color uint32, ok bool) {
	switch {
	case n.Is(jsontree.Number):
		f, ok := floatOf(n)
		return uint32(jmath.Long(f)), ok
	case n.Is(jsontree.String):
		digits, isHex := strings.CutPrefix(n.Text, "#")
		packed, err := strconv.ParseUint(digits, 16, 32)
		return uint32(packed), isHex && err == nil
	case n.Is(jsontree.Array) && (len(n.Items) == 3 || len(n.Items) == 4):
		for i, shift := range []int{16, 8, 0, 24}[:len(n.Items)] {
			color |= uint32(jmath.Int(singleOf(n.Items[i])*255)) & 0xff << shift
		}
		return color, true
	}
	return 0, false
}

const rgbMask = 0xffffff

// hexColor writes an integer as "#rrggbb", and leaves anything else.
func hexColor(n *node) *node {
	if color, ok := colorOf(n); ok && n.Is(jsontree.Number) {
		replace(n, text(fmt.Sprintf("#%06x", color&rgbMask)))
	}
	return n
}

// packedColor writes a colour as an integer, which was its only form before 1.21.11.
func packedColor(n *node) *node {
	if color, ok := colorOf(n); ok {
		return integer(int64(color & rgbMask))
	}
	return n
}

// colorShares writes an integer as [r, g, b].
func colorShares(n *node) *node {
	color, _ := colorOf(n)
	share := func(shift int) *node { return jsontree.NewFloat(float64(float32(color>>shift&0xff)/255), 32) }
	return list(share(16), share(8), share(0))
}

func scaleColor(color uint32, factor float64) (scaled uint32) {
	for _, shift := range []int{16, 8, 0} {
		channel := math.Round(float64(color>>shift&0xff) * factor)
		scaled |= uint32(min(channel, 0xff)) << shift
	}
	return scaled
}

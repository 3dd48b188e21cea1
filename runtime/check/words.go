package check

import (
	"fmt"

	"hzsh/runtime/console"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
)

// typeName names a definition's type in a message.
func typeName(def codec.Definition) string { return def.Meta().Type().Name }

// amount gives a mean number of things: whole if it is large, and with separators.
func amount(x float64) string {
	if x < 10 {
		return fmt.Sprintf("%.2g", x)
	}
	return console.Thousands(fmt.Sprintf("%.0f", x))
}

// listText lists the first few names, and counts the rest.
func listText(names []string) string { return console.Listed(names, 4) }

// reachText gives the sides of a box along x and z.
func reachText(box geom.Box) string {
	if box.Min.X == box.Min.Z && box.Max.X == box.Max.Z {
		return fmt.Sprintf("x and z reach %d..%d", box.Min.X, box.Max.X)
	}
	return fmt.Sprintf("x reaches %d..%d and z %d..%d", box.Min.X, box.Max.X, box.Min.Z, box.Max.Z)
}

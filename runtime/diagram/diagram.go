// Package diagram draws a definition as boxes and edges, as SVG or PNG, for a slide.
//
// Each definition that is too large for a line of text gets a box, with a row for each
// of its fields. The definitions that it holds stand in the next column, so the
// diagram reads from left to right. A slide has only so much room: boxes are added
// level by level while they fit, and a + marks each part that did not.
//
// All measures are whole units, in which a letter is 8 wide, so the result is the same on any machine.
package diagram

import (
	"hzsh/runtime/output"
	"hzsh/worldgen/codec"
)

// Extensions are those that a diagram's file may have.
var Extensions = []string{".svg", ".png"}

// Write draws a definition in a file, in the format that its extension names.
func Write(to output.Target, def codec.Definition) error {
	if err := to.CheckExtension(Extensions...); err != nil {
		return err
	}
	if to.Extension() == ".svg" {
		return to.Write(layOut(def).writeSVG)
	}
	return to.Write(layOut(def).writePNG)
}

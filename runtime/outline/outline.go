// Package outline shows definitions in a terminal: one value on a line, or a
// whole definition as a graph.
//
// It knows no type in particular. It follows the fields that a type declares, and
// a type that has a shorter form, such as 2..5, says so by being codec.Notated.
// All the text that it returns is safe to print.
package outline

import (
	"hzsh/runtime/console"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// Short drops the minecraft namespace from each id in text, and makes it safe to print.
func Short(text string) string { return console.Safe(resource.ShortenAll(text)) }

// Value gives a field's value on one line: 8, 2..5, oak_log[axis=y], not(solid).
func Value(n *jsontree.Node) string { return console.Safe(codec.Inline(n)) }

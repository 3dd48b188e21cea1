package source

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
)

// A Call is a call of a function. It may be embedded in the argument of another, as may Code and Varied.
type Call struct {
	Callee    string
	Arguments []Argument
}

// An Argument is passed by position if it has no keyword.
type Argument struct {
	Keyword string
	Value   *jsontree.Node
}

// Code is Starlark that is written as it is.
type Code string

// Varied is a changed copy of a named definition of the same type. It is written as a call of
// replace on that, with the fields that differ.
type Varied struct{ Original, Copy codec.Definition }

// Layout returns the call, on several lines if it is wider than columns.
func (c Call) Layout(columns int) string { return c.text().layout(columns) }

func (c Call) text() text {
	t := list(c.Callee+"(", ")")
	for _, a := range c.Arguments {
		part := value(a.Value)
		if a.Keyword != "" {
			part = part.after(a.Keyword + "=")
		}
		t.parts = append(t.parts, part)
	}
	if len(t.parts) == 1 && t.parts[0].prefix == "" && t.parts[0].operators != nil {
		only := t.parts[0].after(c.Callee) // the chain's brackets serve the call too
		only.bracketed = true
		return only
	}
	return t
}

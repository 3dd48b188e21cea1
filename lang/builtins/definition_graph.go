package builtins

import (
	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/console"
	"hzsh/runtime/diagram"
	"hzsh/runtime/outline"
)

var graphMethod = definitionMethod{
	Name: "graph", Do: definition.graph,
	Doc:    "Returns it as a tree of text, with named references expanded. With out, it writes a diagram of boxes and edges instead, for a slide.",
	Params: []bind.Param{bind.Opt("out", "None", "a .svg or .png file to write")},
}

func (d definition) graph(c *bind.Call) (starlark.Value, error) {
	var out *string
	if err := c.Unpack(&out); err != nil {
		return nil, err
	}
	if out == nil {
		return paragraph(outline.Graph(d.def, console.Screen{})), nil
	}
	return starlark.None, diagram.Write(sessionOf(c).target(*out, false), d.def)
}

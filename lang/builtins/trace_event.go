package builtins

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/console"
	"hzsh/runtime/trace"
	"hzsh/worldgen/jsontree"
)

type event struct {
	bind.Opaque
	*trace.Node
}

// eventOf returns None for nil.
func eventOf(n *trace.Node) starlark.Value {
	if n == nil {
		return starlark.None
	}
	return event{Node: n}
}

func (e event) Type() string                             { return "event" }
func (e event) AttrNames() []string                      { return eventClass.AttrNames() }
func (e event) Attr(name string) (starlark.Value, error) { return eventClass.Attr(e, name) }
func (e event) String() string                           { return "<" + e.Line(console.Screen{}) + ">" }
func (e event) Display(screen console.Screen) string     { return e.render(screen, trace.Glance()) }

func (e event) CompareSameType(op syntax.Token, other starlark.Value, _ int) (bool, error) {
	return equality(op, e, e.Node == other.(event).Node)
}

func (e event) render(screen console.Screen, view trace.View) string {
	return trace.RenderNodes([]*trace.Node{e.Node}, screen, view)
}

var eventClass = &bind.Class[event]{
	Name: "event", Doc: "One thing that happened in a trace. An attribute that does not apply to its kind is None.",
	Attrs: []bind.Attr[event]{
		getter("kind", "One of placed_feature, feature, modifier, predicate, rule, provider, draw, read, write, far_write, "+
			"height, biome, query, effect, note and failure.", func(e event) starlark.Value { return starlark.String(e.Kind) }),
		getter("name", "A definition's type, a draw's method, a heightmap, a biome, a query, an effect, a reason or a message.",
			func(e event) starlark.Value { return stringOrNone(e.Name) }),
		getter("id", "The id of a named definition, or of an effect's subject.", func(e event) starlark.Value { return stringOrNone(e.ID) }),
		getter("pos", "Where it happened.", func(e event) starlark.Value { return orNone(e.Pos, pointOf) }),
		getter("out", "The positions that a modifier gave.", event.out),
		getter("state", "The block that was read, written, tested or provided.", func(e event) starlark.Value { return stateNamed(e.State) }),
		getter("before", "The block that a write replaced.", func(e event) starlark.Value { return stateNamed(e.Before) }),
		getter("flags", "A write's flags.", func(e event) starlark.Value { return orNone(e.Flags, bind.Int) }),
		getter("bound", "A draw's bound.", func(e event) starlark.Value { return orNone(e.Bound, bind.Int) }),
		getter("value", "What was drawn, or the answer to a height or a query.", event.value),
		getter("result", "Whether it placed, gave a position, held, or was taken.", func(e event) starlark.Value {
			return orNone(e.Result, func(ok bool) starlark.Value { return starlark.Bool(ok) })
		}),
		getter("definition", "What ran. A trace from a file has none.", func(e event) starlark.Value {
			if e.Def == nil {
				return starlark.None
			}
			return definition{e.Def}
		}),
		getter("number", "Its index in the trace.", func(e event) starlark.Value { return bind.Int(e.Number) }),
		getter("depth", "How many events it is inside of.", func(e event) starlark.Value { return bind.Int(e.Depth) }),
		getter("parent", "The event that it is inside of: for a draw, who asked.", func(e event) starlark.Value { return eventOf(e.Parent) }),
		getter("path", "The names of all that it is inside of, outermost first.", func(e event) starlark.Value { return bind.Strings(e.Path()) }),
		getter("children", "The events directly inside it.", func(e event) starlark.Value { return bind.List(e.Children, eventOf) }),
	},
	Methods: []bind.Method[event]{{
		Name: "filter", Doc: "Returns the events inside it that match, at any depth, in order.", Params: filterParams,
		Do: func(e event, c *bind.Call) (starlark.Value, error) { return matching(c, slices.Collect(e.Inside())) },
	}, {
		Name: "text", Doc: "Returns it and what is inside it as a tree of text.", Params: viewParams,
		Do: func(e event, c *bind.Call) (starlark.Value, error) { return viewed(c, e.render) },
	}},
}

func orNone[T any](p *T, convert func(T) starlark.Value) starlark.Value {
	if p == nil {
		return starlark.None
	}
	return convert(*p)
}

func pointOf(p trace.Point) starlark.Value { return bind.Pos(p.Pos()) }

// stateNamed returns None for "", and the text itself if that is no state of ours.
func stateNamed(text string) starlark.Value {
	if state, err := parseState(text); err == nil {
		return stateValue{state}
	}
	return stringOrNone(text)
}

func (e event) out() starlark.Value {
	if e.Out == nil {
		return starlark.None
	}
	return bind.List(e.Out, pointOf)
}

func (e event) value() starlark.Value {
	switch e.Value {
	case "":
		return starlark.None
	case "true", "false":
		return starlark.Bool(e.Value == "true")
	}
	v := valueOf(&jsontree.Node{Kind: jsontree.Number, Text: e.Value.String()})
	switch x, _ := starlark.AsFloat(v); e.Name {
	case "next_float": // its text is the shortest that tells 32-bit floats apart
		return starlark.Float(float32(x))
	case "next_double", "next_gaussian":
		return starlark.Float(x)
	}
	return v
}

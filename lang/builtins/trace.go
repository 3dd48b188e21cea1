package builtins

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/notation"
	"hzsh/runtime/console"
	"hzsh/runtime/request"
	"hzsh/runtime/trace"
)

var tracesModule = &bind.Module{
	Name: "traces", Doc: "Traces in files. A run's own is run.trace.",
	Members: func() []bind.Member { return []bind.Member{tracesRead} },
}

var tracesRead = &bind.Func{
	Name: "read", Doc: "Reads a trace from JSON Lines: one that was saved, or another implementation's.", Returns: "trace",
	Params: []bind.Param{bind.Arg("path", "the file")},
	Do: func(c *bind.Call) (starlark.Value, error) {
		var path string
		if err := c.Unpack(&path); err != nil {
			return nil, err
		}
		sessionOf(c).reads(path)
		t, err := trace.Load(sessionOf(c).workspace.Host(), path)
		return traceValue{Trace: t}, err
	},
}

// A traceValue is a sequence of all its events.
type traceValue struct {
	bind.Opaque
	*trace.Trace
}

func (t traceValue) Type() string                             { return "trace" }
func (t traceValue) AttrNames() []string                      { return traceClass.AttrNames() }
func (t traceValue) Attr(name string) (starlark.Value, error) { return traceClass.Attr(t, name) }
func (t traceValue) String() string                           { return plain(t) }
func (t traceValue) Display(screen console.Screen) string     { return t.Render(screen, trace.Glance()) }
func (t traceValue) Len() int                                 { return len(t.Nodes) }
func (t traceValue) Index(i int) starlark.Value               { return eventOf(t.Nodes[i]) }
func (t traceValue) Iterate() starlark.Iterator               { return bind.List(t.Nodes, eventOf).Iterate() }

func (t traceValue) Slice(start, end, step int) starlark.Value {
	return bind.List(t.Nodes, eventOf).Slice(start, end, step)
}

// plain is what print shows of a value that has a rich form.
func plain(v bind.Displayer) string { return strings.TrimSuffix(v.Display(console.Screen{}), "\n") }

const filterDoc = `such as "write state=oak_log y>=70" or "draw in=in_square or note"`

var (
	filterParams = []bind.Param{bind.Opt("filter", "None", "the only events wanted, "+filterDoc)}
	viewParams   = []bind.Param{
		bind.Opt("filter", "None", "the only events to show, with what they are inside of"),
		bind.Opt("depth", "0", "the levels to show; 0 is all"),
		bind.Opt("width", "0", "the events to show directly inside any one; 0 is all"),
	}
)

var traceClass = &bind.Class[traceValue]{
	Name: "trace",
	Doc:  "The tree of what happened in a run. It prints as its first levels, and is a sequence of all its events, in order.",
	Attrs: []bind.Attr[traceValue]{{
		Name: "children", Doc: "The outermost events.",
		Get: func(t traceValue) (starlark.Value, error) { return bind.List(t.Roots, eventOf), nil },
	}, {
		Name: "cut", Doc: "Whether the run went on past the limit of a trace.",
		Get: func(t traceValue) (starlark.Value, error) { return starlark.Bool(t.Dropped > 0), nil },
	}},
	Methods: []bind.Method[traceValue]{{
		Name: "filter", Doc: "Returns the events that match, at any depth, in order.", Params: filterParams,
		Do: func(t traceValue, c *bind.Call) (starlark.Value, error) { return matching(c, slices.Clone(t.Nodes)) },
	}, {
		Name: "text", Doc: "Returns the tree as text.", Params: viewParams,
		Do: func(t traceValue, c *bind.Call) (starlark.Value, error) { return viewed(c, t.Render) },
	}, {
		Name: "save", Doc: "Writes it as JSON Lines.", Params: []bind.Param{bind.Arg("path", "the file"), overwriteParam},
		Do: func(t traceValue, c *bind.Call) (starlark.Value, error) {
			var path string
			var overwrite bool
			if err := c.Unpack(&path, &overwrite); err != nil {
				return nil, err
			}
			return starlark.None, offerOverwrite(t.Save(sessionOf(c).target(path, overwrite)))
		},
	}, {
		Name: "compare", Returns: "difference", Do: traceValue.compare, Params: []bind.Param{bind.Arg("other", "another trace")},
		Doc: "Returns the first difference, or None if there is none before either is cut. Only the kinds and keys that both hold count.",
	}},
}

func filterArg(filter *trace.Filter) func(starlark.Value) error {
	return func(v starlark.Value) (err error) {
		var text string
		if err = bind.Convert(v, &text); err == nil {
			*filter, err = notation.ParseFilter(text)
		}
		return err
	}
}

func matching(c *bind.Call, nodes []*trace.Node) (starlark.Value, error) {
	var filter trace.Filter
	err := c.Unpack(filterArg(&filter))
	return bind.List(slices.DeleteFunc(nodes, func(n *trace.Node) bool { return filter != nil && !filter.Matches(n) }), eventOf), err
}

func viewed(c *bind.Call, render func(console.Screen, trace.View) string) (starlark.Value, error) {
	var view trace.View
	if err := c.Unpack(filterArg(&view.Filter), &view.Depth, &view.Width); err != nil {
		return nil, err
	}
	if least := min(view.Depth, view.Width); least < 0 {
		return nil, fmt.Errorf("got the limit %d, want at least 0", least)
	}
	return paragraph(render(console.Screen{}, view)), nil
}

// paragraph makes lines of text into a string that print does not follow with a blank line.
func paragraph(lines string) starlark.String { return starlark.String(strings.TrimSuffix(lines, "\n")) }

func (t traceValue) compare(c *bind.Call) (starlark.Value, error) {
	other, ok := c.Args[0].(traceValue)
	if !ok {
		return nil, fmt.Errorf("got %s, want a trace", bind.Brief(c.Args[0]))
	}
	result, err := trace.Compare(t.Trace, other.Trace)
	if err != nil || result.Same {
		return starlark.None, err
	}
	return &difference{Comparison: result}, nil
}

type difference struct {
	bind.Opaque
	trace.Comparison
}

func (d *difference) Type() string                             { return "difference" }
func (d *difference) AttrNames() []string                      { return differenceClass.AttrNames() }
func (d *difference) Attr(name string) (starlark.Value, error) { return differenceClass.Attr(d, name) }
func (d *difference) String() string                           { return plain(d) }
func (d *difference) Display(screen console.Screen) string     { return d.Render(screen, "a", "b") }

// MarshalJSON has json.encode write a difference as hzsh compare does.
func (d *difference) MarshalJSON() ([]byte, error) { return request.JSON(d.Comparison) }

var differenceClass = &bind.Class[*difference]{
	Name: "difference", Doc: "Where two traces part. json.encode gives it as the JSON of hzsh compare.",
	Attrs: []bind.Attr[*difference]{
		getter("matched", "How many events agree before it.", func(d *difference) starlark.Value { return bind.Int(d.Matched) }),
		getter("key", `What differs, such as "value"; or "end" if one trace has no more.`, func(d *difference) starlark.Value { return starlark.String(d.Key) }),
		getter("a", "The event of the first trace, or None.", func(d *difference) starlark.Value { return eventOf(d.A) }),
		getter("b", "The event of the other, or None.", func(d *difference) starlark.Value { return eventOf(d.B) }),
	},
}

// getter declares an attribute that cannot fail.
func getter[T any](name, doc string, get func(T) starlark.Value) bind.Attr[T] {
	return bind.Attr[T]{Name: name, Doc: doc, Get: func(v T) (starlark.Value, error) { return get(v), nil }}
}

func (r runValue) log() (*trace.Log, error) {
	switch {
	case r.Journal == nil:
		return nil, errUnrecorded
	case r.Log == nil:
		return nil, errors.New("a run from decorate or find keeps its events only with trace=True")
	}
	return r.Log, nil
}

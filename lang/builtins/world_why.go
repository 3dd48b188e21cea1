package builtins

import (
	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/console"
	"hzsh/runtime/trace"
	"hzsh/worldgen/geom"
)

var worldWhyMethods = []worldMethod{{
	Name: "why", Doc: "Returns a block's history: each write, by which feature, along which path, from which chunk and step.",
	Params: []bind.Param{posParam}, Returns: "history",
	Do: func(w worldValue, c *bind.Call) (starlark.Value, error) {
		var p geom.Pos
		if err := c.Unpack(&p); err != nil {
			return nil, err
		}
		h, err := w.Why(c.Context(), p)
		return &history{bind.List(h.Entries, entryDict), h}, err
	},
}}

// A history is a list of its entries that prints as a story.
type history struct {
	entries *starlark.List
	trace.History
}

func (h *history) Type() string                             { return "history" }
func (h *history) AttrNames() []string                      { return historyClass.AttrNames() }
func (h *history) Attr(name string) (starlark.Value, error) { return historyClass.Attr(h, name) }
func (h *history) String() string                           { return plain(h) }
func (h *history) Display(screen console.Screen) string     { return h.Render(screen) }
func (h *history) Freeze()                                  { h.entries.Freeze() }
func (h *history) Truth() starlark.Bool                     { return h.entries.Truth() }
func (h *history) Hash() (uint32, error)                    { return h.entries.Hash() }
func (h *history) Len() int                                 { return h.entries.Len() }
func (h *history) Index(i int) starlark.Value               { return h.entries.Index(i) }
func (h *history) Iterate() starlark.Iterator               { return h.entries.Iterate() }
func (h *history) Slice(start, end, step int) starlark.Value {
	return h.entries.Slice(start, end, step)
}

var historyClass = &bind.Class[*history]{
	Name: "history",
	Doc: "The writes to one block, oldest first: a sequence of dicts with call, before, after, feature, path, origin, chunk, step and index. " +
		"For an edit, the last six are None.",
	Attrs: []bind.Attr[*history]{
		getter("pos", "The position.", func(h *history) starlark.Value { return pointOf(h.Pos) }),
		getter("state", "The block that is there now.", func(h *history) starlark.Value { return stateNamed(h.State) }),
	},
}

func entryDict(e trace.Entry) *starlark.Dict {
	var path starlark.Value = starlark.None
	if e.Path != nil {
		path = bind.Strings(e.Path)
	}
	chunk := orNone(e.Chunk, func(c [2]int32) starlark.Value { return bind.Chunk(geom.ChunkPos{X: c[0], Z: c[1]}) })
	return new(record).put("call", starlark.String(e.Call)).put("before", stateNamed(e.Before)).put("after", stateNamed(e.After)).
		put("feature", stringOrNone(e.Feature)).put("path", path).put("origin", orNone(e.Origin, pointOf)).
		put("chunk", chunk).put("step", orNone(e.Step, bind.Int)).put("index", orNone(e.Index, bind.Int)).dict()
}

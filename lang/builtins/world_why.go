package builtins

import (
	"context"
	"strings"

	starlarkjson "go.starlark.net/lib/json"
	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/interp"
	"hzsh/runtime/console"
	"hzsh/runtime/request"
	"hzsh/runtime/survey"
	"hzsh/runtime/trace"
	"hzsh/runtime/why"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/geom"
)

var worldWhyMethods = []worldMethod{{
	Name: "why", Doc: "Returns a block's history: each write, by which feature, along which path, from which chunk and step. " +
		"In a generated world or a save it prints as the block's whole story, from the terrain on, as hzsh why does.",
	Params: []bind.Param{posParam}, Returns: "history",
	Do: func(w worldValue, c *bind.Call) (starlark.Value, error) {
		var p geom.Pos
		if err := c.Unpack(&p); err != nil {
			return nil, err
		}
		recorded, err := w.Why(c.Context(), p)
		h := &history{entries: bind.List(recorded.Entries, entryDict), History: recorded, session: sessionOf(c)}
		h.request = why.Request{Pos: p, World: w.Fork()}
		return h, err
	},
}}

// A history is a list of its entries that prints as a story.
type history struct {
	entries *starlark.List
	trace.History

	// The whole story takes a search on a save, so it waits until it is asked for.
	session *Session
	request why.Request
	report  *why.Report
}

func (h *history) Type() string                             { return "history" }
func (h *history) AttrNames() []string                      { return historyClass.AttrNames() }
func (h *history) Attr(name string) (starlark.Value, error) { return historyClass.Attr(h, name) }
func (h *history) String() string                           { return plain(h) }
func (h *history) Freeze()                                  { h.entries.Freeze() }
func (h *history) Truth() starlark.Bool                     { return h.entries.Truth() }
func (h *history) Hash() (uint32, error)                    { return h.entries.Hash() }
func (h *history) Len() int                                 { return h.entries.Len() }
func (h *history) Index(i int) starlark.Value               { return h.entries.Index(i) }
func (h *history) Iterate() starlark.Iterator               { return h.entries.Iterate() }
func (h *history) Slice(start, end, step int) starlark.Value {
	return h.entries.Slice(start, end, step)
}

// Display implements bind.Displayer. Synthetic ground has no story, so there it gives only the writes.
func (h *history) Display(screen console.Screen) string {
	w := h.request.World
	_, isSave := w.Blocks().Source().(*anvil.Save)
	if !isSave && w.Terrain() == nil || w.Blocks().Dimension().Outside(h.request.Pos.Y) {
		return h.Render(screen)
	}
	report, err := h.tell(interp.Context(h.session.Thread()))
	if err != nil {
		return h.Render(screen) + "\nWhat came before those writes is not known: " + console.SafeLines(err.Error())
	}
	return strings.TrimSuffix(report.Render(screen), "\n")
}

func (h *history) tell(ctx context.Context) (_ *why.Report, err error) {
	if h.report == nil {
		h.report, err = h.request.Run(ctx, survey.Pace{Jobs: h.session.config.Jobs})
	}
	return h.report, err
}

// story goes by way of the JSON, in which an event has the keys of its parts.
func (h *history) story(c *bind.Call) (starlark.Value, error) {
	report, err := h.tell(c.Context())
	if err != nil {
		return nil, err
	}
	text, err := request.JSON(report)
	if err != nil {
		return nil, err
	}
	return starlark.Call(c.Thread, starlarkjson.Module.Members["decode"], starlark.Tuple{starlark.String(text)}, nil)
}

var historyClass = &bind.Class[*history]{
	Name: "history",
	Doc: "The writes to one block, oldest first: a sequence of dicts with call, before, after, feature, path, origin, chunk, step and index. " +
		"For an edit, the last six are None.",
	Attrs: []bind.Attr[*history]{
		getter("pos", "The position.", func(h *history) starlark.Value { return pointOf(h.Pos) }),
		getter("state", "The block that is there now.", func(h *history) starlark.Value { return stateNamed(h.State) }),
	},
	Methods: []bind.Method[*history]{{
		Name: "story", Do: (*history).story,
		Doc: "Returns the block's whole story as a dict with the keys of hzsh why's JSON: history, from the terrain on, " +
			"and for a save matches_save, generated and causes. On a save it takes a few seconds.",
	}},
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

package builtins

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

var runEventAttrs = []bind.Attr[runValue]{
	eventsAttr("reads", "(pos, state) for each block that was read, in order.", world.OnRead,
		func(e world.Event) starlark.Tuple { return starlark.Tuple{bind.Pos(e.Pos), stateValue{e.State}} }),
	eventsAttr("writes", "(pos, state, flags) for each write, in order, even one that was rejected or too far away. The flags are the game's update flags, which are 0 for an ore.",
		world.OnWrite|world.OnFarWrite,
		func(e world.Event) starlark.Tuple {
			return starlark.Tuple{bind.Pos(e.Pos), stateValue{e.State}, bind.Int(e.Flags)}
		}),
	eventsAttr("draws", "(method, bound or None, value) for each random number, in order.", world.OnDraw,
		func(e world.Event) starlark.Tuple {
			return starlark.Tuple{starlark.String(e.Draw.Kind.String()), drawBound(e.Draw), drawValue(e.Draw)}
		}),
}

var runEventMethods = []bind.Method[runValue]{{
	Name: "events", Doc: "Returns a dict for each event of the run, in order. Its kind says which other keys it has.",
	Params: []bind.Param{bind.Rest("kinds", "the only kinds wanted, of: "+strings.Join(world.EventNames(), ", ")).Completing(wordsHint(world.EventNames()))},
	Do: func(r runValue, c *bind.Call) (starlark.Value, error) {
		kinds := world.OnAll
		if err := c.Unpack(eventKindsArg(&kinds)); err != nil {
			return nil, err
		}
		events, err := r.events(kinds)
		return bind.List(events, eventDict), err
	},
}}

func eventsAttr(name, doc string, kinds world.EventKind, convert func(world.Event) starlark.Tuple) bind.Attr[runValue] {
	return bind.Attr[runValue]{Name: name, Doc: doc, Get: func(r runValue) (starlark.Value, error) {
		events, err := r.events(kinds)
		return bind.List(events, convert), err
	}}
}

// events refuses a trace that was cut, rather than pass off a part as the whole.
func (r runValue) events(kinds world.EventKind) ([]world.Event, error) {
	if _, err := r.log(); err != nil {
		return nil, err
	}
	if r.Log.Dropped > 0 {
		return nil, fmt.Errorf("the trace was cut at the limit of %d events, with %d more to come", len(r.Log.Events), r.Log.Dropped)
	}
	var events []world.Event
	for _, e := range r.Log.Events {
		if e.Kind&kinds != 0 {
			events = append(events, e)
		}
	}
	return events, nil
}

// eventIndex is the position of an event kind's bit.
type eventIndex uint8

func (eventIndex) Names() []string { return world.EventNames() }

// eventKindsArg unpacks the names of kinds. With none, it leaves kinds alone.
func eventKindsArg(kinds *world.EventKind) func(starlark.Value) error {
	return func(v starlark.Value) error {
		var indices []eventIndex
		err := listArg(&indices, enumArg)(v)
		if len(indices) > 0 {
			*kinds = 0
		}
		for _, i := range indices {
			*kinds |= 1 << i
		}
		return err
	}
}

func drawBound(d random.Draw) starlark.Value {
	if d.Bound == 0 {
		return starlark.None
	}
	return bind.Int(d.Bound)
}

func drawValue(d random.Draw) starlark.Value {
	switch d.Kind {
	case random.IntDraw, random.LongDraw:
		return bind.Int(d.Int)
	case random.BoolDraw:
		return starlark.Bool(d.Int != 0)
	}
	return starlark.Float(d.Float)
}

func eventDict(e world.Event) *starlark.Dict {
	r := new(record).put("kind", starlark.String(e.Kind.String()))
	if e.Def != nil {
		r.put("definition", definition{e.Def})
	}
	if e.Kind&(world.OnDraw|world.OnHeight|world.OnFailure) == 0 {
		r.put("pos", bind.Pos(e.Pos))
	}
	switch state := (stateValue{e.State}); e.Kind {
	case world.OnRoot:
		r.put("step", bind.Int(e.Step)).put("index", bind.Int(e.Index))
	case world.OnEnd, world.OnEndTest:
		r.put("result", starlark.Bool(e.OK))
	case world.OnBeginModifier:
		r.put("index", bind.Int(e.Index))
	case world.OnEndModifier:
		r.put("index", bind.Int(e.Index)).put("count", bind.Int(e.Value))
	case world.OnDraw:
		r.put("method", starlark.String(e.Draw.Kind.String())).put("bound", drawBound(e.Draw)).put("value", drawValue(e.Draw)).
			put("level", starlark.Bool(e.Text != ""))
	case world.OnRead:
		r.put("state", state).put("bulk", starlark.Bool(e.Raw))
	case world.OnWrite:
		r.put("before", stateValue{e.Before}).put("state", state).put("flags", bind.Int(e.Flags)).
			put("taken", starlark.Bool(e.OK)).put("bulk", starlark.Bool(e.Raw))
	case world.OnFarWrite:
		r.put("state", state).put("flags", bind.Int(e.Flags))
	case world.OnHeight:
		r.put("heightmap", starlark.String(e.Heightmap.String())).put("x", bind.Int(e.Pos.X)).put("z", bind.Int(e.Pos.Z)).
			put("value", bind.Int(e.Value))
	case world.OnBiome:
		r.put("biome", starlark.String(e.Biome.String()))
	case world.OnQuery:
		r.put("name", starlark.String(e.Text)).put("value", bind.Int(e.Value))
	case world.OnEffect:
		r.put("name", starlark.String(e.Text)).put("subject", stringOrNone(e.Subject))
	case world.OnNote:
		r.put("reason", starlark.String(e.Text)).put("state", state)
	case world.OnFailure:
		r.put("error", starlark.String(e.Err.Error()))
	}
	return r.dict()
}

package builtins

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/console"
	"hzsh/runtime/explain"
	"hzsh/runtime/outline"
	"hzsh/runtime/trace"
	"hzsh/worldgen/datapack"
)

var runDebugAttrs = []bind.Attr[runValue]{{
	Name: "trace", Doc: "The tree of what happened.", Returns: "trace",
	Get: func(r runValue) (starlark.Value, error) {
		log, err := r.log()
		if err != nil {
			return nil, err
		}
		return traceValue{Trace: log.Tree()}, nil
	},
}}

var funnelParams = []bind.Param{bind.Opt("id", "None", "the one placed feature of a decoration to look at").Completing(datapack.PlacedFeatures)}

var runDebugMethods = []bind.Method[runValue]{{
	Name: "explain", Params: funnelParams,
	Doc: "Returns, as text, where positions were lost and why. A decoration of many features gets a line for each.",
	Do: func(r runValue, c *bind.Call) (starlark.Value, error) {
		f, err := r.funnel(c)
		if err != nil {
			return nil, err
		}
		return paragraph(f.Render(console.Screen{})), nil
	},
}, {
	Name: "funnel", Params: funnelParams,
	Doc: "Returns what explain shows, as data: a dict of features, each with its stages and verdict, and rejections.",
	Do: func(r runValue, c *bind.Call) (starlark.Value, error) {
		f, err := r.funnel(c)
		if err != nil {
			return nil, err
		}
		return reportValue(f), nil
	},
}, {
	Name: "stepper", Doc: "Returns a stepper that stands before the run's first event.", Returns: "stepper",
	Do: func(r runValue, c *bind.Call) (starlark.Value, error) {
		log, err := r.log()
		if err != nil {
			return nil, err
		}
		return &stepper{Stepper: trace.NewStepper(log, r.Before), session: sessionOf(c), cut: log.Dropped > 0}, nil
	},
}}

func (r runValue) funnel(c *bind.Call) (*explain.Funnel, error) {
	var id string
	if err := c.Unpack(idArg(&id)); err != nil {
		return nil, err
	}
	if r.Journal == nil {
		return nil, errUnrecorded
	}
	f, err := explain.Of(c.Context(), r.Run)
	if err != nil || id == "" {
		return f, err
	}
	f.Features = slices.DeleteFunc(f.Features, func(feature *explain.Feature) bool { return feature.Name != id })
	f.Rejections = slices.DeleteFunc(f.Rejections, func(lost explain.Rejection) bool { return lost.Feature != id })
	if len(f.Features) == 0 {
		return nil, fmt.Errorf("%s did not run: no biome of these chunks lists it, or it was left out", id)
	}
	return f, nil
}

type stepper struct {
	bind.Opaque
	*trace.Stepper
	session    *Session
	cut, stuck bool
}

func (s *stepper) Type() string                             { return "stepper" }
func (s *stepper) AttrNames() []string                      { return stepperClass.AttrNames() }
func (s *stepper) Attr(name string) (starlark.Value, error) { return stepperClass.Attr(s, name) }
func (s *stepper) String() string                           { return plain(s) }

func (s *stepper) Display(screen console.Screen) string {
	done, total := s.Progress()
	text := fmt.Sprintf("%d of %s", done, console.Plural(total, "event"))
	if s.cut {
		text += " before the trace was cut"
	}
	n := s.Current()
	if n == nil {
		return screen.Paint(text, console.Faint)
	}
	if path := n.Path(); len(path) > 0 {
		text += ", in " + outline.Short(strings.Join(path, " > "))
	}
	return screen.Paint(text, console.Faint) + "\n" + n.Line(screen)
}

// Truth is false once a move has found nothing, so that a loop can step.
func (s *stepper) Truth() starlark.Bool { return starlark.Bool(!s.stuck) }

var stepperClass = &bind.Class[*stepper]{
	Name: "stepper", Doc: "A place in a finished run. It prints as its event, and is false after a move that found none.",
	Attrs: []bind.Attr[*stepper]{{
		Name: "event", Doc: "The event that happened last, or None.", Returns: "event",
		Get: func(s *stepper) (starlark.Value, error) { return eventOf(s.Current()), nil },
	}, {
		Name: "world", Doc: "A world whose blocks are as they were just after that event.", Returns: "world",
		Get: func(s *stepper) (starlark.Value, error) {
			w, err := s.session.workspace.Adopt(s.World())
			if err != nil {
				return nil, err
			}
			return s.session.hold(w), nil
		},
	}},
	Methods: []bind.Method[*stepper]{
		stepperMove("next", "Goes on to the next event that matches, or to the end, and returns the stepper.", (*trace.Stepper).Next),
		stepperMove("back", "Goes back to the last event that matches, or to the start, and returns the stepper.", (*trace.Stepper).Back),
	},
}

func stepperMove(name, doc string, move func(*trace.Stepper, context.Context, trace.Filter) (bool, error)) bind.Method[*stepper] {
	return bind.Method[*stepper]{
		Name: name, Doc: doc, Returns: "stepper",
		Params: append(slices.Clone(filterParams), bind.Opt("times", "1", "how many such moves to make")),
		Do: func(s *stepper, c *bind.Call) (_ starlark.Value, err error) {
			var filter trace.Filter
			var times int64
			found := true
			for err = c.Unpack(filterArg(&filter), positiveArg(&times)); err == nil && found && times > 0; times-- {
				found, err = move(s.Stepper, c.Context(), filter)
			}
			s.stuck = !found
			return s, err
		},
	}
}

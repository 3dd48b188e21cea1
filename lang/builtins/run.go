package builtins

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/lang/interp"
	"hzsh/runtime/decoration"
	"hzsh/runtime/place"
	"hzsh/runtime/request"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/placement"
)

type runValue struct {
	bind.Opaque
	*workspace.Run
	session *Session

	// One of these gives the report of its command. Starlark compares values with
	// Go's ==, so no field may be a function or a slice.
	placement  *place.Result
	decoration *decoration.Result

	// These are for save_test.
	step     *step // the call that made it; nil if hzsh made it by itself
	nextDraw int64 // taken at once, since a script may go on to draw from the stream
}

func (s *Session) placed(result *place.Result) runValue {
	return runValue{Run: result.Run, session: s, placement: result, nextDraw: nextDrawOf(result.Run)}
}

func (s *Session) decorated(result *decoration.Result) runValue {
	return runValue{Run: result.Run, session: s, decoration: result, nextDraw: nextDrawOf(result.Run)}
}

func nextDrawOf(run *workspace.Run) int64 { return run.Stream.Copy().Long() }

func (r runValue) report(ctx context.Context) (any, error) {
	if r.placement != nil {
		return r.placement.Report(ctx)
	}
	return r.decoration.Report(ctx)
}

// MarshalJSON has json.encode write a run as its command does.
func (r runValue) MarshalJSON() ([]byte, error) {
	if r.Journal == nil {
		return nil, errUnrecorded
	}
	report, err := r.report(interp.Context(r.session.Thread()))
	if err != nil {
		return nil, err
	}
	return request.JSON(report)
}

func (r runValue) Type() string                             { return "run" }
func (r runValue) AttrNames() []string                      { return runClass.AttrNames() }
func (r runValue) Attr(name string) (starlark.Value, error) { return runClass.Attr(r, name) }

func (r runValue) String() string {
	outcome := "placed"
	if r.Err != nil {
		outcome = "failed"
	} else if !r.Placed {
		outcome = "not placed"
	}
	if r.Journal == nil {
		return "<run: " + outcome + ">"
	}
	return fmt.Sprintf("<run: %s, %d changed>", outcome, len(r.Changes()))
}

// subject returns the id of what ran, or of what that is a copy of, or else the type of its feature.
func (r runValue) subject() string {
	what := r.What
	if what == nil {
		return "decoration"
	}
	if placed, isPlaced := what.(*placement.Placed); isPlaced && placed.Origin() == "" {
		what = placed.Feature
	}
	return cmp.Or(what.Meta().Origin(), what.Meta().Title())
}

// counts returns how many of the changes ended as each block.
func (r runValue) counts() map[string]int {
	counts := map[string]int{}
	for _, c := range r.Changes() {
		counts[c.After.Block().Name()]++
	}
	return counts
}

var errUnrecorded = errors.New("the run was made with record=False")

var runClass = &bind.Class[runValue]{
	Name: "run",
	Doc:  "The result of world.place or world.decorate. json.encode gives it as the JSON of hzsh place or hzsh decorate.",
	Attrs: slices.Concat(
		runOutcomeAttrs,
		runEventAttrs,
		runDebugAttrs,
	),
	Methods: slices.Concat(
		runEventMethods,
		runDebugMethods,
		runFileMethods,
		[]bind.Method[runValue]{saveTestMethod},
	),
}

var runOutcomeAttrs = []bind.Attr[runValue]{{
	Name: "placed", Doc: "Whether the game would count it as placed, which does not always mean that a block changed.",
	Get: func(r runValue) (starlark.Value, error) { return starlark.Bool(r.Placed), nil },
}, {
	Name: "changes", Doc: "(pos, before, after) for each position that ended up different, in the order first written.",
	Get: func(r runValue) (starlark.Value, error) {
		if r.Journal == nil {
			return nil, errUnrecorded
		}
		return bind.List(r.Changes(), changeOf), nil
	},
}, {
	Name: "counts", Doc: "A dict of how many of the changes ended as each block.",
	Get: func(r runValue) (starlark.Value, error) {
		if r.Journal == nil {
			return nil, errUnrecorded
		}
		return countsByName(r.counts()), nil
	},
}, {
	Name: "stream", Doc: "The stream, as the run left it.", Returns: "stream",
	Get: func(r runValue) (starlark.Value, error) { return &stream{rand: r.Stream}, nil },
}, {
	Name: "error", Doc: "The message of the failure that stopped it, or None.",
	Get: func(r runValue) (starlark.Value, error) {
		if r.Err == nil {
			return starlark.None, nil
		}
		return starlark.String(r.Err.Error()), nil
	},
}, {
	Name: "halted_at", Doc: "The id of the placed feature at which a decoration failed, or None.",
	Get: func(r runValue) (starlark.Value, error) { return stringOrNone(r.Halted), nil },
}}

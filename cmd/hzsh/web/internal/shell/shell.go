// Package shell is hzsh as a web page uses it. The page sends one request at a time, as JSON,
// and hears events until the one that ends it. worker/protocol.ts has the same types.
//
// Nothing here is particular to WebAssembly. Files are those of package os, which in
// a browser leads to the worker's memory.
package shell

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/runtime/cache"
	"hzsh/runtime/console"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/generator"
)

// Send passes an event to the page, as JSON and the bytes of any picture or file.
type Send func(event, attachment []byte)

// A Shell holds what lasts from one request to the next. It is not safe for concurrent use.
type Shell struct {
	out     *output
	terrain generator.Store
	data    Data

	session *builtins.Session // of the latest script, and of the prompt after it; may be nil
	sitting *sitting          // the lesson that is open, or nil
	inputs  int               // how many have been typed at the prompt
}

// New returns a shell with no session yet.
func New(send Send) *Shell {
	return &Shell{out: newOutput(send), terrain: cache.NewMemory(nil)}
}

// Data names the files that the user has put in use, as --vanilla and --pack would.
type Data struct {
	Game  string   `json:"game"` // "" for none
	Packs []string `json:"packs"`
}

type request struct {
	Do   string          `json:"do"`
	With json.RawMessage `json:"with"` // the argument of the handler
	Data Data            `json:"data"`
	View view            `json:"view"`
}

// A handler's result goes to the page as JSON.
type handler func(s *Shell, ctx context.Context, argument json.RawMessage) (result any, err error)

var handlers = map[string]handler{
	"run":      handle((*Shell).run),
	"evaluate": handle((*Shell).evaluate),
	"lesson":   handle((*Shell).showLesson),
	"answer":   handle((*Shell).checkAnswer),
	"complete": handle((*Shell).complete),
	"describe": handle((*Shell).describe),
	"mistakes": handle((*Shell).mistakes),
	"inspect":  handle((*Shell).inspect),
	"catalog":  handle((*Shell).catalog),
	"check":    handle((*Shell).check),
	"place":    handleTrial((*Shell).place),
	"explain":  handleTrial((*Shell).explain),
	"export":   handle((*Shell).export),
}

// none is the argument or the result of a handler that has none.
type none struct{}

func handle[A, R any](do func(*Shell, context.Context, A) (R, error)) handler {
	return func(s *Shell, ctx context.Context, text json.RawMessage) (any, error) {
		var argument A
		if err := json.Unmarshal(text, &argument); err != nil {
			return nil, err
		}
		return do(s, ctx, argument)
	}
}

// Handle carries out a request. Its last event is always "done" or "failed".
func (s *Shell) Handle(ctx context.Context, text []byte) {
	result, err := s.dispatch(ctx, text)
	if err != nil {
		s.out.send("failed", s.failureOf(err), nil)
		return
	}
	s.out.send("done", result, nil)
}

func (s *Shell) dispatch(ctx context.Context, text []byte) (result any, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = interp.InternalError(r)
		}
	}()
	var r request
	if err := json.Unmarshal(text, &r); err != nil {
		return nil, err
	}
	do, known := handlers[r.Do]
	if !known {
		return nil, fmt.Errorf("got the request %q, which this engine does not know: reload the page", r.Do)
	}
	if r.Data.Game != s.data.Game || !slices.Equal(r.Data.Packs, s.data.Packs) {
		s.data = r.Data
		s.session = nil
	}
	s.out.begin(r.View)
	return do(s, ctx, r.With)
}

// A failure is an error as the page shows it.
type failure struct {
	Message string     `json:"message"`
	Text    string     `json:"text"`   // as a terminal would show it
	Places  []position `json:"places"` // the calls that led to it, outermost first
}

// A position counts lines and characters from 1.
type position struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

func (s *Shell) failureOf(err error) failure {
	e, ok := errors.AsType[*interp.Error](err)
	if !ok {
		e = &interp.Error{Message: err.Error()}
	}
	f := failure{Message: console.SafeLines(e.Message), Text: e.Render(s.out.Screen()), Places: []position{}}
	for _, frame := range e.Stack {
		f.Places = append(f.Places, position{frame.File, frame.Line, frame.Column})
	}
	return f
}

// options says what to load for the user's own work.
func (s *Shell) options() workspace.Options {
	options := workspace.Options{Vanilla: s.data.Game, Packs: s.data.Packs, Warn: console.Warner(s.out), Terrain: s.terrain}
	if options.Vanilla == "" {
		options.Vanilla = "none"
	}
	return options
}

func (s *Shell) config() builtins.Config {
	return builtins.Config{Stdout: s.out, Stderr: s.out, Progress: s.out.startProgress, Data: s.options()}
}

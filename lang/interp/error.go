package interp

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hzsh/runtime/console"
	"hzsh/worldgen/suggest"
)

// Error is the failure of a script.
type Error struct {
	Message string
	Stack   []Frame // outermost first; empty if no line is to blame
	cause   error
}

// Frame is a place in a script.
type Frame struct {
	File         string
	Line, Column int
	Function     string // empty for an error found before the file ran
	Source       string // the text of the line
}

func (f Frame) String() string { return fmt.Sprintf("%s:%d:%d", f.File, f.Line, f.Column) }

func (e *Error) Error() string {
	if len(e.Stack) == 0 {
		return e.Message
	}
	return fmt.Sprintf("%v: %s", e.Stack[len(e.Stack)-1], e.Message)
}

// Unwrap returns the error that a builtin gave, or the reason for stopping.
func (e *Error) Unwrap() error { return e.cause }

// Render shows e over several lines: each call with its source, then the message.
func (e *Error) Render(screen console.Screen) string {
	const ends = 4 // the frames kept at each end of a deep stack
	var out strings.Builder
	if len(e.Stack) > 1 {
		out.WriteString(screen.Paint("Traceback (most recent call last):", console.Faint) + "\n")
	}
	hidden := len(e.Stack) - 2*ends
	for i, frame := range e.Stack {
		switch {
		case hidden < 2 || i < ends || i >= ends+hidden:
			out.WriteString(frame.render(screen))
		case i == ends:
			fmt.Fprintf(&out, "... %d more calls ...\n", hidden)
		}
	}
	fmt.Fprintf(&out, "%s %s\n", screen.Paint("error:", console.Bold, console.Red), console.SafeLines(e.Message))
	return out.String()
}

func (f Frame) render(screen console.Screen) string {
	place := screen.Paint(console.Safe(f.String()), console.Bold)
	if f.Function != "" && f.Function != "<toplevel>" {
		place += " in " + console.Safe(f.Function)
	}
	code := strings.TrimLeft(f.Source, " \t")
	if code == "" {
		return place + "\n"
	}
	source, caret := console.Excerpt(code, f.Column-(len(f.Source)-len(code)))
	return fmt.Sprintf("%s\n    %s\n    %s\n", place, source, screen.Paint(caret, console.Bold, console.Red))
}

// describe finds the place and the plain message of any error from Starlark.
func (in *Interpreter) describe(err error) *Error {
	if described, ok := errors.AsType[*Error](err); ok {
		return described
	}
	e := &Error{Message: err.Error(), cause: err}
	if failure, ok := errors.AsType[*starlark.EvalError](err); ok {
		e.Stack = in.frames(innermost(failure).CallStack)
	} else if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		e.Message, e.Stack = list[0].Msg, []Frame{in.frame(list[0].Pos, "")}
	} else if failure, ok := errors.AsType[syntax.Error](err); ok {
		e.Message, e.Stack = failure.Msg, []Frame{in.frame(failure.Pos, "")}
	}
	e.Message = plainUndefined(e.Message)
	e.Message = in.advise(e)
	return e
}

// innermost follows a failure through the builtins that called back into Starlark.
func innermost(failure *starlark.EvalError) *starlark.EvalError {
	if inner, ok := errors.AsType[*starlark.EvalError](failure.Unwrap()); ok {
		return innermost(inner)
	}
	return failure
}

func (in *Interpreter) frames(stack starlark.CallStack) []Frame {
	var frames []Frame
	for _, call := range stack {
		if call.Pos.Line > 0 { // a builtin has no line, and names itself in its message
			frames = append(frames, in.frame(call.Pos, call.Name))
		}
	}
	return frames
}

func (in *Interpreter) frame(at syntax.Position, function string) Frame {
	frame := Frame{File: at.Filename(), Line: int(at.Line), Column: int(at.Col), Function: function}
	if lines := in.sources[frame.File]; 0 < frame.Line && frame.Line <= len(lines) {
		frame.Source = lines[frame.Line-1]
	}
	return frame
}

// pythonisms are the habits that fail in Starlark with a message that does not
// say why. Each pattern is matched against the message, a newline and the source line.
var pythonisms = []struct{ pattern, advice string }{
	{`^got string literal.*\n.*\bf["']`, `there are no f-strings: use "%s" % x or "{}".format(x)`},
	{`^got '\*\*'`, "there is no ** operator: use math.pow(x, y), or 1 << n"},
	{`^got .*\n\s*(import|from) `, `there is no import: use load("file.star", "name")`},
	{`^got .*\n\s*(try|except|raise)\b`, "there are no exceptions: use fail(message) and assert.fails(fn)"},
	{`^got .*\n\s*assert `, "assert is a module: use assert.true(x) or assert.eq(got, want)"},
	{`^got '\|'.*\n\s*\||^got (newline|end of file).*\n.*\|\s*$`, "put a chain of several lines in parentheses"},
	{`^got is\b`, "there is no is operator: use == or !="},
	{`^(unknown conversion %[-+.0-9]|format spec features not supported)`, `for widths and decimals, use format(x, "8.2f")`},
}

// Advised is an error that can say what to write in place of the line that caused it.
type Advised interface {
	error
	Advice(line string) string
}

// advise returns e's message with a suggestion, where there is one.
func (in *Interpreter) advise(e *Error) string {
	if message, name, ok := strings.Cut(e.Message, " (did you mean "); ok && strings.HasSuffix(name, "?)") {
		return message + "; did you mean " + strings.TrimSuffix(name, ")")
	}
	if name, ok := strings.CutPrefix(e.Message, "undefined: "); ok {
		return e.Message + cmp.Or(loadHint(name), suggest.Hint(name, in.Names()))
	}
	if advised, ok := errors.AsType[Advised](e.cause); ok && len(e.Stack) > 0 {
		return e.Message + ":\n    " + advised.Advice(e.Stack[len(e.Stack)-1].Source)
	}
	if len(e.Stack) > 0 {
		subject := e.Message + "\n" + e.Stack[len(e.Stack)-1].Source
		for _, habit := range pythonisms {
			if regexp.MustCompile(habit.pattern).MatchString(subject) {
				return e.Message + "; " + habit.advice
			}
		}
	}
	return e.Message
}

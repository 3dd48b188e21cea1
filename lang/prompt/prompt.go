// Package prompt is what a shell needs wherever it runs, in a terminal or in a browser:
// it completes, describes and colours half-typed code, and shows values.
package prompt

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"hzsh/lang/builtins"
	"hzsh/lang/internal/bind"
	"hzsh/lang/interp"
	"hzsh/runtime/console"
)

// Mark returns what stands before a line of input.
func Mark(screen console.Screen, continued bool) string {
	if continued {
		return screen.Paint("... ", console.Faint)
	}
	return screen.Paint(">>> ", console.Bold, console.Green)
}

// Outdent lets code that was copied from an indented listing start at the margin.
func Outdent(input string) string {
	if first := strings.TrimLeft(input, "\n"); first != strings.TrimLeft(first, " \t") {
		return bind.Dedent("\n"+input) + "\n"
	}
	return input
}

// AsTyped returns the code in what was typed or pasted. Of a listing of a session, such as
// the manual's, that is the lines which follow a prompt.
func AsTyped(input string) string {
	input = Outdent(input)
	if !strings.HasPrefix(strings.TrimLeft(input, "\n"), ">>> ") {
		return input
	}
	var code strings.Builder
	isContinued := false // the line above was code, so "..." is a prompt and not output
	for line := range strings.Lines(input) {
		switch {
		case strings.HasPrefix(line, ">>> ") || isContinued && strings.HasPrefix(line, "... "):
			code.WriteString(line[len(">>> "):])
			isContinued = true
		case isContinued && line == "...\n":
			code.WriteString("\n")
			isContinued = EndingOf(code.String()) == MidStatement
		case isContinued && EndingOf(code.String()) != AtTopLevel:
			code.WriteString(line) // the rest of a statement, typed after its pasted first line
		default:
			isContinued = false
		}
	}
	return code.String()
}

// Evaluate runs one input, and shows its value on out, which is the session's standard output.
// Its error is an *interp.Error.
func Evaluate(ctx context.Context, session *builtins.Session, input interp.Script, out io.Writer) error {
	input.Source = asCode(session, input.Source)
	if err := checkLostEdit(session, input); err != nil {
		return err
	}
	value, err := session.Eval(ctx, input)
	if err != nil {
		return err
	}
	// Showing a value can be work of its own, such as the search behind a block's story.
	return session.Do(ctx, func(ctx context.Context) error {
		if shown, err := session.Exhibit(ctx, value); shown {
			return err
		}
		text := Display(value, session.Screen())
		if err := context.Cause(ctx); err != nil {
			return err
		}
		_, err := io.WriteString(out, text)
		return err
	})
}

// asCode turns a question into a call of help, and leaves any other input as it is.
// A question is "help", or a line that starts or ends with a question mark.
func asCode(session Scope, input string) string {
	line := strings.TrimSpace(input)
	subject := strings.TrimSpace(strings.Trim(line, "?"))
	if line == "help" || line != "" && subject == "" {
		return "help()"
	}
	tokens := scan(line)
	isQuestion := line != "" && (tokens[0].text == "?" || tokens[len(tokens)-1].text == "?")
	if !isQuestion || strings.Contains(line, "\n") {
		return input
	}
	// The manual also knows types, such as run, and members without their module, such as in_square.
	if first := scan(subject)[0]; first.kind == name && !slices.Contains(session.Names(), first.text) {
		subject = strconv.Quote(subject)
	}
	return "help(" + subject + ")"
}

// Demonstrate is Evaluate, but first writes the input as it would look if it had been typed.
// Blank lines at its start, which give errors the right line, are not written.
func Demonstrate(ctx context.Context, session *builtins.Session, input interp.Script, out io.Writer) error {
	screen := session.Screen()
	for i, line := range strings.Split(strings.TrimLeft(input.Source, "\n"), "\n") {
		fmt.Fprintln(out, Mark(screen, i > 0)+Highlight(console.SafeLines(line), screen))
	}
	return Evaluate(ctx, session, input, out)
}

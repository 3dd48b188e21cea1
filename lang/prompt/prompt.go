// Package prompt is what a shell needs wherever it runs, in a terminal or in a browser:
// it completes, describes and colours half-typed code, and shows values.
package prompt

import (
	"context"
	"fmt"
	"io"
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

// Evaluate runs one input, and shows its value on out, which is the session's standard output.
func Evaluate(ctx context.Context, session *builtins.Session, input interp.Script, out io.Writer) error {
	value, err := session.Eval(ctx, input)
	if err != nil {
		return err
	}
	if shown, err := session.Exhibit(value); shown {
		return err
	}
	fmt.Fprint(out, Display(value, session.Screen()))
	return nil
}

// Demonstrate is Evaluate, but first writes the input as it would look if it had been typed.
func Demonstrate(ctx context.Context, session *builtins.Session, input interp.Script, out io.Writer) error {
	screen := session.Screen()
	for i, line := range strings.Split(input.Source, "\n") {
		fmt.Fprintln(out, Mark(screen, i > 0)+Highlight(console.Safe(line), screen))
	}
	return Evaluate(ctx, session, input, out)
}

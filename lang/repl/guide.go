package repl

import (
	"context"
	"fmt"
	"io"
	"strings"

	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/runtime/console"
)

// A Guide leads the user through the shell, as a lesson does. Ctrl-C ends the
// context that its methods get.
type Guide interface {
	// Session returns the session for the next input.
	Session() *builtins.Session
	// Intercept sees each input first, and reports whether it has dealt with it.
	// It gets an empty one before the first prompt, and for each bare Enter.
	Intercept(ctx context.Context, input string) bool
	// Evaluated hears of each input that the shell has run without an error.
	Evaluated(ctx context.Context, input string)
}

// unguided is the Guide of a plain shell.
type unguided struct{ session *builtins.Session }

func (u unguided) Session() *builtins.Session           { return u.session }
func (unguided) Intercept(context.Context, string) bool { return false }
func (unguided) Evaluated(context.Context, string)      {}

// Demonstrate runs one input, and writes it and its value to out as they would
// look if it had been typed.
func Demonstrate(ctx context.Context, session *builtins.Session, input interp.Script, out io.Writer) error {
	screen := session.Screen()
	for i, line := range strings.Split(input.Source, "\n") {
		fmt.Fprintln(out, prompt(screen, i > 0)+highlight(console.Safe(line), screen))
	}
	value, err := session.Eval(ctx, input)
	if err == nil {
		fmt.Fprint(out, display(value, screen))
	}
	return err
}

func prompt(screen console.Screen, continued bool) string {
	if continued {
		return screen.Paint(laterPrompt, console.Faint)
	}
	return screen.Paint(firstPrompt, console.Bold, console.Green)
}

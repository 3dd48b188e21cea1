package repl

import (
	"context"

	"hzsh/lang/builtins"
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

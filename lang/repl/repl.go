// Package repl is the interactive shell.
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"

	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/lang/prompt"
	"hzsh/runtime/console"
)

// Options set a shell up.
type Options struct {
	Config  builtins.Config // its Stdout and Stderr must be set
	Banner  string          // the first line shown
	History string          // the file that keeps inputs between runs; empty for none
	Guide   Guide           // nil for a plain shell
}

type shell struct {
	guide          Guide
	session        *builtins.Session // the guide's, as of the latest prompt
	stdout, stderr io.Writer
	interrupts     chan os.Signal
	inputs         int
	help           string // what help has said during the running input
}

// Run evaluates what is typed on standard input, which must be a terminal,
// until Ctrl-D or the end of ctx. Ctrl-C stops only the running statement.
func Run(ctx context.Context, options Options) error {
	if options.Guide == nil {
		options.Guide = unguided{builtins.NewSession(options.Config)}
	}
	sh := &shell{
		guide:      options.Guide,
		session:    options.Guide.Session(),
		stdout:     options.Config.Stdout,
		stderr:     options.Config.Stderr,
		interrupts: make(chan os.Signal, 1),
	}
	signal.Notify(sh.interrupts, os.Interrupt)
	defer signal.Stop(sh.interrupts)

	ed, err := newEditor(sh.session, history(options.History), sh.stderr)
	if err != nil {
		return err
	}
	defer ed.close()
	fmt.Fprintln(ed.out, ed.screen().Paint(options.Banner, console.Bold))
	fmt.Fprintln(ed.out, ed.screen().Paint("help() says where to start, x? explains x, Tab completes, Ctrl-D leaves.", console.Faint))
	sh.evaluate(ctx, "")
	for ctx.Err() == nil {
		sh.session = sh.guide.Session()
		ed.session = sh.session
		input, err := ed.read()
		if errors.Is(err, io.EOF) || sh.asksToLeave(input) {
			return nil
		}
		if err != nil {
			return err
		}
		sh.evaluate(ctx, input)
	}
	return context.Cause(ctx)
}

// asksToLeave recognises the words that other shells leave on, unless the user has defined them.
func (sh *shell) asksToLeave(input string) bool {
	word := strings.TrimSuffix(strings.TrimSpace(input), "()")
	return (word == "exit" || word == "quit") && !slices.Contains(sh.session.Names(), word)
}

func (sh *shell) evaluate(ctx context.Context, input string) {
	ctx, done := sh.interruptible(ctx)
	defer done()
	defer func() {
		if r := recover(); r != nil { // from the guide
			sh.report(&interp.Error{Message: interp.InternalError(r).Error()})
		}
	}()
	if sh.guide.Intercept(ctx, input) || input == "" {
		return
	}
	sh.inputs++
	// A pager needs the keyboard, so it waits until the input has run and Ctrl-C can no longer stop it.
	sh.session.Pager = func(text string) { sh.help += text }
	err := prompt.Evaluate(ctx, sh.session, interp.Script{Name: fmt.Sprintf("<input %d>", sh.inputs), Source: input}, sh.stdout)
	sh.session.Pager = nil
	sh.showHelp()
	if failure, ok := errors.AsType[*interp.Error](err); ok {
		sh.report(failure)
		return
	}
	sh.guide.Evaluated(ctx, input)
}

func (sh *shell) showHelp() {
	if err := Page(sh.stdout, sh.help); err != nil {
		console.Warner(sh.stderr)(err)
	}
	sh.help = ""
}

// interruptible returns a context that the next Ctrl-C ends.
func (sh *shell) interruptible(ctx context.Context) (_ context.Context, done func()) {
	select {
	case <-sh.interrupts: // meant for the previous statement
	default:
	}
	ctx, stop := context.WithCancelCause(ctx)
	watching := make(chan struct{})
	go func() {
		defer close(watching)
		select {
		case <-sh.interrupts:
			stop(interp.ErrInterrupted)
		case <-ctx.Done():
		}
	}()
	return ctx, func() {
		stop(nil)
		<-watching
	}
}

func (sh *shell) report(failure *interp.Error) {
	if errors.Is(failure, interp.ErrInterrupted) {
		fmt.Fprintln(sh.stderr)
	}
	fmt.Fprint(sh.stderr, failure.Render(console.Detect(sh.stderr)))
}

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"hzsh/cmd/hzsh/internal/diskcache"
	"hzsh/cmd/hzsh/internal/memory"
	"hzsh/cmd/hzsh/internal/serve"
	"hzsh/cmd/hzsh/internal/watch"
	"hzsh/lang/interp"
	"hzsh/runtime/cache"
	"hzsh/runtime/console"
	"hzsh/runtime/output"
	"hzsh/worldgen/generator"
)

// The exit codes.
const (
	exitFailure     = 1   // errors were found, a test or a script failed, or output was lost
	exitUsage       = 2   // bad usage or unreadable input: any error not marked otherwise
	exitSignalled   = 128 // plus the number of the signal
	exitInterrupted = 130 // what shells report after Ctrl-C
)

// failure marks an error as exit code 1.
type failure struct{ error }

// errReported is the failure of a command whose output has already said why.
var errReported = errors.New("failed")

// app is what a command runs in.
type app struct {
	// ctx ends on Ctrl-C, when stdout can take no more, and when memory runs out.
	ctx context.Context
	// stdout takes results. A command need not check its writes: the first
	// that fails ends ctx and is reported.
	stdout *standardOutput
	stderr io.Writer
	// files knows the command's inputs, which no output may replace.
	files *output.Run
	// terrain keeps what is generated, for later rounds of --watch and later commands.
	terrain generator.Store

	stop       context.CancelCauseFunc
	interrupts chan os.Signal
	finishing  sync.Mutex // is never unlocked: the first to finish ends the process

	// These are for one round of --watch.
	inputs    *watch.Inputs
	page      *serve.Server // nil without --serve
	dependent bool          // some input was named
	unwatched error         // why one cannot be watched
}

func newApp() *app {
	ctx, stop := context.WithCancelCause(context.Background())
	a := &app{
		ctx:        ctx,
		stdout:     &standardOutput{file: os.Stdout, stop: stop},
		stderr:     &standardError{file: os.Stderr},
		files:      new(output.Run),
		stop:       stop,
		interrupts: make(chan os.Signal, 1),
	}
	a.handleSignals()
	return a
}

// limitMemory ends the command with a message, before the system ends it with none.
func (a *app) limitMemory() error {
	limit, err := memory.Limit()
	if err != nil {
		return err
	}
	go func() {
		a.stop(failure{memory.Watch(limit)})
		// Our own loops notice and say where they were. Starlark's builtins never do.
		time.Sleep(50 * time.Millisecond)
		exit(a.finish(nil))
	}()
	return nil
}

// openCache keeps terrain on the disk, and in memory what the disk does not take.
func (a *app) openCache() error {
	limit, err := diskcache.Limit()
	if err != nil {
		return err
	}
	a.terrain = cache.NewMemory(diskcache.ForUser(limit))
	return nil
}

// remark writes an aside, such as what was assumed, on stderr.
func (a *app) remark(text string) { console.Remark(a.stderr, text) }

// screen describes stdout.
func (a *app) screen() console.Screen { return console.Detect(a.stdout) }

// finish reports how a command ended, and returns the exit code.
func (a *app) finish(err error) int {
	a.finishing.Lock()
	cause := context.Cause(a.ctx)
	if cause != nil && !errors.Is(err, cause) {
		err = cause
	}
	if err == nil {
		err = a.stdout.lost()
	}
	if err == nil {
		return 0
	}
	a.report(err)
	_, marked := errors.AsType[failure](err)
	_, script := errors.AsType[*interp.Error](err)
	switch {
	case cause == interp.ErrInterrupted:
		return exitInterrupted
	case marked || script || errors.Is(err, errReported):
		return exitFailure
	}
	return exitUsage
}

// report shows an error on stderr.
func (a *app) report(err error) {
	screen := console.Detect(a.stderr)
	if script, ok := errors.AsType[*interp.Error](err); ok {
		fmt.Fprint(a.stderr, script.Render(screen))
	} else if !errors.Is(err, errReported) {
		fmt.Fprintln(a.stderr, screen.Paint("hzsh:", console.Bold, console.Red), console.SafeLines(err.Error()))
	}
}

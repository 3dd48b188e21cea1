package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"hzsh/cmd/hzsh/internal/serve"
	"hzsh/cmd/hzsh/internal/watch"
	"hzsh/runtime/output"
)

type watchFlag struct {
	Watch bool `short:"w" help:"Do it again whenever a pack, the world's file or a script is saved, until Ctrl-C."`
}

func (f watchFlag) watching() bool               { return f.Watch }
func (watchFlag) server() (*serve.Server, error) { return nil, nil }

// A watchable command embeds watchFlag. What it reads, it names to app.dependOn.
type watchable interface {
	watching() bool
	server() (*serve.Server, error) // nil if no page is wanted
}

// serveFlags are for the commands that draw a run.
type serveFlags struct {
	watchFlag
	Serve bool   `help:"Watch, and show the run as a page on this machine, which refreshes in place."`
	Port  uint16 `placeholder:"N" help:"The page's port on 127.0.0.1 (default: any that is free)."`
}

func (f serveFlags) watching() bool { return f.Watch || f.Serve }

func (f serveFlags) server() (*serve.Server, error) {
	if !f.Serve {
		return nil, nil
	}
	return serve.Start(f.Port)
}

// repeat runs a command after every change, each time with nothing but terrain kept
// from the last. Its errors are shown, and do not end the watch.
func (a *app) repeat(flags watchable, command func(*app) error) error {
	page, err := flags.server()
	if err != nil {
		return fmt.Errorf("--serve: %w", err)
	}
	status := "watching for changes"
	if page != nil {
		defer page.Close()
		status += ", and serving " + page.URL()
	}
	return watch.Repeat(a.ctx, func(ctx context.Context, inputs *watch.Inputs) error {
		round := &app{ctx: ctx, stdout: a.stdout, stderr: a.stderr, files: new(output.Run), terrain: a.terrain, inputs: inputs, page: page}
		if a.screen().Terminal {
			fmt.Fprint(a.stdout, clearScreen)
		}
		start := time.Now()
		err := command(round)
		switch {
		case round.unwatched != nil:
			return round.unwatched
		case ctx.Err() != nil:
			return nil
		case err != nil:
			a.report(err)
			if page != nil {
				page.ShowError(err)
			}
		}
		if !round.dependent && page == nil {
			return errors.New("--watch: there is nothing to watch; give a pack, a world's file or a script")
		}
		elapsed := time.Since(start).Milliseconds()
		a.remark(fmt.Sprintf("done at %s, in %d ms; %s", start.Format(time.TimeOnly), elapsed, status))
		return nil
	})
}

const clearScreen = "\x1b[H\x1b[2J"

// dependOn names the command's inputs. No output replaces one, and under --watch
// a change to one repeats the command.
func (a *app) dependOn(paths ...string) {
	a.files.Reads(paths...)
	for _, path := range paths {
		if a.inputs != nil && path != "" {
			a.dependent = true
			a.unwatched = errors.Join(a.unwatched, a.inputs.Add(path))
		}
	}
}

// produce names a file that the command writes, or none for "". From then on the
// command goes on even if its other output is lost, and a change to the file does
// not repeat it.
func (a *app) produce(path string) output.Target {
	if path != "" {
		a.stdout.dispense()
	}
	if path != "" && a.inputs != nil {
		a.inputs.Ignore(path)
	}
	return a.files.To(path)
}

// produceOut is produce for the flag --out, whose file must have one of some extensions.
// Asking for it before the work starts finds a bad one early.
func (a *app) produceOut(path string, extensions ...string) (output.Target, error) {
	to := a.produce(path)
	if path == "" {
		return to, nil
	}
	if err := to.CheckExtension(extensions...); err != nil {
		return to, fmt.Errorf("--out: %w", err)
	}
	return to, nil
}

// checkOutput finds, before the work, a file that may not be written. It must
// come after the inputs are loaded.
func (a *app) checkOutput(path string) error {
	if path == "" {
		return nil
	}
	if err := a.files.To(path).Check(); err != nil {
		return failure{err}
	}
	return nil
}

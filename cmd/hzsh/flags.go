package main

import (
	"errors"
	"time"

	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/runtime/console"
	"hzsh/runtime/vanilla"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/upgrade"
)

// The flag groups. A command embeds those it takes, so that a flag means the
// same everywhere.

// dataFlags say which game data and packs to load.
type dataFlags struct {
	gameFlags
	Budget uint32 `placeholder:"N" help:"The steps of work allowed to one placed feature (default: 2^26)."`
}

func (f *dataFlags) options(a *app) workspace.Options {
	a.dependOn(f.Packs...)
	return workspace.Options{
		Vanilla: f.Vanilla,
		Packs:   f.Packs,
		Format:  upgrade.Format(f.PackFormat),
		Budget:  int64(f.Budget),
		Warn:    console.Warner(a.stderr),
		Files:   a.files,
	}
}

// sessionFlags set up the sessions in which Starlark runs.
type sessionFlags struct {
	worldFlags
	Timeout  time.Duration `placeholder:"10s" help:"Stop a script, a test or a statement of the shell after this long."`
	MaxSteps uint64        `placeholder:"N" help:"Stop it after this many Starlark instructions."`
	jobsFlag
}

func (f *sessionFlags) config(a *app) (builtins.Config, error) {
	if f.Timeout < 0 {
		return builtins.Config{}, errors.New("--timeout: got a negative time")
	}
	options, world, err := f.world(a)
	if err == nil {
		err = f.try(options, world)
	}
	return builtins.Config{
		Stdout: a.stdout,
		Stderr: a.stderr,
		Limits: interp.Limits{Timeout: f.Timeout, MaxSteps: f.MaxSteps},
		Jobs:   int(f.Jobs),
		Data:   options,
		World:  world,
	}, err
}

// try finds what is wrong with the flags. A session loads nothing until it is
// needed, so it would blame the script for a wrong flag, or never notice.
func (f *sessionFlags) try(options workspace.Options, world workspace.WorldSpec) (err error) {
	switch {
	case len(f.Packs) > 0 || world.Path != "" || f.Dimension != "" || f.Biome != "" || f.MinY != nil || f.Height != nil:
		options.Warn = nil // each session gives its own warnings
		_, err = workspace.New(options).NewWorld(world)
	case f.Vanilla != "":
		_, err = vanilla.Find(f.Vanilla)
	}
	return err
}

// noGameFlag lets a command that needs no game data be called like the others.
type noGameFlag struct {
	Vanilla string `hidden:""`
}

// oneCoreFlag does the same for a command whose work cannot be shared out.
type oneCoreFlag struct {
	Jobs uint16 `short:"j" hidden:""`
}

type jobsFlag struct {
	Jobs uint16 `short:"j" placeholder:"N" help:"Use this many cores (default: all). The output is the same."`
}

// pace returns the jobs with a progress bar, and the function that takes it down.
func (f jobsFlag) pace(a *app, unit string) (pace workspace.Pace, finish func()) {
	bar := console.NewProgress(a.stderr, unit)
	return workspace.Pace{Jobs: int(f.Jobs), Progress: bar.Set}, bar.Clear
}

type formatFlag struct {
	Format string `enum:"text,json" default:"text" help:"Output format: text or json."`
}

func (f formatFlag) wantsJSON() bool { return f.Format == "json" }

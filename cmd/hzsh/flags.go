package main

import (
	"errors"
	"math"
	"runtime"
	"time"

	"hzsh/cmd/hzsh/internal/progress"
	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/runtime/survey"
	"hzsh/runtime/vanilla"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/hostfs"
)

// The flag groups. A command embeds those it takes, so that a flag means the
// same everywhere.

// dataFlags say which game data and packs to load.
type dataFlags struct {
	gameFlags
	Budget uint64 `placeholder:"N" help:"The steps of work allowed to one placed feature (default: 2^26)."`
}

func (f *dataFlags) options(a *app) workspace.Options {
	options := f.gameFlags.options(a)
	options.Budget = int64(min(f.Budget, math.MaxInt64))
	return options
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
	where, err := f.where(a)
	if err != nil {
		return builtins.Config{}, err
	}
	config := builtins.Config{
		Stdout:   a.stdout,
		Stderr:   a.stderr,
		Progress: progress.Start,
		Limits:   interp.Limits{Timeout: f.Timeout, MaxSteps: f.MaxSteps},
		Jobs:     int(f.Jobs),
		Data:     where.Workspace.Options(),
		World:    where.Spec,
	}
	return config, f.try(config.Data, config.World)
}

// try finds what is wrong with the flags. A session loads nothing until it is
// needed, so it would blame the script for a wrong flag, or never notice.
func (f *sessionFlags) try(options workspace.Options, world worldspec.Spec) (err error) {
	switch {
	case len(f.Packs) > 0 || world.Path != "" || f.Dimension != "" || f.Biome != "" || f.MinY != nil || f.Height != nil:
		options.Warn = nil // each session gives its own warnings
		_, err = world.Build(workspace.New(options))
	case f.Vanilla != "":
		_, err = vanilla.Find(hostfs.Disk, f.Vanilla)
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

// limitCores holds all of the process to --jobs: the garbage collector too, and work that has no pace of its own.
func (f jobsFlag) limitCores() {
	if jobs := int(f.Jobs); jobs != 0 && jobs < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(jobs)
	}
}

// pace returns the jobs with a progress bar, and the function that takes it down.
func (f jobsFlag) pace(a *app, unit string) (pace survey.Pace, clearBar func()) {
	set, clearBar := progress.Start(a.stderr, unit)
	return survey.Pace{Jobs: int(f.Jobs), Progress: set}, clearBar
}

type formatFlag struct {
	Format string `enum:"text,json" default:"text" help:"Output format: text or json."`
}

func (f formatFlag) wantsJSON() bool { return f.Format == "json" }

package main

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"hzsh/cmd/hzsh/internal/progress"
	"hzsh/examples"
	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/lang/learn"
	"hzsh/lang/repl"
	"hzsh/runtime/console"
	"hzsh/runtime/workspace"
)

type learnCmd struct {
	Lesson   string `arg:"" optional:"" help:"A lesson's number or name, or tour. By default a terminal resumes the course."`
	Answer   string `xor:"action" placeholder:"FILE" help:"Check a script that sets the variable answer; - reads standard input, as does a pipe."`
	Hint     bool   `xor:"action" help:"Show the hints for the lesson's exercise."`
	Solution bool   `xor:"action" help:"Show a solution of it."`
	List     bool   `xor:"action" help:"Only list the lessons."`
	Reset    bool   `xor:"action" help:"Forget which lessons are finished."`
	noGameFlag
}

func (c *learnCmd) Validate() error {
	switch aboutLesson := c.Answer != "" || c.Hint || c.Solution; {
	case aboutLesson && (c.Lesson == "" || c.Lesson == "tour"):
		return errors.New("--answer, --hint and --solution need a lesson's number or name")
	case (c.List || c.Reset) && c.Lesson != "":
		return errors.New("--list and --reset are about the whole course, and take no lesson")
	}
	return nil
}

func (c *learnCmd) Run(a *app) error {
	config := builtins.Config{
		Stdout: a.stdout, Stderr: a.stderr, Progress: progress.Start, Data: workspace.Options{Vanilla: "none"},
	}
	if c.Lesson == "tour" {
		return runTour(a, config)
	}
	course, err := learn.Read(examples.Files)
	if err != nil {
		return err
	}
	tutor := &learn.Tutor{Course: course, Progress: progressPath(), Config: config}
	if c.Reset {
		return tutor.Progress.Reset()
	}
	if c.Lesson == "" {
		if next := tutor.List(); next != nil && !c.List && isAttended(a) {
			return teach(a, tutor, next)
		}
		return nil
	}
	lesson, err := course.Find(c.Lesson)
	switch {
	case err != nil:
		return err
	case c.Hint:
		return tutor.Hint(a.ctx, lesson)
	case c.Solution:
		return tutor.Solve(a.ctx, lesson)
	case c.Answer == "" && isAttended(a):
		return teach(a, tutor, lesson)
	case c.Answer == "" && console.Detect(os.Stdin).Terminal:
		return tutor.Print(a.ctx, lesson)
	}
	return c.check(a, tutor, lesson)
}

// check prints the lesson instead, if nothing was piped in.
func (c *learnCmd) check(a *app, tutor *learn.Tutor, lesson *learn.Lesson) error {
	answer, err := readScript(c.Answer)
	if err != nil {
		return err
	}
	if c.Answer == "" && strings.TrimSpace(answer.Source) == "" {
		return tutor.Print(a.ctx, lesson)
	}
	right, err := tutor.Check(a.ctx, lesson, answer)
	if err == nil && !right {
		return errReported
	}
	return err
}

// isAttended reports whether a person is both typing and watching.
func isAttended(a *app) bool { return console.Detect(os.Stdin).Terminal && a.screen().Terminal }

func teach(a *app, tutor *learn.Tutor, first *learn.Lesson) error {
	guide, err := tutor.Guide(a.ctx, first)
	if err != nil {
		return err
	}
	a.releaseInterrupts()
	return repl.Run(a.ctx, repl.Options{Config: tutor.Config, Banner: version(), History: historyPath(), Guide: guide})
}

func runTour(a *app, config builtins.Config) error {
	source, err := examples.Files.ReadFile("tour.star")
	if err == nil {
		_, err = builtins.NewSession(config).Run(a.ctx, interp.Script{Name: "<tour>", Source: string(source)})
	}
	return err
}

// progressPath returns a file in the user's state folder, or "" if there is none.
// Only the XDG systems keep state apart from configuration.
func progressPath() learn.Progress {
	folder, err := os.Getenv("XDG_STATE_HOME"), error(nil)
	switch {
	case filepath.IsAbs(folder):
	case runtime.GOOS == "windows" || runtime.GOOS == "darwin":
		folder, err = os.UserConfigDir()
	default:
		folder, err = os.UserHomeDir()
		folder = filepath.Join(folder, ".local", "state")
	}
	if err != nil {
		return ""
	}
	return learn.Progress(filepath.Join(folder, "hzsh", "learn.json"))
}

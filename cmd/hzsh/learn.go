package main

import (
	"cmp"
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
	"hzsh/lang/learn/handout"
	"hzsh/lang/repl"
	"hzsh/runtime/console"
	"hzsh/runtime/request"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/hostfs"
)

type learnCmd struct {
	Lesson   string `arg:"" optional:"" help:"A lesson's number or name, or tour. By default a terminal resumes the course."`
	Answer   string `xor:"action" placeholder:"FILE" help:"Check a script that sets the variable answer; - reads standard input, as does a pipe."`
	Hint     bool   `xor:"action" help:"Show the hints for the lesson's exercise."`
	Solution bool   `xor:"action" help:"Show a solution of it."`
	Out      string `xor:"action" placeholder:"FILE" help:"Write the lesson as one .html page, with its pictures."`
	List     bool   `xor:"action" help:"Only list the lessons."`
	Reset    bool   `xor:"action" help:"Forget which lessons are finished."`
	Verify   bool   `xor:"action" help:"Run the lesson, or every lesson, and see that its own solution passes."`
	Lessons  string `placeholder:"FOLDER" help:"Take a teacher's lessons from this folder (default: $HZSH_LESSONS), or with none hzsh's own."`
	noGameFlag
}

func (c *learnCmd) Validate() error {
	aboutExercise := c.Answer != "" || c.Hint || c.Solution
	switch {
	case (aboutExercise || c.Out != "") && (c.Lesson == "" || c.Lesson == "tour"):
		return errors.New("--answer, --hint, --solution and --out need a lesson's number or name")
	case (c.List || c.Reset) && c.Lesson != "":
		return errors.New("--list and --reset are about the whole course, and take no lesson")
	}
	return nil
}

func (c *learnCmd) Run(a *app) error {
	config := builtins.Config{
		Stdout: a.stdout, Stderr: a.stderr, Progress: progress.Start, Data: workspace.Options{Vanilla: "none", Files: a.files},
	}
	if c.Lesson == "tour" && !c.Verify {
		return runTour(a, config)
	}
	tutor, err := c.tutor(config)
	if err != nil {
		return err
	}
	if c.Lesson == "" {
		return c.runCourse(a, tutor)
	}
	lesson, err := tutor.Course.Find(c.Lesson)
	if err != nil {
		return err
	}
	return c.runLesson(a, tutor, lesson)
}

// tutor returns one for the teacher's folder, or for hzsh's own course if there is no
// folder, or if only that course has a lesson of the given name.
func (c *learnCmd) tutor(config builtins.Config) (*learn.Tutor, error) {
	course, err := learn.Read(examples.Files)
	if err != nil {
		return nil, err
	}
	builtIn := &learn.Tutor{Course: course, Progress: progressPath(), Command: learnCommand(""), Config: config}
	usual := os.Getenv("HZSH_LESSONS")
	if usual != "" && usual != "none" {
		builtIn.Command = learnCommand("none")
	}
	folder := cmp.Or(c.Lessons, usual, "none")
	if folder == "none" {
		return builtIn, nil
	}
	course, err = learn.ReadFolder(hostfs.Disk, folder)
	if err != nil {
		return nil, err
	}
	if !course.HasName(c.Lesson) && builtIn.Course.HasName(c.Lesson) {
		return builtIn, nil
	}
	kept := builtIn.Progress.OfFolder(hostfs.Disk.Resolve(folder))
	return &learn.Tutor{Course: course, Progress: kept, Command: learnCommand(c.Lessons), Config: config}, nil
}

func learnCommand(folder string) string {
	command := request.NewCommand("hzsh", "learn")
	command.Text("lessons", folder)
	return command.String()
}

func (c *learnCmd) runCourse(a *app, tutor *learn.Tutor) error {
	switch {
	case c.Reset:
		return tutor.Progress.Reset()
	case c.Verify:
		return failUnless(tutor.Verify(a.ctx, tutor.Course))
	}
	next := tutor.List()
	if next == nil || c.List || !isAttended(a) {
		return nil
	}
	return teach(a, tutor, next)
}

func (c *learnCmd) runLesson(a *app, tutor *learn.Tutor, lesson *learn.Lesson) error {
	switch {
	case c.Hint:
		return tutor.Hint(a.ctx, lesson)
	case c.Solution:
		return tutor.Solve(a.ctx, lesson)
	case c.Verify:
		return failUnless(tutor.Verify(a.ctx, learn.Course{lesson}))
	case c.Out != "":
		return writeHandout(a, tutor.Config, lesson, c.Out)
	case c.Answer == "" && isAttended(a):
		return teach(a, tutor, lesson)
	case c.Answer == "" && console.Detect(os.Stdin).Terminal:
		return tutor.Print(a.ctx, lesson)
	}
	return c.check(a, tutor, lesson)
}

func writeHandout(a *app, config builtins.Config, lesson *learn.Lesson, path string) error {
	to, err := a.produceOut(path, ".html")
	if err != nil {
		return err
	}
	if lesson.Folder != "" {
		a.files.Reads(lesson.File)
	}
	page, err := handout.Make(a.ctx, lesson, config)
	if err != nil {
		return err
	}
	if err := to.Write(page.Write); err != nil {
		return failure{err}
	}
	return nil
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
	return failUnless(tutor.Check(a.ctx, lesson, answer))
}

// failUnless makes exit code 1 of a check that did not pass. The tutor has said why.
func failUnless(passed bool, err error) error {
	if err == nil && !passed {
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

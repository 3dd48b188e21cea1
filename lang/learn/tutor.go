package learn

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/lang/prompt"
	"hzsh/runtime/console"
)

// A Tutor presents a course to one learner.
type Tutor struct {
	Course   Course
	Progress Progress
	Config   builtins.Config // its Stdout and Stderr must be set
}

func (t *Tutor) out() writer { return writer{t.Config.Stdout} }

// warn reports trouble with the progress file, which stops no lesson.
func (t *Tutor) warn(err error) {
	if err != nil {
		console.Warner(t.Config.Stderr)(err)
	}
}

// List writes the lessons, and marks those that are finished. It returns the
// first that is not, or nil.
func (t *Tutor) List() (next *Lesson) {
	finished, err := t.Progress.finished()
	t.warn(err)
	rows := [][]string{{"", "Lesson", "Name", ""}}
	for _, lesson := range t.Course {
		mark := ""
		if slices.Contains(finished, lesson.Name) {
			mark = t.out().screen().Paint("done", console.Green)
		} else if next == nil {
			next, mark = lesson, "next"
		}
		rows = append(rows, []string{strconv.Itoa(lesson.Number), lesson.Title, lesson.Name, mark})
	}
	fmt.Fprintln(t.out(), "A course in Minecraft's worldgen features.")
	fmt.Fprint(t.out(), t.out().screen().Table("rlll", rows))
	t.out().aside("hzsh learn N takes one lesson, and hzsh learn tour shows hzsh in a minute.")
	return next
}

// Print writes a whole lesson, with its task, and waits for nothing.
func (t *Tutor) Print(ctx context.Context, lesson *Lesson) error {
	s, err := t.sit(ctx, lesson, t.Config.Stdout)
	if err != nil {
		return err
	}
	if err := s.readOn(ctx); err != nil {
		return err
	}
	s.showTask()
	s.out.aside(fmt.Sprintf("Check a script that sets answer with: hzsh learn %d --answer FILE. There are also --hint and --solution.", lesson.Number))
	return nil
}

// Hint writes all the hints for a lesson's exercise.
func (t *Tutor) Hint(ctx context.Context, lesson *Lesson) error {
	s, err := t.sit(ctx, lesson, t.Config.Stdout)
	for err == nil && s.hinted < len(s.Hints) {
		s.showHint()
	}
	return err
}

// Solve writes a script that answers a lesson's exercise.
func (t *Tutor) Solve(ctx context.Context, lesson *Lesson) error {
	s, err := t.sit(ctx, lesson, t.Config.Stdout)
	if err == nil {
		fmt.Fprintln(s.out, s.Solution)
	}
	return err
}

// Check runs a script that sets answer, with the lesson's variables in scope. It
// writes the verdict, and records and reports whether the answer is right.
func (t *Tutor) Check(ctx context.Context, lesson *Lesson, answer interp.Script) (right bool, err error) {
	out := &valve{Writer: t.Config.Stdout, shut: true}
	s, err := t.sit(ctx, lesson, out)
	if err != nil {
		return false, err
	}
	if err := s.readOn(ctx); err != nil {
		return false, err
	}
	out.shut = false
	if _, err := s.session.Eval(ctx, answer); err != nil {
		return false, err
	}
	return t.judge(ctx, s)
}

func (t *Tutor) judge(ctx context.Context, s *sitting) (right bool, err error) {
	fault, err := s.Fault(ctx, s.session)
	if err != nil {
		return false, err
	}
	if fault != "" {
		t.out().heading("Not yet.", console.Yellow)
		t.out().prose(fault)
		return false, nil
	}
	t.out().heading("Right.", console.Green)
	t.out().prose(s.Moral)
	t.warn(t.Progress.finish(s.lesson.Name))
	return true, nil
}

// A valve drops what is written while it is shut.
type valve struct {
	io.Writer
	shut bool
}

func (v *valve) Write(text []byte) (int, error) {
	if v.shut {
		return len(text), nil
	}
	return v.Writer.Write(text)
}

// A sitting is one pass through a lesson, in a session of its own.
type sitting struct {
	*Exercise
	lesson       *Lesson
	session      *builtins.Session
	out          writer
	read, hinted int // how many pages and hints have been shown
}

func (t *Tutor) sit(ctx context.Context, lesson *Lesson, out io.Writer) (*sitting, error) {
	config := t.Config
	config.Stdout = out
	session, exercise, err := lesson.Begin(ctx, config)
	return &sitting{Exercise: exercise, lesson: lesson, session: session, out: writer{out}}, err
}

func (s *sitting) hasPages() bool { return s.read < len(s.lesson.Pages) }

// readOn shows all the pages that are left.
func (s *sitting) readOn(ctx context.Context) (err error) {
	for err == nil && s.hasPages() {
		err = s.showPage(ctx)
	}
	return err
}

func (s *sitting) showPage(ctx context.Context) error {
	if s.read == 0 {
		s.out.heading(fmt.Sprintf("Lesson %d: %s", s.lesson.Number, s.lesson.Title), console.Blue)
	}
	page := s.lesson.Pages[s.read]
	s.read++
	fmt.Fprintln(s.out)
	s.out.prose(page.Prose)
	fmt.Fprintln(s.out)
	for _, statement := range page.Statements {
		if err := prompt.Demonstrate(ctx, s.session, interp.Script{Name: "<lesson>", Source: statement}, s.out); err != nil {
			return err
		}
	}
	return nil
}

func (s *sitting) showTask() {
	s.out.heading("Your turn", console.Blue)
	s.out.prose(s.lesson.Task)
}

// showHint shows the next hint, or the last one again.
func (s *sitting) showHint() {
	s.hinted = min(s.hinted+1, len(s.Hints))
	s.out.heading(fmt.Sprintf("Hint %d of %d", s.hinted, len(s.Hints)), console.Yellow)
	s.out.prose(s.Hints[s.hinted-1])
}

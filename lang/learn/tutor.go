package learn

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/runtime/console"
)

// A Tutor presents a course to one learner.
type Tutor struct {
	Course   Course
	Progress Progress
	Command  string          // what the learner types to reach the course, such as "hzsh learn"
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
		rows = append(rows, []string{strconv.Itoa(lesson.Number), console.Safe(lesson.Title), console.Safe(lesson.Name), mark})
	}
	heading := "A course in Minecraft's worldgen: features first, and then terrain."
	others := "hzsh learn tour shows hzsh in a minute"
	if folder := t.Course[0].Folder; folder != "" {
		heading = "The lessons in " + console.Safe(folder)
		others = "hzsh learn --lessons none has hzsh's own course"
	}
	fmt.Fprintln(t.out(), heading)
	fmt.Fprint(t.out(), t.out().screen().Table("rlll", rows))
	t.out().aside("%s N takes one lesson, and %s.", t.Command, others)
	return next
}

// Print writes a whole lesson, with its task, and waits for nothing.
func (t *Tutor) Print(ctx context.Context, lesson *Lesson) error {
	s, err := t.sit(ctx, lesson, t.Config.Stdout)
	if err != nil {
		return err
	}
	for s.hasPages() {
		steps, err := s.runPage(ctx)
		fmt.Fprint(s.out, strings.Join(steps, ""))
		if err != nil {
			return err
		}
	}
	s.showTask()
	s.out.aside("Check a script that sets answer with: %s %d --answer FILE. There are also --hint and --solution.", t.Command, lesson.Number)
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
		s.out.code(s.Solution)
	}
	return err
}

// Check runs a script that sets answer, with the lesson's variables in scope. It
// writes the verdict, and records and reports whether the answer is right.
func (t *Tutor) Check(ctx context.Context, lesson *Lesson, answer interp.Script) (right bool, err error) {
	s, err := t.sit(ctx, lesson, t.Config.Stdout)
	if err != nil {
		return false, err
	}
	if err := s.skim(ctx); err != nil {
		return false, err
	}
	if _, err := s.session.Eval(ctx, answer); err != nil {
		return false, lesson.quoteIn(err)
	}
	return t.tell(ctx, s)
}

// tell writes the verdict on the sitting's answer, and records a right one.
func (t *Tutor) tell(ctx context.Context, s *sitting) (right bool, err error) {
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

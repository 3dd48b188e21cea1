package learn

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"hzsh/lang/interp"
	"hzsh/runtime/console"
)

// Verify takes each lesson as a learner would who types in its solution, and writes a line for it. It goes
// on past a faulty lesson, records no progress, and reports whether all passed. The only error is the end of ctx.
func (t *Tutor) Verify(ctx context.Context, lessons Course) (passed bool, err error) {
	screen := t.out().screen()
	failures := 0
	for _, lesson := range lessons {
		err := t.verify(ctx, lesson)
		if ctx.Err() != nil {
			return false, context.Cause(ctx)
		}
		if err == nil {
			fmt.Fprintln(t.out(), screen.Paint("ok  ", console.Green), console.Safe(lesson.File))
			continue
		}
		failures++
		fmt.Fprintln(t.out(), screen.Paint("FAIL", console.Bold, console.Red), console.Safe(lesson.File))
		fmt.Fprintln(t.out(), scriptError(err).Render(screen))
	}
	fmt.Fprintf(t.out(), "%d of %s passed\n", len(lessons)-failures, console.Plural(len(lessons), "lesson"))
	return failures == 0, nil
}

func (t *Tutor) verify(ctx context.Context, lesson *Lesson) error {
	s, err := t.sit(ctx, lesson, io.Discard)
	if err != nil {
		return err
	}
	if err := s.skim(ctx); err != nil {
		return err
	}
	line := lesson.defined["SOLUTION"]
	if _, err := s.session.Eval(ctx, interp.Script{Name: "<solution>", Source: s.Solution}); err != nil {
		failure := scriptError(lesson.quoteIn(err))
		failure.Stack = slices.Insert(failure.Stack, 0, lesson.frameAt(line))
		return failure
	}
	fault, err := s.judge(ctx, s.session)
	if fault != "" {
		return lesson.faultAt(line, "the solution is refused: %s", fault)
	}
	return err
}

// scriptError returns any error as one that can be rendered.
func scriptError(err error) *interp.Error {
	if failure, ok := errors.AsType[*interp.Error](err); ok {
		return failure
	}
	return &interp.Error{Message: err.Error()}
}

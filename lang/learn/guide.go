package learn

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/runtime/console"
)

const taskHelp = "Set answer to have it checked. Or type hint, solution, again or skip."

// A Guide leads through the course in the shell, as a repl.Guide. Enter turns the
// page, and any code may be typed in between.
type Guide struct {
	tutor *Tutor
	*sitting
	solved bool
}

// Guide returns what leads a shell through the course, from a lesson on.
func (t *Tutor) Guide(ctx context.Context, first *Lesson) (*Guide, error) {
	s, err := t.sit(ctx, first, t.Config.Stdout)
	return &Guide{tutor: t, sitting: s}, err
}

func (g *Guide) Session() *builtins.Session { return g.session }

func (g *Guide) Intercept(ctx context.Context, input string) bool {
	word := strings.TrimSuffix(strings.TrimSpace(input), "()")
	if slices.Contains(g.session.Names(), word) {
		return false // the learner's own variable
	}
	switch word {
	case "", "next":
		g.report(g.advance(ctx))
	case "hint":
		g.showHint()
	case "solution":
		g.out.heading("One solution", console.Yellow)
		fmt.Fprintln(g.out, g.Solution)
		g.out.aside("Type or paste it to see it work.")
	case "again":
		g.report(g.begin(ctx, g.lesson))
	case "skip":
		g.report(g.beginNext(ctx))
	default:
		return false
	}
	return true
}

func (g *Guide) Evaluated(ctx context.Context, input string) {
	if !SetsAnswer(input) {
		return
	}
	right, err := g.tutor.judge(ctx, g.sitting)
	switch {
	case err != nil:
		g.report(err)
	case right:
		g.solved = true
		g.out.aside("Enter goes on. Ctrl-D leaves, and hzsh learn resumes.")
	default:
		g.out.aside("Up brings your answer back to edit. Enter repeats the task, and hint helps.")
	}
}

// advance shows what comes next: a page, the task, or the next lesson.
func (g *Guide) advance(ctx context.Context) error {
	switch {
	case g.solved:
		return g.beginNext(ctx)
	case g.hasPages():
		err := g.showPage(ctx)
		g.out.aside(fmt.Sprintf("Page %d of %d. Try anything you like, and press Enter to go on.", g.read, len(g.lesson.Pages)))
		return err
	}
	g.showTask()
	g.out.aside(taskHelp)
	return nil
}

func (g *Guide) begin(ctx context.Context, lesson *Lesson) error {
	s, err := g.tutor.sit(ctx, lesson, g.tutor.Config.Stdout)
	if err != nil {
		return err
	}
	g.sitting, g.solved = s, false
	return g.advance(ctx)
}

func (g *Guide) beginNext(ctx context.Context) error {
	if course := g.tutor.Course; g.lesson.Number < len(course) {
		return g.begin(ctx, course[g.lesson.Number])
	}
	g.out.heading("That was the last lesson.", console.Blue)
	g.out.prose("`help()` lists everything in hzsh, and `docs/guide.md` takes a pack from its first edit to its release.")
	g.out.aside("This is still a shell. Ctrl-D leaves.")
	return nil
}

// report shows why a page stopped: Ctrl-C, or a variable that the learner changed.
func (g *Guide) report(err error) {
	failure, ok := errors.AsType[*interp.Error](err)
	if !ok {
		g.tutor.warn(err)
		return
	}
	stderr := g.tutor.Config.Stderr
	fmt.Fprint(stderr, failure.Render(console.Detect(stderr)))
	g.out.aside("Type again to start this lesson afresh.")
}

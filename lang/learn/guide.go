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
	unseen []string // the steps of the latest page for which the window had no room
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
		g.out.code(g.Solution)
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
	right, err := g.tutor.tell(ctx, g.sitting)
	switch {
	case err != nil:
		g.report(err)
	case right:
		g.solved = true
		g.out.aside("Enter goes on. Ctrl-D leaves, and %s resumes.", g.tutor.Command)
	default:
		g.out.aside("Up brings your answer back to edit. Enter repeats the task, and hint helps.")
	}
}

// advance shows what comes next: a page, the task, or the next lesson.
func (g *Guide) advance(ctx context.Context) error {
	switch {
	case g.solved:
		return g.beginNext(ctx)
	case len(g.unseen) > 0:
		g.showScreenful()
	case g.hasPages():
		steps, err := g.runPage(ctx)
		if err != nil {
			fmt.Fprint(g.out, strings.Join(steps, ""))
			return err
		}
		g.unseen = steps
		g.showScreenful()
	default:
		g.showTask()
		g.out.aside(taskHelp)
	}
	return nil
}

// showScreenful shows as much of the page as fits the window, so that a picture
// does not push the prose away before it has been read.
func (g *Guide) showScreenful() {
	const below = 3 // the aside, the empty line above it, and the prompt
	_, rows := g.out.screen().Size()
	shown := ""
	for len(g.unseen) > 0 {
		longer := shown + g.unseen[0]
		if shown != "" && strings.Count(longer, "\n")+below > rows {
			break
		}
		shown, g.unseen = longer, g.unseen[1:]
	}
	fmt.Fprint(g.out, shown)
	if len(g.unseen) > 0 {
		g.out.aside("Enter shows the rest of this page.")
	} else {
		g.out.aside("Page %d of %d. Try anything you like, and press Enter to go on.", g.read, len(g.lesson.Pages))
	}
}

func (g *Guide) begin(ctx context.Context, lesson *Lesson) error {
	s, err := g.tutor.sit(ctx, lesson, g.tutor.Config.Stdout)
	if err != nil {
		return err
	}
	*g = Guide{tutor: g.tutor, sitting: s}
	return g.advance(ctx)
}

func (g *Guide) beginNext(ctx context.Context) error {
	if next := g.tutor.Course.after(g.lesson); next != nil {
		return g.begin(ctx, next)
	}
	g.out.heading("That was the last lesson.", console.Blue)
	g.out.prose("`help()` says what else to try, and the manual's guide takes a pack from its first edit to its release.")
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

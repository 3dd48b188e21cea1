package learn

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"

	"hzsh/lang/builtins"
	"hzsh/runtime/console"
)

// A sitting is one pass through a lesson, in a session of its own.
type sitting struct {
	*Exercise
	session      *builtins.Session
	stdout       *tap // the session's
	out          writer
	read, hinted int // how many pages have run, and how many hints have been shown
}

func (t *Tutor) sit(ctx context.Context, lesson *Lesson, out io.Writer) (*sitting, error) {
	stdout := &tap{out: out}
	config := t.Config
	config.Stdout = stdout
	session, exercise, err := lesson.Begin(ctx, config)
	return &sitting{Exercise: exercise, session: session, stdout: stdout, out: writer{stdout}}, err
}

func (s *sitting) hasPages() bool { return s.read < len(s.lesson.Pages) }

// runPage runs the next page, and returns its text in steps: the prose, and then
// each statement with what it showed. After an error the steps go as far as the page did.
func (s *sitting) runPage(ctx context.Context) (steps []string, err error) {
	page := s.lesson.Pages[s.read]
	steps = append(steps, s.stdout.catch(func() {
		if s.read == 0 {
			s.out.heading(fmt.Sprintf("Lesson %d: %s", s.lesson.Number, s.lesson.Title), console.Blue)
		}
		fmt.Fprintln(s.out)
		s.out.prose(page.Prose)
		fmt.Fprintln(s.out)
	}))
	s.read++
	for _, statement := range page.Statements {
		steps = append(steps, s.stdout.catch(func() { err = s.lesson.Demonstrate(ctx, s.session, statement, s.stdout) }))
		if err != nil {
			return steps, err
		}
	}
	return steps, nil
}

// skim runs the pages that are left for their variables, and shows nothing.
func (s *sitting) skim(ctx context.Context) error {
	for s.hasPages() {
		if _, err := s.runPage(ctx); err != nil {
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

// A tap passes text on to a writer, except while it is catching it.
type tap struct {
	out    io.Writer
	mu     sync.Mutex       // a builtin's workers may write at once
	caught *strings.Builder // nil unless it is catching
}

// Screen implements console.Window, so that what is caught is laid out for where it will go.
func (t *tap) Screen() console.Screen { return console.Detect(t.out) }

func (t *tap) Write(text []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.caught != nil {
		return t.caught.Write(text)
	}
	return t.out.Write(text)
}

// catch returns what is written during fn.
func (t *tap) catch(fn func()) string {
	var text strings.Builder
	t.divert(&text)
	defer t.divert(nil)
	fn()
	return text.String()
}

func (t *tap) divert(to *strings.Builder) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.caught = to
}

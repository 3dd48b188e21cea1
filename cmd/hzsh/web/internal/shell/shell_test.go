package shell

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

// The browser tests cover the shell as the page uses it. These cover what the page never sends,
// and the bounds, which would take a browser long to reach.

type event struct {
	Kind string
	Body json.RawMessage
}

// A listener is the page's end of a shell.
type listener struct {
	t      *testing.T
	shell  *Shell
	events []event
}

func newListener(t *testing.T) *listener {
	l := &listener{t: t}
	l.shell = New(func(text, _ []byte) {
		var e event
		if err := json.Unmarshal(text, &e); err != nil {
			t.Fatal(err)
		}
		l.events = append(l.events, e)
	})
	return l
}

// ask returns the last event of a request.
func (l *listener) ask(request string) event {
	l.events = nil
	l.shell.Handle(l.t.Context(), []byte(request))
	return l.events[len(l.events)-1]
}

func (l *listener) run(source string) event {
	quoted, _ := json.Marshal(source)
	return l.ask(`{"do": "run", "with": {"name": "a.star", "source": ` + string(quoted) + `}}`)
}

func (l *listener) count(kind string) int {
	return len(slices.DeleteFunc(slices.Clone(l.events), func(e event) bool { return e.Kind != kind }))
}

func (l *listener) text() string {
	var all strings.Builder
	for _, e := range l.events {
		var text string
		if e.Kind == "text" && json.Unmarshal(e.Body, &text) == nil {
			all.WriteString(text)
		}
	}
	return all.String()
}

func TestBadRequestsFail(t *testing.T) {
	for request, want := range map[string]string{
		`{`:                        "unexpected end",
		`{"do": "fly"}`:            "does not know",
		`{"do": "run", "with": 1}`: "cannot unmarshal",
		`{"do": "lesson", "with": {"lesson": "knitting"}}`: "got the lesson",
		`{"do": "place", "with": {"id": "a:b"}}`:           "a:b",
	} {
		if last := newListener(t).ask(request); last.Kind != "failed" || !strings.Contains(string(last.Body), want) {
			t.Errorf("%s: got %s %s, want a failure with %q", request, last.Kind, last.Body, want)
		}
	}
}

func TestOutputIsBounded(t *testing.T) {
	l := newListener(t)
	for source, want := range map[string]int{
		`print("a\n" * 20000)`:            2 * maxLines,
		`for _ in range(20000): print(1)`: 2 * maxLines,
		`print("a" * 2000000)`:            maxText,
	} {
		last := l.run(source + "\nfail('the end')")
		if got := len(l.text()); got != want || l.count("notice") != 1 || !strings.Contains(string(last.Body), "the end") {
			t.Errorf("%s: got %d bytes, %d notices and then %s; want %d, one and the error", source, got, l.count("notice"), last.Body, want)
		}
	}
	l.run(`for _ in range(200): chart([1])`)
	if l.count("chart") != maxShown || l.count("notice") != 1 {
		t.Errorf("got %d charts and %d notices, want %d and one", l.count("chart"), l.count("notice"), maxShown)
	}
}

func TestPicturesAreKeptWhileThePageShowsThem(t *testing.T) {
	l := newListener(t)
	l.run(`chart([1])`)
	for _, step := range []struct{ shown, want string }{{"[1]", "done"}, {"[]", "failed"}, {"[1]", "failed"}} {
		if last := l.ask(`{"do": "export", "with": {"id": 1, "as": "png"}, "view": {"pictures": ` + step.shown + `}}`); last.Kind != step.want {
			t.Errorf("with the pictures %s: got %s %s, want %s", step.shown, last.Kind, last.Body, step.want)
		}
	}
}

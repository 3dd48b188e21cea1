// Package handout writes a lesson as one HTML page, for reading or printing without hzsh. The page
// holds its pictures and its style, runs no script and asks nothing of the network.
//
// It is apart from package learn so that html/template stays out of the browser's engine.
package handout

import (
	"context"
	_ "embed"
	"html/template"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"hzsh/lang/builtins"
	"hzsh/lang/learn"
	"hzsh/lang/prompt"
	"hzsh/runtime/console"
	"hzsh/runtime/request"
	"hzsh/worldgen/hostfs"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	styles template.CSS
)

// A Handout is a lesson that has been run, with all that it showed.
type Handout struct {
	Number   int
	Title    string
	Pages    []page
	Task     []paragraph
	Hints    [][]paragraph
	Solution []line
	Moral    []paragraph
	Command  string // that takes the lesson in a shell
}

type page struct {
	Prose  []paragraph
	Blocks []block
}

// A paragraph is running text, in which some spans are code, or else a listing.
type paragraph struct {
	Spans   []span
	Listing []line
}

// Make runs a lesson's pages. It replaces config's standard output with its own.
func Make(ctx context.Context, lesson *learn.Lesson, config builtins.Config) (*Handout, error) {
	out := new(transcript)
	config.Stdout = out
	session, exercise, err := lesson.Begin(ctx, config)
	if err != nil {
		return nil, err
	}
	defer session.NoteModules() // so that the page cannot replace one of them
	h := &Handout{
		Number:   lesson.Number,
		Title:    console.Safe(lesson.Title),
		Task:     paragraphsOf(lesson.Task),
		Solution: codeLines(exercise.Solution),
		Moral:    paragraphsOf(exercise.Moral),
		Command:  commandFor(lesson),
	}
	for _, hint := range exercise.Hints {
		h.Hints = append(h.Hints, paragraphsOf(hint))
	}
	for _, p := range lesson.Pages {
		for _, statement := range p.Statements {
			out.showInput(statement.Source)
			if err := lesson.Run(ctx, session, statement, out); err != nil {
				return nil, err
			}
		}
		h.Pages = append(h.Pages, page{paragraphsOf(p.Prose), out.take()})
	}
	return h, nil
}

// Write writes the page.
func (h *Handout) Write(w io.Writer) error {
	functions := template.FuncMap{
		"styles":  func() template.CSS { return styles },
		"ordinal": func(index int) int { return index + 1 },
	}
	return template.Must(template.New("page").Funcs(functions).Parse(layout)).Execute(w, h)
}

// commandFor names only the last part of a teacher's folder: the rest is their own computer's.
func commandFor(lesson *learn.Lesson) string {
	command := request.NewCommand("hzsh", "learn", strconv.Itoa(lesson.Number))
	if lesson.Folder != "" {
		command.Text("lessons", filepath.Base(hostfs.Disk.Abs(lesson.Folder)))
	}
	return console.Safe(command.String())
}

func paragraphsOf(prose string) (paragraphs []paragraph) {
	for text := range strings.SplitSeq(console.SafeLines(prose), "\n\n") {
		if strings.HasPrefix(text, " ") {
			paragraphs = append(paragraphs, paragraph{Listing: linesOf(strings.TrimSuffix(prompt.Outdent(text), "\n"))})
			continue
		}
		var spans []span
		for i, part := range strings.Split(text, "`") {
			spans = append(spans, span{Text: part, IsCode: i%2 == 1})
		}
		paragraphs = append(paragraphs, paragraph{Spans: spans})
	}
	return paragraphs
}

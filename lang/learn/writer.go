package learn

import (
	"fmt"
	"io"
	"strings"

	"hzsh/lang/prompt"
	"hzsh/runtime/console"
)

// proseColumns keeps lines short enough to read on a wide terminal.
const proseColumns = 80

// A writer lays out the course's own text.
type writer struct{ io.Writer }

func (w writer) screen() console.Screen { return console.Detect(w.Writer) }

func (w writer) heading(text string, style console.Style) {
	fmt.Fprintf(w, "\n%s\n", w.screen().Paint(console.Safe(text), console.Bold, style))
}

// aside says what to type next.
func (w writer) aside(format string, args ...any) {
	text := console.Safe(fmt.Sprintf(format, args...))
	fmt.Fprintf(w, "\n%s\n", w.screen().Paint(w.wrap(text), console.Faint))
}

func (w writer) code(source string) {
	fmt.Fprintln(w, prompt.Highlight(console.SafeLines(source), w.screen()))
}

func (w writer) wrap(paragraph string) string {
	columns, _ := w.screen().Size()
	return strings.Join(console.Wrap(paragraph, min(columns-1, proseColumns)), "\n")
}

// prose wraps each paragraph, except those that are indented, and puts a blank
// line between them.
func (w writer) prose(text string) {
	paragraphs := strings.Split(console.SafeLines(text), "\n\n")
	for i, paragraph := range paragraphs {
		if !strings.HasPrefix(paragraph, " ") {
			paragraph = w.wrap(paragraph)
		}
		paragraphs[i] = w.paintCode(paragraph)
	}
	fmt.Fprintln(w, strings.Join(paragraphs, "\n\n"))
}

// paintCode puts colour in place of backquotes, where there is colour.
func (w writer) paintCode(text string) string {
	screen := w.screen()
	if !screen.Color {
		return text
	}
	parts := strings.Split(text, "`")
	for i := 1; i < len(parts); i += 2 {
		parts[i] = screen.Paint(parts[i], console.Cyan)
	}
	return strings.Join(parts, "")
}

// Package console prepares text for a terminal: it keeps untrusted text from
// acting as control codes, colours text where that is wanted, and measures it.
package console

import (
	"fmt"
	"io"
	"os"

	"github.com/fatih/color"
	"golang.org/x/term"
)

// Screen describes where text is going. The zero Screen is a pipe or a file.
type Screen struct {
	Terminal      bool // a person is watching, so progress may be drawn
	Color         bool
	TrueColor     bool // it takes any red, green and blue, and not only 256 colours
	Columns, Rows int  // the window's size; zero when unknown
}

// A Window is a writer that describes itself, such as the output of a web page.
type Window interface {
	io.Writer
	Screen() Screen
}

// Detect describes w. Unless it is a Window, it is a terminal only if it has an Fd
// method that leads to one. Colour is off when NO_COLOR is set or TERM is "dumb".
func Detect(w io.Writer) Screen {
	if window, ok := w.(Window); ok {
		return window.Screen()
	}
	file, ok := w.(interface{ Fd() uintptr })
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return Screen{}
	}
	screen := Screen{Terminal: true, Color: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
	screen.TrueColor = screen.Color && takesTrueColor()
	if columns, rows, err := term.GetSize(int(file.Fd())); err == nil {
		screen.Columns, screen.Rows = columns, rows
	}
	return screen
}

// takesTrueColor goes by the few terminals that do not, since ssh and tmux drop
// the variable by which the others would say that they do.
func takesTrueColor() bool {
	limited := os.Getenv("TERM_PROGRAM") == "Apple_Terminal" || os.Getenv("STY") != "" // the latter is GNU Screen
	return !limited || os.Getenv("COLORTERM") == "truecolor"
}

// Size returns the room to lay text out in: the window, else 100 by 40.
func (s Screen) Size() (columns, rows int) {
	if s.Columns <= 0 || s.Rows <= 0 {
		return 100, 40
	}
	return s.Columns, s.Rows
}

// Style is a way to set text apart.
type Style uint8

// The styles. They use the terminal's own palette, which suits its background.
const (
	Bold    = Style(color.Bold)
	Faint   = Style(color.Faint)
	Red     = Style(color.FgRed)
	Green   = Style(color.FgGreen)
	Yellow  = Style(color.FgYellow)
	Blue    = Style(color.FgBlue)
	Magenta = Style(color.FgMagenta)
	Cyan    = Style(color.FgCyan)
)

// Paint returns text in the given styles, or unchanged if s has no colour.
func (s Screen) Paint(text string, styles ...Style) string {
	if !s.Color || text == "" || len(styles) == 0 {
		return text
	}
	brush := color.New()
	for _, style := range styles {
		brush.Add(color.Attribute(style))
	}
	brush.EnableColor()
	return brush.Sprint(text)
}

// Remark writes an aside, such as what was assumed, as a faint line. It skips an empty one.
func Remark(w io.Writer, text string) {
	if text != "" {
		fmt.Fprintln(w, Detect(w).Paint(Safe(text), Faint))
	}
}

// Warner returns a function that writes each warning to w as a line of text.
func Warner(w io.Writer) func(error) {
	return func(warning error) {
		fmt.Fprintln(w, Detect(w).Paint("warning:", Bold, Yellow), SafeLines(warning.Error()))
	}
}

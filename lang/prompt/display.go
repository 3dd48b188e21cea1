package prompt

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/console"
)

// What the prompt shows of a large value.
const (
	mostCodeLines = 32
	mostTextLines = 100
	mostRunes     = 10_000
	sampleLines   = 8 // of each long list in a large value
)

// Display returns the lines that show the value of an input.
func Display(value starlark.Value, screen console.Screen) string {
	columns, _ := screen.Size()
	switch value := value.(type) {
	case starlark.NoneType:
		return ""
	case bind.Displayer:
		return strings.TrimSuffix(value.Display(screen), "\n") + "\n"
	case bind.Definition:
		return displayDefinition(value, screen)
	case starlark.String:
		// A string of several lines reads better as it is than quoted on one.
		if strings.Contains(strings.TrimSpace(string(value)), "\n") {
			text, whole := start(string(value))
			return firstLines(text, mostTextLines, whole, value, screen)
		}
	}
	code, whole := start(value.String())
	arranged := arrange(code, columns, 0)
	if !whole || strings.Count(arranged, "\n") >= mostCodeLines {
		arranged = arrange(code, columns, sampleLines)
		whole = false
	}
	return firstLines(Highlight(arranged, screen), mostCodeLines, whole, value, screen)
}

func displayDefinition(value bind.Definition, screen console.Screen) string {
	columns, _ := screen.Size()
	code := value.Source(columns)
	if strings.Count(code, "\n") < mostCodeLines {
		return Highlight(console.SafeLines(code), screen) + "\n"
	}
	return value.Summary(screen) + screen.Paint("This is a summary. print(_) shows all of it.", console.Faint) + "\n"
}

// start returns as much of a text as is worth laying out, made safe, and whether that is all of it.
func start(text string) (part string, whole bool) {
	part = bind.Shorten(text, mostRunes)
	return console.SafeLines(strings.TrimSuffix(part, "\n")), part == text
}

// firstLines cuts the text of a value short, and then says how large the value is.
func firstLines(text string, most int, whole bool, value starlark.Value, screen console.Screen) string {
	lines := strings.Split(text, "\n")
	if whole && len(lines) <= most {
		return text + "\n"
	}
	footer := "print(_) shows the rest."
	if _, isText := value.(starlark.String); !isText && starlark.Len(value) > sampleLines {
		length := console.Thousands(console.Plural(starlark.Len(value), "item"))
		footer = fmt.Sprintf("This is the start of a %s of %s. print(_) shows the rest.", value.Type(), length)
	}
	return strings.Join(lines[:min(len(lines), most)], "\n") + "\n" + screen.Paint(footer, console.Faint) + "\n"
}

package prompt

import (
	"slices"
	"strings"

	"hzsh/runtime/console"
)

var keywords = strings.Fields("and break continue def elif else for if in lambda load not or pass return while")

// Highlight colours Starlark text.
func Highlight(text string, screen console.Screen) string { return HighlightAfter("", text, screen) }

// HighlightAfter colours text that follows some earlier lines, which may have left a string open.
func HighlightAfter(earlier, text string, screen console.Screen) string {
	if !screen.Color {
		return text
	}
	var out strings.Builder
	skip := len(earlier)
	for _, t := range scan(earlier + text) {
		out.WriteString(screen.Paint(t.text[min(skip, len(t.text)):], t.styles()...))
		skip = max(skip-len(t.text), 0)
	}
	return out.String()
}

func (t token) styles() []console.Style {
	switch {
	case t.kind == quoted || t.kind == openQuote:
		return []console.Style{console.Green}
	case t.kind == number || t.text == "True" || t.text == "False" || t.text == "None":
		return []console.Style{console.Cyan}
	case t.kind == comment:
		return []console.Style{console.Faint}
	case slices.Contains(keywords, t.text):
		return []console.Style{console.Magenta}
	}
	return nil
}

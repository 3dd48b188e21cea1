package check

import (
	"fmt"
	"strings"

	"hzsh/runtime/console"
)

var styles = map[Severity]console.Style{Error: console.Red, Warning: console.Yellow, Note: console.Cyan}

// Render gives the report as a compiler would: each finding with its place, its
// line of source, a caret and a fix, and then the totals.
func (r Report) Render(screen console.Screen) string {
	var text strings.Builder
	for _, f := range r.Findings {
		f.render(&text, screen)
	}
	fmt.Fprintln(&text, r.totals())
	return text.String()
}

func (f Finding) render(text *strings.Builder, screen console.Screen) {
	place := console.Safe(f.File)
	if f.Line > 0 {
		place += fmt.Sprintf(":%d:%d", f.Line, f.Column)
	}
	headline, details, _ := strings.Cut(f.Message, "\n")
	if f.Path != "" {
		headline = f.Path + ": " + headline
	}
	label := screen.Paint(fmt.Sprintf("%s[%s]:", f.Severity, f.Code), console.Bold, styles[f.Severity])
	fmt.Fprintln(text, screen.Paint(place+":", console.Bold), label, console.Safe(headline))
	if f.place.Known() && f.Severity != Note {
		source, caret := console.Excerpt(f.place.LineText(), f.Column)
		fmt.Fprintln(text, screen.Paint(fmt.Sprintf("%6d |", f.Line), console.Faint), source)
		fmt.Fprintln(text, screen.Paint("       |", console.Faint), screen.Paint(caret, styles[f.Severity]))
	}
	for line := range strings.Lines(details) {
		fmt.Fprintln(text, "   ", console.Safe(strings.TrimSuffix(line, "\n")))
	}
	if f.Fix != "" {
		fmt.Fprintln(text, "   ", screen.Paint("fix:", console.Green), console.Safe(f.Fix))
	}
	text.WriteByte('\n')
}

func (r Report) totals() string {
	text := fmt.Sprintf("%s, %s, %s",
		console.Plural(r.Errors, "error"), console.Plural(r.Warnings, "warning"), console.Plural(r.Notes, "note"))
	if r.Silenced > 0 {
		text += fmt.Sprintf("; %d silenced", r.Silenced)
	}
	return text
}

var (
	githubLevels = map[Severity]string{Error: "error", Warning: "warning", Note: "notice"}

	// GitHub's own escapes keep a pack's text from ending a command or starting another.
	githubMessage  = strings.NewReplacer("%", "%25", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// GitHub gives the report as the workflow commands that annotate a pull request.
func (r Report) GitHub() string {
	var text strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintf(&text, "::%s file=%s,", githubLevels[f.Severity], githubProperty.Replace(console.Safe(f.File)))
		if f.Line > 0 {
			fmt.Fprintf(&text, "line=%d,col=%d,", f.Line, f.Column)
		}
		message := f.Message
		if f.Fix != "" {
			message += "\nfix: " + f.Fix
		}
		fmt.Fprintf(&text, "title=%s::%s\n", f.Code, githubMessage.Replace(console.SafeLines(message)))
	}
	fmt.Fprintln(&text, r.totals())
	return text.String()
}

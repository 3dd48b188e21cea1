package check

import (
	"fmt"
	"path/filepath"
	"strings"

	"hzsh/runtime/console"
)

var styles = map[Severity]console.Style{Error: console.Red, Warning: console.Yellow, Note: console.Cyan}

// Detail says how much of a report is printed as text. JSON always has all of it.
type Detail struct {
	Notes bool // print the notes, and do not only count them
	All   bool // print each finding on its own and in full, notes too
}

// Of the findings of one code, the first few are printed in full, and then some on one
// line each. Further warnings and notes are counted. Every different error is printed.
const (
	shownInFull = 3
	shownAtAll  = 10
)

// Render gives the report as a compiler would: findings with their place, their line
// of source, a caret and a fix; then what was not read, and the totals.
func (r Report) Render(screen console.Screen, detail Detail) string {
	var text strings.Builder
	if detail.All {
		for _, f := range r.Findings {
			group{f}.render(&text, screen)
		}
	} else {
		for _, k := range groupKinds(groupRepeats(r.Findings)) {
			if k.first().Severity != Note || detail.Notes {
				k.render(&text, screen)
			}
		}
	}
	text.WriteString(r.gapsText(detail.All))
	text.WriteString(r.totals())
	if r.Notes > 0 && !detail.Notes && !detail.All {
		hint := " (--notes shows the notes)"
		if r.Notes == 1 {
			hint = " (--notes shows the note)"
		}
		text.WriteString(screen.Paint(hint, console.Faint))
	}
	return text.String() + "\n"
}

func (k kind) render(text *strings.Builder, screen console.Screen) {
	first := k.first()
	for i, g := range k {
		if i == shownAtAll && first.Severity != Error {
			more := console.Plural(k[i:].findings(), "more "+string(first.Severity))
			fmt.Fprintf(text, "and %s of the code %s (--all shows them)\n", more, first.Code)
			break
		}
		if i < shownInFull {
			g.render(text, screen)
		} else {
			g.renderBriefly(text, screen)
		}
	}
	if len(k) > shownInFull {
		text.WriteByte('\n')
	}
}

func (g group) renderBriefly(text *strings.Builder, screen console.Screen) {
	line := g[0].headline(screen)
	if g[0].Fix != "" && g[0].Severity == Error {
		line += "; " + console.Safe(g[0].Fix)
	}
	if len(g) > 1 {
		line += fmt.Sprintf(" (and in %s)", console.Plural(len(g)-1, "more place"))
	}
	fmt.Fprintln(text, line)
}

// where names the finding's file, with its line and column if it has them.
func (f Finding) where() string {
	if f.Line == 0 {
		return console.Safe(f.File)
	}
	return fmt.Sprintf("%s:%d:%d", console.Safe(f.File), f.Line, f.Column)
}

func (f Finding) headline(screen console.Screen) string {
	headline, _, _ := strings.Cut(f.Message, "\n")
	if f.Path != "" {
		headline = f.Path + ": " + headline
	}
	label := screen.Paint(fmt.Sprintf("%s[%s]:", f.Severity, f.Code), console.Bold, styles[f.Severity])
	return screen.Paint(f.where()+":", console.Bold) + " " + label + " " + console.Safe(headline)
}

// render prints the first finding in full, and says where the others are.
func (g group) render(text *strings.Builder, screen console.Screen) {
	f := g[0]
	fmt.Fprintln(text, f.headline(screen))
	if f.place.Known() && f.Severity != Note {
		source, caret := console.Excerpt(f.place.LineText(), f.Column)
		fmt.Fprintln(text, screen.Paint(fmt.Sprintf("%6d |", f.Line), console.Faint), source)
		fmt.Fprintln(text, screen.Paint("       |", console.Faint), screen.Paint(caret, styles[f.Severity]))
	}
	_, details, _ := strings.Cut(f.Message, "\n")
	for line := range strings.Lines(details) {
		fmt.Fprintln(text, "   ", console.Safe(strings.TrimSuffix(line, "\n")))
	}
	if f.Fix != "" {
		fmt.Fprintln(text, "   ", screen.Paint("fix:", console.Green), console.Safe(f.Fix))
	}
	if len(g) > 1 {
		var places []string
		for _, other := range g[1:] {
			places = append(places, strings.TrimPrefix(other.where(), filepath.Dir(f.File)+string(filepath.Separator)))
		}
		fmt.Fprintf(text, "    also in %s: %s\n", console.Plural(len(places), "more place"), listText(places))
	}
	text.WriteByte('\n')
}

// gapsText gives a line to each thing that was not read or, unless all, to each reason.
func (r Report) gapsText(all bool) string {
	gaps := r.NotRead
	if !all {
		gaps = groupGaps(gaps)
	}
	var text strings.Builder
	for _, gap := range gaps {
		fmt.Fprintf(&text, "not read: %s: %s\n", console.Safe(gap.What), console.Safe(gap.Why))
	}
	return text.String()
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
	fmt.Fprintln(&text, r.gapsText(false)+r.totals())
	return text.String()
}

package explain

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/outline"
	"hzsh/runtime/trace"
)

const (
	labelColumn = 18 // the least width of the labels
	maxReasons  = 3  // shown for one stage
	maxInFull   = 4  // more features than this get a line each
)

// Render gives each feature's funnel or, if there are many, a line for each.
func (f *Funnel) Render(screen console.Screen) string {
	switch n := len(f.Features); {
	case n == 0:
		return "Nothing was placed: no biome here lists a feature to run.\n"
	case n == 1:
		return f.Features[0].Render(screen)
	case n > maxInFull:
		return f.overview(screen)
	}
	var parts []string
	for _, feature := range f.Features {
		parts = append(parts, screen.Paint(console.Safe(feature.Name), console.Bold)+"\n"+feature.Render(screen))
	}
	return strings.Join(parts, "\n")
}

// overview gives one line for each feature.
func (f *Funnel) overview(screen console.Screen) string {
	var rows []row
	var warnings strings.Builder
	placedNothing := 0
	for _, feature := range f.Features {
		r := row{label: outline.Short(feature.Name), in: feature.Attempts}
		if feature.Blocks == 0 {
			r.details = []string{screen.Paint(feature.Obstacle(), console.Yellow)}
			placedNothing++
		} else {
			r.details = []string{console.Plural(feature.Blocks, "block")}
			r.out = feature.lastStage().Out
		}
		rows = append(rows, r)
		for _, w := range feature.Warnings {
			fmt.Fprintln(&warnings, warningLabel(screen), console.Safe(feature.Name)+":", w)
		}
	}
	verdict := fmt.Sprintf("%d of %d features placed nothing.", placedNothing, len(f.Features))
	return layOut(screen, rows) + warnings.String() + screen.Paint(verdict, console.Bold) + "\n"
}

// Render gives a line for each stage, then the warnings and the verdict.
func (f *Feature) Render(screen console.Screen) string {
	text := layOut(screen, rowsOf(screen, f.Stages, ""))
	for _, w := range f.Warnings {
		text += warningLabel(screen) + " " + w + "\n"
	}
	return text + screen.Paint(f.Verdict, console.Bold) + "\n"
}

func warningLabel(screen console.Screen) string {
	return screen.Paint("warning:", console.Bold, console.Yellow)
}

// A row is one stage's line of the table, with any further details beneath it.
type row struct {
	label   string
	in, out int64
	details []string
}

func rowsOf(screen console.Screen, stages []*Stage, indent string) []row {
	var rows []row
	for _, s := range stages {
		hasNoModifiers := len(s.Stages) == 1 && s.Stages[0].Kind == trace.Feature
		isLoneAndUnnamed := len(stages) == 1 && s.ID == ""
		if s.Kind == trace.PlacedFeature && (hasNoModifiers || isLoneAndUnnamed) {
			rows = append(rows, rowsOf(screen, s.Stages, indent)...) // its own line would add nothing
			continue
		}
		rows = append(rows, row{indent + s.Label, s.In, s.Out, s.details(screen)})
		rows = append(rows, rowsOf(screen, s.Stages, indent+"  ")...)
	}
	return rows
}

func (s *Stage) details(screen console.Screen) []string {
	var lines []string
	if s.Blocks > 0 {
		lines = append(lines, screen.Paint(console.Plural(s.Blocks, "block"), console.Green))
	} else if s.Detail != "" {
		lines = append(lines, s.Detail)
	}
	for _, r := range s.Reasons[:min(len(s.Reasons), maxReasons)] {
		if !r.kind.isIntended() {
			lines = append(lines, screen.Paint(fmt.Sprintf("%s (%d of %d)", r.brief(), r.Count, s.In), console.Yellow))
		}
	}
	if more := len(s.Reasons) - maxReasons; more > 0 {
		lines = append(lines, screen.Paint("and "+console.Plural(more, "rarer reason"), console.Faint))
	}
	for _, r := range s.Notes { // the commonest that says something new
		if !slices.ContainsFunc(s.Reasons, func(shown Reason) bool { return shown.Text == r.Text }) {
			note := fmt.Sprintf("also: %s (%s)", r.brief(), console.Plural(r.Count, "time"))
			return append(lines, screen.Paint(note, console.Faint))
		}
	}
	return lines
}

// layOut aligns the rows in columns.
func layOut(screen console.Screen, rows []row) string {
	labelWidth := labelColumn
	var inWidth, outWidth int
	for _, r := range rows {
		labelWidth = max(labelWidth, console.Width(r.label))
		inWidth = max(inWidth, len(fmt.Sprint(r.in)))
		outWidth = max(outWidth, len(fmt.Sprint(r.out)))
	}
	arrow := screen.Paint("→", console.Faint)
	var text strings.Builder
	for _, r := range rows {
		out := fmt.Sprint(r.out)
		if r.out == 0 {
			out = screen.Paint(out, console.Bold, console.Red)
		}
		label := console.PadRight(r.label, labelWidth)
		lead := fmt.Sprintf("%s  %*d %s %s    ", label, inWidth, r.in, arrow, console.PadRight(out, outWidth))
		line := lead + strings.Join(r.details, "\n"+strings.Repeat(" ", console.Width(lead)))
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

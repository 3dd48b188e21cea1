package funnel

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

func (f *Funnel) overview(screen console.Screen) string {
	var rows []row
	var warnings strings.Builder
	barren := 0
	for _, feature := range f.Features {
		r := row{label: outline.Short(feature.Name), in: feature.Attempts, details: []string{console.Plural(feature.Blocks, "block")}}
		if feature.Blocks == 0 {
			r.details[0] = screen.Paint(feature.Obstacle(), console.Yellow)
			barren++
		} else {
			r.out = feature.Stages[len(feature.Stages)-1].Out
		}
		rows = append(rows, r)
		for _, w := range feature.Warnings {
			fmt.Fprintln(&warnings, screen.Paint("warning:", console.Bold, console.Yellow), console.Safe(feature.Name)+":", w)
		}
	}
	verdict := fmt.Sprintf("%d of %d features placed nothing.", barren, len(f.Features))
	return layOut(screen, rows) + warnings.String() + screen.Paint(verdict, console.Bold) + "\n"
}

// Render gives a line for each stage, then the warnings and the verdict.
func (f *Feature) Render(screen console.Screen) string {
	text := layOut(screen, rowsOf(screen, f.Stages, ""))
	for _, w := range f.Warnings {
		text += screen.Paint("warning:", console.Bold, console.Yellow) + " " + w + "\n"
	}
	return text + screen.Paint(f.Verdict, console.Bold) + "\n"
}

type row struct {
	label   string
	in, out int64
	details []string
}

func rowsOf(screen console.Screen, stages []*Stage, indent string) (rows []row) {
	for _, s := range stages {
		if s.Kind == trace.PlacedFeature && (len(s.Stages) == 1 && s.Stages[0].Kind == trace.Feature || len(stages) == 1 && s.ID == "") {
			rows = append(rows, rowsOf(screen, s.Stages, indent)...) // its own line would add nothing
			continue
		}
		rows = append(rows, row{indent + s.Label, s.In, s.Out, s.details(screen)})
		rows = append(rows, rowsOf(screen, s.Stages, indent+"  ")...)
	}
	return rows
}

func (s *Stage) details(screen console.Screen) (lines []string) {
	if s.Blocks > 0 {
		lines = append(lines, screen.Paint(console.Plural(s.Blocks, "block"), console.Green))
	} else if s.Detail != "" {
		lines = append(lines, s.Detail)
	}
	for _, r := range s.Reasons[:min(len(s.Reasons), maxReasons)] {
		if !r.luck {
			lines = append(lines, screen.Paint(fmt.Sprintf("%s (%d of %d)", r.brief(s), r.Count, s.In), console.Yellow))
		}
	}
	if more := len(s.Reasons) - maxReasons; more > 0 {
		lines = append(lines, screen.Paint("and "+console.Plural(more, "rarer reason"), console.Faint))
	}
	for _, r := range s.Notes { // the commonest that says something new
		if !slices.ContainsFunc(s.Reasons, func(shown Reason) bool { return shown.Text == r.Text }) {
			return append(lines, screen.Paint(fmt.Sprintf("also: %s (%s)", r.brief(s), console.Plural(r.Count, "time")), console.Faint))
		}
	}
	return lines
}

// brief leaves out the y, unless it is a biome that was found there.
func (r Reason) brief(s *Stage) string {
	if s.Type == "biome" {
		return r.sentence()
	}
	return r.Text + prefixed("; found ", r.names())
}

func layOut(screen console.Screen, rows []row) string {
	labels, ins, outs := labelColumn, 0, 0
	for _, r := range rows {
		labels, ins, outs = max(labels, console.Width(r.label)), max(ins, len(fmt.Sprint(r.in))), max(outs, len(fmt.Sprint(r.out)))
	}
	var text strings.Builder
	for _, r := range rows {
		out := fmt.Sprint(r.out)
		if r.out == 0 {
			out = screen.Paint(out, console.Bold, console.Red)
		}
		lead := fmt.Sprintf("%s  %*d %s %s    ", console.PadRight(r.label, labels), ins, r.in, screen.Paint("→", console.Faint), console.PadRight(out, outs))
		line := lead + strings.Join(r.details, "\n"+strings.Repeat(" ", console.Width(lead)))
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

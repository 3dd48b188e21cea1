package stats

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/census"
	"hzsh/runtime/chart"
	"hzsh/runtime/console"
	"hzsh/worldgen/placement"
)

// profileTable has a row for each feature. Features of one place have their shares of its
// time. Those of a ranking run in different places, so it names the places instead.
func (r *Report) profileTable(screen console.Screen) string {
	if r.isRanking && len(r.Features) == 0 {
		return ""
	}
	var total float64
	for _, f := range r.Features {
		total += f.Cost.Microseconds
	}
	rows := [][]string{{"feature, a chunk", "µs", "share", "attempts", "placed", "reads", "writes"}}
	if r.isRanking {
		rows[0] = []string{"feature, a chunk", "µs", "attempts", "placed", "reads", "writes", "measured in"}
	}
	for _, f := range r.Features {
		row := []string{console.ShortID(f.ID), chart.Number(f.Cost.Microseconds)}
		if !r.isRanking {
			row = append(row, fmt.Sprintf("%.1f%%", ratio(100*f.Cost.Microseconds, total)))
		}
		for _, n := range []int64{f.Attempts, f.Placements, f.Cost.Reads, f.Written} {
			row = append(row, chart.Number(r.meanOf(f, n)))
		}
		if r.isRanking {
			row = append(row, f.whereText())
		}
		rows = append(rows, row)
	}
	if r.isRanking {
		return screen.Table("lrrrrrl", rows)
	}
	return screen.Table("lrrrrrr", append(rows, []string{"all", chart.Number(total)}))
}

func (f Feature) whereText() string {
	w := f.Where
	text := console.ShortID(w.Dimension)
	if len(w.Biomes) > 0 {
		text = console.ShortID(w.Biomes[0])
	}
	if len(w.Biomes) > 1 {
		text += fmt.Sprintf(" and %d more", len(w.Biomes)-1)
	}
	if w.Synthetic {
		text += " *"
	}
	if _, isPlaced := f.def.(*placement.Placed); !isPlaced {
		text += " (in no placed feature)"
	} else if !w.Listed {
		text += " (in no biome)"
	}
	return text
}

func (r *Report) rankingTitle() string {
	return fmt.Sprintf("%s of the packs, slowest first, each in its own biomes (%s chunks in all)",
		console.Plural(len(r.Features), "feature"), census.Whole(r.Chunks))
}

// rankingNotes explains the marks in the table, and names the features that it lacks.
func (r *Report) rankingNotes() string {
	var text strings.Builder
	if slices.ContainsFunc(r.Features, func(f Feature) bool { return f.Where.Synthetic }) {
		text.WriteString("\n* on synthetic ground, and not on generated terrain\n")
	}
	if len(r.NotRanked) > 0 {
		text.WriteString("\nNot ranked:\n")
	}
	for _, omission := range r.NotRanked {
		fmt.Fprintf(&text, "  %s: %s\n", console.ShortID(omission.ID), console.Safe(omission.Reason))
	}
	return text.String()
}

package stats

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"hzsh/runtime/census"
	"hzsh/runtime/chart"
	"hzsh/runtime/console"
	"hzsh/runtime/sampling"
	"hzsh/runtime/summary"
)

// Render returns the report as tables and charts.
func (r *Report) Render(screen console.Screen) string {
	if r.isRanking {
		return screen.Paint(r.rankingTitle(), console.Bold) + "\n" + r.profileTable(screen) + r.rankingNotes()
	}
	text := fmt.Sprintf("%s in %s%s\n", screen.Paint(r.meanText()+" blocks a chunk", console.Bold), r.areaText(), r.scopeText())
	if r.profiled {
		return text + r.profileTable(screen)
	}
	if len(r.Features) > 0 && len(r.Features) <= fewFeatures || r.ofBlocks {
		text += r.BestText()
	}
	text += r.BlockTable(screen) + r.sourceTable(screen) + r.BiomeTable(screen) + r.featureTable(screen)
	for _, row := range r.charts(24) {
		text += chart.Text(screen, row...)
	}
	if remarks := r.remarks(); len(remarks) > 0 {
		text += "\n" + strings.Join(remarks, "\n") + "\n"
	}
	return text + r.zeroText(screen)
}

// fewFeatures is the most for whose blocks one best height means something.
const fewFeatures = 8

func (r *Report) areaText() string {
	chunks := census.Whole(r.Chunks) + " chunks"
	if r.Chunks == 1 {
		chunks = "1 chunk"
	}
	switch {
	case r.Stopped != "":
		return "the first " + chunks + r.GroundText()
	case r.Scattered != nil:
		return chunks
	case r.area.HasGaps():
		return chunks + " from a list" + r.GroundText()
	}
	return fmt.Sprintf("%s (%d..%d,%d..%d)%s", chunks, r.From[0], r.To[0], r.From[1], r.To[1], r.GroundText())
}

// scopeText says over what the plots were scattered, if they were.
func (r *Report) scopeText() string {
	if r.Scattered == nil {
		return ""
	}
	text := ": " + console.Plural(r.Plots, "plot") + " scattered over "
	dimension := console.ShortID(r.Dimension)
	if r.Scattered.Biomes == nil {
		return text + "all of " + dimension
	}
	names := shortIDs(r.Scattered.Biomes)
	if r.To[0]+1 < sampling.Reach {
		dimension += fmt.Sprintf(" within %d blocks of the origin", 16*(r.To[0]+1))
	}
	return fmt.Sprintf("%s%s (%.2g%% of %s)", text, console.Listed(names, 3), min(100*r.Scattered.Share, 99), dimension)
}

func shortIDs(ids []string) (short []string) {
	for _, id := range ids {
		short = append(short, console.ShortID(id))
	}
	return short
}

// meanText gives the mean with its margin, which neither one plot nor a mean of 0 has.
func (r *Report) meanText() string {
	if !r.HasMargin() || r.All.PerChunk == 0 {
		return chart.Number(r.All.PerChunk)
	}
	return chart.Number(r.All.PerChunk) + " ± " + chart.Number(r.All.Margin)
}

// mean returns a total as its mean for one chunk.
func (r *Report) mean(n int64) float64 { return float64(n) / float64(r.Chunks) }

// meanOf is mean for one of a feature's totals. In a ranking, each feature has chunks of its own.
func (r *Report) meanOf(f Feature, n int64) float64 {
	if f.Where != nil {
		return float64(n) / float64(f.Where.Chunks)
	}
	return r.mean(n)
}

func (r *Report) sourceTable(screen console.Screen) string {
	const most = 12
	if len(r.Sources) == 0 || len(r.Sources) == 1 && !r.ofBlocks {
		return ""
	}
	rows := [][]string{{"from", "a chunk", "share"}}
	for _, s := range r.Sources[:min(len(r.Sources), most)] {
		name := console.ShortID(s.ID)
		if s.ID == Terrain {
			name = "the terrain"
		}
		rows = append(rows, []string{name, chart.Number(s.PerChunk), census.Percent(s.PerChunk / r.All.PerChunk)})
	}
	text := screen.Table("lrr", rows)
	if len(r.Sources) > most {
		text += fmt.Sprintf("  … and %d more\n", len(r.Sources)-most)
	}
	return text
}

func (r *Report) featureTable(screen console.Screen) string {
	if len(r.Features) == 0 {
		return ""
	}
	chunks := float64(r.Chunks)
	rows := [][]string{{"feature, a chunk", "attempts", "origins", "placed", "success", "mean size", "sizes"}}
	for _, f := range r.Features {
		rows = append(rows, []string{
			console.ShortID(f.ID), chart.Number(r.mean(f.Attempts)), chart.Number(f.origins / chunks), chart.Number(f.placements / chunks),
			census.Percent(f.SuccessRate), chart.Number(f.MeanSize), f.sizes,
		})
	}
	return screen.Table("lrrrrrr", rows)
}

// remarks points out what the charts may hide.
func (r *Report) remarks() (remarks []string) {
	// With fewer origins than this on either side, a gap may be chance.
	const enough = 8
	const wideGap = 16
	origins := r.originsByY()
	heights := slices.Sorted(maps.Keys(origins))
	for i := 1; i < len(heights); i++ {
		below, above := heights[i-1], heights[i]
		if int64(above)-int64(below) > wideGap && min(origins[below], origins[above]) >= enough {
			remarks = append(remarks, fmt.Sprintf("No origins at y %d..%d.", below+1, above-1))
		}
	}
	for _, f := range r.Features {
		if f.FarWrites > 0 {
			remarks = append(remarks, summary.FarWritesText(f.ID, f.FarWrites)+" 'hzsh find' shows one.")
		}
	}
	if r.Skipped > 0 {
		remarks = append(remarks, summary.SkippedText(r.Skipped))
	}
	const fewPlots = 20
	if r.Scattered != nil && r.Plots < fewPlots {
		remarks = append(remarks, "So few plots may all miss rare ground, such as mountains, and the interval does not show that.")
	} else if r.Scattered != nil && r.Precision == 0 && r.All.Margin > r.All.PerChunk/4 {
		remarks = append(remarks, "The plots differ widely. --precision 10% takes more of them, until the interval is that narrow.")
	}
	if r.Saved {
		remarks = append(remarks, summary.SavedText)
	}
	if r.Precision != 0 && r.Stopped == "" && r.All.Margin > r.Precision*r.All.PerChunk {
		remarks = append(remarks, fmt.Sprintf("These chunks were too few for a precision of %s.", census.Percent(r.Precision)))
	}
	if len(r.Removed) > 0 {
		remarks = append(remarks, summary.RemovedText(r.Removed))
	}
	return remarks
}

// zeroText says why a rate is zero. If one feature is to blame, it shows that feature's funnel.
func (r *Report) zeroText(screen console.Screen) string {
	const most = 10
	if len(r.WhyZero) == 0 {
		return ""
	}
	if zero := r.WhyZero[0]; len(r.WhyZero) == 1 && zero.funnel != nil {
		heading := fmt.Sprintf("Why %s gave nothing, in %s:", console.ShortID(zero.Feature), console.Plural(zero.funnel.Chunks, "chunk"))
		return "\n" + screen.Paint(heading, console.Faint) + "\n" + zero.funnel.Render(screen)
	}
	var text strings.Builder
	for i, zero := range r.WhyZero[:min(len(r.WhyZero), most)] {
		if i == 0 || zero.Block != r.WhyZero[i-1].Block {
			heading := "Why nothing was left:"
			if zero.Block != "" {
				heading = "Why there is no " + console.Safe(zero.Block) + ":"
			}
			text.WriteString("\n" + screen.Paint(heading, console.Bold) + "\n")
		}
		line := zero.Reason
		if zero.Feature != "" {
			line = console.ShortID(zero.Feature) + ": " + line
		}
		text.WriteString("  " + line + "\n")
		for _, warning := range zero.Warnings {
			text.WriteString("    " + screen.Paint("warning:", console.Bold, console.Yellow) + " " + warning + "\n")
		}
	}
	if more := len(r.WhyZero) - most; more > 0 {
		fmt.Fprintf(&text, "  … and %d more\n", more)
	}
	return text.String()
}

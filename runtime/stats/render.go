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
	return text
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
	var names []string
	for _, id := range r.Scattered.Biomes {
		names = append(names, console.ShortID(id))
	}
	if r.To[0]+1 < sampling.Reach {
		dimension += fmt.Sprintf(" within %d blocks of the origin", 16*(r.To[0]+1))
	}
	return fmt.Sprintf("%s%s (%.2g%% of %s)", text, console.Listed(names, 3), min(100*r.Scattered.Share, 99), dimension)
}

// meanText gives the mean with its margin, which one plot does not have.
func (r *Report) meanText() string {
	if !r.HasMargin() || r.Scattered != nil && r.All.PerChunk == 0 {
		return chart.Number(r.All.PerChunk)
	}
	return chart.Number(r.All.PerChunk) + " ± " + chart.Number(r.All.Margin)
}

// mean returns a total as its mean for one chunk.
func (r *Report) mean(n int64) float64 { return float64(n) / float64(r.Chunks) }

func (r *Report) perChunk(n int64) string { return chart.Number(r.mean(n)) }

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
			console.ShortID(f.ID), r.perChunk(f.Attempts), chart.Number(f.origins / chunks), chart.Number(f.placements / chunks),
			census.Percent(f.SuccessRate), chart.Number(f.MeanSize), f.sizes,
		})
	}
	return screen.Table("lrrrrrr", rows)
}

func (r *Report) profileTable(screen console.Screen) string {
	var total float64
	for _, f := range r.Features {
		total += f.Cost.Microseconds
	}
	rows := [][]string{{"feature, a chunk", "µs", "share", "attempts", "placed", "reads", "writes"}}
	for _, f := range r.Features {
		var share float64
		if total != 0 {
			share = 100 * f.Cost.Microseconds / total
		}
		rows = append(rows, []string{
			console.ShortID(f.ID), chart.Number(f.Cost.Microseconds), fmt.Sprintf("%.1f%%", share),
			r.perChunk(f.Attempts), r.perChunk(f.Placements), r.perChunk(f.Cost.Reads), r.perChunk(f.Written),
		})
	}
	return screen.Table("lrrrrrr", append(rows, []string{"all", chart.Number(total)}))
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
	} else if r.All.PerChunk == 0 && r.Scattered != nil {
		remarks = append(remarks, "No block was left in these chunks. Something rare may take more of them, "+
			"and 'hzsh explain' says why a feature places nothing.")
	} else if r.All.PerChunk == 0 {
		remarks = append(remarks, "No block was left. 'hzsh explain' says why a feature places nothing.")
	}
	return remarks
}

package stats

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hzsh/runtime/chart"
	"hzsh/runtime/console"
	"hzsh/runtime/summary"
)

// Render returns the report as tables and charts.
func (r *Report) Render(screen console.Screen) string {
	text := fmt.Sprintf("%s in %s\n", screen.Paint(r.meanText()+" blocks a chunk", console.Bold), r.areaText())
	if r.profiled {
		return text + r.profileTable(screen)
	}
	text += r.blockTable(screen) + r.biomeTable(screen) + r.featureTable(screen)
	for _, row := range r.charts(24) {
		text += chart.Text(screen, row...)
	}
	if remarks := r.remarks(); len(remarks) > 0 {
		text += "\n" + strings.Join(remarks, "\n") + "\n"
	}
	return text
}

func (r *Report) areaText() string {
	chunks := count(r.Chunks) + " chunks"
	if r.Chunks == 1 {
		chunks = "1 chunk"
	}
	if r.Stopped != "" {
		return "the first " + chunks
	}
	return fmt.Sprintf("%s (%d..%d,%d..%d)", chunks, r.From[0], r.To[0], r.From[1], r.To[1])
}

// meanText gives the mean with its margin, which one chunk does not have.
func (r *Report) meanText() string {
	if r.Chunks < 2 {
		return chart.Number(r.All.PerChunk)
	}
	return chart.Number(r.All.PerChunk) + " ± " + chart.Number(r.All.Margin)
}

// perChunk returns a total as its mean for one chunk.
func (r *Report) perChunk(n int64) string { return chart.Number(ratio(n, r.Chunks)) }

func count(n int64) string         { return chart.Number(float64(n)) }
func percent(share float64) string { return chart.Number(100*share) + "%" }

// Heights returns the lowest and highest level that has any of the blocks, as in "-64..15".
func (b Blocks) Heights() string { return span(b.ByY) }

// span returns the lowest and highest key, as in "-64..15".
func span(m map[int32]int64) string {
	keys := slices.Sorted(maps.Keys(m))
	if len(keys) == 0 {
		return ""
	}
	return fmt.Sprintf("%d..%d", keys[0], keys[len(keys)-1])
}

// blockIDs lists the blocks, commonest first.
func (r *Report) blockIDs() []string {
	return slices.SortedFunc(maps.Keys(r.Blocks), func(a, b string) int {
		return cmp.Or(cmp.Compare(r.Blocks[b].Total, r.Blocks[a].Total), cmp.Compare(a, b))
	})
}

func (r *Report) blockTable(screen console.Screen) string {
	if len(r.Blocks) == 0 {
		return ""
	}
	rows := [][]string{{"block", "a chunk", "± 95%", "total", "y", "exposed"}}
	for _, id := range r.blockIDs() {
		b := r.Blocks[id]
		rows = append(rows, []string{
			console.ShortID(id), chart.Number(b.PerChunk), chart.Number(b.Margin),
			count(b.Total), span(b.ByY), percent(b.Exposed),
		})
	}
	return screen.Table("lrrrrr", rows)
}

func (r *Report) biomeTable(screen console.Screen) string {
	if len(r.All.ByBiome) < 2 {
		return ""
	}
	rows := [][]string{{"in biome", "blocks", "share"}}
	for _, id := range slices.Sorted(maps.Keys(r.All.ByBiome)) {
		blocks := r.All.ByBiome[id]
		rows = append(rows, []string{console.ShortID(id), count(blocks), percent(ratio(blocks, r.All.Total))})
	}
	return screen.Table("lrr", rows)
}

func (r *Report) featureTable(screen console.Screen) string {
	if len(r.Features) == 0 {
		return ""
	}
	rows := [][]string{{"feature, a chunk", "attempts", "origins", "placed", "success", "mean size", "sizes"}}
	for _, f := range r.Features {
		rows = append(rows, []string{
			console.ShortID(f.ID), r.perChunk(f.Attempts), r.perChunk(f.Origins), r.perChunk(f.Placements),
			percent(f.SuccessRate), chart.Number(f.MeanSize), span(f.BySize),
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
	if len(r.Removed) > 0 {
		remarks = append(remarks, summary.RemovedText(r.Removed))
	} else if r.All.Total == 0 {
		remarks = append(remarks, "No block was left. 'hzsh explain' says why a feature places nothing.")
	}
	return remarks
}

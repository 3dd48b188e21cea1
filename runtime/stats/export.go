package stats

import (
	"fmt"
	"io"
	"slices"

	"hzsh/runtime/census"
	"hzsh/runtime/chart"
	"hzsh/runtime/console"
)

// WritePNG draws the report's charts.
func (r *Report) WritePNG(w io.Writer) error {
	if r.isRanking {
		return chart.WritePNG(w, r.rankingTitle(), []chart.Chart{r.profileChart()})
	}
	subject := fmt.Sprint(len(r.Features), " features")
	if len(r.Features) == 1 {
		subject = r.Features[0].ID
	}
	title := fmt.Sprintf("%s: %s blocks a chunk in %s", subject, r.meanText(), r.areaText()+r.scopeText())
	rows := r.charts(48)
	if r.profiled {
		rows = slices.Insert(rows, 0, []chart.Chart{r.profileChart()})
	}
	return chart.WritePNG(w, title, rows...)
}

func (r *Report) profileChart() chart.Bars {
	const most = 24
	var labels []string
	times := chart.Series{Name: "microseconds a chunk"}
	attempts := chart.Series{Name: "attempts a chunk"}
	reads := chart.Series{Name: "reads a chunk"}
	for _, f := range r.Features[:min(len(r.Features), most)] {
		labels = append(labels, console.ShortID(f.ID))
		times.Values = append(times.Values, f.Cost.Microseconds)
		attempts.Values = append(attempts.Values, r.meanOf(f, f.Attempts))
		reads.Values = append(reads.Values, r.meanOf(f, f.Cost.Reads))
	}
	return chart.Bars{Axis: "feature", Labels: labels, Series: []chart.Series{times, attempts, reads}}
}

// WriteCSV writes a row for each y at which anything happened, and a column of
// totals for the origins, the placements and each block.
func (r *Report) WriteCSV(w io.Writer) error {
	return r.Figures.WriteCSV(w, census.Column{Name: "origins", ByY: r.originsByY()}, census.Column{Name: "placements", ByY: r.placementsByY()})
}

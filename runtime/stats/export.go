package stats

import (
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"hzsh/runtime/chart"
	"hzsh/runtime/console"
)

// WritePNG draws the report's charts.
func (r *Report) WritePNG(w io.Writer) error {
	subject := fmt.Sprint(len(r.Features), " features")
	if len(r.Features) == 1 {
		subject = r.Features[0].ID
	}
	title := fmt.Sprintf("%s: %s blocks a chunk in %s", subject, r.meanText(), r.areaText())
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
		attempts.Values = append(attempts.Values, ratio(f.Attempts, r.Chunks))
		reads.Values = append(reads.Values, ratio(f.Cost.Reads, r.Chunks))
	}
	return chart.Bars{Axis: "feature", Labels: labels, Series: []chart.Series{times, attempts, reads}}
}

// WriteCSV writes a row for each y at which anything happened, and a column of
// totals for the origins, the placements and each block.
func (r *Report) WriteCSV(w io.Writer) error {
	heading := []string{"y", "origins", "placements"}
	columns := []map[int32]int64{r.originsByY(), r.placementsByY()}
	for _, id := range r.blockIDs() {
		// A namespace may begin with a minus, which a spreadsheet takes for a formula.
		name := id
		if strings.ContainsAny(id[:1], "=+-@") {
			name = "'" + id
		}
		heading = append(heading, name)
		columns = append(columns, r.Blocks[id].ByY)
	}
	heights := map[int32]int64{}
	for _, column := range columns {
		addTo(heights, column)
	}
	rows := [][]string{heading}
	for _, y := range slices.Sorted(maps.Keys(heights)) {
		row := []string{fmt.Sprint(y)}
		for _, column := range columns {
			row = append(row, fmt.Sprint(column[y]))
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

package stats

import (
	"hzsh/runtime/chart"
)

// overFeatures adds up one of the features' histograms.
func (r *Report) overFeatures(of func(Feature) map[int32]int64) map[int32]int64 {
	sum := map[int32]int64{}
	for _, f := range r.Features {
		addTo(sum, of(f))
	}
	return sum
}

func (r *Report) originsByY() map[int32]int64 {
	return r.overFeatures(func(f Feature) map[int32]int64 { return f.OriginsByY })
}

func (r *Report) placementsByY() map[int32]int64 {
	return r.overFeatures(func(f Feature) map[int32]int64 { return f.PlacementsByY })
}

// histogram divides counts by the number of chunks, for a chart.
func (r *Report) histogram(name string, counts map[int32]int64) chart.Tally {
	t := chart.Tally{Name: name, Amount: map[int32]float64{}}
	for key, n := range counts {
		t.Amount[key] = ratio(n, r.Chunks)
	}
	return t
}

// charts returns rows of those charts that have something to show.
func (r *Report) charts(heightRows int) (rows [][]chart.Chart) {
	if origins := r.originsByY(); len(origins) > 0 {
		heights := chart.Histogram("y", heightRows,
			r.histogram("origins a chunk", origins),
			r.histogram("placed a chunk", r.placementsByY()),
			r.histogram("blocks a chunk", r.All.ByY))
		rows = append(rows, []chart.Chart{heights.Upward()})
	}
	if r.All.Total == 0 {
		return rows
	}
	columns := chart.Heat{Title: "blocks by x and z in a chunk"}
	for _, row := range r.ByColumn {
		var cells []float64
		for _, n := range row {
			cells = append(cells, float64(n))
		}
		columns.Rows = append(columns.Rows, cells)
	}
	row := []chart.Chart{columns, chart.Heat{Title: "blocks a chunk across the area", Rows: r.ByArea}}
	if len(r.Features) == 1 && len(r.Features[0].BySize) > 1 {
		row = append(row, chart.Histogram("size", 12, r.histogram("placed a chunk", r.Features[0].BySize)))
	}
	return append(rows, row)
}

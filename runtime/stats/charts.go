package stats

import (
	"hzsh/runtime/census"
	"hzsh/runtime/chart"
)

// overFeatures adds up one of the features' histograms.
func (r *Report) overFeatures(of func(Feature) map[int32]int64) map[int32]int64 {
	sum := map[int32]int64{}
	for _, f := range r.Features {
		for key, n := range of(f) {
			sum[key] += n
		}
	}
	return sum
}

func (r *Report) originsByY() map[int32]int64 {
	return r.overFeatures(func(f Feature) map[int32]int64 { return f.OriginsByY })
}

func (r *Report) placementsByY() map[int32]int64 {
	return r.overFeatures(func(f Feature) map[int32]int64 { return f.PlacementsByY })
}

// charts returns rows of those charts that have something to show.
func (r *Report) charts(heightRows int) (rows [][]chart.Chart) {
	var columns []census.Column
	if origins := r.originsByY(); len(origins) > 0 {
		columns = []census.Column{{Name: "origins", ByY: origins}, {Name: "placed", ByY: r.placementsByY()}}
	}
	if heights := r.HeightChart(heightRows, columns...); heights != nil {
		rows = append(rows, []chart.Chart{heights})
	}
	if r.All.Total == 0 {
		return rows
	}
	byColumn := chart.Heat{Title: "blocks by x and z in a chunk"}
	for _, row := range r.ByColumn {
		var cells []float64
		for _, n := range row {
			cells = append(cells, float64(n))
		}
		byColumn.Rows = append(byColumn.Rows, cells)
	}
	row := []chart.Chart{byColumn}
	if r.Scattered == nil {
		row = append(row, chart.Heat{Title: "blocks a chunk across the area", Rows: r.ByArea})
	}
	if len(r.Features) == 1 && len(r.Features[0].BySize) > 1 {
		sizes := chart.Tally{Name: "placed a chunk", Amount: map[int32]float64{}}
		for size, n := range r.Features[0].BySize {
			sizes.Amount[size] = r.mean(n)
		}
		row = append(row, chart.Histogram("size", 12, sizes))
	}
	return append(rows, row)
}

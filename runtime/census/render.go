package census

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"hzsh/runtime/chart"
	"hzsh/runtime/console"
)

// Percent writes a share, such as 0.25, as "25%".
func Percent(share float64) string { return chart.Number(100*share) + "%" }

// Whole writes a count with its thousands grouped.
func Whole(n int64) string { return chart.Number(float64(n)) }

// BestText names the best height in a sentence. It is "" if no block was found.
func (f Figures) BestText() string {
	y := f.All.BestY
	if y == nil {
		return ""
	}
	return fmt.Sprintf("Most near y %d, where they are %s of every 1,000 blocks mined.\n", *y, chart.Number(f.All.PerThousand[*y]))
}

// ids lists the blocks, commonest first.
func (f Figures) ids() []string {
	return slices.SortedFunc(maps.Keys(f.Blocks), func(a, b string) int {
		return cmp.Or(cmp.Compare(f.Blocks[b].PerChunk, f.Blocks[a].PerChunk), cmp.Compare(a, b))
	})
}

// BlockTable has a row for each block. If many were not found, as happens with
// the members of a tag, one line under the table stands for their rows.
func (f Figures) BlockTable(screen console.Screen) string {
	const mostEmptyRows = 3
	ids := f.ids()
	found := slices.IndexFunc(ids, func(id string) bool { return f.Blocks[id].PerChunk == 0 })
	if found < 0 || len(ids)-found <= mostEmptyRows {
		return f.tableOf(screen, ids)
	}
	var absent []string
	for _, id := range ids[found:] {
		absent = append(absent, console.ShortID(id))
	}
	return f.tableOf(screen, ids[:found]) + "Not found: " + console.Listed(absent, mostEmptyRows+1) + ".\n"
}

func (f Figures) tableOf(screen console.Screen, ids []string) string {
	if len(ids) == 0 {
		return ""
	}
	rows := [][]string{{"block", "a chunk", "± 95%", "total", "y", "most near", "exposed"}}
	for _, id := range ids {
		b := f.Blocks[id]
		var best, margin string
		if f.hasMargin {
			margin = chart.Number(b.Margin)
		}
		if b.BestY != nil {
			best = fmt.Sprint(*b.BestY)
		}
		rows = append(rows, []string{
			console.ShortID(id), chart.Number(b.PerChunk), margin,
			Whole(b.Total), b.Heights(), best, Percent(b.Exposed),
		})
	}
	return screen.Table("lrrrrrr", rows)
}

// BiomeTable has a row for each of the biomes with the most blocks, if there are several.
func (f Figures) BiomeTable(screen console.Screen) string {
	const most = 8
	byBiome := f.All.ByBiome
	if len(byBiome) < 2 {
		return ""
	}
	ids := slices.SortedFunc(maps.Keys(byBiome), func(a, b string) int {
		return cmp.Or(cmp.Compare(byBiome[b], byBiome[a]), cmp.Compare(a, b))
	})
	rows := [][]string{{"in biome", "blocks", "share"}}
	for _, id := range ids[:min(len(ids), most)] {
		rows = append(rows, []string{console.ShortID(id), Whole(byBiome[id]), Percent(float64(byBiome[id]) / float64(f.All.Total))})
	}
	text := screen.Table("lrr", rows)
	if len(ids) > most {
		text += fmt.Sprintf("  … and %d more\n", len(ids)-most)
	}
	return text
}

// A Column is some other count by level, to set beside the blocks.
type Column struct {
	Name string
	ByY  map[int32]int64
}

// HeightChart has bars for the columns, the blocks a chunk and the blocks in 1,000 mined, in
// at most so many rows. It leaves out the levels that the world lacks, and is nil if no others are left.
func (f Figures) HeightChart(rows int, columns ...Column) chart.Chart {
	var tallies []chart.Tally
	levels := map[int32]float64{} // those that have anything to show
	add := func(name string, byY map[int32]float64) {
		t := chart.Tally{Name: name + " a chunk", Amount: map[int32]float64{}}
		for y, n := range byY {
			if y >= f.minY && int(y-f.minY) < len(f.mined) {
				t.Amount[y] = n / float64(f.Chunks)
				levels[y] = 0
			}
		}
		tallies = append(tallies, t)
	}
	for _, column := range columns {
		byY := map[int32]float64{}
		for y, n := range column.ByY {
			byY[y] = float64(n)
		}
		add(column.Name, byY)
	}
	add("blocks", f.All.levels)
	if len(levels) == 0 {
		return nil
	}
	mined := func(y int32) float64 {
		if y < f.minY || int(y-f.minY) >= len(f.mined) {
			return 0
		}
		return f.mined[y-f.minY] / float64(f.Chunks)
	}
	bars := chart.Histogram("y", rows, tallies...)
	shares := chart.Series{Name: "in 1,000 mined"}
	for row, blocks := range bars.Series[len(tallies)-1].Values {
		var inRow float64
		for i := range bars.Width {
			inRow += mined(int32(bars.First + int64(row)*bars.Width + i))
		}
		shares.Values = append(shares.Values, perThousand(blocks, inRow))
	}
	bars.Series = append(bars.Series, shares)
	return bars.Upward()
}

// WriteCSV writes a row for each y at which anything was counted. It has the given columns, and
// then the total of each block.
func (f Figures) WriteCSV(w io.Writer, columns ...Column) error {
	for _, id := range f.ids() {
		// A namespace may begin with a minus, which a spreadsheet takes for a formula.
		name := id
		if strings.ContainsAny(id[:1], "=+-@") {
			name = "'" + id
		}
		columns = append(columns, Column{name, f.Blocks[id].ByY})
	}
	heading := []string{"y"}
	heights := map[int32]int64{}
	for _, column := range columns {
		heading = append(heading, column.Name)
		maps.Copy(heights, column.ByY)
	}
	rows := [][]string{heading}
	for _, y := range slices.Sorted(maps.Keys(heights)) {
		row := []string{fmt.Sprint(y)}
		for _, column := range columns {
			row = append(row, fmt.Sprint(column.ByY[y]))
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// Package chart draws bar charts, heat maps and maps of a world, as terminal text and as PNG.
package chart

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"

	"hzsh/runtime/console"
)

// A Chart is a Bars or a Heat.
type Chart interface {
	// Lines returns the chart as text that fits the screen.
	Lines(screen console.Screen) []string
	picture() *image.RGBA
}

// Bars is horizontal bars, with a row for each label. Its series stand side by
// side, each on a scale of its own.
type Bars struct {
	Axis   string // what the labels are
	Labels []string
	Series []Series

	// In a Histogram, the lowest row starts at First, and each has Width keys.
	First, Width int64
}

// A Series has a value for each label.
type Series struct {
	Name   string
	Values []float64
}

// A Tally is a series that is not yet cut into rows.
type Tally struct {
	Name   string
	Amount map[int32]float64
}

// Histogram sums tallies over ranges of equal width, lowest first, in at most
// the given number of rows, which must be at least 2.
func Histogram(axis string, rows int, tallies ...Tally) Bars {
	bars := Bars{Axis: axis}
	low, high := int64(math.MaxInt32), int64(math.MinInt32)
	for _, t := range tallies {
		for key := range t.Amount {
			low, high = min(low, int64(key)), max(high, int64(key))
		}
	}
	shift := 0 // ranges are powers of two, so that they line up with sections
	for high>>shift-low>>shift >= int64(rows) {
		shift++
	}
	bars.First = low >> shift << shift
	bars.Width = 1 << shift
	for row := low >> shift; row <= high>>shift; row++ {
		label := fmt.Sprint(row << shift)
		if shift > 0 {
			label += fmt.Sprint("..", (row+1)<<shift-1)
		}
		bars.Labels = append(bars.Labels, label)
	}
	for _, t := range tallies {
		values := make([]float64, len(bars.Labels))
		for _, key := range slices.Sorted(maps.Keys(t.Amount)) {
			values[int64(key)>>shift-low>>shift] += t.Amount[key]
		}
		bars.Series = append(bars.Series, Series{t.Name, values})
	}
	return bars
}

// Upward turns the rows over in place, so that heights read as they stand.
func (b Bars) Upward() Bars {
	slices.Reverse(b.Labels)
	for _, s := range b.Series {
		slices.Reverse(s.Values)
	}
	return b
}

// Heat is a map seen from above, with north at the top.
type Heat struct {
	Title string
	Rows  [][]float64 // of equal length
}

func (h Heat) peak() float64 { return peak(slices.Concat(h.Rows...)) }

func peak(values []float64) (most float64) {
	for _, v := range values {
		most = max(most, v)
	}
	return most
}

// scaled returns v's share of most in steps, and at least one if v is positive.
func scaled(v, most float64, steps int) int {
	if v <= 0 {
		return 0
	}
	return max(int(math.Round(v/most*float64(steps))), 1)
}

// Number writes a figure to three significant digits, or whole if it is larger,
// with its thousands grouped.
func Number(v float64) string {
	if size := math.Abs(v); size < 100 || size >= 1e15 {
		return strconv.FormatFloat(v, 'g', 3, 64)
	}
	if v < 0 {
		return "-" + Number(-v)
	}
	return console.Thousands(strconv.FormatFloat(v, 'f', 0, 64))
}

// figure is Number, but leaves a zero out.
func figure(v float64) string {
	if v == 0 {
		return ""
	}
	return Number(v)
}

package builtins

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/chart"
	"hzsh/worldgen/value"
)

var chartFunc = &bind.Func{
	Name: "chart", Do: drawChart,
	Doc: "Prints a bar chart: of a provider's exact distribution, of a dict's numbers by key, or of how often each value is in a list.\n\n" +
		"    chart(heights.trapezoid(-64, 16))",
	Params: []bind.Param{
		bind.Arg("x", "an int or height provider, a dict of numbers, or a list"),
		bind.Keyword("rows", "32", "the most rows; numbers are grouped to fit, and of other keys the smallest are left out"),
		bind.Keyword("out", "None", "a .png file to write instead"),
	},
}

const maxChartRows = 1000

func drawChart(c *bind.Call) (starlark.Value, error) {
	var x starlark.Value
	var rows int
	var out string
	if err := c.Unpack(&x, &rows, &out); err != nil {
		return nil, err
	}
	if rows < 2 || rows > maxChartRows {
		return nil, fmt.Errorf("got %d rows, want 2 to %d", rows, maxChartRows)
	}
	bars, err := barsOf(c, x, rows)
	if err != nil {
		return nil, err
	}
	if len(bars.Labels) == 0 {
		return nil, fmt.Errorf("got an empty %s, want something to plot", x.Type())
	}
	if out == "" {
		return starlark.None, sessionOf(c).showChart(bind.Brief(x), bars)
	}
	to := sessionOf(c).target(out, false)
	if err := to.CheckExtension(".png"); err != nil {
		return nil, fmt.Errorf("for parameter out: %w", err)
	}
	return starlark.None, to.Write(func(w io.Writer) error { return chart.WritePNG(w, bind.Brief(x), []chart.Chart{bars}) })
}

func (s *Session) showChart(title string, bars chart.Bars) error {
	if gallery, ok := s.gallery(); ok {
		return gallery.ShowChart(title, bars)
	}
	_, err := fmt.Fprintln(s.config.Stdout, strings.Join(bars.Lines(s.Screen()), "\n"))
	return err
}

func barsOf(c *bind.Call, x starlark.Value, rows int) (chart.Bars, error) {
	d, _ := x.(definition)
	switch provider := d.def.(type) {
	case value.Int:
		chances, err := provider.Distribution()
		return chart.Histogram("value", rows, chart.Tally{Name: "probability", Amount: chances}), err
	case value.Height:
		extent, err := defaultView(c).extent()
		if err != nil {
			return chart.Bars{}, err
		}
		chances, err := provider.Distribution(extent)
		return chart.Histogram("y", rows, chart.Tally{Name: "probability", Amount: chances}).Upward(), err
	}
	points, name, err := pointsOf(x)
	if err != nil {
		return chart.Bars{}, err
	}
	whole, numeric := map[int32]float64{}, true
	for _, p := range points {
		if n, err := starlark.AsInt32(p.key); err == nil && whole != nil {
			whole[int32(n)] += p.amount
		} else {
			f, ok := starlark.AsFloat(p.key)
			whole, numeric = nil, numeric && ok && math.Abs(f) <= math.MaxFloat32
		}
	}
	switch {
	case whole != nil:
		return chart.Histogram("value", rows, chart.Tally{Name: name, Amount: whole}), nil
	case numeric:
		return rangeBars(points, name, rows), nil
	}
	return labelledBars(points, name, rows), nil
}

type point struct {
	key    starlark.Value
	amount float64
}

// pointsOf returns a dict's items or a list's elements, and a name for their amounts.
func pointsOf(x starlark.Value) (points []point, name string, err error) {
	if dict, ok := x.(*starlark.Dict); ok {
		for key, v := range dict.Entries() {
			amount, ok := starlark.AsFloat(v)
			if !ok || !(math.Abs(amount) <= math.MaxFloat32) {
				return nil, "", fmt.Errorf("got %s for the key %s, want a finite number", bind.Brief(v), bind.Brief(key))
			}
			points = append(points, point{key, amount})
		}
		return points, "amount", nil
	}
	const most = 1 << 22
	list, ok := x.(starlark.Sequence)
	if !ok {
		return nil, "", fmt.Errorf("got %s, want an int or height provider, a dict of numbers, or a list", bind.Brief(x))
	} else if list.Len() > most {
		return nil, "", fmt.Errorf("got %d values, past the limit of %d", list.Len(), most)
	}
	for key := range starlark.Elements(list) {
		points = append(points, point{key, 1})
	}
	return points, "count", nil
}

// rangeBars groups fractions in ranges whose width is 1, 2 or 5 times a power of ten.
func rangeBars(points []point, name string, rows int) chart.Bars {
	keys := make([]float64, len(points))
	for i, p := range points {
		keys[i], _ = starlark.AsFloat(p.key)
	}
	low, high := slices.Min(keys), slices.Max(keys)
	const finest = -9
	width := 0.0
	for step := 0; width <= max(-low, high)*1e-9 || math.Floor(high/width)-math.Floor(low/width) >= float64(rows); step++ {
		width = []float64{1, 2, 5}[step%3] * math.Pow10(finest+step/3)
	}
	first := math.Floor(low / width)
	series := chart.Series{Name: name, Values: make([]float64, int(math.Floor(high/width)-first)+1)}
	for i, p := range points {
		series.Values[int(math.Floor(keys[i]/width)-first)] += p.amount
	}
	bars := chart.Bars{Axis: "from", Series: []chart.Series{series}}
	for i := range series.Values {
		bars.Labels = append(bars.Labels, fmt.Sprintf("%.10g", (first+float64(i))*width))
	}
	return bars
}

// labelledBars has a row for each distinct key, the largest first.
func labelledBars(points []point, name string, rows int) chart.Bars {
	sums := map[string]float64{}
	for _, p := range points {
		sums[bind.Shorten(plainText(p.key), 48)] += p.amount
	}
	labels := slices.SortedFunc(maps.Keys(sums), func(a, b string) int { return cmp.Or(cmp.Compare(sums[b], sums[a]), cmp.Compare(a, b)) })
	bars := chart.Bars{Labels: labels[:min(len(labels), rows)], Series: []chart.Series{{Name: name}}}
	if len(labels) > rows {
		bars.Axis = fmt.Sprint(rows, " of ", len(labels))
	}
	for _, label := range bars.Labels {
		bars.Series[0].Values = append(bars.Series[0].Values, sums[label])
	}
	return bars
}

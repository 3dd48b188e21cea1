package atlas

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"hzsh/runtime/chart"
)

// bandLetters stand for numbers without colour, lowest first.
var bandLetters = []rune(".,:-=+*%#@")

// drawNumbers draws heights or a density function. Text cannot show a smooth scale,
// so its legend has bands between round numbers.
func (r *Report) drawNumbers(m *chart.Map) {
	values := slices.Concat(r.Values...)
	var b bands
	if r.Range != nil {
		m.Scale = r.scale()
		b = r.bands()
	}
	counts := map[int]int{}
	missing := 0
	for _, v := range values {
		if v == nil {
			missing++
			m.Spots = append(m.Spots, nothing)
			continue
		}
		band := b.of(*v)
		counts[band]++
		m.Spots = append(m.Spots, chart.Spot{Color: m.Scale.Color(*v), Letter: b.letter(band)})
	}
	figure := func(count int) string { return percent(float64(count) / float64(len(values))) }
	for band := b.count - 1; band >= underSea; band-- {
		if counts[band] > 0 {
			label, middle := b.describe(band)
			spot := chart.Spot{Color: m.Scale.Color(middle), Letter: b.letter(band)}
			m.Keys = append(m.Keys, chart.Key{Spot: spot, Label: label, Figure: figure(counts[band]), Banded: band != underSea})
		}
	}
	if missing > 0 {
		label := "no ground"
		if r.Of == Density {
			label = "not finite"
		}
		m.Keys = append(m.Keys, chart.Key{Spot: nothing, Label: label, Figure: figure(missing)})
	}
}

// scale turns at the sea level for heights, and for a density function at 0, where rock begins.
func (r *Report) scale() *chart.Scale {
	low, high := r.Range.Min, r.Range.Max
	s := &chart.Scale{Title: "value", Low: low, High: high}
	switch sea := float64(r.seaLevel); {
	case r.Of == Heights:
		s.Title = "height (y)"
		shore := max(sea, low)
		fluid := depths
		if r.lavaSea {
			fluid = lavas
		}
		s.Color = func(y float64) color.RGBA {
			if y < sea {
				return fluid.at(sea-y, 64)
			}
			// Small differences must not take the whole ramp, or a plain would have snowy peaks.
			return altitudes.at(y-shore, max(high-shore, 96))
		}
	case low > 0:
		s.Color = func(v float64) color.RGBA { return above.at(v-low, high-low) }
	case high < 0:
		s.Color = func(v float64) color.RGBA { return below.at(high-v, high-low) }
	default:
		s.Color = func(v float64) color.RGBA {
			if v < 0 {
				return below.at(-v, -low)
			}
			return above.at(v, high)
		}
	}
	return s
}

// bands cuts the numbers of a map into ranges of one width, which are counted from 0.
type bands struct {
	Range
	step  float64
	first float64 // the lowest band starts at this many steps
	count int
	sea   float64 // all below it is the one band underSea
	whole bool    // the numbers are
}

const underSea = -1

func (r *Report) bands() bands {
	b := bands{Range: *r.Range, step: 1, sea: math.Inf(-1), whole: r.Of == Heights}
	if r.Of == Heights {
		b.sea = float64(r.seaLevel)
	}
	low := max(b.Min, b.sea)
	if b.Max > low {
		b.step = chart.RoundStep(b.Max-low, len(bandLetters)-2) // either end may be a part of one more
	}
	if b.whole {
		b.step = max(b.step, 1)
	}
	b.first = math.Floor(low / b.step)
	b.count = b.of(b.Max) + 1
	return b
}

func (b bands) of(v float64) int {
	if v < b.sea {
		return underSea
	}
	return int(math.Floor(v/b.step) - b.first)
}

// letter spreads few bands over all the letters, so that they differ the more.
func (b bands) letter(band int) rune {
	if band == underSea {
		return '~'
	}
	return bandLetters[band*(len(bandLetters)-1)/max(b.count-1, 1)]
}

// describe returns a band's label, and a number in the middle of it.
func (b bands) describe(band int) (label string, middle float64) {
	if band == underSea {
		return "below sea level", (b.Min + b.sea - 1) / 2
	}
	from := max(float64((b.first+float64(band))*b.step), b.sea)
	to := float64((b.first + float64(band+1)) * b.step)
	middle = (max(from, b.Min) + min(to, b.Max)) / 2
	switch {
	case b.Min == b.Max:
		return chart.Round(b.Min), middle
	case b.whole && to-from == 1:
		return chart.Round(from), middle
	case b.whole:
		return fmt.Sprintf("%s..%s", chart.Round(from), chart.Round(to-1)), middle
	}
	return fmt.Sprintf("%s to %s", chart.Round(from), chart.Round(to)), middle
}

package chart

import (
	"image"
	"image/color"
	"math"
	"strconv"
)

// A Map is a square of a world seen from above, with north at the top.
type Map struct {
	Title   string
	Caption string // a line under the title

	Corner  image.Point // the x and z of the first spot's block
	Spacing int         // the blocks from one spot to the next
	Side    int         // the spots in a row
	Spots   []Spot      // row after row, from the north-west

	Keys  []Key
	Scale *Scale // in a picture, it takes the place of the keys that are Banded
}

// A Spot is one sample of a Map.
type Spot struct {
	Color  color.RGBA
	Letter rune // stands for it without colour, and is the same for spots of one kind
	// Rank is 0 for the ground. Where spots must share a pixel, the highest rank is the one seen.
	Rank uint8
}

// A Key is a row of a legend.
type Key struct {
	Spot
	Label, Figure string
	Name          string // unless empty, a picture writes it on the key's wide regions
	Banded        bool   // it is a range of the Scale
}

// A Scale is the colours that stand for numbers.
type Scale struct {
	Title     string
	Low, High float64
	Color     func(float64) color.RGBA
}

// RoundStep returns the least of 1, 2 or 5 times a power of ten that cuts a
// length into at most so many parts. The length must be finite and above 0.
func RoundStep(length float64, parts int) float64 {
	for exponent := -50; ; exponent++ {
		for _, digit := range []float64{1, 2, 5} {
			if step := float64(digit * math.Pow10(exponent)); float64(step*float64(parts)) >= length {
				return step
			}
		}
	}
}

// Round writes a multiple of a RoundStep, without the noise in its last digits.
func Round(v float64) string {
	if v == 0 {
		return "0" // and never -0
	}
	return strconv.FormatFloat(v, 'g', 7, 64)
}

// A tick is a round coordinate on an axis.
type tick struct {
	label string
	at    int // in pixels or cells from the axis's start
}

// ticks labels the axis that starts at a block and is drawn in so many units, of which a label needs some.
func (m Map) ticks(first, units, unitsEach int) (ticks []tick) {
	blocks := m.Side * m.Spacing
	step := max(int(RoundStep(float64(blocks), max(units/unitsEach, 1))), 1)
	for block := first + (step-first%step)%step; block < first+blocks; block += step {
		ticks = append(ticks, tick{strconv.Itoa(block), (block - first) * units / blocks})
	}
	return ticks
}

// labelWidth returns the most characters that a coordinate takes, on the axis that starts at a block.
func (m Map) labelWidth(first int) int {
	return max(len(strconv.Itoa(first)), len(strconv.Itoa(first+m.Side*m.Spacing)))
}

// Blend returns a colour that is some parts in a whole of the way from one to another.
func Blend(from, to color.RGBA, parts, whole int) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8((int(a)*(whole-parts) + int(b)*parts) / whole) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}

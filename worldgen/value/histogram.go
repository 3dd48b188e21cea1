package value

import "strconv"

// A Histogram is the chances of a run of whole numbers. Unlike a Distribution it
// is cheap to add to another and always exists, at the price of being rough about
// very wide providers. It serves to reason about definitions without running them.
//
// The zero Histogram holds no numbers. A Histogram is never changed, except by
// Add and Blend while it is being built.
type Histogram struct {
	low     int32
	chances []float64 // of low, low+1 and so on
}

// histogramLimit bounds the numbers that a Histogram tells apart. Those beyond
// it, either way, count as the limit.
const histogramLimit = 4096

func clampToLimit(n int32) int32 { return min(max(n, -histogramLimit), histogramLimit) }

// Exactly returns the histogram of one number.
func Exactly(n int32) Histogram { return Evenly(n, n) }

// Evenly returns the histogram in which the numbers from low to high are equally likely.
func Evenly(low, high int32) Histogram {
	low = clampToLimit(low)
	high = clampToLimit(high)
	chances := make([]float64, high-low+1)
	for i := range chances {
		chances[i] = 1 / float64(len(chances))
	}
	return Histogram{low, chances}
}

// HistogramOf returns the histogram of a provider. One that is too wide for a
// Distribution is taken to be uniform.
func HistogramOf(provider Int) Histogram {
	distribution, err := provider.Distribution()
	if err != nil {
		low, high := provider.Bounds()
		return Evenly(low, max(low, high))
	}
	var h Histogram
	for _, n := range distribution.Values() {
		h.Add(n, distribution[n])
	}
	return h
}

// Low returns the lowest number.
func (h Histogram) Low() int32 { return h.low }

// High returns the highest number.
func (h Histogram) High() int32 { return h.low + int32(len(h.chances)) - 1 }

// Varies reports whether there is more than one number.
func (h Histogram) Varies() bool { return len(h.chances) > 1 }

// IsZero reports whether there is no number but 0.
func (h Histogram) IsZero() bool { return h.low == 0 && !h.Varies() }

// Mean returns the expected value.
func (h Histogram) Mean() float64 {
	sum := 0.0
	for i, chance := range h.chances {
		sum += float64(chance * float64(h.low+int32(i)))
	}
	return sum
}

// Within returns the chance of a number from low to high.
func (h Histogram) Within(low, high int32) float64 {
	if low <= h.low && h.High() <= high {
		return 1 // exactly, which the sum might miss
	}
	sum := 0.0
	for n := max(low, h.low); n <= min(high, h.High()); n++ {
		sum += h.chances[n-h.low]
	}
	return sum
}

// Shift returns the histogram with n added to each number.
func (h Histogram) Shift(n int32) Histogram { return Histogram{h.low + n, h.chances} }

// Plus returns the histogram of the sum of two independent numbers.
func (h Histogram) Plus(other Histogram) Histogram {
	var sum Histogram
	for i, chance := range h.chances {
		sum.Blend(other.Shift(h.low+int32(i)), chance)
	}
	return sum
}

// Add adds to the chance of n.
func (h *Histogram) Add(n int32, chance float64) {
	n = clampToLimit(n)
	if len(h.chances) == 0 {
		h.low = n
	}
	if n < h.low {
		h.chances = append(make([]float64, h.low-n), h.chances...)
		h.low = n
	}
	for h.High() < n {
		h.chances = append(h.chances, 0)
	}
	h.chances[n-h.low] += chance
}

// Blend adds a share of another histogram's chances.
func (h *Histogram) Blend(other Histogram, share float64) {
	for i, chance := range other.chances {
		h.Add(other.low+int32(i), float64(chance*share))
	}
}

// AsWritten widens a float field to the decimal that its author wrote, so that
// 0.1 times 15 is 1.5. A plain conversion would give 0.10000000149.
func AsWritten(x float32) float64 {
	decimal := strconv.FormatFloat(float64(x), 'g', -1, 32)
	wide, _ := strconv.ParseFloat(decimal, 64) // it reads all that FormatFloat writes
	return wide
}

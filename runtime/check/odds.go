package check

import "hzsh/worldgen/value"

// odds are the chances of the whole numbers from low on. Neither end has chance 0.
type odds struct {
	low     int32
	chances []float64
}

// farthest bounds the numbers that odds tell apart. Those past it count as it.
const farthest = 4096

func exactly(n int32) odds { return between(n, n) }

func between(low, high int32) odds {
	low, high = clamp(low), clamp(high)
	o := odds{low, make([]float64, high-low+1)}
	for i := range o.chances {
		o.chances[i] = 1 / float64(len(o.chances))
	}
	return o
}

func clamp(n int32) int32 { return min(max(n, -farthest), farthest) }

// oddsOf takes a provider that is too wide to tabulate for a uniform one.
func oddsOf(provider value.Int) (o odds) {
	distribution, err := provider.Distribution()
	if err != nil {
		low, high := provider.Bounds()
		return between(low, max(low, high))
	}
	for _, n := range distribution.Values() {
		o.include(n, distribution[n])
	}
	return o
}

func (o odds) high() int32 { return o.low + int32(len(o.chances)) - 1 }

func (o odds) varies() bool { return len(o.chances) > 1 }

func (o odds) isZero() bool { return o.low == 0 && !o.varies() }

func (o odds) mean() (sum float64) {
	for i, chance := range o.chances {
		sum += float64(chance * float64(o.low+int32(i)))
	}
	return sum
}

// within returns the chance of a number from low to high.
func (o odds) within(low, high int32) (sum float64) {
	if low <= o.low && o.high() <= high {
		return 1
	}
	for n := max(low, o.low); n <= min(high, o.high()); n++ {
		sum += o.chances[n-o.low]
	}
	return sum
}

// include adds to the chance of n.
func (o *odds) include(n int32, chance float64) {
	if n = clamp(n); len(o.chances) == 0 {
		o.low = n
	}
	if n < o.low {
		o.low, o.chances = n, append(make([]float64, o.low-n), o.chances...)
	}
	for o.high() < n {
		o.chances = append(o.chances, 0)
	}
	o.chances[n-o.low] += chance
}

// blend adds a share of other's chances.
func (o *odds) blend(other odds, share float64) {
	for i, chance := range other.chances {
		o.include(other.low+int32(i), float64(chance*share))
	}
}

// plus returns the odds of the sum.
func (o odds) plus(other odds) (sum odds) {
	for i, chance := range o.chances {
		sum.blend(odds{other.low + o.low + int32(i), other.chances}, chance)
	}
	return sum
}

package value

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"hzsh/worldgen/jmath"
	"hzsh/worldgen/world"
)

// maxDistribution bounds the values that a Distribution holds.
const maxDistribution = 1 << 16

// A Distribution is the probability of each value that can come up, given fair
// draws.
type Distribution map[int32]float64

// Values returns the values, lowest first.
func (d Distribution) Values() []int32 { return slices.Sorted(maps.Keys(d)) }

func checkCount(count int64) error {
	if count > maxDistribution {
		return fmt.Errorf("got %d possible values, past the limit of %d", count, maxDistribution)
	}
	return nil
}

// between is the distribution of guardedBetween.
func between(low, high int32) (Distribution, error) {
	return sumOfTwo(low, max(int64(high)-int64(low), 0), 0)
}

// sumOfTwo is the distribution of low plus a draw from 0 to a and one from 0 to b.
func sumOfTwo(low int32, a, b int64) (Distribution, error) {
	if a < 0 || b < 0 {
		return nil, errors.New("the plateau is so far below zero that drawing fails")
	}
	if err := checkCount(a + b + 1); err != nil {
		return nil, err
	}
	d := make(Distribution, a+b+1)
	for sum := range a + b + 1 {
		d[low+int32(sum)] = float64(min(sum, a, b, a+b-sum)+1) / float64((a+1)*(b+1))
	}
	return d, nil
}

// slopes is the distribution of sampleSlopes.
func slopes(low, high, plateau int32) (Distribution, error) {
	width := int64(high) - int64(low)
	slope := max(width-int64(plateau), 0) / 2
	return sumOfTwo(low, width-slope, slope)
}

// narrowing is the distribution of a chain of draws. The first is from first to
// last; each later one is from low to the one before it plus its shift.
func narrowing(low, first, last int32, shifts ...int32) (Distribution, error) {
	d, err := between(first, last)
	for _, shift := range shifts {
		if err != nil {
			break
		}
		limits, top := d, slices.Max(d.Values())+shift
		if err = checkCount(int64(top) - int64(low) + 1); err == nil {
			d = Distribution{}
			chance := 0.0 // of a value, over all the limits that allow it
			for n := top - low; n >= 0; n-- {
				chance += limits[low+n-shift] / float64(n+1)
				d[low+n] = chance
			}
		}
	}
	return d, err
}

// mixture is the distribution of picking an entry and then asking it.
func mixture[T any](w *Weighted[T], of func(T) (Distribution, error)) (Distribution, error) {
	mixed := Distribution{}
	for _, e := range w.Entries {
		if e.Weight == 0 {
			continue
		}
		d, err := of(e.Data)
		for v, chance := range d {
			mixed[v] += float64(chance*float64(e.Weight)) / float64(w.Total())
		}
		if err := errors.Join(err, checkCount(int64(len(mixed)))); err != nil {
			return nil, err
		}
	}
	return mixed, nil
}

func (c *constantInt) Distribution() (Distribution, error)  { return between(c.Value, c.Value) }
func (u *uniformInt) Distribution() (Distribution, error)   { return between(u.Min, u.Max) }
func (b *biasedInt) Distribution() (Distribution, error)    { return narrowing(b.Min, b.Min, b.Max, 0) }
func (t *trapezoidInt) Distribution() (Distribution, error) { return slopes(t.Min, t.Max, t.Plateau) }
func (w *weightedInt) Distribution() (Distribution, error) {
	return mixture(&w.Choices, Int.Distribution)
}

func (b *veryBiasedInt) Distribution() (Distribution, error) {
	return narrowing(b.Min, b.Min, b.Max, 0, 0)
}

func (c *clampedInt) Distribution() (Distribution, error) {
	source, err := c.Source.Distribution()
	d := Distribution{}
	for _, v := range source.Values() {
		d[jmath.Clamp(v, c.Min, c.Max)] += source[v]
	}
	return d, err
}

// Distribution leaves out the rounding to a float, and counts what lies past
// normalReach deviations with the last value before it.
func (n *normalInt) Distribution() (Distribution, error) {
	mean, deviation := float64(n.Mean), math.Abs(float64(n.Deviation))
	reach := float64(normalReach * deviation)
	low, high := jmath.Clamp(jmath.Int(mean-reach), n.Min, n.Max), jmath.Clamp(jmath.Int(mean+reach), n.Min, n.Max)
	if err := checkCount(int64(high) - int64(low) + 1); err != nil {
		return nil, err
	}
	d, below := Distribution{}, 0.0
	for v := low; v < high; v++ {
		edge := float64(v) // the cut is toward zero, so 0 takes in twice the width
		if v >= 0 {
			edge++
		}
		if upTo := normalCDF((edge - mean) / deviation); upTo > below {
			d[v], below = upTo-below, upTo
		}
	}
	if below < 1 {
		d[high] = 1 - below
	}
	return d, nil
}

// normalReach is where the bell's tail falls below the error of normalCDF.
const normalReach = 8

// normalCDF sums Marsaglia's series, 1/2 + φ(x)(x + x³/3 + x⁵/15 + ...), to about
// 1e-15. Unlike math.Erf, it gives the same bits on every CPU.
func normalCDF(x float64) float64 {
	x = jmath.Clamp(x, -normalReach, normalReach)
	square, sum := float64(x*x), 0.0
	for term, n := x, 3.0; sum+term != sum; n += 2 {
		sum += term
		term = float64(term*square) / n
	}
	return jmath.Clamp(0.5+float64(sum*jmath.Exp(-square/2))/math.Sqrt(2*math.Pi), 0, 1)
}

func (c *constantHeight) Distribution(e world.Extent) (Distribution, error) {
	return Distribution{c.Value.Resolve(e): 1}, nil
}

func (u *uniformHeight) Distribution(e world.Extent) (Distribution, error) {
	return between(u.Resolve(e))
}

func (b *biasedHeight) Distribution(e world.Extent) (Distribution, error) {
	low, high := b.Resolve(e)
	if b.room(low, high) <= 0 {
		return Distribution{low: 1}, nil
	}
	return narrowing(low, low, high-b.Inner, b.Inner-1)
}

func (b *veryBiasedHeight) Distribution(e world.Extent) (Distribution, error) {
	low, high := b.Resolve(e)
	if b.room(low, high) <= 0 {
		return Distribution{low: 1}, nil
	}
	return narrowing(low, low+b.Inner, high, -1, b.Inner-1)
}

func (t *trapezoidHeight) Distribution(e world.Extent) (Distribution, error) {
	low, high := t.Resolve(e)
	if low > high {
		return Distribution{low: 1}, nil
	}
	return slopes(low, high, t.Plateau)
}

func (w *weightedHeight) Distribution(e world.Extent) (Distribution, error) {
	return mixture(&w.Choices, func(h Height) (Distribution, error) { return h.Distribution(e) })
}

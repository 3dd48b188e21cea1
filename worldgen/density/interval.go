package density

import "math"

// An interval is the values that a node declares it can have. Only min and max read
// it, and they trust it as the game does, though a noise can pass its own. If one end
// is NaN then so is the other. Such an interval fails every comparison, and so is never
// trusted; nor is any that is worked out from it.
type interval struct{ low, high float32 }

var (
	infinity  = float32(math.Inf(1))
	unbounded = interval{-infinity, infinity}
	untrusted = exactly(float32(math.NaN()))
)

func isNaN(x float32) bool { return math.IsNaN(float64(x)) }

func exactly(x float32) interval    { return interval{x, x} }
func plusMinus(x float32) interval  { return interval{-x, x} }
func between(a, b float32) interval { return interval{min(a, b), max(a, b)} }

func (v interval) hull(w interval) interval { return interval{min(v.low, w.low), max(v.high, w.high)} }

// through returns the interval of an operation that never turns back within v.
func (v interval) through(op operation) interval {
	if isNaN(v.low) {
		return untrusted
	}
	ends := []float32{v.low, v.high}
	op.apply(ends)
	return between(ends[0], ends[1])
}

// corners returns the interval of a function that never turns back in either argument.
func (v interval) corners(w interval, f func(a, b float32) float32) interval {
	if isNaN(v.low) || isNaN(w.low) {
		return untrusted
	}
	return between(f(v.low, w.low), f(v.low, w.high)).hull(between(f(v.high, w.low), f(v.high, w.high)))
}

func (v interval) magnitude() interval {
	return interval{max(v.low, -v.high, 0), max(-v.low, v.high)}
}

// notNegative leaves out the values for which a root or a logarithm is NaN.
func (v interval) notNegative() interval { return interval{max(v.low, 0), v.high} }

func (v interval) plus(w interval) interval { return between(v.low+w.low, v.high+w.high) }
func (v interval) negated() interval        { return interval{-v.high, -v.low} }

// times takes zero times infinity for zero.
func (v interval) times(w interval) interval {
	return v.corners(w, func(a, b float32) float32 {
		if a == 0 || b == 0 {
			return 0
		}
		return float32(a * b)
	})
}

// power leaves out what would be NaN. A negative base has powers only at whole
// exponents, and their signs alternate, so two are tried at each end.
func (v interval) power(w interval) interval {
	bases := []float32{v.low, v.high}
	if v.low < 0 && v.high >= 0 {
		bases = append(bases, float32(math.Copysign(0, -1)))
	}
	if v.low <= 0 && v.high > 0 {
		bases = append(bases, 0)
	}
	first, last := float32(math.Ceil(float64(w.low))), float32(math.Floor(float64(w.high)))
	all := interval{infinity, -infinity}
	for _, exponent := range []float32{w.low, w.high, first, first + 1, last - 1, last} {
		for _, base := range bases {
			if value := power(base, exponent); w.low <= exponent && exponent <= w.high && !isNaN(value) {
				all = all.hull(exactly(value))
			}
		}
	}
	if all.low > all.high || isNaN(v.low) {
		return untrusted
	}
	return all
}

func (v interval) reciprocal() interval {
	switch {
	case v.low == 0 && v.high > 0:
		return interval{1 / v.high, infinity}
	case v.low < 0 && v.high == 0:
		return interval{-infinity, 1 / v.low}
	case v.low <= 0 && v.high >= 0:
		return unbounded
	}
	return interval{1 / v.high, 1 / v.low}
}

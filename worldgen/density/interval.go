package density

import "math"

// An interval is the values that a node declares it can have. Only min and max read
// it, and they trust it as the game does, though a noise can pass its own. Ends that
// are NaN fail every comparison, so such an interval is never trusted.
type interval struct{ low, high float32 }

var (
	infinity  = float32(math.Inf(1))
	unbounded = interval{-infinity, infinity}
)

func isNaN(x float32) bool { return math.IsNaN(float64(x)) }

func exactly(x float32) interval    { return interval{x, x} }
func plusMinus(x float32) interval  { return interval{-x, x} }
func between(a, b float32) interval { return interval{min(a, b), max(a, b)} }

func (v interval) hull(w interval) interval { return interval{min(v.low, w.low), max(v.high, w.high)} }

// through returns the interval of an operation that never turns back within v.
func (v interval) through(op operation) interval {
	ends := []float32{v.low, v.high}
	op.apply(ends)
	return between(ends[0], ends[1])
}

// corners returns the interval of a function that never turns back in either argument.
func (v interval) corners(w interval, f func(a, b float32) float32) interval {
	return between(f(v.low, w.low), f(v.low, w.high)).hull(between(f(v.high, w.low), f(v.high, w.high)))
}

func (v interval) magnitude() interval {
	return interval{max(v.low, -v.high, 0), max(-v.low, v.high)}
}

// notNegative leaves out the values for which a root or a logarithm is NaN.
func (v interval) notNegative() interval { return interval{max(v.low, 0), v.high} }

func (v interval) plus(w interval) interval { return interval{v.low + w.low, v.high + w.high} }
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

package jmath

import "math"

// A wide is a double-double: the unevaluated sum hi + lo, good to about 104
// bits, where hi is that sum rounded to a float64.
//
// math.FMA is safe here where an accidental fusion is not: it rounds once on
// every CPU, in software if need be.
type wide struct{ hi, lo float64 }

// negligible is the relative size of a term that no longer changes a wide.
const negligible = 0x1p-108

// exactSum returns a + b with no rounding error.
func exactSum(a, b float64) wide {
	sum := a + b
	fromB := sum - a
	return wide{sum, (a - (sum - fromB)) + (b - fromB)}
}

// orderedSum is a quicker exactSum for |a| ≥ |b|.
func orderedSum(a, b float64) wide {
	sum := a + b
	return wide{sum, b - (sum - a)}
}

// exactProduct returns a × b with no rounding error.
func exactProduct(a, b float64) wide {
	product := float64(a * b)
	return wide{product, math.FMA(a, b, -product)}
}

func (a wide) neg() wide { return wide{-a.hi, -a.lo} }

func (a wide) add(b wide) wide {
	high, low := exactSum(a.hi, b.hi), exactSum(a.lo, b.lo)
	high = orderedSum(high.hi, high.lo+low.hi)
	return orderedSum(high.hi, high.lo+low.lo)
}

func (a wide) mul(b wide) wide {
	product := exactProduct(a.hi, b.hi)
	return orderedSum(product.hi, math.FMA(a.hi, b.lo, math.FMA(a.lo, b.hi, product.lo)))
}

func (a wide) div(b wide) wide {
	quotient := a.hi / b.hi
	remainder := math.FMA(-quotient, b.lo, math.FMA(-quotient, b.hi, a.hi)+a.lo)
	return orderedSum(quotient, remainder/b.hi)
}

// swamps reports whether a series whose sum is a has no more use for term.
func (a wide) swamps(term wide) bool {
	return math.Abs(term.hi) <= math.Abs(a.hi)*negligible
}

// A constant is an irrational number as the sum of three float64s, so that a
// large multiple of it can be taken from an argument and leave a full wide.
type constant [3]float64

// times returns k × c.
func (c constant) times(k float64) wide {
	return wide{hi: k}.mul(wide{c[0], c[1]})
}

// subtractFrom returns x − k × c, where k is x / c rounded to a whole number.
func (c constant) subtractFrom(x wide, k float64) wide {
	return x.add(exactProduct(-k, c[0])).add(exactProduct(-k, c[1])).add(exactProduct(-k, c[2]))
}

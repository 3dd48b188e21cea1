package jmath

import "math"

var ln2 = constant{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56, 0x1.7b57a079a1934p-111}

// expLimit is an exponent past which e^x is zero or infinite as a float64.
const expLimit = 750

// Log returns the natural logarithm of x, correctly rounded.
func Log(x float64) float64 {
	if !positiveFinite(x) {
		return math.Log(x)
	}
	return wideLog(x).hi
}

// Exp returns e^x, correctly rounded unless the result is subnormal.
func Exp(x float64) float64 {
	if !(math.Abs(x) < expLimit) {
		return math.Exp(x)
	}
	fraction, exponent := wideExp(wide{hi: x})
	return math.Ldexp(fraction.hi, exponent)
}

// Pow returns x^y, correctly rounded unless the result is subnormal. Its
// special cases are Java's: unlike in Go, 1 to an infinite or NaN power is NaN.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return float64(x * x)
	case math.IsNaN(y), math.IsInf(y, 0) && math.Abs(x) == 1:
		return math.NaN()
	case !positiveFinite(math.Abs(x)) || !positiveFinite(math.Abs(y)):
		return math.Pow(x, y)
	case x > 0:
		return positivePow(x, y)
	case y != math.Trunc(y):
		return math.NaN()
	case math.Mod(y, 2) == 0:
		return positivePow(-x, y)
	}
	return -positivePow(-x, y)
}

func positiveFinite(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

func positivePow(x, y float64) float64 {
	log := wideLog(x)
	if rough := log.hi * y; math.Abs(rough) >= expLimit {
		return math.Exp(rough)
	}
	fraction, exponent := wideExp(log.mul(wide{hi: y}))
	// A power can lie exactly between two float64s, as the cube of an 18-bit
	// number may. Dropping the bits that hold our own error restores such a
	// tie, and the sum then rounds it to even.
	const errorBits = 0x1.8p-38 // adding this rounds to a multiple of 2^-90
	return math.Ldexp(fraction.hi+((fraction.lo+errorBits)-errorBits), exponent)
}

// wideLog writes x as m × 2^e with m near 1, and sums
// log m = 2 (s + s³/3 + s⁵/5 + …), where s = (m − 1) / (m + 1).
func wideLog(x float64) wide {
	m, e := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, e = m+m, e-1
	}
	s := wide{hi: m - 1}.div(exactSum(m, 1))
	square, power, sum := s.mul(s), s, s
	for n := 3.0; !sum.swamps(power); n += 2 {
		power = power.mul(square)
		sum = sum.add(power.div(wide{hi: n}))
	}
	return ln2.times(float64(e)).add(sum.add(sum))
}

// wideExp returns e^x as fraction × 2^exponent. It takes whole multiples of
// log 2 from x and sums the Taylor series of the rest.
func wideExp(x wide) (fraction wide, exponent int) {
	k := math.RoundToEven(x.hi * math.Log2E)
	rest := ln2.subtractFrom(x, k)
	sum, term := wide{hi: 1}, wide{hi: 1}
	for n := 1.0; !sum.swamps(term); n++ {
		term = term.mul(rest).div(wide{hi: n})
		sum = sum.add(term)
	}
	return sum, int(k)
}

package jmath

import "math"

// StrictLog is Java's StrictMath.log, which is fdlibm's algorithm operation for
// operation. It differs from [Log] in the last bit about 7 times in 100.
//
// With x = 2^k × (1 + f) and s = f / (2 + f), the logarithm is
// k log 2 + 2s + s × R(s), where R is a polynomial in s².
func StrictLog(x float64) float64 {
	if !positiveFinite(x) {
		return math.Log(x)
	}
	// The algorithm picks its cases by the first 20 bits of the mantissa.
	const (
		nearSqrt2          = 0x6a09c
		middleLo, middleHi = 0x6147a, 0x6b851
		topMask            = 0xfffff
	)
	m, exponent := math.Frexp(x)
	top := math.Float64bits(m) >> 32 & topMask
	if top < nearSqrt2 {
		m, exponent = m+m, exponent-1
	}
	f, k := m-1, float64(exponent)
	high, low := float64(k*0x1.62e42feep-1), float64(k*0x1.a39ef35793c76p-33) // k log 2

	if (top+2)&topMask < 3 { // f is within about 2^-20 of 0
		r := float64(f * f * (0.5 - float64(f*(1.0/3))))
		return high - ((r - low) - f)
	}
	s := f / (2 + f)
	r := strictLogPolynomial(s * s)
	if top >= middleLo && top <= middleHi {
		halfSquare := float64(0.5 * f * f)
		return high - ((halfSquare - (float64(s*(halfSquare+r)) + low)) - f)
	}
	return high - ((float64(s*(f-r)) - low) - f)
}

// strictLogPolynomial is R, as a function of z = s². Its even and odd terms are summed apart.
func strictLogPolynomial(z float64) float64 {
	w := z * z
	even := 0x1.999999997fa04p-2 + float64(w*(0x1.c71c51d8e78afp-3+float64(w*0x1.39a09d078c69fp-3)))
	odd := 0x1.2492494229359p-2 + float64(w*(0x1.7466496cb03dep-3+float64(w*0x1.2f112df3e5244p-3)))
	odd = 0x1.5555555555593p-1 + float64(w*odd)
	return float64(z*odd) + float64(w*even)
}

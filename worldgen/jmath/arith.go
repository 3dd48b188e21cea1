package jmath

// Abs is Java's Math.abs. The lowest integer is its own absolute value, and
// negative zero gives zero.
func Abs[N Integer | Float](x N) N {
	if x <= 0 {
		return 0 - x
	}
	return x
}

// FloorDiv divides, rounding down. The divisor must not be zero.
func FloorDiv[I Integer](a, b I) I {
	q := a / b
	if a^b < 0 && q*b != a {
		q--
	}
	return q
}

// FloorMod is the remainder of [FloorDiv], which has the sign of b.
func FloorMod[I Integer](a, b I) I {
	r := a % b
	if r != 0 && r^b < 0 {
		r += b
	}
	return r
}

// Clamp limits x to lo..hi, which should be in that order. NaN stays NaN.
func Clamp[N Integer | Float](x, lo, hi N) N {
	if x < lo {
		return lo
	}
	return min(x, hi)
}

// Lerp goes from a at t = 0 to b at t = 1. It rounds the product before
// adding, as Java does: the conversion stops the compiler fusing the two.
func Lerp[F Float](t, a, b F) F { return a + F(t*(b-a)) }

// ClampedMap carries x from the range fromLo..fromHi to the range toLo..toHi,
// stopping at the ends.
func ClampedMap[F Float](x, fromLo, fromHi, toLo, toHi F) F {
	t := (x - fromLo) / (fromHi - fromLo)
	switch {
	case t < 0:
		return toLo
	case t > 1:
		return toHi
	}
	return Lerp(t, toLo, toHi)
}

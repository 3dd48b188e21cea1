// Package jmath is Java's arithmetic, and the game's helpers on top of it,
// with the same results on every CPU.
//
// Go differs from Java in three ways that move blocks: converting an
// out-of-range float to an integer depends on the CPU, the compiler may fuse a
// product with the sum that follows, and the last bits of math.Sin and its kin
// depend on the CPU too.
//
// [Sin], [Cos], [Log], [Exp] and [Pow] work to about 100 bits and round once,
// so they give the float64 nearest the true value. The JDK promises only one
// of the two nearest, and which one depends on the machine, so the game has no
// single answer to match. HotSpot on x86-64 picks the nearest about 999 times
// in 1,000.
package jmath

import "math"

// Float is Java's float or double.
type Float interface{ ~float32 | ~float64 }

// Integer is Java's int or long.
type Integer interface{ ~int32 | ~int64 }

// Int is Java's cast to int: it rounds toward zero, saturates, and gives 0 for NaN.
func Int[F Float](x F) int32 {
	switch {
	case x > math.MinInt32 && x < 1<<31:
		return int32(x)
	case x > 0:
		return math.MaxInt32
	case x < 0:
		return math.MinInt32
	}
	return 0
}

// Long is Java's cast to long: it rounds toward zero, saturates, and gives 0 for NaN.
func Long[F Float](x F) int64 {
	switch {
	case x > math.MinInt64 && x < 1<<63:
		return int64(x)
	case x > 0:
		return math.MaxInt64
	case x < 0:
		return math.MinInt64
	}
	return 0
}

// Floor rounds down, then casts as [Int] does.
func Floor[F Float](x F) int32 { return Int(math.Floor(float64(x))) }

// Ceil rounds up, then casts as [Int] does.
func Ceil[F Float](x F) int32 { return Int(math.Ceil(float64(x))) }

// Round is Java's Math.round of a float. Halves go up, so -2.5 gives -2. The sum
// is made in doubles, where it cannot itself round up.
func Round(x float32) int32 { return Floor(float64(x) + 0.5) }

package random

import (
	"fmt"
	"math"

	"hzsh/worldgen/jmath"
)

// Int draws any int32.
func (s *Stream) Int() int32 {
	var n int32
	if s.kind == Xoroshiro {
		n = int32(s.state.nextXoroshiro())
	} else {
		n = s.Bits(32)
	}
	s.drew(Draw{Kind: IntDraw, Int: int64(n)})
	return n
}

// IntN draws from 0 to bound − 1. A bound of 1 still draws. A bound below that
// draws nothing, gives 0 and is an error: see [Stream.OnError].
func (s *Stream) IntN(bound int32) int32 {
	if !s.quick || bound <= 0 {
		return s.generalIntN(bound)
	}
	s.draws++
	for {
		if n, fair := legacyBounded(s.quickBits(31), bound); fair {
			return n
		}
	}
}

func (s *Stream) generalIntN(bound int32) int32 {
	if bound <= 0 {
		s.fail(fmt.Errorf("got random bound %d, want at least 1", bound))
		return 0
	}
	var n int32
	for fair := false; !fair; {
		if s.kind == Xoroshiro {
			n, fair = xoroshiroBounded(uint32(s.state.nextXoroshiro()), uint32(bound))
		} else {
			n, fair = legacyBounded(s.Bits(31), bound)
		}
	}
	s.drew(Draw{Kind: IntDraw, Bound: bound, Int: int64(n)})
	return n
}

// legacyBounded narrows 31 bits as java.util.Random does. Bits that fall in
// the last, partial run of bound values are not fair, and must be drawn again.
func legacyBounded(bits, bound int32) (n int32, fair bool) {
	if bound&(bound-1) == 0 {
		return int32(int64(bound) * int64(bits) >> 31), true
	}
	n = int32(uint32(bits) % uint32(bound))
	return n, bits-n+(bound-1) >= 0
}

// xoroshiroBounded narrows 32 bits by Lemire's multiplication.
func xoroshiroBounded(bits, bound uint32) (n int32, fair bool) {
	product := uint64(bits) * uint64(bound)
	low := uint32(product)
	return int32(product >> 32), low >= bound || low >= -bound%bound
}

// Between draws from lo to hi inclusive, even when they are equal.
func (s *Stream) Between(lo, hi int32) int32 { return lo + s.IntN(hi-lo+1) }

// Difference draws below a, then below b, and subtracts. It favours the middle of its range.
func (s *Stream) Difference(a, b int32) int32 {
	first := s.IntN(a)
	return first - s.IntN(b)
}

// Long draws any int64.
func (s *Stream) Long() int64 {
	n := s.long()
	s.drew(Draw{Kind: LongDraw, Int: n})
	return n
}

func (s *Stream) long() int64 {
	if s.kind == Xoroshiro {
		return int64(s.state.nextXoroshiro())
	}
	high := s.Bits(32)
	low := s.Bits(32)
	return int64(high)<<32 + int64(low) // low is signed, and may borrow from high
}

// Float draws a multiple of 2^-24 from 0 up to but not including 1.
func (s *Stream) Float() float32 {
	if s.quick {
		s.draws++
		return float32(float32(s.quickBits(24)) * 0x1p-24)
	}
	f := float32(float32(s.Bits(24)) * 0x1p-24)
	s.drew(Draw{Kind: FloatDraw, Float: float64(f)})
	return f
}

// Double draws a multiple of 2^-53 from 0 up to but not including 1.
func (s *Stream) Double() float64 {
	if s.quick {
		s.draws++
		high := s.quickBits(26)
		return joinDouble(high, s.quickBits(27))
	}
	d := s.double()
	s.drew(Draw{Kind: DoubleDraw, Float: d})
	return d
}

// Doubles fills values with a [Stream.Double] each.
func (s *Stream) Doubles(values []float64) {
	if !s.quick {
		for i := range values {
			values[i] = s.Double()
		}
		return
	}
	state := s.root.state // a copy can stay in registers
	for i := range values {
		var high, low uint64
		state, high = state.stepXoroshiro()
		state, low = state.stepXoroshiro()
		values[i] = joinDouble(int32(high>>(64-26)), int32(low>>(64-27)))
	}
	s.root.state = state
	s.draws += int64(len(values))
	s.requests += 2 * int32(len(values))
}

func (s *Stream) double() float64 {
	if s.kind == Xoroshiro {
		return float64(float64(s.state.nextXoroshiro()>>11) * 0x1p-53)
	}
	high := s.Bits(26)
	return joinDouble(high, s.Bits(27))
}

func joinDouble(high, low int32) float64 {
	return float64(float64(int64(high)<<27+int64(low)) * 0x1p-53)
}

// Bool draws true or false.
func (s *Stream) Bool() bool {
	var bit int64
	if s.kind == Xoroshiro {
		bit = int64(s.state.nextXoroshiro() & 1)
	} else {
		bit = int64(s.Bits(1))
	}
	s.drew(Draw{Kind: BoolDraw, Int: bit})
	return bit != 0
}

// Gaussian draws from the standard normal distribution. Values are made in
// pairs, so every second call takes no bits.
func (s *Stream) Gaussian() float64 {
	g := s.spare
	if !s.hasSpare {
		g, s.spare = s.gaussianPair()
	}
	s.hasSpare = !s.hasSpare
	s.drew(Draw{Kind: GaussianDraw, Float: g})
	return g
}

// gaussianPair is Marsaglia's polar method. Its logarithm is the one that
// java.util.Random uses, and that the game gets on AArch64. On x86-64 the game's
// last bit sometimes differs, which its rounding to float32 then hides.
func (s *Stream) gaussianPair() (first, second float64) {
	for {
		x := float64(2*s.double()) - 1
		y := float64(2*s.double()) - 1
		if square := float64(x*x) + float64(y*y); square < 1 && square != 0 {
			scale := math.Sqrt(-2 * jmath.StrictLog(square) / square)
			return float64(x * scale), float64(y * scale)
		}
	}
}

// Bits steps the generator once and returns the top n bits, for n from 1 to 32.
// Any other n gives what Java's wrapping shift count makes of it. Draws are
// built from this; it is not itself counted or watched as one.
func (s *Stream) Bits(n int32) int32 {
	for ; s.source != nil; s = s.source {
		s.requests++
	}
	if s.kind == Xoroshiro {
		return int32(s.state.nextXoroshiro() >> ((64 - n) & 63))
	}
	return int32(s.state.nextLegacy() >> ((48 - n) & 63))
}

// quickBits is Bits for a quick stream, small enough to be inlined.
func (s *Stream) quickBits(n uint) int32 {
	s.requests++
	return int32(s.root.state.nextXoroshiro() >> (64 - n))
}

// Shuffle reorders items as the game does, with one draw for each but the first.
func Shuffle[T any](s *Stream, items []T) {
	for n := len(items); n > 1; n-- {
		i := s.IntN(int32(n))
		items[n-1], items[i] = items[i], items[n-1]
	}
}

// Pick returns one of the items, which must not be empty. It draws even if
// there is only one.
func Pick[T any](s *Stream, items []T) T { return items[s.IntN(int32(len(items)))] }

// Skip makes n draws of [Stream.Int], and drops them.
func (s *Stream) Skip(n int) {
	for range n {
		s.Int()
	}
}

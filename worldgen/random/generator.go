package random

import "math/bits"

// A generator is the state behind a stream: the two words of xoroshiro128++,
// or in lo alone the 48 bits of java.util.Random.
type generator struct{ lo, hi uint64 }

const (
	legacyMultiplier = 0x5deece66d
	legacyIncrement  = 11
	legacyMask       = 1<<48 - 1

	goldenRatio = 0x9e3779b97f4a7c15
	silverRatio = 0x6a09e667f3bcc909
)

func seedLegacy(seed int64) generator {
	return generator{lo: (uint64(seed) ^ legacyMultiplier) & legacyMask}
}

func (g *generator) nextLegacy() uint64 {
	g.lo = (g.lo*legacyMultiplier + legacyIncrement) & legacyMask
	return g.lo
}

// seedXoroshiro spreads a 64-bit seed over both words.
func seedXoroshiro(seed int64) generator {
	lo := uint64(seed) ^ silverRatio
	return xoroshiroState(mixStafford13(lo), mixStafford13(lo+goldenRatio))
}

// xoroshiroState replaces the all-zero state, which would give zeros for ever.
func xoroshiroState(lo, hi uint64) generator {
	if lo|hi == 0 {
		return generator{goldenRatio, silverRatio}
	}
	return generator{lo, hi}
}

func (g *generator) nextXoroshiro() (n uint64) {
	*g, n = g.stepXoroshiro()
	return n
}

// stepXoroshiro returns the state after g, and the bits that g gives.
func (g generator) stepXoroshiro() (generator, uint64) {
	mixed := g.lo ^ g.hi
	return generator{bits.RotateLeft64(g.lo, 49) ^ mixed ^ mixed<<21, bits.RotateLeft64(mixed, 28)},
		bits.RotateLeft64(g.lo+g.hi, 17) + g.lo
}

// mixStafford13 is the finaliser of SplitMix64.
func mixStafford13(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

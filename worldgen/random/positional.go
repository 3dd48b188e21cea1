package random

import (
	"crypto/md5"
	"encoding/binary"

	"hzsh/worldgen/geom"
)

// A Positional makes a stream for any position or name, always the same one
// whatever was asked of it before.
type Positional struct {
	kind   Kind
	lo, hi uint64 // a legacy factory has only lo
}

// Positional advances s to seed a factory. A worldgen stream leaves this to its
// source, so the factory makes plain legacy or xoroshiro streams.
func (s *Stream) Positional() Positional {
	p := Positional{kind: s.root.kind, lo: uint64(s.root.long())}
	if p.kind == Xoroshiro {
		p.hi = uint64(s.root.long())
	}
	return p
}

// At returns the stream for a block position.
func (p Positional) At(pos geom.Pos) *Stream { return p.stream(uint64(PositionSeed(pos)), 0) }

// FromHash returns the stream for a name.
func (p Positional) FromHash(name string) *Stream {
	if p.kind == Legacy {
		return p.stream(uint64(hashCode(name)), 0)
	}
	sum := md5.Sum([]byte(name))
	return p.stream(binary.BigEndian.Uint64(sum[:8]), binary.BigEndian.Uint64(sum[8:]))
}

// stream returns the stream whose seed is the factory's with these bits flipped.
func (p Positional) stream(lo, hi uint64) *Stream {
	if p.kind == Legacy {
		return NewLegacy(int64(p.lo ^ lo))
	}
	return newRoot(Xoroshiro, xoroshiroState(p.lo^lo, p.hi^hi))
}

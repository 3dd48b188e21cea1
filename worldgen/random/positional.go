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

// Restart makes s the stream that At would return, and allocates nothing. The
// stream may be the zero Stream, and must not be one that another wraps.
func (p Positional) Restart(s *Stream, pos geom.Pos) {
	lo := p.lo ^ uint64(PositionSeed(pos))
	s.kind, s.root, s.history = p.kind, s, history{}
	if p.kind == Legacy {
		s.state = seedLegacy(int64(lo))
	} else {
		s.state = xoroshiroState(lo, p.hi)
	}
}

// Root returns the factory from which a world's terrain draws all its streams.
func Root(seed int64, legacy bool) Positional {
	if legacy {
		return NewLegacy(seed).Positional()
	}
	return NewXoroshiro(seed).Positional()
}

// Named returns the factory that p has for a purpose, such as minecraft:aquifer.
func (p Positional) Named(name string) Positional { return p.FromHash(name).Positional() }

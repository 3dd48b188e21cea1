package geom

import (
	"iter"
	"math"
)

// Box is the blocks between two corners, both included.
type Box struct{ Min, Max Pos }

// Between returns the box that has a and b as opposite corners.
func Between(a, b Pos) Box { return Box{a, a}.Including(b) }

// Including returns the smallest box that holds b and p.
func (b Box) Including(p Pos) Box {
	return Box{
		Pos{min(b.Min.X, p.X), min(b.Min.Y, p.Y), min(b.Min.Z, p.Z)},
		Pos{max(b.Max.X, p.X), max(b.Max.Y, p.Y), max(b.Max.Z, p.Z)},
	}
}

// Grow returns b widened at both ends of each axis.
func (b Box) Grow(x, y, z int32) Box { return Box{b.Min.Offset(-x, -y, -z), b.Max.Offset(x, y, z)} }

// Contains reports whether p lies in b.
func (b Box) Contains(p Pos) bool {
	return b.Min.X <= p.X && p.X <= b.Max.X && b.Min.Y <= p.Y && p.Y <= b.Max.Y && b.Min.Z <= p.Z && p.Z <= b.Max.Z
}

// Size returns the number of blocks along each axis.
func (b Box) Size() Pos { return b.Max.Sub(b.Min).Offset(1, 1, 1) }

// Volume returns the number of blocks in b, or math.MaxInt64 if there are more.
func (b Box) Volume() int64 {
	volume := int64(1)
	for _, span := range [3]int64{
		int64(b.Max.X) - int64(b.Min.X) + 1, int64(b.Max.Y) - int64(b.Min.Y) + 1, int64(b.Max.Z) - int64(b.Min.Z) + 1,
	} {
		if span <= 0 {
			return 0
		}
		if volume > math.MaxInt64/span {
			return math.MaxInt64
		}
		volume *= span
	}
	return volume
}

// All visits b in the game's box order: x fastest, then y, then z.
func (b Box) All() iter.Seq[Pos] {
	return func(yield func(Pos) bool) {
		for z := int64(b.Min.Z); z <= int64(b.Max.Z); z++ {
			for y := int64(b.Min.Y); y <= int64(b.Max.Y); y++ {
				for x := int64(b.Min.X); x <= int64(b.Max.X); x++ {
					if !yield(Pos{int32(x), int32(y), int32(z)}) {
						return
					}
				}
			}
		}
	}
}

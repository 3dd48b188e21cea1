package tree

import (
	"cmp"
	"math"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/hashset"
)

// maxUnhashed bounds the memory of a part that overwrites itself again and again.
const maxUnhashed = 1 << 12

// A part is the positions of a tree's roots, logs, leaves or decorations. The
// game keeps each in a hash set. Most trees never ask for the order of their
// leaves, so positions wait in a list until somebody does.
type part struct {
	unhashed []geom.Pos
	set      hashset.Set
	sorted   []geom.Pos
	spare    []geom.Pos // for sorting
}

func (p *part) reset() {
	p.unhashed, p.sorted = p.unhashed[:0], p.sorted[:0]
	if p.set.Len() > 0 {
		p.set.Reset()
	}
}

func (p *part) add(pos geom.Pos) {
	p.unhashed = append(p.unhashed, pos)
	if len(p.unhashed) == maxUnhashed {
		p.hashed()
	}
}

// sizeBound returns at least the number of positions.
func (p *part) sizeBound() int { return len(p.unhashed) + p.set.Len() }

func (p *part) empty() bool { return p.sizeBound() == 0 }

// unordered visits the positions, some perhaps twice.
func (p *part) unordered(yield func(geom.Pos) bool) {
	for _, pos := range p.unhashed {
		if !yield(pos) {
			return
		}
	}
	p.set.All()(yield)
}

// hashed returns the game's set.
func (p *part) hashed() *hashset.Set {
	for _, pos := range p.unhashed {
		p.set.Add(pos)
	}
	p.unhashed = p.unhashed[:0]
	return &p.set
}

// upward returns the list that decorators see: lowest first, and in the set's
// order within a level. The caller must not change it.
func (p *part) upward() []geom.Pos {
	if set := p.hashed(); len(p.sorted) != set.Len() {
		p.sorted = set.AppendTo(p.sorted[:0])
		p.sortByHeight()
	}
	return p.sorted
}

// sortByHeight is a radix sort, and so stable. Most trees take one pass.
func (p *part) sortByHeight() {
	lowest, highest := int32(math.MaxInt32), int32(math.MinInt32)
	for _, pos := range p.sorted {
		lowest, highest = min(lowest, pos.Y), max(highest, pos.Y)
	}
	const digitBits, base = 5, 1 << 5
	for shift := 0; uint32(highest-lowest)>>shift != 0; shift += digitBits {
		digit := func(pos geom.Pos) uint32 { return uint32(pos.Y-lowest) >> shift % base }
		var starts [base + 1]int
		for _, pos := range p.sorted {
			starts[digit(pos)+1]++
		}
		for d := range base {
			starts[d+1] += starts[d]
		}
		p.spare = append(p.spare[:0], p.sorted...)
		for _, pos := range p.spare {
			p.sorted[starts[digit(pos)]] = pos
			starts[digit(pos)]++
		}
	}
}

func byHeight(a, b geom.Pos) int { return cmp.Compare(a.Y, b.Y) }

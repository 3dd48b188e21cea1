package block

import (
	"iter"
	"math/bits"
)

// Set is an immutable set of blocks, placeholders included. The zero value is empty.
type Set struct{ words []uint64 }

// NewSet returns the set of the given blocks.
func NewSet(blocks ...Block) Set {
	var set Set
	for _, b := range blocks {
		if missing := int(b/64) + 1 - len(set.words); missing > 0 {
			set.words = append(set.words, make([]uint64, missing)...)
		}
		set.words[b/64] |= 1 << (b % 64)
	}
	return set
}

// Has reports whether s is a state of a block in the set.
func (set Set) Has(s State) bool { return set.HasBlock(s.Block()) }

// HasBlock reports whether b is in the set.
func (set Set) HasBlock(b Block) bool {
	i := int(b / 64)
	return i < len(set.words) && set.words[i]>>(b%64)&1 != 0
}

// All visits the set's blocks in the order of their numbers.
func (set Set) All() iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for i, word := range set.words {
			for ; word != 0; word &= word - 1 {
				if !yield(Block(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

package block

import (
	"iter"
	"math/bits"
	"strings"

	"hzsh/worldgen/resource"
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

// Matching returns the built-in blocks that a list written in the program names.
// Its words are ids without the namespace, in which one * may stand for any
// text. It panics on a word that names no block.
func Matching(list string) Set {
	var blocks []Block
	for word := range strings.FieldsSeq(list) {
		prefix, suffix, isPattern := strings.Cut(resource.Qualify(word), "*")
		if !isPattern {
			blocks = append(blocks, Must(word))
			continue
		}
		before := len(blocks)
		for b := range builtin.blocks {
			if rest, ok := strings.CutPrefix(builtin.blocks[b].name, prefix); ok && strings.HasSuffix(rest, suffix) {
				blocks = append(blocks, Block(b))
			}
		}
		if len(blocks) == before {
			panic("block: no block is like " + word)
		}
	}
	return NewSet(blocks...)
}

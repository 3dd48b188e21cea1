package world

import (
	"math/bits"
	"sync/atomic"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// Swaps says what replaces each block state, and remembers its latest answers.
// Any number of goroutines may share one.
type Swaps struct {
	decide func(found block.State) (with block.State, replaced bool)
	known  [256]atomic.Uint64 // each a swap, by the low bits of the state found
}

// NewSwaps returns the Swaps of a function that always gives one state the same answer.
func NewSwaps(decide func(found block.State) (with block.State, replaced bool)) *Swaps {
	return &Swaps{decide: decide}
}

// A swap holds the state that is found, then the state that is left, and then three flags.
type swap uint64

const (
	swapFound  swap = 1<<16 - 1
	swapWrites swap = 1 << 32 // perhaps what is there already
	swapKnown  swap = 1 << 33
	swapSimple swap = 1 << 34 // it changes neither a section's count nor a block entity
)

func (s swap) left() block.State { return block.State(s >> 16) }

// is reports whether s is for the state found, and has a flag.
func (s swap) is(found block.State, flag swap) bool { return s&(swapFound|flag) == swap(found)|flag }

// latest returns the swap in a state's slot, which may be for another state.
func (t *Swaps) latest(found block.State) swap { return swap(t.known[uint8(found)].Load()) }

// For returns what replaces a state, if anything does.
func (t *Swaps) For(found block.State) (with block.State, replaced bool) {
	s := t.latest(found)
	if !s.is(found, swapKnown) {
		s = t.learn(found)
	}
	return s.left(), s&swapWrites != 0
}

func (t *Swaps) learn(found block.State) swap {
	s := swap(found) | swap(found)<<16 | swapKnown | swapSimple
	if with, replaced := t.decide(found); replaced {
		s = swap(found) | swap(with)<<16 | swapKnown | swapWrites
		if found.IsAir() == with.IsAir() && !found.Block().HasBlockEntity() {
			s |= swapSimple
		}
	}
	t.known[uint8(found)].Store(uint64(s))
	return s
}

// swapAt replaces one block as ore does, and reports whether it tried to write.
func (r *Region) swapAt(p geom.Pos, swaps *Swaps) bool {
	if !r.CanWrite(p, block.Air) {
		return false
	}
	with, replaced := swaps.For(r.RawBlock(p))
	if replaced {
		r.SetRaw(p, with)
	}
	return replaced
}

// SwapRow replaces blocks as ore does, with CanWrite, RawBlock and SetRaw. It
// goes south from start, with a bit in cells for each block, and reports whether
// it tried to write any.
func (r *Region) SwapRow(start geom.Pos, cells uint32, swaps *Swaps) (wrote bool) {
	direct := !r.Watching(OnRead) // and so nothing is intercepted
	for ; cells != 0; cells &= cells - 1 {
		p := start.Offset(0, 0, int32(bits.TrailingZeros32(cells)))
		c := r.atHand(p)
		if !direct || !r.mayEdit(c) || c.sectionIndex(p.Y) >= uint(len(c.sections)) {
			wrote = r.swapAt(p, swaps) || wrote
			continue
		}
		section := &c.sections[c.sectionIndex(p.Y)]
		at := &section.blocks[p.IndexInSection()]
		s := swaps.latest(*at)
		if !s.is(*at, swapSimple) || s&swapWrites != 0 && section.owner != c.owner {
			wrote = r.swapAt(p, swaps) || wrote
			continue
		}
		if s&swapWrites == 0 {
			continue
		}
		wrote = true
		r.work += writeCost
		r.showWrite(p, *at, s.left(), 0, true)
		if r.mayEdit(c) {
			*at = s.left()
		} else if forked := r.editable(p); forked != nil { // an observer has forked the world
			forked.store(p, s.left())
		}
	}
	return wrote
}

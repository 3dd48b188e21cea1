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
		at := &section.blocks[indexInSection(p)]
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
		} else if c = r.editable(p); c != nil { // an observer has forked the world
			c.store(p, s.left())
		}
	}
	return wrote
}

// The most that Cells can span.
const (
	CellsWidth  = 32
	CellsHeight = 16
)

// Cells is a set of positions near a corner: by x and y, with a bit for each z.
type Cells [CellsWidth][CellsHeight]uint32

// SwapAll is SwapRow for each row of cells, in no set order. It takes only those
// in a box, which must be InView. Nobody may be watching writes.
func (r *Region) SwapAll(corner geom.Pos, cells *Cells, box geom.Box, swaps *Swaps) (wrote bool) {
	before := r.work
	for x := box.Min.X >> 4; x <= box.Max.X>>4; x++ {
		for z := box.Min.Z >> 4; z <= box.Max.Z>>4; z++ {
			for y := box.Min.Y >> 4; y <= box.Max.Y>>4; y++ {
				origin := geom.Pos{X: x << 4, Y: y << 4, Z: z << 4}
				r.swapInSection(corner, cells, geom.Box{
					Min: geom.Pos{X: max(box.Min.X, origin.X), Y: max(box.Min.Y, origin.Y), Z: origin.Z},
					Max: geom.Pos{X: min(box.Max.X, origin.X+15), Y: min(box.Max.Y, origin.Y+15), Z: origin.Z + 15},
				}, swaps)
			}
		}
	}
	return r.work != before
}

// swapInSection is SwapAll for a box that spans one section from north to south.
// It takes four rows at a time, as the end of each loop is hard to predict.
func (r *Region) swapInSection(corner geom.Pos, cells *Cells, box geom.Box, swaps *Swaps) {
	c := r.atHand(box.Min)
	section := &c.sections[c.sectionIndex(box.Min.Y)]
	first, last := box.Min.Sub(corner), box.Max.Sub(corner)
	shift := uint(first.Z+16) % 64
	for y := first.Y; y <= last.Y; y += 4 {
		for x := first.X; x <= last.X; x++ {
			var slab uint64 // 16 bits for each row
			for i, row := range cells[x][y:min(y+4, last.Y+1)] {
				slab |= uint64(uint16(uint64(row)<<16>>shift)) << (16 * uint(i) % 64)
			}
			start := corner.Offset(x, y, first.Z)
			for slab != 0 {
				if section.owner == r.world.owner && r.err == nil {
					var writes int64
					slab, writes = swaps.apply(section.blocks, indexInSection(start), slab)
					r.work += writes * writeCost
					if slab == 0 {
						break
					}
				}
				i := int32(bits.TrailingZeros64(slab))
				slab &= slab - 1
				r.swapAt(start.Offset(0, i>>4, i&15), swaps)
				c = r.atHand(start)
				section = &c.sections[c.sectionIndex(start.Y)]
			}
		}
	}
}

// apply makes simple swaps in a slab of cells that starts at an index, and returns the cells that are left.
func (t *Swaps) apply(blocks *[SectionVolume]block.State, start int32, slab uint64) (left uint64, writes int64) {
	_ = blocks[0]
	for slab != 0 {
		found := blocks[(int(start)+bits.TrailingZeros64(slab)<<4)&(SectionVolume-1)]
		s := t.latest(found)
		if !s.is(found, swapSimple) {
			break
		}
		n := int64(0)
		for with := s.left(); slab != 0; slab &= slab - 1 {
			at := &blocks[(int(start)+bits.TrailingZeros64(slab)<<4)&(SectionVolume-1)]
			if *at != found {
				break
			}
			*at = with
			n++
		}
		if s&swapWrites != 0 {
			writes += n
		}
	}
	return slab, writes
}

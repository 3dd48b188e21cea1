// Package hashset is a set of block positions that iterates in the order of
// Java's HashSet. Trees and vegetation patches walk such sets while they draw,
// so that order decides which block gets which random number.
//
// One case cannot be reproduced. When positions with the very same hash meet in
// a bucket of nine or more, Java orders them by object identity, which is not a
// function of the seed. Here the newer one counts as greater.
package hashset

import (
	"iter"
	"slices"

	"hzsh/worldgen/geom"
)

// Java's thresholds.
const (
	initialBuckets = 16
	longestChain   = 8  // a bucket with more entries becomes a tree,
	minTreeBuckets = 64 // unless the table is smaller than this, and doubles instead
	smallestTree   = 7  // a tree that a doubling leaves smaller is a chain again
)

// A Set is a set of positions. The zero Set is empty and ready to use.
type Set struct {
	buckets []entryID // the head of each bucket's chain
	entries []entry
	nodes   []node
	size    int
	lowest  int     // every bucket before this one is empty
	linked  entryID // those after it are in no bucket until the order is needed
	lengths []uint8 // scratch for crowd
}

// An entryID indexes Set.entries. The first slot is unused, so that 0 means none.
type entryID int32

type entry struct {
	pos  geom.Pos
	hash int32
	next entryID
	node nodeID // its place in the bucket's tree, if the bucket has one
}

func hashOf(p geom.Pos) int32 {
	hash := uint32(p.X + 31*p.Y + 961*p.Z)
	return int32(hash ^ hash>>16)
}

func (s *Set) bucketOf(hash int32) int { return int(hash) & (len(s.buckets) - 1) }

// Reset makes s as good as new, down to the size of the table, which affects
// the order. It keeps the memory.
func (s *Set) Reset() {
	s.buckets = zeroed(s.buckets, initialBuckets)
	s.entries = append(s.entries[:0], entry{})
	s.nodes = s.nodes[:0]
	s.size, s.lowest, s.linked = 0, 0, 0
}

// Len returns the number of positions in s.
func (s *Set) Len() int { return s.size }

// Contains reports whether p is in s.
func (s *Set) Contains(p geom.Pos) bool {
	if s.size == 0 {
		return false
	}
	s.settle()
	for id := s.buckets[s.bucketOf(hashOf(p))]; id != 0; id = s.entries[id].next {
		if s.entries[id].pos == p {
			return true
		}
	}
	return false
}

// Add puts p in s, and reports whether it is new.
func (s *Set) Add(p geom.Pos) bool {
	if s.buckets == nil {
		s.Reset()
	}
	if s.Contains(p) {
		return false
	}
	s.AddNew(p)
	return true
}

// AddNew is a quicker Add, for a position that is known not to be in s. The set
// must have been Reset.
func (s *Set) AddNew(p geom.Pos) {
	s.entries = append(s.entries, entry{pos: p, hash: hashOf(p)})
	s.size++
}

// settle brings the buckets up to date.
func (s *Set) settle() {
	if s.unlinked() > 0 {
		s.linkAll()
	}
}

// relieve deals with a chain that has grown too long.
func (s *Set) relieve(bucket int) {
	if len(s.buckets) < minTreeBuckets {
		s.double()
	} else {
		s.plantTree(bucket)
	}
}

// double doubles the table. Each bucket splits in two, keeping its order.
func (s *Set) double() {
	half := len(s.buckets)
	s.buckets = slices.Grow(s.buckets, half)[:2*half]
	for low, id := range s.buckets[:half] {
		high := low + half
		wasTree := s.entries[id].node != 0
		lowEnd, highEnd := &s.buckets[low], &s.buckets[high]
		for id != 0 {
			e := &s.entries[id]
			if int(e.hash)&half == 0 {
				*lowEnd, lowEnd = id, &e.next
			} else {
				*highEnd, highEnd = id, &e.next
			}
			id = e.next
		}
		*lowEnd, *highEnd = 0, 0
		if wasTree {
			s.mendTree(low, high)
			s.mendTree(high, low)
		}
	}
}

// PopFirst removes and returns the position that [Set.All] would give first, as
// an iterator's next and remove do. The set must not be empty.
func (s *Set) PopFirst() geom.Pos {
	s.settle()
	for s.buckets[s.lowest] == 0 {
		s.lowest++
	}
	first := &s.entries[s.buckets[s.lowest]]
	s.buckets[s.lowest] = first.next
	if first.node != 0 {
		// Removal through an iterator neither turns a small tree back into a
		// chain nor moves the new root to the front.
		s.removeNode(first.node)
	}
	s.size--
	return first.pos
}

// All gives the positions in Java's order. The set must not change meanwhile.
func (s *Set) All() iter.Seq[geom.Pos] {
	return func(yield func(geom.Pos) bool) {
		s.settle()
		for _, id := range s.buckets[s.lowest:] {
			for ; id != 0; id = s.entries[id].next {
				if !yield(s.entries[id].pos) {
					return
				}
			}
		}
	}
}

// AppendTo appends the positions to list in Java's order.
func (s *Set) AppendTo(list []geom.Pos) []geom.Pos {
	for p := range s.All() {
		list = append(list, p)
	}
	return list
}

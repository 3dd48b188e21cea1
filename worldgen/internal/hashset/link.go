package hashset

import "slices"

// linkAll puts the entries that were added since it last ran into their buckets.
func (s *Set) linkAll() {
	if s.linked == 0 && s.linkAtOnce() {
		return
	}
	for size := s.size - s.unlinked(); s.unlinked() > 0; {
		s.linked++
		s.linkEntry(s.linked)
		size++
		if size > capacity(len(s.buckets)) {
			s.double()
		}
	}
}

func (s *Set) unlinked() int { return len(s.entries) - 1 - int(s.linked) }

// capacity returns the most entries that a table holds before it doubles.
func capacity(buckets int) int { return buckets / 4 * 3 }

// linkEntry adds an entry to its bucket, as Java does.
func (s *Set) linkEntry(id entryID) {
	bucket := s.bucketOf(s.entries[id].hash)
	s.lowest = min(s.lowest, bucket)
	end, length := &s.buckets[bucket], 0
	if s.entries[*end].node != 0 {
		s.addToTree(bucket, id)
		return
	}
	for ; *end != 0; end = &s.entries[*end].next {
		length++
	}
	*end = id
	if length >= longestChain {
		s.relieve(bucket)
	}
}

// linkAtOnce fills an empty table that has its final size from the start.
// Doubling keeps each chain in the order of arrival, so the result is the same,
// unless a chain grows too long on the way. Then it reports false.
func (s *Set) linkAtOnce() bool {
	entries, size := s.entries[1:], initialBuckets
	for ; len(entries) > capacity(size); size *= 2 {
		if s.crowd(entries[:capacity(size)+1], size) {
			return false
		}
	}
	if len(entries) > longestChain && s.crowd(entries, size) {
		return false
	}
	s.buckets = zeroed(s.buckets, size)
	for i := len(entries) - 1; i >= 0; i-- {
		head := &s.buckets[s.bucketOf(entries[i].hash)]
		entries[i].next, *head = *head, entryID(i+1)
	}
	s.linked = entryID(len(entries))
	return true
}

// crowd reports whether entries would make too long a chain in a table of some size.
func (s *Set) crowd(entries []entry, size int) bool {
	lengths := zeroed(s.lengths, size)
	s.lengths = lengths
	for i := range entries {
		length := &lengths[int(entries[i].hash)&(size-1)]
		*length++
		if *length > longestChain {
			return true
		}
	}
	return false
}

// zeroed returns n zeros, in the memory of list if they fit.
func zeroed[T any](list []T, n int) []T {
	list = slices.Grow(list[:0], n)[:n]
	clear(list)
	return list
}

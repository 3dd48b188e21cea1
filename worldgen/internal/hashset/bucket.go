package hashset

// Java keeps a crowded bucket as a red-black tree ordered by hash, as well as a
// chain. We never search the tree, but must grow it all the same, because its
// shape orders the chain: a new entry follows its parent, and the root moves to
// the front.

// plantTree gives a bucket a new tree, built in the order of its chain.
func (s *Set) plantTree(bucket int) {
	var root nodeID
	for id := s.buckets[bucket]; id != 0; id = s.entries[id].next {
		s.insertNode(root, id)
		root = s.rootAbove(s.entries[id].node)
	}
	s.moveToFront(bucket, s.nodes[root].entry)
}

// addToTree puts a new entry in a bucket that has a tree.
func (s *Set) addToTree(bucket int, id entryID) {
	root := s.rootAbove(s.entries[s.buckets[bucket]].node)
	parent := &s.entries[s.nodes[s.insertNode(root, id)].entry]
	s.entries[id].next, parent.next = parent.next, id
	s.moveToFront(bucket, s.nodes[s.rootAbove(root)].entry)
}

// mendTree sees to one half of a tree bucket that has just been split. A half
// that got every entry keeps the old tree, if it is large enough for one.
func (s *Set) mendTree(bucket, otherHalf int) {
	length := 0
	for id := s.buckets[bucket]; id != 0; id = s.entries[id].next {
		length++
	}
	whole := s.buckets[otherHalf] == 0
	switch {
	case whole && length == 1:
		// Java moves a lone entry as it is, so it stays a tree of one.
	case length < smallestTree:
		for id := s.buckets[bucket]; id != 0; id = s.entries[id].next {
			s.entries[id].node = 0
		}
	case !whole:
		s.plantTree(bucket)
	}
}

func (s *Set) moveToFront(bucket int, id entryID) {
	link := &s.buckets[bucket]
	for *link != id {
		link = &s.entries[*link].next
	}
	*link = s.entries[id].next
	s.entries[id].next, s.buckets[bucket] = s.buckets[bucket], id
}

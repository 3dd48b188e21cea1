package hashset

// A nodeID indexes Set.nodes. Node 0 stands for no node, and is always black.
type nodeID int32

// A node belongs to a textbook red-black tree.
type node struct {
	entry  entryID
	parent nodeID
	child  [2]nodeID
	red    bool
}

// A side picks a child, so that each case and its mirror image are written once.
type side uint8

const (
	left side = iota
	right
)

func (d side) other() side { return d ^ 1 }

// sideOf says which child of its parent n is.
func (s *Set) sideOf(n nodeID) side {
	if s.nodes[s.nodes[n].parent].child[left] == n {
		return left
	}
	return right
}

func (s *Set) rootAbove(n nodeID) nodeID {
	for s.nodes[n].parent != 0 {
		n = s.nodes[n].parent
	}
	return n
}

// link makes child, which may be none, a child of parent, which may be none.
func (s *Set) link(parent nodeID, d side, child nodeID) {
	if parent != 0 {
		s.nodes[parent].child[d] = child
	}
	if child != 0 {
		s.nodes[child].parent = parent
	}
}

// raise rotates n above its parent.
func (s *Set) raise(n nodeID) {
	parent, d := s.nodes[n].parent, s.sideOf(n)
	s.link(s.nodes[parent].parent, s.sideOf(parent), n)
	s.link(parent, d, s.nodes[n].child[d.other()])
	s.link(n, d.other(), parent)
}

// insertNode adds an entry to the tree at root, and returns the node that it
// was hung from before the tree was rebalanced.
func (s *Set) insertNode(root nodeID, id entryID) (parent nodeID) {
	var d side
	for n := root; n != 0; n = s.nodes[n].child[d] {
		parent, d = n, right
		if s.entries[id].hash < s.entries[s.nodes[n].entry].hash {
			d = left
		}
	}
	if len(s.nodes) == 0 {
		s.nodes = append(s.nodes, node{})
	}
	n := nodeID(len(s.nodes))
	s.nodes = append(s.nodes, node{entry: id, red: true})
	s.entries[id].node = n
	s.link(parent, d, n)
	s.separateReds(n)
	return parent
}

// separateReds restores the rule that the red node n has no red parent.
func (s *Set) separateReds(n nodeID) {
	nodes := s.nodes
	for nodes[nodes[n].parent].red {
		parent := nodes[n].parent
		grandparent := nodes[parent].parent
		nodes[grandparent].red = true
		if uncle := nodes[grandparent].child[s.sideOf(parent).other()]; nodes[uncle].red {
			nodes[parent].red, nodes[uncle].red = false, false
			n = grandparent
			continue
		}
		if s.sideOf(n) != s.sideOf(parent) {
			s.raise(n)
			parent = n
		}
		nodes[parent].red = false
		s.raise(parent)
		return
	}
	if nodes[n].parent == 0 {
		nodes[n].red = false
	}
}

// removeNode takes n's entry out of its tree.
func (s *Set) removeNode(n nodeID) {
	nodes := s.nodes
	if nodes[n].child[left] != 0 && nodes[n].child[right] != 0 {
		successor := nodes[n].child[right]
		for nodes[successor].child[left] != 0 {
			successor = nodes[successor].child[left]
		}
		nodes[n].entry = nodes[successor].entry
		s.entries[nodes[n].entry].node = n
		n = successor
	}
	// Now n has at most one child, and that one is red.
	child := max(nodes[n].child[left], nodes[n].child[right])
	if child == 0 && !nodes[n].red {
		s.makeUpBlack(n)
	}
	nodes[child].red = false
	s.link(nodes[n].parent, s.sideOf(n), child)
}

// makeUpBlack adds a black node to the paths through n, which is about to lose one.
func (s *Set) makeUpBlack(n nodeID) {
	nodes := s.nodes
	for nodes[n].parent != 0 && !nodes[n].red {
		parent, near := nodes[n].parent, s.sideOf(n)
		far := near.other()
		sibling := nodes[parent].child[far]
		nearNephew, farNephew := nodes[sibling].child[near], nodes[sibling].child[far]
		switch {
		case nodes[sibling].red:
			nodes[sibling].red, nodes[parent].red = false, true
			s.raise(sibling)
		case nodes[farNephew].red:
			nodes[sibling].red = nodes[parent].red
			nodes[parent].red, nodes[farNephew].red = false, false
			s.raise(sibling)
			return
		case nodes[nearNephew].red:
			nodes[nearNephew].red, nodes[sibling].red = false, true
			s.raise(nearNephew)
		default:
			nodes[sibling].red = true
			n = parent
		}
	}
	nodes[n].red = false
}

package climate

import (
	"cmp"
	"math"
	"slices"

	"hzsh/worldgen/jmath"
)

// A tree is the game's search tree over the entries of a list, or one of its
// branches or leaves. The order of its leaves breaks ties.
type tree struct {
	box      box // around all that it holds
	children []tree
	biome    Index // of a leaf
	rank     int   // of a leaf, among all the leaves
}

// A sortable is a tree with the centres of its box, which building compares many times.
type sortable struct {
	centres [axisCount]int32
	tree    *tree
	group   []*sortable // what a run holds
}

func newSortable(t *tree) *sortable {
	s := &sortable{tree: t}
	for axis, span := range t.box {
		s.centres[axis] = int32(span.centre())
	}
	return s
}

func newTree(l *list) tree {
	leaves := make([]*sortable, len(l.boxes))
	for i, biome := range indicesOf(l.biomes) {
		leaves[i] = newSortable(&tree{box: l.boxes[i], biome: biome})
	}
	root := grow(leaves, l.edition.fanOut())
	rank := 0
	root.eachLeaf(func(leaf *tree) {
		leaf.rank = rank
		rank++
	})
	return root
}

func (t *tree) eachLeaf(visit func(*tree)) {
	if t.children == nil {
		visit(t)
	}
	for i := range t.children {
		t.children[i].eachLeaf(visit)
	}
}

// grow makes a tree of some leaves as the game does. It cuts them into runs along the
// axis that gives the tightest boxes, and does the same to each run.
func grow(leaves []*sortable, fanOut int) tree {
	if len(leaves) == 1 {
		return *leaves[0].tree
	}
	var children []tree
	if len(leaves) <= fanOut {
		slices.SortStableFunc(leaves, func(a, b *sortable) int { return cmp.Compare(a.magnitude(), b.magnitude()) })
		for _, leaf := range leaves {
			children = append(children, *leaf.tree)
		}
		return branch(children)
	}
	length := 1
	for length*fanOut < len(leaves) {
		length *= fanOut
	}
	var best []*sortable
	bestAxis, leastCost := 0, int64(math.MaxInt64)
	for axis := range axisCount {
		sorted := slices.Clone(leaves)
		slices.SortStableFunc(sorted, byCentres(axis, false))
		if runs, cost := cutRuns(sorted, length); cost < leastCost {
			best = runs
			bestAxis = axis
			leastCost = cost
		}
	}
	slices.SortStableFunc(best, byCentres(bestAxis, true))
	for _, run := range best {
		children = append(children, grow(run.group, fanOut))
	}
	return branch(children)
}

func branch(children []tree) tree {
	t := tree{box: children[0].box, children: children}
	for i := range children {
		t.box.include(&children[i].box)
	}
	return t
}

func (s *sortable) magnitude() (sum int32) {
	for _, centre := range s.centres {
		sum += jmath.Abs(centre)
	}
	return sum
}

// byCentres compares on one axis, and then on those after it, wrapping round.
func byCentres(first int, ignoreSign bool) func(a, b *sortable) int {
	return func(a, b *sortable) int {
		for i := range axisCount {
			axis := (first + i) % axisCount
			x, y := a.centres[axis], b.centres[axis]
			if ignoreSign {
				x, y = jmath.Abs(x), jmath.Abs(y)
			}
			if x != y {
				return cmp.Compare(x, y)
			}
		}
		return 0
	}
}

// cutRuns also returns the sum of the widths of the runs' boxes.
func cutRuns(leaves []*sortable, length int) (runs []*sortable, cost int64) {
	for group := range slices.Chunk(leaves, length) {
		around := &tree{box: group[0].tree.box}
		for _, leaf := range group {
			around.box.include(&leaf.tree.box)
		}
		cost += around.box.width()
		run := newSortable(around)
		run.group = group
		runs = append(runs, run)
	}
	return runs, cost
}

// A match is a leaf, and how far a point is from it.
type match struct {
	leaf     *tree
	distance int64
}

var noMatch = match{distance: math.MaxInt64}

// improve returns the first of the nearest leaves, if that is nearer than best.
func (t *tree) improve(best match, p *point, e *effort) match {
	e.boxes += int64(len(t.children))
	if t.children == nil {
		if distance := t.box.distance(p); distance < best.distance {
			return match{t, distance}
		}
	}
	for i := range t.children {
		child := &t.children[i]
		distance := child.box.distance(p)
		switch {
		case distance >= best.distance:
		case child.children == nil:
			best = match{child, distance}
		default:
			best = child.improve(best, p, e)
		}
	}
	return best
}

// only returns the part of the tree whose leaves pass a test, in the same order.
func (t *tree) only(keep func(leaf *tree) bool) (part tree, ok bool) {
	if t.children == nil {
		return *t, keep(t)
	}
	var children []tree
	for i := range t.children {
		if child, ok := t.children[i].only(keep); ok {
			children = append(children, child)
		}
	}
	switch len(children) {
	case 0:
		return tree{}, false
	case 1:
		return children[0], true
	}
	return branch(children), true
}

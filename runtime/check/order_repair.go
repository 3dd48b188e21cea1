package check

import (
	"cmp"
	"slices"

	"hzsh/worldgen/jsontree"
)

// The game merges the biomes' lists for a step into one order, and crashes if they
// contradict each other. Each list constrains each of its features to come before
// the later ones, so a contradiction is a cycle in the graph of constraints.
//
// An entry that is taken out of a list can always go back in a place that agrees
// with all the other lists. So a repair is a set of entries whose removal leaves no
// cycle, and this file looks for the smallest.

// A list is one biome's features for one step.
type list struct {
	owner    string // the biome
	tag      string // that it lists in place of features, if any
	names    []string
	index    map[string]int // of each name, as the biome has it
	places   map[string]jsontree.Place
	editable bool // it is not the game's own
}

// A constraint is that one feature come before another, with the lists that say so.
type constraint struct {
	before, after string
	lists         []*list
}

// A move takes a feature out of a list, and puts it back after another or in front.
type move struct {
	list        *list
	name, after string
}

// A component is features that are caught in cycles with each other.
type component struct {
	cycle []constraint // the shortest
	moves []move       // that leave no cycle among them
}

// An orderGraph is the constraints that some lists put on some features, once a few
// entries have been taken out of them.
type orderGraph struct {
	lists   []*list
	names   []string // the features, in the order met
	removed []move
	work    int
}

// maxSearchWork bounds the search for the fewest moves, which is NP-hard. Past it,
// the moves are those that a greedy pass found.
const maxSearchWork = 1 << 22

// findRepairs returns the components with cycles in the lists of one step.
func findRepairs(lists []*list) []*component {
	whole := &orderGraph{lists: lists}
	for _, l := range lists {
		whole.names = append(whole.names, l.names...)
	}
	var found []*component
	for _, names := range components(whole.names, whole.successors()) {
		part := &orderGraph{lists: lists, names: names}
		cycle := part.shortestCycle()
		part.repair()
		found = append(found, &component{cycle: cycle, moves: part.removed})
		whole.removed = append(whole.removed, part.removed...)
	}
	rank := whole.ranks()
	for _, c := range found {
		slices.SortFunc(c.moves, func(a, b move) int {
			if a.list != b.list {
				return cmp.Compare(slices.Index(lists, a.list), slices.Index(lists, b.list))
			}
			return cmp.Compare(rank[a.name], rank[b.name])
		})
		for i, m := range c.moves {
			c.moves[i].after = m.predecessor(rank)
		}
	}
	return found
}

// predecessor returns what comes just before the moved feature once its list is in
// order, or "" if it comes first.
func (m move) predecessor(rank map[string]int) string {
	nearest := ""
	for _, other := range m.list.names {
		if rank[other] < rank[m.name] && (nearest == "" || rank[other] > rank[nearest]) {
			nearest = other
		}
	}
	return nearest
}

// remaining returns what is left of each list.
func (g *orderGraph) remaining() [][]string {
	inGraph := map[string]bool{}
	for _, name := range g.names {
		inGraph[name] = true
	}
	removed := map[move]bool{}
	for _, m := range g.removed {
		removed[m] = true
	}
	remaining := make([][]string, len(g.lists))
	for i, l := range g.lists {
		for _, name := range l.names {
			if inGraph[name] && !removed[move{list: l, name: name}] {
				remaining[i] = append(remaining[i], name)
			}
		}
		g.work += len(l.names)
	}
	return remaining
}

// successors gives each feature those that directly follow it in some list.
func (g *orderGraph) successors() edges {
	next := edges{}
	for _, names := range g.remaining() {
		for i := 1; i < len(names); i++ {
			next[names[i-1]] = append(next[names[i-1]], names[i])
		}
	}
	return next
}

// ranks numbers the features in an order that all the lists agree with.
func (g *orderGraph) ranks() map[string]int {
	rank := map[string]int{}
	for i, name := range postorder(g.names, g.successors().from, map[string]bool{}) {
		rank[name] = -i
	}
	return rank
}

// shortestCycle returns the cycle of the fewest constraints, or nil. A constraint may
// skip the features between its two, so that each list shows in it at most once.
func (g *orderGraph) shortestCycle() []constraint {
	const maxStarts = 256
	starts := slices.Concat(components(g.names, g.successors())...)
	remaining := g.remaining()
	var shortest []constraint
	for _, start := range starts[:min(len(starts), maxStarts)] {
		cycle := g.cycleThrough(start, remaining)
		if shortest == nil || len(cycle) < len(shortest) {
			shortest = cycle
		}
		if len(shortest) == 2 {
			break // none is shorter
		}
	}
	for i, c := range shortest {
		for j, names := range remaining {
			if first := slices.Index(names, c.before); first >= 0 && slices.Contains(names[first:], c.after) {
				shortest[i].lists = append(shortest[i].lists, g.lists[j])
			}
		}
	}
	return shortest
}

// cycleThrough searches breadth first for the way back to start, which must have one.
func (g *orderGraph) cycleThrough(start string, remaining [][]string) []constraint {
	cameFrom := map[string]string{}
	queue := []string{start}
	for cameFrom[start] == "" {
		current := queue[0]
		queue = queue[1:]
		for _, names := range remaining {
			g.work += len(names)
			i := slices.Index(names, current)
			if i < 0 {
				continue
			}
			for _, after := range names[i+1:] {
				if cameFrom[after] == "" {
					cameFrom[after] = current
					queue = append(queue, after)
				}
			}
		}
	}
	cycle := []constraint{{before: cameFrom[start], after: start}}
	for name := cameFrom[start]; name != start; name = cameFrom[name] {
		cycle = append(cycle, constraint{before: cameFrom[name], after: name})
	}
	slices.Reverse(cycle)
	return cycle
}

// repair removes as few entries as it can find. A greedy pass gives a first answer,
// and then it searches for each smaller number in turn.
func (g *orderGraph) repair() {
	for cycle := g.shortestCycle(); cycle != nil; cycle = g.shortestCycle() {
		g.removed = append(g.removed, g.candidates(cycle)[0])
	}
	greedy := g.removed
	g.removed = nil
	g.work = 0
	for limit := 1; limit < len(greedy) && g.work < maxSearchWork; limit++ {
		if g.search(limit) {
			return
		}
	}
	g.removed = greedy
}

// search looks for a repair of at most limit more entries.
func (g *orderGraph) search(limit int) bool {
	cycle := g.shortestCycle()
	if cycle == nil {
		return true
	}
	if limit == 0 || g.work > maxSearchWork {
		return false
	}
	for _, m := range g.candidates(cycle) {
		g.removed = append(g.removed, m)
		if g.search(limit - 1) {
			return true
		}
		g.removed = g.removed[:len(g.removed)-1]
	}
	return false
}

// candidates returns entries of which any repair removes one, the most promising
// first. A cycle is broken only when every list that makes one of its constraints
// gives way, so each constraint offers both its ends in the last such list.
func (g *orderGraph) candidates(cycle []constraint) []move {
	breakable := slices.DeleteFunc(slices.Clone(cycle), constraint.isTheGames)
	if len(breakable) == 0 {
		breakable = slices.Clone(cycle)
	}
	slices.Reverse(breakable)
	slices.SortStableFunc(breakable, func(a, b constraint) int { return len(a.lists) - len(b.lists) })
	var moves []move
	for _, c := range breakable {
		l := c.lists[len(c.lists)-1]
		ends := []move{{list: l, name: c.before}, {list: l, name: c.after}}
		if g.conflicts(ends[1]) > g.conflicts(ends[0]) {
			slices.Reverse(ends)
		}
		moves = append(moves, ends...)
	}
	return moves
}

// isTheGames reports whether one of the game's own lists makes the constraint.
func (c constraint) isTheGames() bool {
	return slices.ContainsFunc(c.lists, func(l *list) bool { return !l.editable })
}

// conflicts counts the features that another list has on the other side of an entry.
func (g *orderGraph) conflicts(m move) int {
	count := 0
	for _, name := range m.list.names {
		g.work += len(g.lists)
		comesFirst := m.list.index[m.name] < m.list.index[name]
		disagrees := func(other *list) bool {
			i, hasMoved := other.index[m.name]
			j, hasName := other.index[name]
			return hasMoved && hasName && (i < j) != comesFirst
		}
		if slices.ContainsFunc(g.lists, disagrees) {
			count++
		}
	}
	return count
}

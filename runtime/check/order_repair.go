package check

import (
	"cmp"
	"maps"
	"slices"

	"hzsh/worldgen/jsontree"
)

// A list is one biome's features for one step.
type list struct {
	owner    string // the biome
	tag      string // that it lists in place of features, if any
	names    []string
	index    map[string]int // of each name, as the biome has it
	places   map[string]jsontree.Place
	editable bool // it is not the game's own
}

// A demand is that one feature come before another, with the lists that make it.
type demand struct {
	before, after string
	lists         []*list
}

// A move takes a feature out of a list, and puts it back after another or in front.
type move struct {
	list        *list
	name, after string
}

// A knot is features that are caught in cycles with each other.
type knot struct {
	ring  []demand // the shortest
	moves []move   // that leave no cycle among them
}

// A tangle is some lists, with entries taken out of them. An entry can always go
// back in a place that agrees with all the rest, so a repair is a set of entries
// whose removal leaves no cycle.
type tangle struct {
	lists []*list
	names []string // those that are looked at, in the order met
	out   []move
	work  int
}

// searchWork bounds the search for the fewest moves, which is NP-hard. Past it,
// the moves are those that a greedy pass found.
const searchWork = 1 << 22

// untangle returns the knots in the lists of one step.
func untangle(lists []*list) (knots []*knot) {
	all := &tangle{lists: lists}
	for _, l := range lists {
		all.names = append(all.names, l.names...)
	}
	for _, names := range components(all.names, all.successors()) {
		t := &tangle{lists: lists, names: names}
		k := &knot{ring: t.shortestRing()}
		t.repair()
		k.moves, all.out = t.out, append(all.out, t.out...)
		knots = append(knots, k)
	}
	rank := all.ranks()
	for _, k := range knots {
		slices.SortFunc(k.moves, func(a, b move) int {
			return cmp.Or(slices.Index(lists, a.list)-slices.Index(lists, b.list), rank[a.name]-rank[b.name])
		})
		for i := range k.moves {
			k.moves[i].after = k.moves[i].predecessor(rank)
		}
	}
	return knots
}

// predecessor returns what comes just before the moved feature once its list is in order.
func (m move) predecessor(rank map[string]int) (name string) {
	for _, other := range m.list.names {
		if rank[other] < rank[m.name] && (name == "" || rank[other] > rank[name]) {
			name = other
		}
	}
	return name
}

// chains returns what is left of each list.
func (t *tangle) chains() [][]string {
	wanted, out := map[string]bool{}, map[move]bool{}
	for _, name := range t.names {
		wanted[name] = true
	}
	for _, m := range t.out {
		out[m] = true
	}
	chains := make([][]string, len(t.lists))
	for i, l := range t.lists {
		chains[i] = slices.DeleteFunc(slices.Clone(l.names), func(name string) bool { return !wanted[name] || out[move{list: l, name: name}] })
		t.work += len(l.names)
	}
	return chains
}

// edges gives each feature some others.
type edges map[string][]string

func (e edges) from(name string) []string { return e[name] }

// successors gives each feature those that directly follow it in some list.
func (t *tangle) successors() edges {
	next := edges{}
	for _, chain := range t.chains() {
		for i := 1; i < len(chain); i++ {
			next[chain[i-1]] = append(next[chain[i-1]], chain[i])
		}
	}
	return next
}

// ranks numbers the features in an order that all the lists agree with.
func (t *tangle) ranks() map[string]int {
	rank := map[string]int{}
	for i, name := range finishing(t.names, t.successors().from, map[string]bool{}) {
		rank[name] = -i
	}
	return rank
}

// finishing returns what the starts lead to and is not yet seen, in the order that
// a depth-first search leaves it.
func finishing[T comparable](starts []T, next func(T) []T, seen map[T]bool) (order []T) {
	var visit func(T)
	visit = func(node T) {
		if !seen[node] {
			seen[node] = true
			for _, after := range next(node) {
				visit(after)
			}
			order = append(order, node)
		}
	}
	for _, start := range starts {
		visit(start)
	}
	return order
}

// components returns the strongly connected sets of more than one name, by
// Kosaraju's two passes.
func components(names []string, next edges) (sets [][]string) {
	previous := edges{}
	for _, name := range slices.Sorted(maps.Keys(next)) {
		for _, after := range next[name] {
			previous[after] = append(previous[after], name)
		}
	}
	seen := map[string]bool{}
	for _, name := range slices.Backward(finishing(names, next.from, map[string]bool{})) {
		if set := finishing([]string{name}, previous.from, seen); len(set) > 1 {
			slices.Reverse(set)
			sets = append(sets, set)
		}
	}
	return sets
}

// shortestRing returns the ring of the fewest demands, or nil. A demand may skip
// the features between its two, so that each list shows in it at most once.
func (t *tangle) shortestRing() (shortest []demand) {
	const starts = 256
	tangled := slices.Concat(components(t.names, t.successors())...)
	chains := t.chains()
	for _, start := range tangled[:min(len(tangled), starts)] {
		if ring := t.ringThrough(start, chains); shortest == nil || len(ring) < len(shortest) {
			shortest = ring
		}
		if len(shortest) == 2 {
			break
		}
	}
	for i, d := range shortest {
		for j, chain := range chains {
			if first := slices.Index(chain, d.before); first >= 0 && slices.Contains(chain[first:], d.after) {
				shortest[i].lists = append(shortest[i].lists, t.lists[j])
			}
		}
	}
	return shortest
}

// ringThrough searches breadth first for the way back to start, which must have one.
func (t *tangle) ringThrough(start string, chains [][]string) (ring []demand) {
	cameFrom := map[string]string{}
	for queue := []string{start}; cameFrom[start] == ""; queue = queue[1:] {
		for _, chain := range chains {
			t.work += len(chain)
			if i := slices.Index(chain, queue[0]); i >= 0 {
				for _, after := range chain[i+1:] {
					if cameFrom[after] == "" {
						cameFrom[after], queue = queue[0], append(queue, after)
					}
				}
			}
		}
	}
	for name := start; ring == nil || name != start; name = cameFrom[name] {
		ring = append(ring, demand{before: cameFrom[name], after: name})
	}
	slices.Reverse(ring)
	return ring
}

// repair takes out as few entries as it can find.
func (t *tangle) repair() {
	for ring := t.shortestRing(); ring != nil; ring = t.shortestRing() {
		t.out = append(t.out, t.candidates(ring)[0])
	}
	greedy := t.out
	t.out, t.work = nil, 0
	for limit := 1; limit < len(greedy) && t.work < searchWork; limit++ {
		if t.search(limit) {
			return
		}
	}
	t.out = greedy
}

// search looks for a repair of at most limit more entries.
func (t *tangle) search(limit int) bool {
	ring := t.shortestRing()
	if ring == nil || limit == 0 || t.work > searchWork {
		return ring == nil
	}
	for _, m := range t.candidates(ring) {
		if t.out = append(t.out, m); t.search(limit - 1) {
			return true
		}
		t.out = t.out[:len(t.out)-1]
	}
	return false
}

// candidates returns entries of which any repair takes out one, the most
// promising first. A ring is broken only when every list that makes one of its
// demands gives way, so each demand offers both its ends in the last such list.
func (t *tangle) candidates(ring []demand) (moves []move) {
	ours := slices.DeleteFunc(slices.Clone(ring), func(d demand) bool {
		return slices.ContainsFunc(d.lists, func(l *list) bool { return !l.editable })
	})
	if len(ours) == 0 {
		ours = slices.Clone(ring)
	}
	slices.Reverse(ours)
	slices.SortStableFunc(ours, func(a, b demand) int { return len(a.lists) - len(b.lists) })
	for _, d := range ours {
		l := d.lists[len(d.lists)-1]
		ends := []move{{list: l, name: d.before}, {list: l, name: d.after}}
		if t.quarrels(ends[1]) > t.quarrels(ends[0]) {
			slices.Reverse(ends)
		}
		moves = append(moves, ends...)
	}
	return moves
}

// quarrels counts the features that another list has on the other side of an entry.
func (t *tangle) quarrels(m move) (count int) {
	for _, name := range m.list.names {
		t.work += len(t.lists)
		if slices.ContainsFunc(t.lists, func(other *list) bool {
			i, hasOne := other.index[m.name]
			j, hasOther := other.index[name]
			return hasOne && hasOther && (i < j) != (m.list.index[m.name] < m.list.index[name])
		}) {
			count++
		}
	}
	return count
}

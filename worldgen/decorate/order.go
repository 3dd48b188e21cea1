// Package decorate places biomes' features in chunks, in the game's order and
// with the game's seeds.
//
// A feature's seed depends on its index in one order that is shared by all the
// biomes of a dimension. That is why adding a feature to one biome moves others,
// and why two biomes that disagree about an order crash the game.
package decorate

import (
	"cmp"
	"fmt"
	"slices"

	"hzsh/worldgen/biome"
)

// MaxEntries bounds the entries of all the listings that make one Order.
const MaxEntries = 1 << 20

// A Slot is a feature's position in an Order. With the chunk, it fixes the seed.
type Slot struct{ Step, Index int }

// Compare orders slots as they run.
func (s Slot) Compare(other Slot) int {
	return cmp.Or(cmp.Compare(s.Step, other.Step), cmp.Compare(s.Index, other.Index))
}

// An Order is the features of some biomes, merged into one list for each step.
// It never changes.
type Order struct {
	steps    [][]biome.Entry
	listings []*biome.Listing
	slots    map[string][]Slot // by biome
	first    map[string]Slot   // by feature
}

// NewOrder merges the listings as the game does, for which their order matters.
// Listings that cannot be merged give a *CycleError or a *DuplicateError.
func NewOrder(listings []*biome.Listing) (*Order, error) {
	g, err := newGraph(listings)
	if err != nil {
		return nil, err
	}
	done, ring := g.search()
	if ring != nil {
		return nil, g.describe(ring)
	}
	o := &Order{listings: listings, slots: map[string][]Slot{}, first: map[string]Slot{}}
	for _, listing := range listings {
		for len(o.steps) < len(listing.Steps) {
			o.steps = append(o.steps, nil)
		}
	}
	for _, n := range slices.Backward(done) {
		n.slot.Index = len(o.steps[n.slot.Step])
		o.steps[n.slot.Step] = append(o.steps[n.slot.Step], n.entry)
		if earlier, ok := o.first[n.entry.Name]; !ok || n.slot.Step < earlier.Step {
			o.first[n.entry.Name] = n.slot
		}
	}
	for i, listing := range listings {
		slots := make([]Slot, len(g.chains[i]))
		for j, n := range g.chains[i] {
			slots[j] = n.slot
		}
		o.slots[listing.Biome] = slots
	}
	return o, nil
}

// Steps returns each step's features by index. It must not be changed.
func (o *Order) Steps() [][]biome.Entry { return o.steps }

// Listings returns what was merged. It must not be changed.
func (o *Order) Listings() []*biome.Listing { return o.listings }

// Slots returns where a biome's features are, in the order that they run, and
// whether the biome is one of those merged. The slice must not be changed.
func (o *Order) Slots(biomeID string) ([]Slot, bool) {
	slots, ok := o.slots[biomeID]
	return slots, ok
}

// Find returns the slot of the named feature, in the earliest step that has it.
func (o *Order) Find(name string) (Slot, bool) {
	slot, ok := o.first[name]
	return slot, ok
}

// node is one feature in one step.
type node struct {
	entry biome.Entry
	slot  Slot
	met   int // how many distinct features came before its first mention, in any step
	next  []*node
	state uint8
}

// The states of a node during the search.
const (
	unvisited = iota
	inProgress
	finished
)

func byStepThenMeeting(a, b *node) int {
	return cmp.Or(cmp.Compare(a.slot.Step, b.slot.Step), cmp.Compare(a.met, b.met))
}

// graph has an edge from each feature of a biome to that biome's next one.
type graph struct {
	listings []*biome.Listing
	chains   [][]*node // for each listing, its steps end to end
	nodes    []*node
}

func newGraph(listings []*biome.Listing) (*graph, error) {
	type nodeKey struct{ met, step int }
	g := &graph{listings: listings}
	met, nodes, entries := map[string]int{}, map[nodeKey]*node{}, 0
	for _, listing := range listings {
		var chain []*node
		for step, list := range listing.Steps {
			entries += len(list)
			if entries > MaxEntries {
				return nil, fmt.Errorf("%s: the biomes list more than the limit of %d features in all", listing.Biome, MaxEntries)
			}
			for _, entry := range list {
				if _, ok := met[entry.Name]; !ok {
					met[entry.Name] = len(met)
				}
				key := nodeKey{met[entry.Name], step}
				if nodes[key] == nil {
					nodes[key] = &node{entry: entry, slot: Slot{Step: step}, met: key.met}
					g.nodes = append(g.nodes, nodes[key])
				}
				chain = append(chain, nodes[key])
			}
		}
		for i := 1; i < len(chain); i++ {
			chain[i-1].next = append(chain[i-1].next, chain[i])
		}
		g.chains = append(g.chains, chain)
	}
	slices.SortFunc(g.nodes, byStepThenMeeting)
	for _, n := range g.nodes {
		slices.SortFunc(n.next, byStepThenMeeting)
		n.next = slices.Compact(n.next)
	}
	return g, nil
}

// search goes depth first, and returns the nodes in the order that it finishes
// them, or else a ring. It keeps its own stack, since a chain may be very long.
func (g *graph) search() (done, ring []*node) {
	var path []*node
	var tried []int // for each node of the path, how many of its edges
	for _, root := range g.nodes {
		if root.state == unvisited {
			root.state, path, tried = inProgress, append(path, root), append(tried, 0)
		}
		for top := len(path) - 1; top >= 0; top = len(path) - 1 {
			n := path[top]
			if tried[top] == len(n.next) {
				n.state, done, path, tried = finished, append(done, n), path[:top], tried[:top]
				continue
			}
			next := n.next[tried[top]]
			tried[top]++
			switch next.state {
			case inProgress:
				return nil, path[slices.Index(path, next):]
			case unvisited:
				next.state, path, tried = inProgress, append(path, next), append(tried, 0)
			}
		}
	}
	return done, nil
}

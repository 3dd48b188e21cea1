package decorate

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/biome"
)

// An Edge is one biome's demand that a feature come before another.
type Edge struct {
	Biome         string
	Before, After biome.Entry
}

// A CycleError is biomes that disagree about the order within a step.
type CycleError struct {
	Step int
	Ring []Edge // each edge's After is the next one's Before
}

func (e *CycleError) Error() string {
	const shown = 6
	var demands []string
	for _, edge := range e.Ring[:min(len(e.Ring), shown)] {
		demands = append(demands, fmt.Sprintf("%s puts %s before %s%s", edge.Biome, edge.Before.Name, edge.After.Name, at(edge.Before)))
	}
	if len(e.Ring) > shown {
		demands = append(demands, fmt.Sprintf("and %d more", len(e.Ring)-shown))
	}
	return fmt.Sprintf("feature order cycle in step %d: %s", e.Step, strings.Join(demands, "; "))
}

// A DuplicateError is a feature that is twice in one step of a biome, which the
// game takes for a cycle.
type DuplicateError struct {
	Biome   string
	Step    int
	Indices [2]int
	Entry   biome.Entry // the second mention
}

func (e *DuplicateError) Error() string {
	return fmt.Sprintf("duplicate feature, which the game reports as an order cycle: %s is at indices %d and %d of step %d in %s%s",
		e.Entry.Name, e.Indices[0], e.Indices[1], e.Step, e.Biome, at(e.Entry))
}

func at(entry biome.Entry) string {
	if !entry.Place.Known() {
		return ""
	}
	return " (" + entry.Place.String() + ")"
}

// Duplicates returns every repeat within a step of the listing.
func Duplicates(listing *biome.Listing) []*DuplicateError {
	var duplicates []*DuplicateError
	for step, entries := range listing.Steps {
		first := make(map[string]int, len(entries))
		for i, entry := range entries {
			if earlier, repeat := first[entry.Name]; repeat {
				duplicates = append(duplicates, &DuplicateError{listing.Biome, step, [2]int{earlier, i}, entry})
			} else {
				first[entry.Name] = i
			}
		}
	}
	return duplicates
}

// describe explains why the graph has the ring, as simply as it can.
func (g *graph) describe(ring []*node) error {
	for _, listing := range g.listings {
		if duplicates := Duplicates(listing); len(duplicates) > 0 {
			return duplicates[0]
		}
	}
	// Edges between steps only lead forward, so a ring lies within one step.
	step := ring[0].slot.Step
	ring = shorten(ring)
	edges := map[[2]string]Edge{}
	for _, listing := range slices.Backward(g.listings) {
		if step >= len(listing.Steps) {
			continue
		}
		entries := listing.Steps[step]
		for i := 1; i < len(entries); i++ {
			edges[[2]string{entries[i-1].Name, entries[i].Name}] = Edge{listing.Biome, entries[i-1], entries[i]}
		}
	}
	err := &CycleError{Step: step}
	for i, n := range ring {
		err.Ring = append(err.Ring, edges[[2]string{n.entry.Name, ring[(i+1)%len(ring)].entry.Name}])
	}
	return err
}

// shorten returns the shortest ring through any node of the given one. Of a very
// long ring it tries only the first nodes.
func shorten(ring []*node) []*node {
	const tries = 64
	shortest := ring
	for _, start := range ring[:min(len(ring), tries)] {
		if found := ringThrough(start); len(found) < len(shortest) {
			shortest = found
		}
	}
	return shortest
}

// ringThrough searches breadth first for the way back to start, which must have one.
func ringThrough(start *node) []*node {
	cameFrom := map[*node]*node{}
	for queue := []*node{start}; cameFrom[start] == nil; queue = queue[1:] {
		for _, next := range queue[0].next {
			if cameFrom[next] == nil && next.slot.Step == start.slot.Step {
				cameFrom[next], queue = queue[0], append(queue, next)
			}
		}
	}
	var ring []*node
	for n := cameFrom[start]; n != start; n = cameFrom[n] {
		ring = append(ring, n)
	}
	ring = append(ring, start)
	slices.Reverse(ring)
	return ring
}

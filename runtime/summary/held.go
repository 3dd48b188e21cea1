package summary

import (
	"fmt"
	"slices"

	"hzsh/runtime/console"
)

// Held says how much of a run is there in the end, whichever way a player loads the chunks around it.
type Held struct {
	Orders int `json:"orders"` // that were tried
	Blocks int `json:"blocks"` // of the run's changes, those that held in all of them
	Median int `json:"median"` // of the numbers of orders in which each held
}

// HeldOf is given, for each change of a run, the number of orders in which it held. With no orders it returns nil.
func HeldOf(orders int, byChange []int) *Held {
	if orders == 0 {
		return nil
	}
	h := &Held{Orders: orders, Median: median(byChange)}
	for _, n := range byChange {
		if n == orders {
			h.Blocks++
		}
	}
	return h
}

func median(counts []int) int { return slices.Sorted(slices.Values(counts))[len(counts)/2] }

// Text says in a sentence how many of a run's changes held.
func (h *Held) Text(changes int) string {
	tried := fmt.Sprintf("Tried in %d orders of loading the chunks", h.Orders)
	switch h.Blocks {
	case changes:
		return tried + ", every block is there in the end."
	case 0:
		return fmt.Sprintf("%s, most of these blocks survive in %d of them. What a player finds here depends on the way they came.", tried, h.Median)
	}
	return fmt.Sprintf("%s, %d of %s are there in all. The rest depend on the order, or are covered later.",
		tried, h.Blocks, console.Plural(changes, "block"))
}

// SetHeld is given the orders that were tried, and for each of the Changes in how many it held.
func (p *Placement) SetHeld(orders int, byChange []int) {
	p.Held = HeldOf(orders, byChange)
	if p.Held == nil {
		return
	}
	bySite := make([][]int, len(p.Sites))
	for i, n := range byChange {
		p.Changes[i].HeldIn = &n
		bySite[p.Changes[i].site] = append(bySite[p.Changes[i].site], n)
	}
	for i, held := range bySite {
		p.Sites[i].HeldIn = new(median(held))
	}
}

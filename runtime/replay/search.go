package replay

import (
	"cmp"
	"math"
	"slices"

	"hzsh/runtime/survey"
)

// This file searches the orders. All that matters of an order is which of each two
// neighbours came first, and a save has evidence on nearly every pair alone: their blobs of
// stone and ore overlap, and the later one wins. So the search swaps one pair after another,
// and keeps each swap that leaves fewer misses, until none does.

// A search improves an order of sites.
type search struct {
	model
	order []*site
	limit int // of the model's runs
	jobs  int // the cores to use

	best   []*site
	fewest int // the misses of the wanted chunks in that order
}

// bestOrder returns the order in which the wanted sites had the fewest misses.
func bestOrder(m model, sites []*site, effort Effort, pace survey.Pace) ([]*site, error) {
	f := &search{model: m, limit: effort.runs * len(sites), fewest: math.MaxInt}
	f.jobs = survey.Cores(pace.Jobs)
	f.setOrder(sites)
	if err := f.review(); err != nil {
		return nil, err
	}
	pairs := pairsOf(sites)
	// Each pass reaches one ring further, since the nearest swaps often leave nothing to mend.
	for pass := int32(1); pass <= maxPasses && !f.done(); pass++ {
		improved, err := f.pass(pairs, pass, pace)
		if err != nil {
			return nil, err
		}
		if !improved && pass >= effort.margin {
			break
		}
	}
	return f.best, nil
}

func (f *search) done() bool { return f.fewest == 0 || f.runs >= f.limit }

// A pair is two neighbours.
type pair struct {
	a, b *site
	// tried is the misses that the two had after their last swap was tried. While they
	// have the same, another try would hardly end otherwise.
	tried int
}

func (p *pair) misses() int { return p.a.misses + p.b.misses }

// pairsOf lists the pairs, from the wanted sites outward.
func pairsOf(sites []*site) (pairs []*pair) {
	for _, s := range sites {
		for _, near := range s.around[middle+1:] {
			if near != nil {
				pairs = append(pairs, &pair{a: s, b: near})
			}
		}
	}
	slices.SortStableFunc(pairs, func(p, q *pair) int { return cmp.Compare(p.a.ring+p.b.ring, q.a.ring+q.b.ring) })
	return pairs
}

// maxPasses ends a search that goes round in circles. A swap is judged before its
// consequences have spread, so it can be undone by a later one, at no cost in runs.
const maxPasses = 12

// pass tries to swap each pair that has misses and lies within some rings.
func (f *search) pass(pairs []*pair, rings int32, pace survey.Pace) (improved bool, err error) {
	for _, p := range pairs {
		if max(p.a.ring, p.b.ring) > rings || p.misses() == 0 || p.misses() == p.tried || f.done() {
			continue
		}
		better, err := f.trySwap(p)
		if err != nil {
			return false, err
		}
		improved = improved || better
		p.tried = p.misses()
		pace.Report(int64(min(f.runs, f.limit)), int64(f.limit))
	}
	return improved, f.review()
}

func (f *search) setOrder(order []*site) {
	f.order = order
	for rank, s := range order {
		s.rank = rank
	}
}

// review brings every site up to date, and keeps the order if it is the best so far.
func (f *search) review() error {
	if _, err := f.measure(f.order, f.order); err != nil {
		return err
	}
	misses := 0
	for _, s := range f.order {
		if s.ring == 0 {
			misses += s.misses
		}
	}
	if misses <= f.fewest {
		f.best = f.order
		f.fewest = misses
	}
	return nil
}

func byRank(sites []*site) []*site {
	return slices.SortedFunc(slices.Values(sites), func(a, b *site) int { return a.rank - b.rank })
}

// measure updates some sites, and returns the misses of some others.
func (f *search) measure(update, count []*site) (misses int, err error) {
	for _, s := range byRank(update) {
		if err := f.update(s); err != nil {
			return 0, err
		}
	}
	for _, s := range count {
		s.misses = f.count(s)
		misses += s.misses
	}
	return misses, nil
}

// trySwap puts the later of a pair first, if that leaves fewer misses.
func (f *search) trySwap(p *pair) (better bool, err error) {
	orders := f.swapsOf(p)
	if f.jobs > 1 {
		f.prepare(orders)
	}
	for _, order := range orders {
		better, err = f.try(order)
		if better || err != nil {
			break
		}
	}
	return better, err
}

// swapsOf returns two orders in which a pair is turned. Where a chain of other
// neighbours leads from one to the other, either end of the chain must turn too.
func (f *search) swapsOf(p *pair) (orders [][]*site) {
	first, last := min(p.a.rank, p.b.rank), max(p.a.rank, p.b.rank)
	for _, rearrange := range []func([]*site){advanceLast, delayFirst} {
		order := slices.Clone(f.order)
		rearrange(order[first : last+1])
		orders = append(orders, order)
	}
	return orders
}

// advanceLast moves the last site to just before the first. Of those between, the ones
// that need not follow the first go before both, so that no pair turns but the last's own.
func advanceLast(stretch []*site) {
	last := stretch[len(stretch)-1]
	following := []*site{stretch[0]}
	var free []*site
	for _, s := range stretch[1 : len(stretch)-1] {
		if slices.ContainsFunc(following, func(earlier *site) bool { return s.pos.Distance(earlier.pos) == 1 }) {
			following = append(following, s)
		} else {
			free = append(free, s)
		}
	}
	copy(stretch, slices.Concat(free, []*site{last}, following))
}

// delayFirst is the mirror image of advanceLast.
func delayFirst(stretch []*site) {
	slices.Reverse(stretch)
	advanceLast(stretch)
	slices.Reverse(stretch)
}

// try takes another order if it has fewer misses. It runs only the sites whose
// predecessors are then others; what follows from their effects waits for the review.
func (f *search) try(order []*site) (better bool, err error) {
	moved, touched := f.movedBy(order)
	old := f.order
	before, err := f.measure(moved, touched)
	if err != nil {
		return false, err
	}
	f.setOrder(order)
	after, err := f.measure(moved, touched)
	if err != nil || after < before {
		return true, err
	}
	f.setOrder(old)
	_, err = f.measure(moved, touched) // which finds the old effects again
	return false, err
}

// movedBy returns the sites that another order turns a pair of, and all that they write in.
func (f *search) movedBy(order []*site) (moved, touched []*site) {
	newRank := make([]int, len(order)) // by the present rank
	for rank, s := range order {
		newRank[s.rank] = rank
	}
	for _, s := range order {
		turns := func(near *site) bool {
			return near != nil && (near.rank < s.rank) != (newRank[near.rank] < newRank[s.rank])
		}
		if !slices.ContainsFunc(s.around[:], turns) {
			continue
		}
		moved = append(moved, s)
		for _, near := range s.around {
			if near != nil && !slices.Contains(touched, near) {
				touched = append(touched, near)
			}
		}
	}
	return moved, touched
}

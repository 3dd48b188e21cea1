package diff

import (
	"cmp"
	"errors"
	"slices"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
)

// A dimension whose biomes disagree about the order of their features has no
// indices, and so no seeds: the game crashes instead. Its features are compared
// all the same, so that an author can see what else a repair has changed.

// A Cycle is an order cycle that the old version has, and the new one has not.
type Cycle struct {
	Dimension string `json:"dimension"`
	Error     string `json:"error"`
}

// A roster is the features of one version of a dimension.
type roster struct {
	features []*listed
	cycle    error // why they have no order, if they have none
}

// rosterOf is empty for a version that lacks the dimension.
func rosterOf(r *datapack.Registry, dimension string) (roster, error) {
	if !slices.Contains(r.DimensionIDs(), dimension) {
		return roster{}, nil
	}
	order, err := r.Order(dimension)
	if !isCycle(err) {
		return roster{features: listedIn(order)}, err
	}
	listings, _ := r.Listings(dimension) // they were read to find the cycle
	return roster{unordered(listings), err}, nil
}

func isCycle(err error) bool {
	_, ring := errors.AsType[*decorate.CycleError](err)
	_, duplicate := errors.AsType[*decorate.DuplicateError](err)
	return ring || duplicate
}

// unordered lists each feature of each step once, with its index in the first biome that has it.
func unordered(listings []*biome.Listing) (all []*listed) {
	type key struct {
		name string
		step int
	}
	seen := map[key]*listed{}
	for _, listing := range listings {
		for step, entries := range listing.Steps {
			for index, entry := range entries {
				l := seen[key{entry.Name, step}]
				if l == nil {
					l = load(entry, decorate.Slot{Step: step, Index: index})
					seen[key{entry.Name, step}] = l
					all = append(all, l)
				}
				if !l.inBiome(listing.Biome) {
					l.biomes = append(l.biomes, listing.Biome)
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *listed) int { return a.Step - b.Step })
	return all
}

// inDimension pairs the features of a dimension. A version that has a cycle
// borrows the other's indices. A cycle in the new version is a pair of its own,
// which is broken, and one that only the old version has is returned as repaired.
func (v versions) inDimension(id string) (pairs []*pair, repaired *Cycle, err error) {
	was, oldErr := rosterOf(v.old, id)
	is, newErr := rosterOf(v.new, id)
	if err := cmp.Or(labelled("old", oldErr), labelled("new", newErr)); err != nil {
		return nil, nil, err
	}
	pairs = match(was.features, is.features)
	for _, p := range pairs {
		switch {
		case p.old == nil || p.new == nil || p.old.Step != p.new.Step:
		case was.cycle != nil:
			p.old.Index = p.new.Index
		case is.cycle != nil:
			p.new.Index = p.old.Index
		}
	}
	switch {
	case is.cycle != nil:
		pairs = append(pairs, &pair{name: id, err: labelled("new", is.cycle)})
	case was.cycle != nil:
		repaired = &Cycle{id, was.cycle.Error()}
	}
	return pairs, repaired, nil
}

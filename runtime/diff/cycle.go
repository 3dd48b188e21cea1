package diff

import (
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

// A featureList is the features of one version of a dimension.
type featureList struct {
	features []*listed
	cycle    error // why they have no order, if they have none
}

// featuresOf loads the features of a dimension. A version that lacks the dimension has none.
func featuresOf(r *datapack.Registry, dimension string) (featureList, error) {
	if !slices.Contains(r.DimensionIDs(), dimension) {
		return featureList{}, nil
	}
	order, err := r.Order(dimension)
	if !isCycle(err) {
		return featureList{features: listedIn(order)}, err
	}
	listings, _ := r.Listings(dimension) // they were read to find the cycle
	return featureList{features: unordered(listings), cycle: err}, nil
}

func isCycle(err error) bool {
	_, cycle := errors.AsType[*decorate.CycleError](err)
	_, duplicate := errors.AsType[*decorate.DuplicateError](err)
	return cycle || duplicate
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

// inDimension pairs the features of a dimension. A version that has a cycle takes
// the other's indices. A cycle in the new version is added as a broken pair, and
// one that only the old version has is returned as repaired.
func (v versions) inDimension(id string) (pairs []*pair, repaired *Cycle, err error) {
	older, oldErr := featuresOf(v.old, id)
	newer, newErr := featuresOf(v.new, id)
	if err := firstFailure(oldErr, newErr); err != nil {
		return nil, nil, err
	}
	pairs = match(older.features, newer.features)
	for _, p := range pairs {
		if p.old == nil || p.new == nil || p.old.Step != p.new.Step {
			continue
		}
		if older.cycle != nil {
			p.old.Index = p.new.Index
		} else if newer.cycle != nil {
			p.new.Index = p.old.Index
		}
	}
	if newer.cycle != nil {
		pairs = append(pairs, &pair{name: id, err: labelled("new", newer.cycle)})
	} else if older.cycle != nil {
		repaired = &Cycle{Dimension: id, Error: older.cycle.Error()}
	}
	return pairs, repaired, nil
}

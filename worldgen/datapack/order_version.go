package datapack

import (
	"cmp"
	"slices"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/upgrade"
)

// Whether some biomes have a feature order cycle depends on the version, since the
// game's own biomes have changed, and the upgrade moves an older pack's entries to
// suit them. This file gives the lists as the packs' own versions had them.

// FormatsOf returns the first and the last format for which some biomes were put together:
// those of the packs that define them or, if none does, of all the packs.
func (r *Registry) FormatsOf(listings []*biome.Listing) (first, last upgrade.Format) {
	var firsts, lasts []upgrade.Format
	for _, listing := range listings {
		if file := r.File(Biomes, listing.Biome); file != nil && !file.Pack.Vanilla {
			firsts = append(firsts, file.FirstFormat())
			lasts = append(lasts, file.Pack.WrittenFor)
		}
	}
	if firsts == nil {
		for _, pack := range r.packs {
			if !pack.Vanilla {
				firsts = append(firsts, pack.Lowest)
				lasts = append(lasts, pack.WrittenFor)
			}
		}
	}
	if firsts == nil {
		return upgrade.Current, upgrade.Current
	}
	last = slices.Min(lasts)
	return min(slices.Max(firsts), last), last
}

// ListingsAt returns the lists as the game of a format merged them. It leaves out the
// biomes that the game gained later.
func (r *Registry) ListingsAt(listings []*biome.Listing, format upgrade.Format) []*biome.Listing {
	var former []*biome.Listing
	for _, listing := range listings {
		file := r.File(Biomes, listing.Biome)
		if file == nil {
			former = append(former, listing)
			continue
		}
		if upgrade.Arrival(Biomes, listing.Biome) > format {
			continue
		}
		isLater := file.FirstFormat() > format
		isOlderGame := file.Pack.Vanilla && file.Pack.Format < upgrade.Reordered && format >= upgrade.Reordered
		steps := slices.Clone(listing.Steps)
		for i, step := range steps {
			if !isOlderGame {
				steps[i] = asWritten(step, file)
			}
			if isLater {
				steps[i] = upgrade.FormerStep(steps[i], format, func(e biome.Entry) string { return e.Name })
			}
		}
		former = append(former, &biome.Listing{Biome: listing.Biome, Steps: steps})
	}
	return former
}

// asWritten undoes an upgrade's moves, since entries keep their places in the file.
// Those that come from another file stay where they are.
func asWritten(step []biome.Entry, file *File) []biome.Entry {
	root, err := file.Original()
	if err != nil {
		return step
	}
	isForeign := func(e biome.Entry) bool { return e.Place.Source != root.Place.Source }
	own := slices.DeleteFunc(slices.Clone(step), isForeign)
	slices.SortStableFunc(own, func(a, b biome.Entry) int { return cmp.Compare(a.Place.Offset, b.Place.Offset) })
	written := slices.Clone(step)
	for i, entry := range step {
		if !isForeign(entry) {
			written[i] = own[0]
			own = own[1:]
		}
	}
	return written
}

// mergeListings orders the biomes of a dimension. It fails if the packs' own versions
// would, and only then: where 26.3 alone has a cycle, each list follows their order.
func (r *Registry) mergeListings(listings []*biome.Listing) (*decorate.Order, error) {
	first, last := r.FormatsOf(listings)
	if first == upgrade.Current {
		return decorate.NewOrder(listings)
	}
	former, err := decorate.NewOrder(r.ListingsAt(listings, last))
	if err != nil {
		former, err = decorate.NewOrder(r.ListingsAt(listings, first))
	}
	if err != nil {
		return nil, err
	}
	if order, err := decorate.NewOrder(listings); err == nil {
		return order, nil
	}
	return decorate.NewOrder(following(former, listings))
}

// following sorts each list by an order. What the order lacks goes last.
func following(order *decorate.Order, listings []*biome.Listing) []*biome.Listing {
	type entryKey struct {
		step int
		name string
	}
	fromEnd := map[entryKey]int{}
	for step, entries := range order.Steps() {
		for i, entry := range entries {
			fromEnd[entryKey{step, entry.Name}] = len(entries) - i
		}
	}
	var sorted []*biome.Listing
	for _, listing := range listings {
		steps := slices.Clone(listing.Steps)
		for step, entries := range steps {
			steps[step] = slices.SortedStableFunc(slices.Values(entries), func(a, b biome.Entry) int {
				return cmp.Compare(fromEnd[entryKey{step, b.Name}], fromEnd[entryKey{step, a.Name}])
			})
		}
		sorted = append(sorted, &biome.Listing{Biome: listing.Biome, Steps: steps})
	}
	return sorted
}

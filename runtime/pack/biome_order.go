package pack

import (
	"maps"
	"slices"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/jsontree"
)

// The game crashes unless all the biomes of a dimension agree on the order of the features
// that they share. This file finds the places in a biome's lists that keep them agreed.

// A stepOrder is what some biomes require of one step: for each placed feature,
// those that some biome lists right after it.
type stepOrder map[string][]string

func (e *biomeEditor) orderAmong(biomes []string, step int) stepOrder {
	order := stepOrder{}
	for _, id := range biomes {
		entries, _ := e.entries(id, step) // a broken biome puts nothing in order
		previous := ""
		for _, entry := range entries {
			name := nameOf(entry)
			if name == "" {
				continue
			}
			if previous != "" {
				order[previous] = append(order[previous], name)
			}
			previous = name
		}
	}
	return order
}

// firstFollower returns the index of the first entry that must come after another, or -1.
func (o stepOrder) firstFollower(entries []*jsontree.Node, leader *jsontree.Node) int {
	followers := map[string]bool{}
	for queue := slices.Clone(o[nameOf(leader)]); len(queue) > 0; queue = queue[1:] {
		if !followers[queue[0]] {
			followers[queue[0]] = true
			queue = append(queue, o[queue[0]]...)
		}
	}
	return slices.IndexFunc(entries, func(n *jsontree.Node) bool { return followers[nameOf(n)] })
}

// insert returns a list with an entry as late as it can go, which moves the fewest others.
func (o stepOrder) insert(entries []*jsontree.Node, entry *jsontree.Node) []*jsontree.Node {
	at := o.firstFollower(entries, entry)
	if at < 0 {
		at = len(entries)
	}
	return slices.Insert(slices.Clone(entries), at, entry)
}

func (o stepOrder) allows(entries []*jsontree.Node) bool {
	for i, entry := range entries {
		if o.firstFollower(entries[:i], entry) >= 0 {
			return false
		}
	}
	return true
}

// orderAll brings the biomes that start from another, or have been placed, into line with the
// rest of their dimensions. It moves no feature that a biome has from its source, and none
// at all in a step that agrees already.
func (e *biomeEditor) orderAll() error {
	waiting := slices.DeleteFunc(e.ownBiomes(), func(id string) bool {
		_, hasSource := e.builder.sources[id]
		return !hasSource && !slices.ContainsFunc(e.builder.placements, func(p Placement) bool { return p.Biome == id })
	})
	for ; len(waiting) > 0; waiting = waiting[1:] {
		id := waiting[0]
		settled := slices.DeleteFunc(e.sharingDimension(id), func(other string) bool { return slices.Contains(waiting, other) })
		steps, err := e.steps(id)
		if err != nil {
			return err
		}
		for step := range steps {
			if err := e.orderStep(id, step, e.orderAmong(settled, step)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *biomeEditor) orderStep(biomeID string, step int, order stepOrder) error {
	entries, err := e.entries(biomeID, step)
	if err != nil || order.allows(entries) {
		return err
	}
	// What the source lists depends on the version, so look at what the author added to it.
	inSource := stepOf(e.builder.sources[biomeID].tree, step).Children()
	asWritten := stepOf(e.builder.find(datapack.Biomes, biomeID).tree, step)
	isAdded := func(entry *jsontree.Node) bool {
		isEntry := isNamed(nameOf(entry))
		isWritten := !asWritten.Is(jsontree.Array) || slices.ContainsFunc(asWritten.Items, isEntry)
		return isWritten && !slices.ContainsFunc(inSource, isEntry)
	}
	ordered := slices.DeleteFunc(slices.Clone(entries), isAdded)
	for _, entry := range entries {
		if isAdded(entry) {
			ordered = order.insert(ordered, entry)
		}
	}
	return e.setEntries(biomeID, step, ordered)
}

// stepOf returns one of a biome's sets of features, or nil. The biome may be nil.
func stepOf(biome *jsontree.Node, step int) *jsontree.Node {
	steps := biome.Get("features")
	if !steps.Is(jsontree.Array) || step >= len(steps.Items) {
		return nil
	}
	return steps.Items[step]
}

// neighbours returns the biomes that share a dimension with one, and those that
// the pack defines or has changed, which may yet come to share one.
func (e *biomeEditor) neighbours(biomeID string) []string {
	biomes := e.ownBiomes()
	for key := range e.changed {
		if key.registry == datapack.Biomes {
			biomes = append(biomes, key.id)
		}
	}
	biomes = append(biomes, e.sharingDimension(biomeID)...)
	slices.Sort(biomes)
	return slices.Compact(biomes)
}

// sharingDimension returns the biomes of each dimension that has one, with the pack on top.
func (e *biomeEditor) sharingDimension(biomeID string) (biomes []string) {
	dimensions := e.dimensions()
	for _, id := range slices.Sorted(maps.Keys(dimensions)) {
		if slices.Contains(dimensions[id], biomeID) {
			biomes = append(biomes, dimensions[id]...)
		}
	}
	return biomes
}

// dimensions returns the biomes of each dimension, with the pack on top. It leaves out one that is broken.
func (e *biomeEditor) dimensions() map[string][]string {
	biomes := map[string][]string{}
	for _, id := range e.stack.DimensionIDs() {
		if dimension, err := e.stack.Dimension(id); err == nil {
			biomes[id] = dimension.Biomes
		}
	}
	for _, r := range e.builder.resources {
		if dimension, ok := r.def.(*generator.Dimension); ok {
			biomes[r.id] = dimension.Outline(r.id, e.edition()).Biomes
		}
	}
	maps.Copy(biomes, e.layouts)
	return biomes
}

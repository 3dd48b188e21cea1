package upgrade

import (
	"slices"
	"strings"
)

// This file is what changed in the order of features within a step.

// orderSugarCane moves sugar cane after pumpkins, where vanilla's biomes now
// have it. The old order would form a cycle with theirs.
func (u *upgrader) orderSugarCane(s site) {
	if s.role != biomeRole || !u.declaresBefore(Reordered) {
		return
	}
	for _, step := range itemsOf(s.Get("features")) {
		cane, pumpkin := indexOfName(step, "patch_sugar_cane"), indexOfName(step, "patch_pumpkin")
		if cane < 0 || cane > pumpkin {
			continue
		}
		moveItem(step, cane, pumpkin)
		u.note(Differs, step.Items[pumpkin], "", "vanilla's biomes have had patch_sugar_cane after patch_pumpkin since 1.21.5; "+
			"it is moved to suit, which changes the seeds of both")
	}
}

// moveItem moves one item of a list, so that it ends up at another index.
func moveItem(list *node, from, to int) {
	moved := list.Items[from]
	list.Items = slices.Delete(list.Items, from, from+1)
	list.Items = slices.Insert(list.Items, to, moved)
}

func indexOfName(step *node, name string) int {
	return slices.IndexFunc(step.Items, func(n *node) bool { return nameOf(n) == name })
}

// Reordered is the format from which vanilla's biomes have sugar cane after pumpkins. It is
// specified that 1.21.1 does not and 1.21.11 does; the release is from memory of the game.
const Reordered = v1_21_5

// FormerStep returns one step of a later version's biome as it was at a format: without
// the placed features that came since, and with sugar cane where it stood then.
func FormerStep[Entry any](step []Entry, format Format, id func(Entry) string) []Entry {
	step = slices.DeleteFunc(slices.Clone(step), func(e Entry) bool {
		isRenamed := slices.Contains(leafLitter, strings.TrimSuffix(shorten(id(e)), leafLitterSuffix))
		return Arrival(placedRegistry, id(e)) > format && !isRenamed
	})
	cane := slices.IndexFunc(step, func(e Entry) bool { return shorten(id(e)) == "patch_sugar_cane" })
	if format < Reordered && cane > 0 && shorten(id(step[cane-1])) == "patch_pumpkin" {
		step[cane-1], step[cane] = step[cane], step[cane-1]
	}
	return step
}

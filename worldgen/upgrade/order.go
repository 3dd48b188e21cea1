package upgrade

import "slices"

// This file is what changed in the order of features within a step.

// orderSugarCane moves sugar cane after pumpkins, where vanilla's biomes now
// have it. The old order would form a cycle with theirs.
func (u *upgrader) orderSugarCane(s site) {
	if s.role != biomeRole || !u.declaresBefore(v1_21_11) {
		return
	}
	for _, step := range itemsOf(s.Get("features")) {
		index := func(name string) int {
			return slices.IndexFunc(step.Items, func(n *node) bool { return nameOf(n) == name })
		}
		cane, pumpkin := index("patch_sugar_cane"), index("patch_pumpkin")
		if cane < 0 || cane > pumpkin {
			continue
		}
		moved := step.Items[cane]
		step.Items = slices.Insert(slices.Delete(step.Items, cane, cane+1), pumpkin, moved)
		u.note(Differs, moved, "", "patch_sugar_cane now follows patch_pumpkin, as in vanilla's biomes, which changes the seeds of both")
	}
}

// Reordered is the format from which vanilla's biomes order features that an
// older pack was free to list either way round.
const Reordered = v1_21_5

// FormerOrder returns one step of a biome of today's, rearranged so that it asks
// of other biomes only what it did before Reordered. Sugar cane goes back before
// pumpkins. Two new bushes go last: they stand between features that used to be
// unrelated, such as tall grass and flowers, and so chain them together.
func FormerOrder[Entry any](step []Entry, id func(Entry) string) []Entry {
	index := func(name string) int {
		return slices.IndexFunc(step, func(e Entry) bool { return shorten(id(e)) == name })
	}
	step = slices.Clone(step)
	if cane := index("patch_sugar_cane"); cane > 0 && index("patch_pumpkin") == cane-1 {
		step[cane-1], step[cane] = step[cane], step[cane-1]
	}
	for _, bush := range []string{"patch_bush", "patch_firefly_bush_near_water"} {
		if i := index(bush); i >= 0 {
			step = slices.Concat(step[:i], step[i+1:], step[i:i+1])
		}
	}
	return step
}

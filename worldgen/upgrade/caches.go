package upgrade

import (
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file notes the old behaviour of caches and of interpolated that 26.3
// cannot spell, where a reader would see the difference.

// noteLostBehaviour looks at n as it was written. It is read as r, and will be upgraded for own.
func (w *wirer) noteLostBehaviour(n *node, r reading, own wiring) {
	if w.file.Vanilla {
		return
	}
	r.follow(n, func(n *node, r reading) {
		switch {
		case w.survey.rounds(n, r):
			w.note(Differs, n, "", "flat_cache gave one value to each 4 by 4 columns; "+
				"it is read at every block here, and each column now has its own")
		case typeOf(n) == "cache_2d" && !r.level && has(n, "argument") && w.survey.axesOf(n.Get("argument"))&vertical != 0:
			w.note(Differs, n, "", "cache_2d kept one value for each column, although its input depends on y; "+
				"each height now has its own")
		case lacksCell(n) && r.fixed && r.cell != own.cell && r.grid != cellCorners && !r.level:
			w.note(Differs, n, "", "interpolated passed its input through to climates and surface levels; "+
				"noise settings of 26.3 read this function both for those and for blocks, and it now always interpolates")
		case w.mayLackCopy(n, r):
			w.note(Manual, n, "upgrade again with the game's data",
				"%s is read with other cells or noises than the overworld's, so it may need a copy, "+
					"and there is no game data to take that from", n.Text)
		}
	})
}

// mayLackCopy reports whether n names a function of vanilla's that is not at hand, and that r may want rewired.
func (w *wirer) mayLackCopy(n *node, r reading) bool {
	const alwaysThere = "minecraft:y" // in any version's data
	if !n.Is(jsontree.String) || w.survey.named(n) != nil || w.survey.functions[alwaysThere] != nil {
		return false
	}
	name := resource.Qualify(n.Text)
	unusual := r.legacy || r.cell != usualCell && r.cell != cell{}
	return unusual && resource.InGame(name) && name != alwaysThere && name != "minecraft:zero"
}

// rounds reports whether n, read as r, had its x and z rounded by a flat_cache:
// its own, or one of vanilla's. A pack's other files have their own notes.
func (s *Survey) rounds(n *node, r reading) bool {
	if r.grid != everyBlock {
		return false
	}
	if f := s.named(n); f != nil {
		return f.rounds
	}
	return typeOf(n) == "flat_cache" && s.axesOf(n)&horizontal != 0
}

// vanillaRounds works out f.rounds. Those of 26.3's functions that are a cache
// of columns were a flat_cache.
func (s *Survey) vanillaRounds(f *function) (found bool) {
	reading{wiring: f.wiring}.follow(f.file.Root, func(n *node, r reading) { found = found || s.rounds(n, r) })
	return found || typeOf(f.file.Root) == "cache" && f.axes == horizontal
}

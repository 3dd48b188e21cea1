package upgrade

import "hzsh/worldgen/jsontree"

// This file writes into density functions what they used to take from their
// readers. It runs before the steps, on the old shapes.

// Copies of functions that share their inputs can double with each level, so they are bounded.
const (
	maxCopied      = 200_000   // nodes in one file
	maxCopiedInAll = 4_000_000 // nodes in all the files of a stack
	maxCopyDepth   = 200       // levels of functions above a copy
)

// wireTerrain wires the density functions of the file, if it has any.
func (u *upgrader) wireTerrain() {
	if u.file.Registry == densityRegistry {
		u.wireFunction()
	}
	all := settingsIn(u.file.Registry, u.root)
	var functions []routed
	for _, settings := range all {
		if isOldRouter(settings.Get("noise_router")) {
			functions = append(functions, routedBy(settings, u.file)...)
		}
	}
	if len(functions) == 0 {
		return
	}
	survey := u.stack.Survey()
	share := maxCopiedInAll * len(all) / max(survey.readers, 1)
	w := wirer{upgrader: u, survey: survey, copies: true, budget: min(share, maxCopied)}
	for _, f := range functions {
		w.noteLostBehaviour(f.node, f.reading, f.reading.wiring)
		w.wire(f.node, u.file, f.reading, 0)
	}
}

func (u *upgrader) wireFunction() {
	w := wirer{upgrader: u, survey: u.stack.Survey()}
	own := wiring{cell: usualCell}
	if f := w.survey.functions[u.file.ID]; f != nil {
		own = f.wiring
		for _, r := range f.readings {
			w.noteLostBehaviour(u.root, r, own)
		}
	}
	w.wire(u.root, u.file, reading{wiring: own}, 0)
	if u.root.Is(jsontree.String) && !u.file.Root.Is(jsontree.String) {
		u.root = unary("cache", u.root) // a file cannot be just an id
	}
}

// A wirer wires the functions of one file.
type wirer struct {
	*upgrader
	survey *Survey
	copies bool // only noise settings take copies
	budget int  // the nodes that may still be copied
}

// wire rewrites n, which was written in file, to give what it gave when read as r.
func (w *wirer) wire(n *node, file File, r reading, depth int) {
	if f := w.survey.named(n); f != nil {
		if w.copies && f.misfits[r.wiring] {
			w.copyInto(n, f, r, depth)
		}
		return
	}
	inner := r.inside(n)
	for _, input := range inputsOf(n) {
		w.wire(input, file, inner, depth+1)
	}
	argument := argumentOf(n)
	switch {
	case r.legacy && samplesLegacyNoise(n):
		swapNoise(n)
	case argument == nil:
	case takesCell(n, file) && r.cell == cell{}:
		*n = *argument
	case takesCell(n, file):
		r.cell.setOn(n)
	case r.legacy && isCache(n) && argument.Is(jsontree.Number):
		*n = *argument // so vanilla's shifts become a plain 0, which spares a noise its shifting
	case typeOf(n) == "flat_cache" && w.survey.axesOf(argument)&(vertical|unknownAxes) != 0:
		inner := *argument
		replace(argument, atLevelZero(&inner))
	}
}

// copyInto puts a copy of f in the place of its id. The copy's places lie in f's file.
func (w *wirer) copyInto(reference *node, f *function, r reading, depth int) {
	if f.size > w.budget || depth > maxCopyDepth {
		w.note(Manual, reference, "give these settings density functions of their own",
			"these settings need their own copies of density functions, for their cell sizes or their legacy noises, "+
				"and the copies would be too large; from here on the terrain may differ")
		return
	}
	w.budget -= f.size
	*reference = *f.file.Root.Clone()
	w.wire(reference, f.file, r, depth+1)
}

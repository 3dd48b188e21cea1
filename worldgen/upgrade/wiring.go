package upgrade

import "hzsh/worldgen/jsontree"

// This file writes into density functions what they used to take from their
// readers. It runs before the steps, on the old shapes.

// wireTerrain wires the density functions of the file, if it has any. It prepares its noises too.
func (u *upgrader) wireTerrain() {
	u.walk(u.fitOctaves)
	if u.file.Registry == densityRegistry {
		u.wireFunction()
	}
	var functions []routed
	for _, settings := range settingsIn(u.file.Registry, u.root) {
		if isOldRouter(settings.Get("noise_router")) {
			functions = append(functions, routedBy(settings, u.file)...)
		}
	}
	if len(functions) == 0 {
		return
	}
	w := wirer{upgrader: u, survey: u.stack.Survey(), copies: true}
	for _, f := range functions {
		w.noteLostBehaviour(f.node, f.reading, f.reading.wiring)
		w.wire(f.node, u.file, f.reading)
	}
}

func (u *upgrader) wireFunction() {
	w := wirer{upgrader: u, survey: u.stack.Survey()}
	own := wiring{cell: usualCell}
	if u.copiedFor != nil {
		own = *u.copiedFor
		w.copies = true
	} else if f := w.survey.functions[u.file.ID]; f != nil {
		own = f.wiring
		for _, r := range f.readings {
			w.noteLostBehaviour(u.root, r, own)
		}
	}
	w.wire(u.root, u.file, reading{wiring: own})
	if u.root.Is(jsontree.String) && !u.file.Root.Is(jsontree.String) {
		u.root = unary("cache", u.root) // a file cannot be just an id
	}
}

// A wirer wires the functions of one file.
type wirer struct {
	*upgrader
	survey *Survey
	copies bool // only noise settings, and copies themselves, take copies
}

// wire rewrites n, which was written in file, to give what it gave when read as r.
func (w *wirer) wire(n *node, file File, r reading) {
	if f := w.survey.named(n); f != nil {
		if w.copies && f.misfits[r.wiring] {
			w.takeCopy(n, f, r)
		}
		return
	}
	inner := r.inside(n)
	for _, input := range inputsOf(n) {
		w.wire(input, file, inner)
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

package upgrade

import (
	"fmt"
	"regexp"

	"hzsh/worldgen/jsontree"
)

// A function's own file is upgraded for one wiring. For each other wiring there is one
// copy of it, with an id of its own, however many functions name it.

// A functionCopy is a function as some noise settings need it.
type functionCopy struct {
	of     *function
	wiring wiring
}

// maxWrittenInPlace is the most JSON values in a copy that is not worth a file.
const maxWrittenInPlace = 24

// isBrief reports whether f's copies are written in the place of its id. It names no
// other function, so they cannot multiply.
func (f *function) isBrief() bool { return !f.hasInputs && f.size <= maxWrittenInPlace }

// nameCopy gives an id that no file has to the copy of f for a wiring.
func (s *Survey) nameCopy(f *function, w wiring) {
	c := functionCopy{f, w}
	if s.copyIDs[c] == "" {
		s.addCopy(c, f.file.ID+w.suffix())
	}
}

func (s *Survey) addCopy(c functionCopy, base string) string {
	name := base
	for n := 2; s.functions[name] != nil || s.copies[name].of != nil; n++ {
		name = fmt.Sprint(base, "_", n)
	}
	s.copies[name] = c
	s.copyIDs[c] = name
	return name
}

// nameSpawnFunctions gives a copy to each function that is written out in an old router and that a
// spawn target limits, since 26.3 wants an id there.
func (s *Survey) nameSpawnFunctions(settings *node, file File) {
	router := settings.Get("noise_router")
	if file.lowest() >= Current || !isOldRouter(router) {
		return
	}
	named := map[string]string{}
	for _, target := range itemsOf(settings.Get("spawn_target")) {
		for _, m := range target.Members {
			key := climateKeys[m.Key]
			if key == "" || !has(router, key) || router.Get(key).Is(jsontree.String) {
				continue
			}
			// A constant is the same everywhere, but a noise can leave even the usual range.
			if router.Get(key).Is(jsontree.Number) && admitsAnyClimate(m.Value) {
				continue
			}
			if named[key] == "" {
				own := file
				own.Registry = densityRegistry
				own.Root = router.Get(key)
				c := functionCopy{&function{file: own, inRouter: true}, wiring{legacy: swapsNoises(settings, file)}}
				named[key] = s.addCopy(c, file.ID+"/spawn_"+key)
			}
			s.spawnIDs[m.Value.Place] = named[key]
		}
	}
}

// spawnSuffix matches what nameSpawnFunctions adds to the id of a file.
var spawnSuffix = regexp.MustCompile(`/spawn_(temperature|vegetation|continents|erosion|ridges)(_\d+)?$`)

// suffix ends the id of a copy.
func (w wiring) suffix() string {
	text := fmt.Sprintf("_in_cells_%dx%d", w.cell.xz, w.cell.y)
	if w.cell == (cell{}) {
		text = "_uninterpolated"
	}
	if w.legacy {
		text += "_legacy"
	}
	return text
}

// copySuffix matches the end of a copy's id. Its group is the suffix of the wiring.
var copySuffix = regexp.MustCompile(`((?:_in_cells_\d+x\d+|_uninterpolated)(?:_legacy)?)(?:_\d+)?$`)

// takeCopy turns a reference to f into one to its copy, or into the copy itself.
func (w *wirer) takeCopy(reference *node, f *function, r reading) {
	if f.isBrief() {
		*reference = *f.file.Root.Clone()
		w.wire(reference, f.file, r)
		return
	}
	reference.Text = w.survey.copyIDs[functionCopy{f, r.wiring}]
}

// Copy returns a density function that has no file, although the upgraded noise settings
// of an older pack name it, and the id of the function that it is a copy of. Its places
// lie in that function's file. The original is empty for a function that stood in the
// settings themselves. The tree is nil if id names no copy.
func Copy(id string, stack Stack) (tree *jsontree.Node, original string) {
	c, ok := stack.Survey().copies[id]
	if !ok {
		return nil, ""
	}
	u := newUpgrader(c.of.file, stack)
	u.copiedFor = &c.wiring
	u.rewrite()
	inheritPlaces(u.root, c.of.file.Root.Place)
	if c.of.inRouter {
		return u.root, ""
	}
	return u.root, c.of.file.ID
}

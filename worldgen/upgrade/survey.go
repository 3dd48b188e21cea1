package upgrade

import (
	"cmp"
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// A Survey is what the density functions of a stack have to do with each other
// and with its noise settings. Making one reads all those files, so a stack
// should make it once, and only when asked. It never changes afterwards.
//
// Each function's file is upgraded for one wiring. Noise settings that need
// another take a copy of the function.
type Survey struct {
	functions map[string]*function
	copies    map[string]functionCopy // by id
	copyIDs   map[functionCopy]string
	spawnIDs  map[jsontree.Place]string // by the place of a range in a spawn target: see nameSpawnFunctions
}

// A function is the topmost file of a density function.
type function struct {
	file      File
	size      int // in nodes
	users     []*function
	hasInputs bool // whether it names other functions
	inRouter  bool // whether it has no file, and stands in noise settings

	axes     axes
	rounds   bool // whether it is vanilla's, and gave one value to each 4 by 4 columns
	readings []reading
	wiring   wiring          // that its own file is upgraded for
	misfits  map[wiring]bool // of its readings, those that its own file does not serve
}

// holdersOfSettings are the registries whose files can be or hold noise settings.
var holdersOfSettings = []string{settingsRegistry, dimensionRegistry, presetRegistry}

// NewSurvey surveys a stack. The time that it takes grows with the size of the
// files, however they name each other.
func NewSurvey(stack Stack) *Survey {
	s := &Survey{functions: map[string]*function{}, copies: map[string]functionCopy{}, copyIDs: map[functionCopy]string{}}
	s.spawnIDs = map[jsontree.Place]string{}
	var all []*function
	for _, file := range originals(stack, densityRegistry) {
		f := &function{file: file, axes: unknownAxes, wiring: wiring{cell: usualCell}}
		s.functions[file.ID] = f
		all = append(all, f)
	}
	for _, registry := range holdersOfSettings {
		for _, file := range originals(stack, registry) {
			s.addSettings(file)
			for _, settings := range settingsIn(registry, file.Root) {
				s.nameSpawnFunctions(settings, file)
			}
			// A pack's functions are what its own settings make of them, even when those are overridden.
			for _, lower := range stack.Overridden(registry, file.ID) {
				s.addSettings(lower)
			}
		}
	}
	ordered := s.inputsFirst(all)
	for _, f := range slices.Backward(ordered) {
		for _, r := range f.readings {
			r.follow(f.file.Root, s.addReading)
		}
	}
	for _, f := range ordered {
		s.describe(f)
	}
	return s
}

func originals(stack Stack, registry string) (files []File) {
	for _, id := range stack.IDs(registry) {
		if file, ok := stack.Original(registry, id); ok {
			files = append(files, file)
		}
	}
	return files
}

// named returns the function whose id n holds, or nil.
func (s *Survey) named(n *node) *function {
	if !n.Is(jsontree.String) {
		return nil
	}
	return s.functions[resource.Qualify(n.Text)]
}

func (s *Survey) addSettings(file File) {
	for _, settings := range settingsIn(file.Registry, file.Root) {
		for _, f := range routedBy(settings, file) {
			f.reading.follow(f.node, s.addReading)
		}
	}
}

func (s *Survey) addReading(n *node, r reading) {
	if f := s.named(n); f != nil && !slices.Contains(f.readings, r) {
		f.readings = append(f.readings, r)
	}
}

// inputsFirst puts each function after those that it names. It leaves out those
// that lead to a cycle, which are thus never copied: the decoder refuses them.
func (s *Survey) inputsFirst(all []*function) (ordered []*function) {
	waiting := map[*function]int{}
	for _, f := range all {
		reading{}.follow(f.file.Root, func(n *node, _ reading) {
			if input := s.named(n); input != nil {
				input.users = append(input.users, f)
				f.hasInputs = true
				waiting[f]++
			}
		})
		if waiting[f] == 0 {
			ordered = append(ordered, f)
		}
	}
	for i := 0; i < len(ordered); i++ {
		for _, user := range ordered[i].users {
			waiting[user]--
			if waiting[user] == 0 {
				ordered = append(ordered, user)
			}
		}
	}
	return ordered
}

// describe fills in f, whose inputs have been described.
func (s *Survey) describe(f *function) {
	root := f.file.Root
	f.size = sizeOf(root)
	f.axes = s.axesOf(root)
	f.rounds = f.file.Vanilla && s.vanillaRounds(f)
	// Vanilla's files stay as 26.3 has them, whatever a pack does with them.
	// Nor does a higher pack decide for a lower one, which is upgraded without it.
	deciding := slices.DeleteFunc(slices.Clone(f.readings), func(r reading) bool { return r.layer > f.file.Layer })
	if len(deciding) > 0 && !f.file.Vanilla && f.file.lowest() < Current {
		f.wiring = chooseWiring(deciding)
	}
	f.misfits = map[wiring]bool{}
	for _, r := range f.readings {
		f.misfits[r.wiring] = !s.fits(root, f.file, r, reading{wiring: f.wiring})
		if f.misfits[r.wiring] && !f.isBrief() {
			s.nameCopy(f, r.wiring)
		}
	}
}

// chooseWiring serves first the readers that cannot take a copy. Its other
// preferences only make functions that share their readers choose alike.
func chooseWiring(readings []reading) wiring {
	rank := func(r reading) int {
		switch {
		case r.fixed:
			return 2
		case r.cell == usualCell:
			return 1
		}
		return 0
	}
	best := slices.MaxFunc(readings, func(a, b reading) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.cell.xz, b.cell.xz), cmp.Compare(a.cell.y, b.cell.y))
	})
	return wiring{best.cell, !slices.ContainsFunc(readings, func(r reading) bool { return !r.legacy })}
}

// fits reports whether n, in a file that is upgraded for one reading, is what another wants.
func (s *Survey) fits(n *node, file File, want, upgraded reading) bool {
	if f := s.named(n); f != nil {
		return !f.misfits[want.wiring]
	}
	if want.cell != upgraded.cell && takesCell(n, file) || want.legacy != upgraded.legacy && samplesLegacyNoise(n) {
		return false
	}
	want = want.inside(n)
	upgraded = upgraded.inside(n)
	return !slices.ContainsFunc(inputsOf(n), func(input *node) bool { return !s.fits(input, file, want, upgraded) })
}

package upgrade

import (
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// Terrain goes back in two passes. This one looks at other files. It writes out what the
// target has no file for, and replaces each function that the target lacks by an expression of
// the same value, still with 26.3's keys. The steps then rename the types and the keys.

const (
	materialRuleRegistry      = "worldgen/material_rule"
	materialConditionRegistry = "worldgen/material_condition"
)

// The limits on what one file may grow to. Ids that are written out can multiply, or form a cycle.
const (
	maxTerrainParts = 200_000
	maxTerrainDepth = 1000
)

// A terrainWriter rewrites the terrain in one file. Its methods never change the
// nodes that they are given, which may be the Library's.
type terrainWriter struct {
	*writer
	parts, depth int
	refusals     int // counts those too that repeat an earlier note
	comparisons  int
	axes         map[*node]axes
	rounding     map[string]bool  // by the id of a function: see roundsColumns
	functions    map[string]*node // by id, since the Library makes a copy anew each time
	functionIDs  []string
}

func (w *writer) downgradeTerrain() {
	t := &terrainWriter{writer: w, axes: map[*node]axes{}, rounding: map[string]bool{}, functions: map[string]*node{}}
	switch w.file.Registry {
	case materialRuleRegistry, materialConditionRegistry:
		t.dropFile()
	case densityRegistry:
		t.writeFunctionFile()
	case noiseRegistry:
		t.dropNetherNoise()
	}
	for _, dimension := range dimensionsIn(w.file.Registry, w.file.Root) {
		t.noteCarvedLava(dimension.Get("generator"))
	}
	for _, settings := range settingsIn(w.file.Registry, w.file.Root) {
		if settings.Get("noise_router").Is(jsontree.Object) && has(settings, "material_rule") {
			t.writeSettings(settings)
		}
	}
}

// lacksID reports whether one of the game's ids came after the target.
func (w *writer) lacksID(registry, name string) bool { return w.before(Arrival(registry, name)) }

// dropFile leaves out a file that is written out wherever it is named. If it
// overrides one of the game's, then the game's own files that lead to it must be written too.
func (t *terrainWriter) dropFile() {
	t.file.Root = nil
	if !resource.InGame(t.file.ID) || !t.Library.Defines(t.file.Registry, t.file.ID) {
		return
	}
	if t.Library.Tree(settingsRegistry, resource.Qualify("overworld")) == nil {
		t.cannot(object(), "write it again with the game's data",
			"%s has no %s, so the game's noise settings must be written in its place, and they are not at hand",
			t.Format.Version(), t.file.ID)
	}
	t.writeUsers(densityRegistry)
	t.writeUsers(settingsRegistry)
}

func (t *terrainWriter) writeUsers(registry string) {
	for _, name := range t.Library.IDs(registry) {
		if t.Library.Defines(registry, name) || t.lacksID(registry, name) {
			continue
		}
		user := t.Library.Tree(registry, name)
		if !t.leadsToFile(user, map[string]bool{}) {
			continue
		}
		files, notes := t.Write(Resource{registry, name, user})
		t.needed = append(t.needed, files...)
		for _, note := range notes {
			t.notes = addNote(t.notes, note)
		}
	}
}

// leadsToFile reports whether n names the file that is being written, or a function or a rule that does.
func (t *terrainWriter) leadsToFile(n *node, seen map[string]bool) bool {
	for part := range n.All() {
		if !part.Is(jsontree.String) {
			continue
		}
		name := resource.Qualify(part.Text)
		if name == t.file.ID {
			return true
		}
		if seen[name] {
			continue
		}
		seen[name] = true
		for _, registry := range []string{densityRegistry, materialRuleRegistry, materialConditionRegistry} {
			if t.leadsToFile(t.Library.Tree(registry, name), seen) {
				return true
			}
		}
	}
	return false
}

// named returns the file whose id n holds, or nil.
func (t *terrainWriter) named(registry string, n *node) *node {
	if !n.Is(jsontree.String) {
		return nil
	}
	return t.Library.Tree(registry, resource.Qualify(n.Text))
}

// functionNamed is named for a density function. It gives the same node each time.
func (t *terrainWriter) functionNamed(n *node) *node {
	if !n.Is(jsontree.String) {
		return nil
	}
	root, ok := t.functions[n.Text]
	if !ok {
		root = t.named(densityRegistry, n)
		t.functions[n.Text] = root
	}
	return root
}

// contentOf is named for an id that must be written out.
func (t *terrainWriter) contentOf(registry string, n *node) *node {
	content := t.named(registry, n)
	if content == nil {
		t.cannot(n, "correct the id, or write again with the pack or the game's data that defines it",
			"%s must be written out for %s, and nothing defines it", n.Text, t.Format.Version())
	}
	return content
}

// isFile reports whether a function has a file, which the upgrade's copies have not.
func (t *terrainWriter) isFile(name string) bool {
	if t.functionIDs == nil {
		t.functionIDs = t.Library.IDs(densityRegistry)
	}
	_, found := slices.BinarySearch(t.functionIDs, name)
	return found
}

// enter counts one more part of the result, and reports false if that is too many.
// Otherwise the caller must leave.
func (t *terrainWriter) enter() bool {
	if t.parts > maxTerrainParts {
		return false
	}
	t.parts++
	if t.parts > maxTerrainParts || t.depth == maxTerrainDepth {
		t.parts = maxTerrainParts + 1
		t.cannot(object(), "look for ids that name each other, or use fewer of the functions and rules that are new in 26.3",
			"written out for %s, this has more than %d parts or %d levels", t.Format.Version(), maxTerrainParts, maxTerrainDepth)
		return false
	}
	t.depth++
	return true
}

func (t *terrainWriter) leave() { t.depth-- }

func (t *terrainWriter) cannot(n *node, fix, format string, args ...any) {
	t.refusals++
	t.note(Unwritable, n, fix, format, args...)
}

// refused refuses a function, and returns one to stand in its place.
func (t *terrainWriter) refused(n *node, since Format, what, fix string) *node {
	t.refusals++
	t.refuse(n, since, what, fix)
	return decimal(0)
}

// canRead reports whether the target can have a function and read it as r. It leaves no note, unless the file has grown too large.
func (t *terrainWriter) canRead(n *node, r reader) bool {
	notes, refusals := slices.Clone(t.notes), t.refusals
	t.newTraversal(t.checkReading).follow(n, r)
	t.function(n, r)
	if t.parts <= maxTerrainParts {
		t.notes = notes
	}
	return t.refusals == refusals
}

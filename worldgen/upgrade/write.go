package upgrade

import (
	"cmp"
	"fmt"
	"slices"

	"hzsh/worldgen/jsontree"
)

// A Resource is one JSON file, named by 26.3's folder and an id with its namespace.
type Resource struct {
	Registry, ID string
	Root         *jsontree.Node
}

// A Library is what [Write] may look up: the pack that is being written, on top of the
// packs and the game's data that it builds on. It speaks of 26.3's registries and ids.
type Library interface {
	// Tree returns the topmost file for id as 26.3 would have it, or nil. It must not be changed.
	Tree(registry, id string) *jsontree.Node
	// Defines reports whether a pack other than the game's own has a file for id.
	Defines(registry, id string) bool
	// IDs returns the ids of a registry, sorted.
	IDs(registry string) []string
	// Tag returns the members of a tag, with nested tags expanded.
	Tag(registry, id string) ([]string, error)
	// AsWritten returns the same files before their upgrade.
	AsWritten() Stack
}

// A Target is a version to write for.
type Target struct {
	Format  Format
	Library Library
}

// Write is the reverse of [Apply]: it returns a file of 26.3 as the target's version would have it.
// It never alters file.Root.
//
// The first of the files is the one given, under the id that it has in that version. Its Root is
// nil if that version has no such file, because whatever names it has it written out. Any others are
// files that the first one needs. If several calls give files for one tag, their members add up.
//
// A note of the kind Unwritable says that the version cannot express the file. The files are then of no use.
func (t Target) Write(file Resource) (files []Resource, notes []Note) {
	w := t.newWriter(file)
	switch {
	case t.Format == Current:
		w.walk(w.stageSpreads)
		w.restoreIDs()
	case file.Registry == providerRegistry || file.Registry == tagRegistryPrefix+providerRegistry:
		w.file.Root = nil
	case w.overridesNothing():
		w.file.Root = nil
		w.noteNothingToOverride()
	case !w.writeWholes():
		w.rewrite()
		w.file.ID = w.formerID(file.Registry, file.ID)
	}
	return append([]Resource{w.file}, w.needed...), w.notes
}

// A writer rewrites a copy of one file for an older version.
type writer struct {
	Target
	file   Resource
	given  string         // the file's id in 26.3
	place  jsontree.Place // of the file as a whole
	needed []Resource     // other files, already in the target's form
	notes  []Note

	writtenOut int // JSON values that were copied in
	partsNamed int

	noStates map[*node]bool // objects with an "id" that is no block's
	flowers  map[*node]bool // placed features whose feature is written out, and grows from bone meal
	rejoined map[*node]bool // placed features that name vanilla's features as the target does
}

func (t Target) newWriter(file Resource) *writer {
	return &writer{
		Target: t, file: Resource{file.Registry, file.ID, file.Root.Clone()}, given: file.ID, place: file.Root.Place,
		noStates: map[*node]bool{}, flowers: map[*node]bool{}, rejoined: map[*node]bool{},
	}
}

// rewrite goes over the file several times. Until the steps are undone, it has the shapes of 26.3.
func (w *writer) rewrite() {
	w.downgradeEnvironment()
	w.downgradeTerrain()
	if w.file.Root == nil {
		return
	}
	w.writeTag()
	w.walk(w.recompose)
	w.walk(w.stageSpreads)
	w.walk(w.retag)
	w.walk(w.undo)
	if w.file.Root != nil {
		w.walk(w.refuseNewer)
		w.restoreIDs()
	}
}

// walk visits the objects of the file, outermost first. It goes on into whatever visit leaves there.
func (w *writer) walk(visit func(site)) { walker{before: visit}.file(w.file.Registry, w.file.Root) }

// before reports whether the target is older than a format.
func (w *writer) before(format Format) bool { return w.Format < format }

// undo takes back the steps that came after the target.
func (w *writer) undo(s site) {
	for _, substitute := range substitutes {
		if w.before(substitute.since) && !s.inMod {
			substitute.apply(w, s)
		}
	}
	for _, step := range slices.Backward(steps) {
		if step.undo != nil && w.before(step.since) {
			step.undo(w, s)
		}
	}
}

// substitutes do without something new, which took the place of nothing and so has no step. They
// are tried before the steps are undone.
var substitutes = []struct {
	since Format
	apply func(*writer, site)
}{
	{v26_3, undoChance},
	{v26_3, (*writer).undoRandomBlock},
	{v26_3, (*writer).undoAnyOf},
	{v26_1, (*writer).unguardAlteredGround},
	{v26_1, (*writer).undoTrapezoid},
	{v26_1, undoLargeCount},
	{v1_21_4, undoScheduleTick},
}

func (w *writer) note(kind NoteKind, n *node, fix, format string, args ...any) {
	w.notes = addNote(w.notes, Note{Kind: kind, Place: cmp.Or(n.Place, w.place), Message: fmt.Sprintf(format, args...), Fix: fix})
}

// refuse says that the target cannot express n, which what names and which came with a format.
func (w *writer) refuse(n *node, since Format, what, fix string) {
	w.note(Unwritable, n, fix, "%s is new in %s", what, since.Version())
}

package upgrade

import (
	"fmt"
	"path"
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file gives the short forms of 26.3 the long ones that the steps can undo.

// spellOut does so for the fields of s.
func (w *writer) spellOut(s site) {
	if s.inMod || s.role == poolRole || s.role == densityRole || s.key == "properties" {
		return
	}
	for _, m := range s.Members {
		switch {
		case holdsProvider(s, m.Key):
			w.spellOutProvider(m.Value)
		case holdsState(s, m.Key):
			for _, state := range itemsOf(m.Value) {
				spellOutState(state)
			}
		}
	}
	switch {
	case s.role == otherRole && typeOf(s.node) == "weighted":
		for _, entry := range itemsOf(s.Get("entries")) {
			spellOutState(entry.Get("data"))
		}
	case s.isFeature("template"):
		for _, entry := range itemsOf(s.Get("templates")) {
			w.noStates[entry.Get("data")] = true
		}
	case s.isFeature("simple_random_selector"), s.isFeature("sequence"), s.isFeature("overlay"):
		w.spellOutSet(s.Get("features"))
	case s.role == biomeRole:
		for _, step := range itemsOf(s.Get("features")) {
			w.spellOutSet(step)
		}
	}
}

func holdsState(s site, key string) bool {
	return slices.Contains(stateKeys, key) || key == "target" && s.isFeature("netherrack_replace_blobs")
}

func holdsProvider(s site, key string) bool {
	if s.role != featureRole && s.role != otherRole {
		return false
	}
	switch kind := typeOf(s.node); key {
	case "source":
		return kind == "randomized_int" || kind == "copy_properties"
	case "state":
		return kind == "rotated"
	}
	return slices.Contains(providerFields, key) || key == "below_trunk_provider"
}

// spellOutState gives a block state that is only an id its long form.
func spellOutState(n *node) {
	if n.Is(jsontree.String) {
		replace(n, state(n.Text))
	}
}

// spellOutProvider leaves a provider with a type. Only 26.3 has files of providers.
func (w *writer) spellOutProvider(n *node) {
	if n.Is(jsontree.String) {
		w.writeOut(providerRegistry, n)
	}
	if has(n, "id") && !has(n, "type") {
		constant := *n
		replace(n, typed("simple").Set("state", &constant))
	}
}

// maxWrittenOut bounds the JSON values that a file may gain from other files, which
// may name each other in a ring, or many times over.
const maxWrittenOut = 1 << 18

// writeOut puts the file that a reference names in its place, and reports whether it could.
func (w *writer) writeOut(registry string, reference *node) bool {
	name := resource.Qualify(reference.Text)
	tree := w.Library.Tree(registry, name)
	if tree == nil {
		w.note(Unwritable, reference, "load the game's data, or the pack that has it",
			"%s must be written out for %s, and no loaded pack has it", name, w.Format.Version())
		return false
	}
	if !w.spend(tree, reference) {
		return false
	}
	replace(reference, tree.Clone())
	return true
}

// spend reports whether there is room for one more copy of a tree. It refuses the file if not.
func (w *writer) spend(tree, at *node) bool {
	if w.writtenOut <= maxWrittenOut {
		w.writtenOut += sizeOf(tree)
	}
	if w.writtenOut > maxWrittenOut {
		w.note(Unwritable, at, "", "with all that %s needs written out, this would have over %d values",
			w.Format.Version(), maxWrittenOut)
	}
	return w.writtenOut <= maxWrittenOut
}

// spellOutSet mends a set of placed features. One that is written out must be in a list, and
// before 1.21.5 a list could not mix those with ids, so they get files of their own.
func (w *writer) spellOutSet(set *node) {
	if set.Is(jsontree.Object) {
		only := *set
		replace(set, list(&only))
	}
	if set == nil || !isMixed(set) || !w.before(v1_21_5) {
		return
	}
	for _, item := range set.Items {
		if item.Is(jsontree.Object) {
			replace(item, text(w.fileFor(placedRegistry, item)))
		}
	}
}

// fileFor writes a part as a file of its own, and returns its id.
func (w *writer) fileFor(registry string, part *node) string {
	name := w.nameForPart(registry)
	files, notes := w.Write(Resource{registry, name, part})
	w.needed = append(w.needed, files...)
	w.notes = append(w.notes, notes...)
	return name
}

// nameForPart returns an unused id for a part of the file that must have a file of its own.
func (w *writer) nameForPart(registry string) string {
	for {
		w.partsNamed++
		name := fmt.Sprintf("%s/%s_part_%d", w.given, path.Base(w.file.Registry), w.partsNamed)
		if w.Library.Tree(registry, name) == nil {
			return name
		}
	}
}

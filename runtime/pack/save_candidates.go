package pack

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// This file carries an edit from 26.3's terms into an author's file.

// A translation is an edit as one version spells it.
type translation struct {
	format upgrade.Format
	before []upgrade.Resource // what the writer makes of the file as it was
	after  []upgrade.Resource // and of the edited one
	merged *jsontree.Node     // the author's file, with the changes between those two
	isSure bool               // the writer had nothing against the edited file
}

// translate returns the edit for each version that reads the file.
func (p *savePlan) translate(e *fileEdit, wanted *jsontree.Node) (translations []translation, err error) {
	original, _ := e.saved.Original() // nil if it does not parse
	for _, format := range e.saved.Readers() {
		target := p.library.Target(format)
		t := translation{format: format, before: []upgrade.Resource{{}}}
		var oldNotes, notes []upgrade.Note
		if e.loaded != nil {
			t.before, oldNotes = target.Write(upgrade.Resource{Registry: e.saved.Registry, ID: e.saved.ID, Root: e.loaded})
		}
		t.after, notes = target.Write(upgrade.Resource{Registry: e.saved.Registry, ID: e.saved.ID, Root: wanted})
		if err := refusalIn(e.saved.ID, format, notes, oldNotes); err != nil {
			return nil, err
		}
		p.passOn(fileKey{e.saved.Registry, e.saved.ID}, notes, oldNotes)
		if t.after[0].Root != nil {
			t.merged = jsontree.Merge(t.before[0].Root, original, t.after[0].Root)
			t.isSure = len(newNotes(notes, nil, upgrade.Unwritable)) == 0
			translations = append(translations, t)
		}
	}
	return translations, nil
}

// propose fills in an edit's candidates. If no one text can serve all the versions that read
// the file, it has each of them given its own instead, and reports that.
func (p *savePlan) propose(e *fileEdit) (isSplit bool, err error) {
	translations, err := p.translate(e, e.wanted[0])
	if err != nil {
		return false, err
	}
	trees := p.treesFor(e, e.wanted[0], translations)
	for _, wanted := range e.wanted[1:] {
		if others, err := p.translate(e, wanted); err == nil {
			trees = append(trees, p.treesFor(e, wanted, others)...)
		}
	}
	old, _ := e.saved.Bytes() // one that cannot be read is refused later
	for _, tree := range distinctTrees(trees) {
		e.candidates = append(e.candidates, textFor(p.pack, e.saved.Path, tree))
	}
	slices.SortStableFunc(e.candidates, func(a, b []byte) int { return cmp.Compare(changedLines(old, a), changedLines(old, b)) })

	for _, t := range translations {
		p.want(t.format, t.newlyNeeded())
	}
	// Where the upgrade dropped or guessed something, writing the file anew would lose it.
	isLossless := len(translations) > 0 && len(newNotes(e.saved.Notes(), nil, upgrade.Manual)) == 0 &&
		every(translations, func(t translation) bool { return t.isSure })
	switch {
	case !isLossless:
	case every(translations, func(t translation) bool { return jsontree.Equal(t.after[0].Root, translations[0].after[0].Root) }):
		e.whole = textFor(p.pack, e.saved.Path, translations[0].after[0].Root)
		e.candidates = append(e.candidates, e.whole)
	case len(e.candidates) == 0:
		return true, p.split(e, translations)
	}
	return false, nil
}

// newlyNeeded returns the other files that the edited one needs, and did not before.
func (t translation) newlyNeeded() []upgrade.Resource {
	return slices.DeleteFunc(slices.Clone(t.after[1:]), func(needed upgrade.Resource) bool {
		return slices.ContainsFunc(t.before[1:], func(old upgrade.Resource) bool {
			return old.Registry == needed.Registry && old.ID == needed.ID && jsontree.Equal(old.Root, needed.Root)
		})
	})
}

// split has the file written anew for each version, which puts the later ones' in overlays.
func (p *savePlan) split(e *fileEdit, translations []translation) error {
	formats := p.pack.Formats()
	if len(formats)-slices.Index(formats, translations[0].format) != len(translations) {
		return fmt.Errorf("cannot save %s: the versions that read %s spell the edit in different ways, and a new overlay "+
			"would hide what later ones read; edit the file by hand", e.saved.ID, e.saved.Name())
	}
	for _, t := range translations {
		p.want(t.format, t.after[:1])
	}
	return nil
}

// treesFor returns the ways to make an edit in the author's file that leave out none of its versions.
func (p *savePlan) treesFor(e *fileEdit, wanted *jsontree.Node, translations []translation) (trees []*jsontree.Node) {
	original, _ := e.saved.Original() // nil if it does not parse
	if patched := original.Clone(); patched != nil && patchNumbers(patched, e.loaded, wanted) {
		trees = append(trees, patched)
	}
	if len(translations) == 0 {
		return trees
	}
	// A file may have each version's keys side by side.
	forAll := original
	for _, t := range slices.Backward(translations) {
		trees = append(trees, t.merged)
		if !jsontree.Equal(forAll, t.merged) {
			forAll = jsontree.Merge(original, forAll, t.merged)
		}
	}
	trees = append(trees, forAll)

	differ := slices.ContainsFunc(translations, func(t translation) bool { return !jsontree.Equal(t.merged, translations[0].merged) })
	// What some versions refuse already is left in the shape that it has.
	if !differ || len(newNotes(e.saved.Judge(), nil, upgrade.Outdated)) > 0 {
		return trees
	}
	return slices.DeleteFunc(trees, func(tree *jsontree.Node) bool {
		return slices.ContainsFunc(translations, func(t translation) bool { return !hasChanges(tree, original, t.merged) })
	})
}

// patchNumbers makes an edit that changes only numbers and flags, at the places that those were read
// from. That holds however the upgrade has rebuilt what lies around them. It reports false for any other edit.
func patchNumbers(original, loaded, wanted *jsontree.Node) bool {
	switch {
	case jsontree.Equal(loaded, wanted):
		return true
	case loaded == nil || !wanted.Is(loaded.Kind) || len(loaded.Children()) != len(wanted.Children()):
		return false
	case loaded.Kind == jsontree.Number, loaded.Kind == jsontree.Bool:
		written := original.At(loaded.Place)
		if !jsontree.Equal(written, loaded) {
			return false
		}
		written.Text = wanted.Text
		return true
	}
	for i, item := range loaded.Items {
		if !patchNumbers(original, item, wanted.Items[i]) {
			return false
		}
	}
	for _, m := range loaded.Members {
		if !patchNumbers(original, loaded.Get(m.Key), wanted.Get(m.Key)) {
			return false
		}
	}
	return len(loaded.Children()) > 0
}

// hasChanges reports whether tree has every value by which changed differs from old.
func hasChanges(tree, old, changed *jsontree.Node) bool {
	switch {
	case jsontree.Equal(old, changed), jsontree.Equal(tree, changed):
		return true
	case tree.Is(jsontree.Object) && changed.Is(jsontree.Object):
		return every(changed.Members, func(m jsontree.Member) bool { return hasChanges(tree.Get(m.Key), old.Get(m.Key), m.Value) })
	case !tree.Is(jsontree.Array) || !changed.Is(jsontree.Array) || len(tree.Items) != len(changed.Items):
		return false
	}
	for i, item := range changed.Items {
		var oldItem *jsontree.Node
		if old.Is(jsontree.Array) && len(old.Items) == len(changed.Items) {
			oldItem = old.Items[i]
		}
		if !hasChanges(tree.Items[i], oldItem, item) {
			return false
		}
	}
	return true
}

// changedLines counts the lines that only one of two texts has, whatever their order.
func changedLines(a, b []byte) (count int) {
	surplus := map[string]int{}
	for line := range bytes.Lines(a) {
		surplus[string(line)]++
	}
	for line := range bytes.Lines(b) {
		surplus[string(line)]--
	}
	for _, n := range surplus {
		count += max(n, -n)
	}
	return count
}

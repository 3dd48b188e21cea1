package pack

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
)

// This file changes a file that the pack already has, as little as will do.
//
// An edit is known only in 26.3's terms: as the definition that was loaded, and the one that was added.
// The author's file may be in another spelling, and for another version. So the edit is carried into
// it in several ways, each of which gives a candidate text. The candidates are then loaded, the least
// change first, and the first that loads as the edited definition is taken.

// A fileEdit is the change to one of the pack's files.
type fileEdit struct {
	saved  *datapack.File
	loaded *jsontree.Node   // the file as 26.3 has it; nil if it does not parse
	wanted []*jsontree.Node // that with the edit made, in one or more spellings that mean the same

	candidates [][]byte // the least change first
	whole      []byte   // the file as hzsh would write it anew; nil if that would not do
}

// newEdit returns nil if f changes nothing.
func (p *savePlan) newEdit(f file, saved *datapack.File) (*fileEdit, error) {
	loaded, _ := saved.Tree() // one that does not parse is replaced whole
	e := &fileEdit{saved: saved, loaded: loaded, wanted: []*jsontree.Node{f.tree}}
	if isTagRegistry(f.registry) {
		e.wanted[0] = extendTag(loaded, f.tree)
	} else if added := p.find(f.registry, f.id); added != nil {
		var err error
		e.wanted, err = p.respell(e, added, f.tree)
		if err != nil {
			return nil, err
		}
	}
	if jsontree.Equal(e.wanted[0], loaded) {
		return nil, nil
	}
	return e, nil
}

// respell returns the tree of an added definition in the spelling of the file that it replaces.
func (p *savePlan) respell(e *fileEdit, added *addition, tree *jsontree.Node) ([]*jsontree.Node, error) {
	plain := []*jsontree.Node{withAnnotationsOf(e.loaded, tree)}
	old, err := p.stack.Definition(added.def.Meta().Type().Family, added.id)
	if err != nil {
		return plain, nil // the edit may be what mends it
	}
	if whole, err := codec.Encode(old); err == nil && jsontree.Equal(whole, tree) {
		return []*jsontree.Node{e.loaded}, nil
	}
	// Keys that the game ignores are left out of the base, and so count as the author's own.
	short, err := codec.Spelling{Bare: true}.Encode(old)
	if err != nil {
		return plain, nil
	}
	if !jsontree.Equal(short, p.meaningIn(p.stack, e.saved, e.loaded)) {
		return nil, fmt.Errorf("cannot save %s: a mod's modifier changes it as it loads, and would be written into the file too", added.id)
	}
	// The long forms fit a file that has {"type": "constant", "value": 3} for 3.
	before, _ := codec.Spelling{InFull: true, Bare: true}.Encode(old) // both have been encoded already
	after, _ := codec.Spelling{InFull: true}.Encode(added.def)
	inFull := jsontree.Merge(before, e.loaded, after)
	brief := jsontree.Merge(short, e.loaded, tree)
	meant := p.meaning(e.saved, tree)
	if kept := keepWrittenKeys(brief.Clone(), inFull); jsontree.Equal(p.meaning(e.saved, kept), meant) {
		brief = kept
	}
	meansOther := func(n *jsontree.Node) bool { return !jsontree.Equal(p.meaning(e.saved, n), meant) }
	spellings := slices.DeleteFunc(distinctTrees([]*jsontree.Node{brief, inFull}), meansOther)
	if len(spellings) == 0 {
		return plain, nil
	}
	return spellings, nil
}

// keepWrittenKeys gives brief the keys of inFull that are the author's, and returns it. So a
// field that is changed to its default keeps its line.
func keepWrittenKeys(brief, inFull *jsontree.Node) *jsontree.Node {
	if brief.Is(jsontree.Array) && len(brief.Items) == len(inFull.Items) {
		for i, item := range inFull.Items {
			keepWrittenKeys(brief.Items[i], item)
		}
	}
	if brief.Is(jsontree.Object) && jsontree.Equal(brief.Get("type"), inFull.Get("type")) {
		for _, m := range inFull.Members {
			if value := brief.Get(m.Key); value != nil {
				keepWrittenKeys(value, m.Value)
			} else if m.Place.Known() && m.Value.Kind != jsontree.Null {
				brief.Set(m.Key, m.Value)
			}
		}
	}
	return brief
}

// distinctTrees leaves out each tree that equals an earlier one.
func distinctTrees(trees []*jsontree.Node) (distinct []*jsontree.Node) {
	for _, tree := range trees {
		if !slices.ContainsFunc(distinct, func(other *jsontree.Node) bool { return jsontree.Equal(tree, other) }) {
			distinct = append(distinct, tree)
		}
	}
	return distinct
}

// withAnnotationsOf returns tree with the comments and load conditions that stand at the top of old.
func withAnnotationsOf(old, tree *jsontree.Node) *jsontree.Node {
	if !old.Is(jsontree.Object) || !tree.Is(jsontree.Object) {
		return tree
	}
	tree = tree.Clone()
	for _, m := range old.Members {
		if jsontree.IsAnnotation(m.Key) && tree.Get(m.Key) == nil {
			tree.Set(m.Key, m.Value)
		}
	}
	return tree
}

// meaning returns one spelling for all trees that mean the same in a file. A tree
// that cannot be decoded stands for itself.
func (p *savePlan) meaning(f *datapack.File, tree *jsontree.Node) *jsontree.Node {
	return p.meaningIn(p.Builder, f, tree)
}

func (p *savePlan) meaningIn(names codec.Resolver, f *datapack.File, tree *jsontree.Node) *jsontree.Node {
	family := datapack.Schema.FamilyIn(f.Registry)
	if family == nil || tree == nil {
		return tree
	}
	def, err := datapack.NewCodec(names, nil).DecodeFile(family, f.ID, cmp.Or(tree.Get("neoforge:value"), tree))
	if err != nil {
		return tree
	}
	encoded, err := codec.Spelling{Bare: true}.Encode(def)
	if err != nil {
		return tree
	}
	return encoded
}

// choose gives each file the first of its candidates that loads as the edit. A version's form
// need not upgrade to the very tree that it was written from, so it is enough if a candidate
// loads as the whole file does. Whether that has all of the edit is for verify to say.
func (p *savePlan) choose(edits []*fileEdit) error {
	wholes := map[string][]byte{}
	for _, e := range edits {
		if e.whole != nil {
			wholes[e.saved.Path] = e.whole
		}
	}
	withWholes := sync.OnceValue(func() *datapack.Pack {
		_, pack, _ := p.load(p.patch(wholes), 0) // if that fails, so has the round's own load
		return pack
	})
	for round := 0; len(edits) > 0; round++ {
		tried := map[string][]byte{}
		for _, e := range edits {
			if round == len(e.candidates) {
				return fmt.Errorf("cannot save %s: found no way to make the edit in %s that keeps the rest of it, "+
					"and that each of its versions reads; edit the file by hand", e.saved.ID, e.saved.Name())
			}
			tried[e.saved.Path] = e.candidates[round]
		}
		_, pack, err := p.load(p.patch(tried), 0)
		if err != nil {
			return err
		}
		edits = slices.DeleteFunc(edits, func(e *fileEdit) bool {
			text, got := e.candidates[round], p.meaningAfter(e, pack)
			isRight := bytes.Equal(text, e.whole) ||
				got != nil && jsontree.Equal(got, p.meaning(e.saved, e.wanted[0])) ||
				got != nil && e.whole != nil && jsontree.Equal(got, p.meaningAfter(e, withWholes()))
			if isRight {
				p.change(e.saved.Path, text)
				p.noteCopies(e.saved)
			}
			return isRight
		})
	}
	return nil
}

// meaningAfter returns what an edited file means in a patched pack. It is nil if the
// pack's versions would have something new against it.
func (p *savePlan) meaningAfter(e *fileEdit, patched *datapack.Pack) *jsontree.Node {
	if patched == nil {
		return nil
	}
	f := patched.File(e.saved.Registry, e.saved.ID)
	if f == nil || len(newFaults(f, e.saved)) > 0 {
		return nil
	}
	return p.meaningOf(f)
}

// noteCopies says which versions the edit does not reach.
func (p *savePlan) noteCopies(saved *datapack.File) {
	others := slices.DeleteFunc(saved.Copies(), func(path string) bool { return path == saved.Path })
	if len(others) > 0 {
		p.notes = append(p.notes, fmt.Sprintf("other versions read %s from %s, which the edit leaves alone", saved.ID, strings.Join(others, " and ")))
	}
}

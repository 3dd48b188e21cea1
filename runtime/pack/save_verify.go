package pack

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// This file sees that no edit is lost on its way to the disk. It does not trust the writer: it loads
// the planned files, and looks in them for each part of the edit.

// An outcome lists, by their paths, the parts of an edit that do not load as they were given.
type outcome struct {
	lost     []string // load as they did before the edit
	reshaped []string // load as something else again

	losesNumber bool
	losesAll    bool
}

// verify refuses an edit with a part that none of its versions keeps.
func (p *savePlan) verify(wanted []file) error {
	after, _, err := p.load(p.patch(nil), 0)
	if err != nil {
		return err
	}
	for _, f := range wanted {
		o := p.outcomeIn(after, f)
		leftOut := strings.Join(p.leftOut[fileKey{f.registry, f.id}], "; ")
		switch {
		case len(o.lost) == 0, p.isKeptLater(f):
		case o.losesAll, o.losesNumber, leftOut != "":
			return fmt.Errorf("cannot save %s: written for %s, it would load without the change to %s; %s",
				f.id, p.pack.Version(), strings.Join(o.lost, " and "), cmp.Or(leftOut, "edit the file by hand"))
		default:
			// A version may have one form for two of 26.3's, as it has for the soil under a tree.
			p.note(fmt.Sprintf("%s: written for %s, %s loads as it did before the edit", f.id, p.pack.Version(), strings.Join(o.lost, " and ")))
		}
		// A copy of one of the game's files starts from the data of the pack's version, and so differs anyway.
		if len(o.reshaped) > 0 && (f.from == nil || !f.from.Pack.Vanilla) {
			p.note(fmt.Sprintf("%s: written for %s, %s loads in another form than it was given",
				f.id, p.pack.Version(), strings.Join(o.reshaped, " and ")))
		}
	}
	return nil
}

// isKeptLater is for a pack that is read at one of its earlier versions, where the last may yet have all of an edit.
func (p *savePlan) isKeptLater(f file) bool {
	formats := p.pack.Formats()
	if saved := p.savedFile(f); saved != nil {
		formats = saved.Readers()
	}
	last := slices.Max(formats)
	if last == p.pack.WrittenFor {
		return false
	}
	after, _, err := p.load(p.patch(nil), last)
	return err == nil && len(p.outcomeIn(after, f).lost) == 0
}

// outcomeIn has nothing to say of a new id, of a tag, or of what the version writes into the files that name it.
func (p *savePlan) outcomeIn(after *datapack.Registry, f file) (o outcome) {
	old, got := p.stack.File(f.registry, f.id), after.File(f.registry, f.id)
	if old != nil && got != nil && got.Pack.Name == p.pack.Name && !isTagRegistry(f.registry) {
		was, is := p.meaningOf(old), p.meaningOf(got)
		o.compare("", was, p.meaning(old, f.tree), is)
		o.losesAll = jsontree.Equal(was, is)
	}
	return o
}

// meaningOf is meaning, for a file as it loads. It is nil if there is no file, or one that does not parse.
func (p *savePlan) meaningOf(f *datapack.File) *jsontree.Node {
	if f == nil {
		return nil
	}
	tree, _ := f.Tree()
	return p.meaning(f, tree)
}

// compare looks in got for the changes that lead from old to wanted. Any of the three may be nil.
func (o *outcome) compare(path string, old, wanted, got *jsontree.Node) {
	switch {
	case jsontree.Equal(wanted, got), jsontree.Equal(wanted, old):
	case wanted.Is(jsontree.Object) && got.Is(jsontree.Object) && jsontree.Equal(wanted.Get("type"), got.Get("type")):
		for _, key := range keysOfEither(wanted, got) {
			o.compare(strings.TrimPrefix(path+"."+key, "."), old.Get(key), wanted.Get(key), got.Get(key))
		}
	case areListsOfOneLength(old, wanted, got):
		for i, item := range wanted.Items {
			o.compare(fmt.Sprintf("%s[%d]", path, i), old.Items[i], item, got.Items[i])
		}
	case jsontree.Equal(old, got):
		o.lost = append(o.lost, cmp.Or(path, "its type"))
		o.losesNumber = o.losesNumber || wanted.Is(jsontree.Number)
	default:
		o.reshaped = append(o.reshaped, cmp.Or(path, "it"))
	}
}

func keysOfEither(a, b *jsontree.Node) (keys []string) {
	for _, m := range a.Members {
		keys = append(keys, m.Key)
	}
	for _, m := range b.Members {
		if a.Get(m.Key) == nil {
			keys = append(keys, m.Key)
		}
	}
	return keys
}

func areListsOfOneLength(lists ...*jsontree.Node) bool {
	return every(lists, func(n *jsontree.Node) bool { return n.Is(jsontree.Array) && len(n.Items) == len(lists[0].Items) })
}

// every reports whether all the items pass a test.
func every[T any](items []T, passes func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !passes(item) })
}

// passOn tells the author what the writer left out of a file or changed in it, unless it said the same of the old one.
func (p *savePlan) passOn(key fileKey, notes, old []upgrade.Note) {
	for _, note := range newNotes(notes, old, upgrade.Manual, upgrade.Differs) {
		remark := withFix(note.Message, note.Fix)
		p.note(key.id + ": " + remark)
		if note.Kind == upgrade.Manual && !slices.Contains(p.leftOut[key], remark) {
			p.leftOut[key] = append(p.leftOut[key], remark)
		}
	}
}

// note adds to the notes of the save, unless the same has been said.
func (p *savePlan) note(text string) {
	if !slices.Contains(p.notes, text) {
		p.notes = append(p.notes, text)
	}
}

package pack

import (
	"bytes"
	"slices"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// This file converts one file to one version.

// A conversion is what became of a file.
type conversion struct {
	files []upgrade.Resource // as upgrade.Target.Write returns them
	notes []upgrade.Note
}

func isRefusal(n upgrade.Note) bool { return n.Kind == upgrade.Unwritable || n.Kind == upgrade.Refused }

func (c conversion) isRefused() bool { return slices.ContainsFunc(c.notes, isRefusal) }

// convert writes a file for a format. The stack has the file, or what it builds on.
func convert(stack *datapack.Registry, f file, format upgrade.Format) conversion {
	var c conversion
	c.files, c.notes = stack.Target(format).Write(upgrade.Resource{Registry: f.registry, ID: f.id, Root: f.tree})
	var wayUp []upgrade.Note
	if f.from != nil {
		wayUp = f.from.Notes()
		c.keepSpelling(stack, f, format)
	}
	if format < upgrade.Current && c.files[0].Root != nil && !c.isRefused() {
		// What changed between the two versions is on the way to 26.3 from one of them, and not from both.
		_, wayUpNow := stack.Reread(c.files[0], format)
		wayUpNow = newNotes(wayUpNow, nil, ofChanges...)
		wayUp = append(without(wayUp, wayUpNow), newNotes(wayUpNow, wayUp, upgrade.Differs)...)
	}
	c.notes = slices.Concat(wayUp, c.notes)
	return c
}

// ofChanges are the kinds of note that tell of a change in the game, and not of a fault in a pack.
var ofChanges = []upgrade.NoteKind{upgrade.Differs, upgrade.Manual, upgrade.Unwritable}

// keepSpelling is for a file that goes from one older version to another. The way through 26.3 loses what
// that cannot say, such as a carver's lava_level. So this makes only the changes between the two
// versions to the author's own file, wherever the result means what it should.
func (c *conversion) keepSpelling(stack *datapack.Registry, f file, format upgrade.Format) {
	source := f.from.Pack.WrittenFor
	original, _ := f.from.Original()
	loaded, err := f.from.Tree()
	if err != nil || format == upgrade.Current || source == upgrade.Current || c.files[0].Root == nil {
		return
	}
	base, baseNotes := stack.Target(source).Write(upgrade.Resource{Registry: f.registry, ID: f.id, Root: loaded})
	if base[0].Root == nil {
		return
	}
	merged := c.files[0]
	merged.Root = jsontree.Merge(base[0].Root, original, merged.Root)
	got, notes := stack.Reread(merged, format)
	isFault := func(n upgrade.Note) bool { return !slices.Contains(ofChanges, n.Kind) }
	if slices.ContainsFunc(without(notes, slices.Concat(f.from.Notes(), f.from.Judge())), isFault) {
		return
	}
	if want, _ := stack.Reread(c.files[0], format); jsontree.Equal(got, want) || jsontree.Equal(got, f.tree) {
		// The author's own file did without what the writer adds for its version too.
		text := merged.Root.Compact()
		needed := slices.DeleteFunc(c.files[1:], func(r upgrade.Resource) bool {
			isSame := func(old upgrade.Resource) bool { return old.Registry == r.Registry && old.ID == r.ID }
			return isTagRegistry(r.Registry) && slices.ContainsFunc(base[1:], isSame) && !bytes.Contains(text, []byte(r.ID))
		})
		c.files = append([]upgrade.Resource{merged}, needed...)
		c.notes = without(c.notes, baseNotes)
	}
}

// without returns the notes that say what none of the old ones does.
func without(notes, old []upgrade.Note) []upgrade.Note {
	return slices.DeleteFunc(slices.Clone(notes), func(n upgrade.Note) bool {
		return slices.ContainsFunc(old, func(other upgrade.Note) bool { return other.Message == n.Message })
	})
}

// newNotes is without, for some kinds of note.
func newNotes(notes, old []upgrade.Note, kinds ...upgrade.NoteKind) []upgrade.Note {
	return slices.DeleteFunc(without(notes, old), func(n upgrade.Note) bool { return !slices.Contains(kinds, n.Kind) })
}

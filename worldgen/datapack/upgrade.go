package datapack

import (
	"fmt"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/once"
	"hzsh/worldgen/upgrade"
)

type upgraded struct {
	root  *jsontree.Node
	notes []upgrade.Note
}

// Tree returns the file's JSON as 26.3 would have it. Its places point into the
// file as written. The tree is shared and must not be changed.
func (f *File) Tree() (*jsontree.Node, error) {
	result, err := f.whole()
	return result.root, err
}

// A view is a file upgraded for some purpose: whole, or as an outline.
type view func(*File) (upgraded, error)

func (f *File) whole() (upgraded, error) { return f.upgradeOnce(&f.upgraded, upgrade.Apply) }

// outline spares whoever wants no terrain the reading of all density functions.
func (f *File) outline() (upgraded, error) { return f.upgradeOnce(&f.outlined, upgrade.Outline) }

type upgradeFunc func(upgrade.File, upgrade.Stack) (*jsontree.Node, []upgrade.Note)

func (f *File) upgradeOnce(result *once.Value[upgraded], apply upgradeFunc) (upgraded, error) {
	return result.Try(func() (upgraded, error) {
		root, err := f.Original()
		if err != nil {
			return upgraded{}, err
		}
		file := f.forUpgrade(root)
		file.Declared = f.declared()
		root, notes := apply(file, upgradeView{f.stack})
		return upgraded{root, notes}, nil
	})
}

// Notes returns what the upgrade has to say about the file.
func (f *File) Notes() []upgrade.Note {
	result, _ := f.whole() // a file that does not parse has no notes
	return slices.Concat(result.notes, f.tagNotes())
}

// tagNotes is apart from the file's upgrade, since it expands tags, which may lead back to the file.
func (f *File) tagNotes() []upgrade.Note {
	root, err := f.Original()
	if err != nil || !holdsTags(f.Registry) {
		return nil
	}
	return upgrade.TagNotes(f.forUpgrade(root), upgradeView{f.stack})
}

// Part is Tree for a member of another registry that the file writes out, where the
// upgrade does not look: a structure's start pool, say. The part is from Original.
func (f *File) Part(registry string, part *jsontree.Node) *jsontree.Node {
	file := f.forUpgrade(part)
	file.Registry = registry
	root, _ := upgrade.Apply(file, upgradeView{f.stack})
	return root
}

// Judge tells how the versions that the file's pack declares would take it.
func (f *File) Judge() []upgrade.Note {
	root, err := f.Original()
	if err != nil {
		return nil
	}
	file := f.forUpgrade(root)
	file.Format = f.Pack.Format
	file.Declared = f.declared()
	return upgrade.Judge(file, upgradeView{f.stack})
}

// Overrides is upgrade.Overrides for the file.
func (f *File) Overrides() upgrade.Format { return upgrade.Overrides(f.forUpgrade(nil)) }

// PlacesOverride reports whether the file is the game's own, and names a feature that an older pack overrides.
func (f *File) PlacesOverride() bool {
	root, err := f.Original()
	return err == nil && upgrade.PlacesOverride(f.forUpgrade(root), upgradeView{f.stack})
}

// Reread returns what a file that was written for one format would be in 26.3, if it lay on top
// of the stack. The notes are all that the upgrade and that format's game have to say of it.
func (s *Stack) Reread(written upgrade.Resource, format upgrade.Format) (*jsontree.Node, []upgrade.Note) {
	file := upgrade.File{Registry: written.Registry, ID: written.ID, Root: written.Root, Format: format, Layer: len(s.packs) - 1}
	tree, notes := upgrade.Apply(file, upgradeView{s})
	return tree, append(notes, upgrade.Judge(file, upgradeView{s})...)
}

// DensityCopy is upgrade.Copy for the stack.
func (s *Stack) DensityCopy(id string) (tree *jsontree.Node, original string) {
	return upgrade.Copy(id, upgradeView{s})
}

// retiredType tells the decoder what became of a type that 26.3 lacks.
func retiredType(_ *codec.Family, _ string, n *jsontree.Node) string { return upgrade.Explain(n) }

// retiredKey tells the decoder what became of a field that 26.3 lacks.
func retiredKey(key string) string {
	if change, ok := upgrade.History(key); ok {
		return change.String()
	}
	return ""
}

// use is Tree for a file that is about to run: it passes on the notes that matter then,
// and fails if the file's own version would have refused it.
func (f *File) use() (*jsontree.Node, error) { return f.useAs((*File).whole) }

func (f *File) useAs(view view) (*jsontree.Node, error) {
	result, err := view(f)
	if err := f.stack.reportNotes(f.ID, result.notes); err != nil {
		return nil, err
	}
	if err == nil && f.Pack.Lowest < upgrade.Current {
		f.stack.warnings.expectOldKeys(result.root.Place.Source)
	}
	// A pack for many versions, 26.3 among them, has had no announcement.
	if original, _ := f.Original(); result.root != original && f.Pack.WrittenFor == upgrade.Current && !f.Pack.Vanilla {
		f.stack.announce(f.Pack, "the pack has files of older versions; they are upgraded on load, and run")
	}
	return result.root, err
}

// reportNotes returns the first refusal among the upgrade's notes on a resource, and warns of
// the ids that are missing. The pack's announcement stands for the other notes.
func (s *Stack) reportNotes(id string, notes []upgrade.Note) error {
	for _, note := range notes {
		if note.Kind == upgrade.Refused {
			return codec.Problems{{
				Code: codec.InvalidValue, Resource: id, Place: note.Place, Path: note.Place.Path(), Message: note.Message,
			}}
		}
		if note.Kind == upgrade.MissingID {
			s.Warn(&codec.Problem{Code: codec.Code(note.Kind), Resource: id, Place: note.Place, Message: note.Message})
		}
	}
	return nil
}

func (f *File) forUpgrade(root *jsontree.Node) upgrade.File {
	return upgrade.File{
		Registry: f.Registry, ID: f.writtenID(), Root: root,
		Format: f.Pack.WrittenFor, Lowest: f.Pack.Lowest, Vanilla: f.Pack.Vanilla, Layer: f.Pack.layer,
	}
}

// announceUpgrade says that an older pack will not behave as in its own version.
func (s *Stack) announceUpgrade(pack *Pack) {
	if pack.WrittenFor == upgrade.Current {
		return
	}
	if pack.Vanilla {
		message := fmt.Sprintf("the game's data is that of %s; hzsh upgrades it on load, and runs it by the rules of %s",
			pack.Version(), upgrade.Current.Version())
		s.Warn(&codec.Problem{Code: Upgraded, Resource: pack.Name, Message: message})
		return
	}
	verb := "is"
	if pack.Inferred || pack.WrittenFor != pack.Format {
		verb = "seems to be"
	}
	s.announce(pack, fmt.Sprintf("the pack %s for %s; it is upgraded on load, and runs", verb, pack.Version()))
}

// announce is all that a run hears of a pack's upgrade.
func (s *Stack) announce(pack *Pack, start string) {
	s.Warn(&codec.Problem{
		Code: Upgraded, Resource: pack.Name, Fix: s.warnings.advice.Upgrade,
		Message: start + " with " + upgrade.Current.Version() + "'s behaviour",
	})
}

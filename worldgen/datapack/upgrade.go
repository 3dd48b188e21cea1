package datapack

import (
	"fmt"
	"slices"
	"sync"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/once"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
	"hzsh/worldgen/value"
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
	if err := f.stack.heed(f.ID, result.notes); err != nil {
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

// heed returns the first refusal among the upgrade's notes on a resource, and warns of
// the ids that are missing. The pack's announcement stands for the other notes.
func (s *Stack) heed(id string, notes []upgrade.Note) error {
	for _, note := range notes {
		if note.Kind == upgrade.Refused {
			return codec.Problems{{Code: codec.InvalidValue, Resource: id, Place: note.Place, Path: note.Place.Path(), Message: note.Message}}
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

// upgradeView is a Stack as the upgrader sees it.
type upgradeView struct{ *Stack }

// Has takes the game's tags and templates on trust when there is no game data.
// So it does those of a mod that is not loaded. Otherwise they would be emptied as missing.
func (v upgradeView) Has(registry, id string) bool {
	tagged, isTag := TaggedBy(registry)
	switch {
	case v.Vanilla() == nil && resource.InGame(id) && (isTag || registry == Templates):
		return true
	case v.LacksRequiredMod(resource.Split(id).Namespace):
		return true
	case v.Vanilla() == nil || !isTag || !v.Stack.Has(registry, id):
		return v.Stack.Has(registry, id)
	}
	_, err := v.Tag(tagged, id)
	if err != nil {
		v.Warn(fmt.Errorf("the game would drop the %s #%s: %w", Noun(registry), id, err))
	}
	return err == nil
}

func (v upgradeView) Original(registry, id string) (upgrade.File, bool) {
	file := v.File(registry, id)
	if file == nil {
		return upgrade.File{}, false
	}
	root, err := file.Original()
	return file.forUpgrade(root), err == nil
}

func (v upgradeView) Overridden(registry, id string) (files []upgrade.File) {
	for _, file := range v.Versions(registry, id) {
		if file.Pack.Vanilla || file == v.File(registry, id) || file != file.Pack.File(registry, id) {
			continue
		}
		if root, err := file.Original(); err == nil {
			files = append(files, file.forUpgrade(root))
		}
	}
	return files
}

func (v upgradeView) Survey() *upgrade.Survey {
	return v.survey.Get(func() *upgrade.Survey { return upgrade.NewSurvey(v) })
}

func (upgradeView) FieldKind(key string) jsontree.Kind { return fieldKinds()[key] }

func (upgradeView) IsField(key string) bool {
	_, ok := fieldKinds()[key]
	return ok
}

// fieldKinds has the names of all fields, with Null for those that hold no boolean
// and no number. No name holds both.
var fieldKinds = sync.OnceValue(func() map[string]jsontree.Kind {
	kinds := map[string]jsontree.Kind{}
	eachField(func(field *codec.Field, shape codec.Shape) {
		name := field.Name
		if shape.Family == value.Ints || shape.Family == value.Floats {
			kinds[name] = jsontree.Number
		} else if kinds[name] == jsontree.Null || shape.Scalar != jsontree.Null {
			kinds[name] = shape.Scalar
		}
	})
	return kinds
})

// eachField visits the fields of every declared type, and those of the records in them.
func eachField(visit func(*codec.Field, codec.Shape)) {
	var fields []*codec.Field
	for _, family := range Schema.Families {
		for _, t := range family.Types {
			fields = append(fields, t.Fields()...)
		}
	}
	for i := 0; i < len(fields); i++ {
		shape := Schema.Shape(fields[i])
		visit(fields[i], shape)
		fields = append(fields, shape.Fields...)
	}
}

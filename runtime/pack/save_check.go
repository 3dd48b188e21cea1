package pack

import (
	"errors"
	"fmt"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/upgrade"
)

// This file finds what a plan would break. Faults that the pack had before are not
// the edit's doing, and do not stop it.

func (p *savePlan) check() error {
	if len(p.changes) == 0 {
		return nil
	}
	after, pack, err := p.load(p.patch(nil), 0)
	if err != nil {
		return err
	}
	problems := newProblems(pack.Errors, p.pack.Errors)
	if len(problems) == 0 {
		problems = p.breakages(p.stack, after, pack)
	}
	if len(problems) > 0 {
		return fmt.Errorf("the game would refuse the pack: %w", errors.Join(problems...))
	}
	for _, format := range p.otherReadings(pack) {
		before, _, err := p.load(datapack.Patch{}, format)
		if err != nil {
			return err
		}
		after, pack, err := p.load(p.patch(nil), format)
		if err != nil {
			return err
		}
		if problems := p.breakages(before, after, pack); len(problems) > 0 {
			return fmt.Errorf("%s would refuse the pack: %w", format.Version(), errors.Join(problems...))
		}
	}
	return nil
}

// otherReadings returns one format for each other set of folders that the pack's versions read.
func (p *savePlan) otherReadings(pack *datapack.Pack) (formats []upgrade.Format) {
	reading := func(format upgrade.Format) string {
		features := upgrade.Folders(datapack.Features, format, format)
		templates := upgrade.Folders(datapack.Templates, format, format) // renamed together with tags
		return fmt.Sprint(pack.LayersAt(format), features, templates)
	}
	seen := map[string]bool{reading(pack.WrittenFor): true}
	for _, format := range slices.Backward(pack.Formats()) {
		if !seen[reading(format)] {
			seen[reading(format)] = true
			formats = append(formats, format)
		}
	}
	return formats
}

// newFaults returns what the pack's versions have against a file, and did not against the old one, which may be nil.
func newFaults(f, old *datapack.File) (faults []error) {
	var oldNotes []upgrade.Note
	if old != nil && old.Pack.Name == f.Pack.Name {
		oldNotes = slices.Concat(old.Judge(), old.Notes())
	}
	for _, note := range newNotes(slices.Concat(f.Judge(), f.Notes()), oldNotes, upgrade.Refused, upgrade.Outdated) {
		faults = append(faults, &codec.Problem{Place: note.Place, Message: note.Message, Fix: note.Fix})
	}
	return faults
}

// breakages loads the files that change, and those that name something which is gone.
func (p *savePlan) breakages(before, after *datapack.Registry, pack *datapack.Pack) (problems []error) {
	gone := goneFrom(before, after)
	ordersMayChange := slices.ContainsFunc(p.paths(), func(path string) bool { return p.changes[path] == nil })
	for _, layer := range after.Packs() {
		for _, f := range layer.Files() {
			if layer.Vanilla || after.File(f.Registry, f.ID) != f {
				continue
			}
			isChanged := layer == pack && p.changes[f.Path] != nil
			var faults []error
			if isChanged {
				faults = newFaults(f, before.File(f.Registry, f.ID))
			}
			missing := firstNamedIn(f, gone)
			switch {
			case len(faults) > 0:
				problems = append(problems, faults...)
			case isChanged || missing != nil && isDecoded(f.Registry):
				problems = append(problems, newProblems(problemsOf(after, f), problemsOf(before, f))...)
			case missing != nil && !isDefinedElsewhere(after, missing):
				problems = append(problems, fmt.Errorf("%s names %s, which would not exist", f.Name(), missing.ID))
			}
			ordersMayChange = ordersMayChange || isChanged && f.Registry != datapack.Features && f.Registry != datapack.PlacedFeatures
		}
	}
	if len(problems) == 0 && ordersMayChange {
		if err := checkOrders(before, after); err != nil {
			problems = append(problems, err)
		}
	}
	// A broken file is reported again through each that names it.
	said := map[string]bool{}
	return slices.DeleteFunc(problems, func(err error) bool {
		isRepeat := said[err.Error()]
		said[err.Error()] = true
		return isRepeat
	})
}

// goneFrom returns the packs' files whose ids no longer exist.
func goneFrom(before, after *datapack.Registry) (gone []*datapack.File) {
	for _, pack := range before.Packs() {
		for _, f := range pack.Files() {
			if !pack.Vanilla && len(after.Versions(f.Registry, f.ID)) == 0 {
				gone = append(gone, f)
			}
		}
	}
	return gone
}

func firstNamedIn(f *datapack.File, others []*datapack.File) *datapack.File {
	if len(others) == 0 || f.Registry == datapack.Templates {
		return nil
	}
	tree, _ := f.Tree() // one that does not parse names nothing
	if i := slices.IndexFunc(others, func(other *datapack.File) bool { return mentions(tree, other.ID) }); i >= 0 {
		return others[i]
	}
	return nil
}

// isDefinedElsewhere reports whether the id of a file that is gone names something of a kind that hzsh does
// not decode, as a structure may share its id with its pool. A file that mentions the id may then mean that.
func isDefinedElsewhere(after *datapack.Registry, gone *datapack.File) bool {
	return slices.ContainsFunc([]string{datapack.Templates, datapack.TemplatePools, datapack.Structures}, func(registry string) bool {
		return !isDecoded(gone.Registry) && after.Has(registry, gone.ID)
	})
}

func isDecoded(registry string) bool {
	return isTagRegistry(registry) || datapack.Schema.FamilyIn(registry) != nil
}

// problemsOf loads what a stack has under a file's id.
func problemsOf(stack *datapack.Registry, f *datapack.File) codec.Problems {
	var err error
	current := stack.File(f.Registry, f.ID)
	family := datapack.Schema.FamilyIn(f.Registry)
	tagged, isTag := datapack.TaggedBy(f.Registry)
	switch {
	case current == nil, f.Registry == datapack.Templates:
	case isTag:
		_, err = stack.Tag(tagged, f.ID)
	case family != nil:
		_, err = stack.Definition(family, f.ID)
	default:
		_, err = current.Original()
	}
	if problems, ok := errors.AsType[codec.Problems](err); ok || err == nil {
		return problems
	}
	if problem, ok := errors.AsType[*codec.Problem](err); ok {
		return codec.Problems{problem}
	}
	return codec.Problems{{Message: err.Error()}}
}

// newProblems leaves out the old ones, and those that only hzsh has: for want of a mod's code, or of the game's data.
func newProblems(problems, old codec.Problems) (fresh []error) {
	for _, problem := range problems {
		isOld := slices.ContainsFunc(old, func(other *codec.Problem) bool { return other.Message == problem.Message })
		if !isOld && !problem.Modded && !problem.NeedsGameData {
			fresh = append(fresh, problem)
		}
	}
	return fresh
}

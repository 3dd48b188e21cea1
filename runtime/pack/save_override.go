package pack

import (
	"slices"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// An older pack's override of one of the game's patches holds the tries, the spreads and the filter,
// which 26.3 shows in each placed feature that uses it. This file takes an edit of those back to the override.

// editOverrides plans each override that can carry the edits of all its users, and returns the files that are left to plan.
func (p *savePlan) editOverrides(wanted []file) ([]file, error) {
	for _, override := range p.pack.Files() {
		if override.Overrides() == 0 || p.stack.File(override.Registry, override.ID) != override {
			continue
		}
		if _, isRemoved := p.changes[override.Path]; isRemoved || len(override.Readers()) < len(p.pack.Formats()) {
			continue
		}
		isUser := func(f file) bool { return places(f.tree, override.ID) }
		if !slices.ContainsFunc(wanted, isUser) || p.hasUserOutside(wanted, override.ID) {
			continue
		}
		isCarried := func(f file) bool { return isUser(f) || f.is(override.Registry, override.ID) }
		carried := slices.DeleteFunc(slices.Clone(wanted), func(f file) bool { return !isCarried(f) })
		text, err := p.overrideFor(override, carried)
		if err != nil {
			return nil, err
		}
		if text != nil {
			p.change(override.Path, text)
			wanted = slices.DeleteFunc(wanted, isCarried)
		}
	}
	return wanted, nil
}

// places reports whether a tree has a placed feature that names a feature.
func places(tree *jsontree.Node, feature string) bool {
	for n := range tree.All() {
		if nameOf(n.Get("feature")) == feature {
			return true
		}
	}
	return false
}

// hasUserOutside reports whether any loaded file places a feature, but for some.
func (p *savePlan) hasUserOutside(files []file, feature string) bool {
	for _, pack := range p.stack.Packs() {
		for _, f := range pack.Files() {
			isFeature := f.Registry == datapack.Features || f.Registry == datapack.PlacedFeatures
			mayPlace := isFeature || !pack.Vanilla && f.Registry != datapack.Templates
			isListed := indexOf(files, f.Registry, f.ID) >= 0
			if !mayPlace || isListed || p.stack.File(f.Registry, f.ID) != f {
				continue
			}
			if tree, err := f.Tree(); err == nil && places(tree, feature) {
				return true
			}
		}
	}
	return false
}

// overrideFor returns a text for the override with which all the files load as they are given, or nil.
func (p *savePlan) overrideFor(override *datapack.File, files []file) ([]byte, error) {
	original, _ := override.Original()
	loaded, err := override.Tree()
	if err != nil {
		return nil, nil // an edit that mends it replaces it whole
	}
	// With the plant on top as a file of 26.3, the writer takes the patch's numbers from its users.
	plant := file{registry: override.Registry, id: override.ID, tree: loaded}
	onTop := files
	if i := indexOf(files, plant.registry, plant.id); i >= 0 {
		plant = files[i]
	} else {
		onTop = append(slices.Clone(files), plant)
	}
	library, err := withFiles(p.ws, onTop)
	if err != nil {
		return nil, err
	}
	format := p.pack.WrittenFor
	before, oldNotes := p.stack.Target(format).Write(upgrade.Resource{Registry: plant.registry, ID: plant.id, Root: loaded})
	after, notes := library.Target(format).Write(upgrade.Resource{Registry: plant.registry, ID: plant.id, Root: plant.tree})
	if after[0].Root == nil || len(without(notes, oldNotes)) > 0 || len(translation{before: before, after: after}.newlyNeeded()) > 0 {
		return nil, nil
	}
	text := textFor(p.pack, override.Path, jsontree.Merge(before[0].Root, original, after[0].Root))
	stack, pack, err := p.load(p.patch(map[string][]byte{override.Path: text}), 0)
	if err != nil {
		return nil, err
	}
	isAmiss := func(f file) bool {
		got := stack.File(f.registry, f.id)
		return got == nil || !jsontree.Equal(p.meaningOf(got), p.meaning(got, f.tree))
	}
	if slices.ContainsFunc(onTop, isAmiss) || len(newFaults(pack.File(plant.registry, plant.id), override)) > 0 {
		return nil, nil
	}
	return text, nil
}

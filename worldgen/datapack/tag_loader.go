package datapack

import (
	"errors"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
)

// This file is what a mod loader adds to tags: tags of its own, and "remove".

// LoaderTagsIn returns the mod loader's tags that a tag is or holds, and whose
// members hzsh therefore knows only in part.
func (s *Stack) LoaderTagsIn(registry, id string) []string {
	e, _ := s.expansion(registry, id)
	return e.partial
}

// isLoaderTag takes on trust that a mod loader has a tag in one of its namespaces.
func (s *Stack) isLoaderTag(registry, id string) bool {
	return holdsTags(registry) && mod.IsLoaderID(id) && s.Modded()
}

// hasLoaderJar reports whether one of the packs is a loader's own, with its tags.
func (s *Stack) hasLoaderJar() bool {
	return slices.ContainsFunc(s.packs, func(p *Pack) bool {
		return slices.ContainsFunc(p.Manifests, (*mod.Manifest).ShipsLoaderTags)
	})
}

// loaderEntries returns what hzsh knows that the loader puts in a tag.
func (e *expansion) loaderEntries(id string) []tagEntry {
	if !e.stack.isLoaderTag(TagsOf(e.registry), id) || e.stack.hasLoaderJar() {
		return nil
	}
	var entries []tagEntry
	for _, known := range mod.LoaderTagEntries(e.registry, id) {
		optional := jsontree.NewObject().Set("id", jsontree.NewString(known)).Set("required", jsontree.NewBool(false))
		entries = append(entries, tagEntry{Node: optional})
	}
	if entries == nil {
		e.partial = append(e.partial, "#"+id)
	}
	if entries == nil && inCode(e.registry) && e.stack.File(TagsOf(e.registry), id) == nil {
		e.stack.Warn(errors.New("#" + id + " is taken to be empty, since " + PartialReason([]string{"that tag"})))
	}
	return entries
}

// removalsIn returns a tag file's "remove", which only Forge and NeoForge read.
func (s *Stack) removalsIn(file *File) []*jsontree.Node {
	if s.loader != mod.Forge && s.loader != mod.NeoForge {
		return nil
	}
	root, _ := file.Tree() // readTag reports one that does not parse
	return root.Get("remove").Children()
}

// remove takes an entry's members out of those that have been added since start.
func (e *expansion) remove(entry *jsontree.Node, start int) error {
	removed := expansion{stack: e.stack, registry: e.registry, expanded: e.expanded, seen: map[string]bool{}}
	removed.open = slices.Clone(e.open)
	err := removed.add(entry)
	if problem, ok := errors.AsType[*codec.Problem](err); ok && problem.Code == codec.UnknownID {
		err = nil // what does not exist need not be removed
	}
	kept := slices.DeleteFunc(e.members[start:], func(id string) bool { return removed.seen[id] })
	e.members = e.members[:start+len(kept)]
	for _, id := range removed.members {
		e.seen[id] = slices.Contains(e.members, id)
	}
	return err
}

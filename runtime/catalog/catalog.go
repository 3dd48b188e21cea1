// Package catalog is the operation behind hzsh list: it lists the ids that the loaded
// packs have, and says which pack each one comes from.
package catalog

import (
	"fmt"
	"slices"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/suggest"
)

// A Request asks for the ids of a registry, or for those that match a pattern, or for both.
// With neither, it asks how many ids each registry has.
type Request struct {
	Workspace *workspace.Workspace
	Registry  string // as a user writes it: biomes, biome or worldgen/biome
	Pattern   string // see matcher
	OnlyPacks bool   // leave out the ids that no pack adds or changes
}

// Run makes the list. If the request has no Pattern and its Registry names none, that word is the pattern.
func (r Request) Run() (Report, error) {
	stack, err := r.Workspace.Registry()
	if err != nil {
		return Report{}, err
	}
	registries, pattern := registriesNamed(r.Registry), r.Pattern
	if registries == nil {
		if r.Registry != "" && r.Pattern != "" {
			return Report{}, unknownRegistry(r.Registry)
		}
		registries = allRegistries()
		pattern = r.Registry + r.Pattern
	}
	report := Report{
		Registries: []Registry{}, IDs: []Entry{}, HasGameData: stack.Vanilla() != nil,
		isOverview: r.Registry == "" && r.Pattern == "", pattern: pattern,
	}
	matches := matcher(pattern)
	var others []string
	for _, registry := range registries {
		var entries []Entry
		for _, id := range idsIn(stack, registry) {
			entry := entryOf(stack, registry, id)
			switch {
			case r.OnlyPacks && !entry.fromPack:
			case matches(entry.written()):
				entries = append(entries, entry)
			default:
				others = append(others, entry.written())
			}
		}
		report.add(registry, entries)
	}
	if len(report.Registries) > 0 || pattern == "" {
		return report, nil
	}
	if r.Pattern == "" && suggest.Closest(pattern, spellings()) != "" {
		return Report{}, unknownRegistry(pattern)
	}
	report.suggestion = suggest.Closest(pattern, others)
	return report, nil
}

func unknownRegistry(name string) error {
	return fmt.Errorf("no registry is called %q%s\n'hzsh list' shows the registries", name, suggest.Hint(name, spellings()))
}

func idsIn(stack *datapack.Registry, registry string) []string {
	if registry == datapack.Dimensions {
		return slices.Sorted(slices.Values(stack.DimensionIDs())) // not all have a file of their own
	}
	return stack.IDs(registry)
}

// entryOf finds the packs that have a file for an id.
func entryOf(stack *datapack.Registry, registry, id string) Entry {
	entry := Entry{Registry: registry, ID: id, Pack: BuiltIn, Overrides: []string{}, Extends: []string{}}
	files := stack.Versions(registry, id)
	if len(files) == 0 && registry == datapack.Dimensions {
		if preset, _, _ := stack.DimensionTree(id); preset != nil { // a faulty preset is still where it comes from
			files = append(files, preset)
		}
	}
	for i, file := range files {
		isOverlaid := i+1 < len(files) && files[i+1].Pack == file.Pack
		if file.HiddenBy != nil || isOverlaid {
			continue
		}
		if entry.File != "" {
			entry.Extends = append(entry.Extends, entry.Pack)
		}
		if !addsToTag(file) {
			entry.Overrides = append(entry.Overrides, entry.Extends...)
			entry.Extends = []string{}
		}
		entry.File = file.Name()
		entry.fromPack = !file.Pack.Vanilla
		entry.Pack = Vanilla
		if entry.fromPack {
			entry.Pack = file.Pack.Name
		}
	}
	return entry
}

// addsToTag reports whether a file is a tag that keeps the members which lower packs give it.
func addsToTag(file *datapack.File) bool {
	if !holdsTags(file.Registry) {
		return false
	}
	root, err := file.Original()
	if err != nil {
		return true // the loader passes over a file that it cannot read
	}
	replace := root.Get("replace")
	return !replace.Is(jsontree.Bool) || replace.Text != "true"
}

// written returns the id as a pack's files refer to it, with a # before a tag.
func (e Entry) written() string {
	if holdsTags(e.Registry) {
		return "#" + e.ID
	}
	return e.ID
}

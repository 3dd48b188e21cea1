// Package datapack loads the game's data and the packs on top of it.
//
// A Stack is the files: which pack provides each resource, as JSON brought up to
// 26.3, and what the tags hold. A Registry decodes a Stack's resources into
// definitions. Both do their work on first use, never change afterwards, and are
// safe for concurrent use.
package datapack

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/once"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// Options say what to load.
type Options struct {
	Host hostfs.FS // where the paths lead; nil for the disk

	Vanilla string         // a client jar, a server jar or a folder; "" for the built-in data alone
	Beneath []Draft        // between the game's data and the Packs
	Packs   []string       // folders, zips, mod jars, Gradle projects or saves; later ones win
	Drafts  []Draft        // on top of the Packs
	Patches []Patch        // to some of the Packs
	Format  upgrade.Format // unless zero, the format at which to read the Packs
	Warn    func(error)    // hears each warning once, never two at a time; may be nil
	Advice  Advice         // what to tell a user who lacks the game's data, or has an old pack

	Loader   mod.Loader      // whose rules to follow; by default, the one that the packs are for
	Overlays map[string]bool // conditional overlays that are on or off, whatever their conditions say
}

// A Draft is a pack that exists only in memory.
type Draft struct {
	Name   string // shown in place of a path
	Zip    []byte
	Format upgrade.Format // unless zero, the format at which to read it

	// What it was read with, if it is the copy of a pack. Options may override these.
	Loader   mod.Loader
	Overlays []string
}

// A Stack is the files of the game's data and of the packs on top of it.
type Stack struct {
	packs      []*Pack
	files      map[string]map[string][]*File // by registry and id, lowest first
	namespaces map[string]bool               // that have files
	defining   map[string]bool               // that have files other than tags
	loader     mod.Loader
	mods       []string        // see mod.Environment
	decided    map[string]bool // see Options.Overlays
	warnings   warner
	tags       once.Map[key, *expansion]
	ids        once.Map[string, []string]
	survey     once.Value[*upgrade.Survey]
}

type key struct{ registry, id string }

// openStack reads the packs' metadata and lists their files, but reads none.
func openStack(options Options) (*Stack, error) {
	if options.Format != 0 && (options.Format < upgrade.Oldest || options.Format > upgrade.Current) {
		return nil, fmt.Errorf("got pack format %d, want %d to %d", options.Format, upgrade.Oldest, upgrade.Current)
	}
	s := &Stack{
		files:      map[string]map[string][]*File{},
		namespaces: map[string]bool{},
		defining:   map[string]bool{},
		warnings:   warner{said: map[string]bool{}, listen: options.Warn, advice: options.Advice},
	}
	// Load conditions ask about the loader and the other mods, so all are found before any is opened.
	g := gathering{Options: options, warn: s.Warn}
	if err := g.gather(); err != nil {
		return nil, err
	}
	s.loader, s.mods, s.decided = g.Loader, modsOf(g.packs), g.Overlays
	if s.loader == mod.NoLoader {
		s.loader = chooseLoader(g.packs)
	}
	for _, pack := range g.packs {
		if err := s.add(pack); err != nil {
			return nil, err
		}
		if pack.Vanilla && len(s.files[PlacedFeatures]) == 0 {
			return nil, fmt.Errorf("%s: not the game's data: it has no data/minecraft/%s", options.Vanilla, PlacedFeatures)
		}
	}
	return s, s.checkOverlayNames(options.Overlays)
}

// add opens one pack, and puts it on top of the stack.
func (s *Stack) add(pack *Pack) error {
	pack.layer = len(s.packs)
	if err := pack.open(s.environment(pack), s.decided); err != nil {
		return err
	}
	for _, problem := range slices.Concat(pack.Errors, pack.Warnings) {
		s.Warn(problem)
	}
	s.announceUpgrade(pack)
	if pack.Undecided != nil {
		s.Warn(pack.Undecided)
	}
	s.applyFilter(pack)
	for _, file := range pack.index {
		file.stack = s
		if s.files[file.Registry] == nil {
			s.files[file.Registry] = map[string][]*File{}
		}
		s.namespaces[file.namespace] = true
		if !holdsTags(file.Registry) {
			s.defining[file.namespace] = true
		}
		s.files[file.Registry][file.ID] = append(s.files[file.Registry][file.ID], file)
	}
	s.packs = append(s.packs, pack)
	return nil
}

// checkOverlayNames makes sure that each overlay which is to be switched on has been.
func (s *Stack) checkOverlayNames(decided map[string]bool) error {
	for _, name := range slices.Sorted(maps.Keys(decided)) {
		if decided[name] && !slices.ContainsFunc(s.packs, func(p *Pack) bool { return slices.Contains(p.Overlays, name) }) {
			return fmt.Errorf("got the overlay %q, want one that a pack lists for its version and loader", name)
		}
	}
	return nil
}

// applyFilter hides what the pack's filter matches. The pack's author wrote it
// for the folders of the pack's own version.
func (s *Stack) applyFilter(pack *Pack) {
	if len(pack.filter.paths) == 0 {
		return
	}
	for _, lower := range s.packs {
		for _, file := range lower.index {
			hidden := func(folder string) bool { return pack.filter.hides(file.namespace, folder+"/"+file.name) }
			if file.HiddenBy == nil && slices.ContainsFunc(pack.foldersOf(file.Registry), hidden) {
				file.HiddenBy = pack
			}
		}
	}
}

// Warn passes a warning to Options.Warn, unless it has been said before.
func (s *Stack) Warn(warning error) { s.warnings.warn(warning) }

// Packs returns the layers, lowest first. The game's data, if any, is the first.
func (s *Stack) Packs() []*Pack { return slices.Clone(s.packs) }

// Vanilla returns the game's own data, or nil if there is only the built-in layer.
func (s *Stack) Vanilla() *Pack {
	if len(s.packs) == 0 || !s.packs[0].Vanilla {
		return nil
	}
	return s.packs[0]
}

// Files returns the pack's files of the registries that hzsh reads, overlays last.
func (p *Pack) Files() []*File { return slices.Clone(p.index) }

// IDs returns the sorted ids for which the pack has a file in a registry.
func (p *Pack) IDs(registry string) (ids []string) {
	for _, file := range p.index {
		if file.Registry == registry {
			ids = append(ids, file.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// Versions returns every file for an id, lowest first, shadowed and hidden ones
// included. A pack appears more than once if its overlays have the id too.
func (s *Stack) Versions(registry, id string) []*File {
	return slices.Clone(s.files[registry][resource.Qualify(id)])
}

// File returns the file that provides an id, or nil. Of a tag it is the topmost.
// If the topmost file's load conditions fail, no lower one takes its place.
func (s *Stack) File(registry, id string) *File {
	versions := s.files[registry][resource.Qualify(id)]
	if len(versions) == 0 {
		return nil
	}
	top := versions[len(versions)-1]
	if top.HiddenBy != nil || top.Conditions().Outcome == mod.Fails {
		return nil
	}
	return top
}

// Has reports whether any layer, the built-in one included, defines the id.
func (s *Stack) Has(registry, id string) bool {
	id = resource.Qualify(id)
	if len(s.files[registry][id]) > 0 {
		return s.File(registry, id) != nil
	}
	return hasBuiltin(registry, id) || s.isLoaderTag(registry, id)
}

// IDs returns the sorted ids that a registry has, in any layer.
func (s *Stack) IDs(registry string) []string {
	ids := s.ids.Get(registry, func() []string {
		ids := slices.AppendSeq(builtinIDs(registry), maps.Keys(s.files[registry]))
		slices.Sort(ids)
		return slices.DeleteFunc(slices.Compact(ids), func(id string) bool { return !s.Has(registry, id) })
	})
	return slices.Clone(ids)
}

// tree returns the upgraded JSON of a resource, from whichever layer provides it.
func (s *Stack) tree(registry, id string) (*jsontree.Node, error) {
	return s.treeAs((*File).whole, registry, id)
}

func (s *Stack) treeAs(view view, registry, id string) (*jsontree.Node, error) {
	if err := s.Exists(registry, id); err != nil {
		return nil, err
	}
	if file := s.File(registry, id); file != nil {
		tree, err := file.useAs(view)
		return cmp.Or(tree.Get("neoforge:value"), tree), err // a number has no other way to stand beside conditions
	}
	return builtinFiles()[key{registry, id}], nil
}

// Structure returns the bytes of a structure template's file.
func (s *Stack) Structure(id string) ([]byte, error) {
	if err := s.Exists(Templates, id); err != nil {
		return nil, err
	}
	return s.File(Templates, id).Bytes()
}

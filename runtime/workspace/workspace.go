// Package workspace is the centre of the workbench. It has three things:
//
//   - A Workspace is a stack of loaded packs. It never changes: to load other
//     packs, make another.
//   - A World is blocks under a workspace, with a history. Each call that changes
//     it can be undone, and each block can say which calls wrote it.
//   - A Run is one such call in which features ran, with what was recorded of it.
//
// All else is built on these. Package worldspec makes worlds, package scenario
// chooses one that a user left open, and package survey runs many chunks of one.
package workspace

import (
	"slices"
	"sync"

	"hzsh/runtime/output"
	"hzsh/runtime/vanilla"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
	"hzsh/worldgen/world"
)

// Options say what a Workspace loads.
type Options struct {
	Host     hostfs.FS  // where all paths lead; nil for the disk
	Vanilla  string     // the game's data: a path, "none", or "" to look for it
	Kept     []KeptPack // of the world files that were opened, beneath the Packs
	Packs    []string
	Drafts   []datapack.Draft // on top of the Packs
	Patches  []datapack.Patch // unsaved edits of the Packs
	Format   upgrade.Format   // unless zero, the format at which to read the packs
	Loader   mod.Loader       // whose rules to follow; by default, the one that the packs are for
	Overlays map[string]bool  // see datapack.Options
	Budget   int64            // the work allowed to one placed feature; 0 for the default
	Warn     func(error)      // hears each warning once; may be nil
	Files    *output.Run      // hears what is read, so that no output replaces it; may be nil
	Terrain  generator.Store  // keeps generated terrain for other workspaces; may be nil

	// CrossCheck repeats each run with and without being watched, and fails it if
	// that makes a difference. It is for tests.
	CrossCheck bool
}

// A Workspace is a stack of packs. It loads them when they are first needed, and
// is safe for concurrent use.
type Workspace struct {
	options  Options
	registry func() (*datapack.Registry, error)
	terrains sync.Map // a dimension's id to its keptTerrain
}

// New returns a workspace for the given data.
func New(options Options) *Workspace {
	options.Host = hostfs.OrDisk(options.Host)
	return &Workspace{options: options, registry: sync.OnceValues(options.load)}
}

func (o Options) load() (*datapack.Registry, error) {
	location, err := vanilla.Find(o.Host, o.Vanilla)
	if err != nil {
		return nil, err
	}
	registry, err := datapack.Load(datapack.Options{
		Host:     o.Host,
		Vanilla:  location.Path,
		Beneath:  o.keptDrafts(),
		Packs:    o.Packs,
		Drafts:   o.Drafts,
		Patches:  o.Patches,
		Format:   o.Format,
		Loader:   o.Loader,
		Overlays: o.Overlays,
		Warn:     o.Warn,
		Advice:   vanilla.Advice,
	})
	if err != nil {
		return nil, err
	}
	for _, pack := range registry.Packs() {
		o.Files.Reads(pack.Name, pack.Describe("."))
	}
	return registry, nil
}

// Options returns a copy of what the workspace was made with, from which to make another.
func (ws *Workspace) Options() Options {
	options := ws.options
	options.Kept = slices.Clone(options.Kept)
	options.Packs = slices.Clone(options.Packs)
	options.Drafts = slices.Clone(options.Drafts)
	options.Patches = slices.Clone(options.Patches)
	return options
}

// Host returns the files that the workspace, and all work in it, reads.
func (ws *Workspace) Host() hostfs.FS { return ws.options.Host }

// NoteInput names a file or folder that no output may replace.
func (ws *Workspace) NoteInput(path string) { ws.options.Files.Reads(path) }

// Registry returns what the packs define.
func (ws *Workspace) Registry() (*datapack.Registry, error) { return ws.registry() }

// Biome returns a biome that the packs have, and AnyBiome for "".
func (ws *Workspace) Biome(name string) (world.Biome, error) {
	registry, err := ws.Registry()
	if err != nil || name == "" {
		return world.AnyBiome, err
	}
	id, err := resource.ParseFull(name)
	if err == nil && id != world.AnyBiome.String() {
		err = registry.Exists(datapack.Biomes, id)
	}
	return world.BiomeNamed(id), err
}

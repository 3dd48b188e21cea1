// Package workspace is the workbench that scripts and commands share: the
// loaded packs, and worlds that remember what was done to them.
package workspace

import (
	"slices"
	"sync"

	"hzsh/runtime/output"
	"hzsh/runtime/vanilla"
	"hzsh/runtime/worldfile"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/upgrade"
)

// Options say what a Workspace loads.
type Options struct {
	Vanilla string               // as the --vanilla flag: a path, "none", or "" to look for it
	Kept    []worldfile.KeptPack // of the world files that were opened, beneath the Packs
	Packs   []string
	Drafts  []datapack.Draft // on top of the Packs
	Format  upgrade.Format   // unless zero, the format at which to read the packs
	Budget  int64            // the work allowed to one placed feature; 0 for the default
	Warn    func(error)      // hears each warning once; may be nil
	Files   *output.Run      // hears what is read, so that no output replaces it; may be nil

	// CrossCheck repeats each placement and decoration with and without being
	// watched, and fails it if that makes a difference. It is for tests.
	CrossCheck bool
}

// A Workspace holds the current registry. It loads nothing until that is
// needed. It is safe for concurrent use, except for Use.
type Workspace struct {
	options  Options
	registry func() (*datapack.Registry, error)
}

// New returns a workspace for the given data.
func New(options Options) *Workspace {
	return &Workspace{options, sync.OnceValues(options.load)}
}

func (o Options) load() (*datapack.Registry, error) {
	location, err := vanilla.Find(o.Vanilla)
	if err != nil {
		return nil, err
	}
	registry, err := datapack.Load(datapack.Options{
		Vanilla: location.Path, Beneath: o.keptDrafts(), Packs: o.Packs, Drafts: o.Drafts, Format: o.Format, Warn: o.Warn,
	})
	if err != nil {
		return nil, err
	}
	for _, pack := range registry.Packs() {
		o.Files.Reads(pack.Name, pack.Describe("."))
	}
	return registry, nil
}

// Options returns what is loaded now.
func (ws *Workspace) Options() Options {
	options := ws.options
	options.Kept = slices.Clone(options.Kept)
	options.Packs = slices.Clone(options.Packs)
	options.Drafts = slices.Clone(options.Drafts)
	return options
}

// Registry returns the current registry, and loads it on first use.
func (ws *Workspace) Registry() (*datapack.Registry, error) { return ws.registry() }

// Use swaps the registry for another. If that cannot be loaded, the old one
// stays. Definitions keep what they were bound to, and worlds follow.
func (ws *Workspace) Use(options Options) error {
	next := New(options)
	if _, err := next.Registry(); err != nil {
		return err
	}
	*ws = *next
	return nil
}

// Codec returns a codec that binds to the current registry, by the rules for
// files. It loads the registry only when a definition refers to something.
func (ws *Workspace) Codec() codec.Codec {
	return datapack.NewCodec(ws, func(p *codec.Problem) {
		if r, err := ws.Registry(); err == nil {
			r.Warn(p)
		}
	})
}

// Definition implements codec.Resolver.
func (ws *Workspace) Definition(f *codec.Family, id string) (codec.Definition, error) {
	r, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	return r.Definition(f, id)
}

// Tag implements codec.Resolver.
func (ws *Workspace) Tag(registry, id string) ([]string, error) {
	r, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	return r.Tag(registry, id)
}

// Exists implements codec.Resolver.
func (ws *Workspace) Exists(registry, id string) error {
	r, err := ws.Registry()
	if err != nil {
		return err
	}
	return r.Exists(registry, id)
}

// Structure implements codec.Resolver.
func (ws *Workspace) Structure(id string) ([]byte, error) {
	r, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	return r.Structure(id)
}

package workspace

import (
	"cmp"
	"context"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// A World is blocks under a workspace's packs. It remembers each call that changed
// it. It is for one goroutine, and its forks are independent of it.
type World struct {
	Label Label

	blocks    *world.World
	workspace *Workspace
	registry  *datapack.Registry // the workspace's, as features in this terrain see it
	script    Script             // nil for an ordinary world

	history  *call   // the latest
	undo     []*call // the history before each checkpoint
	partial  bool    // some call was not recorded
	revision int     // see Revision

	// The packs that it was made under, and those that its terrain was last held against.
	madeUnder, checkedUnder *Workspace

	running bool
	next    *Workspace // to move to when the run ends
}

// A Label names a world's synthetic ground in reports.
type Label struct {
	Preset string // "" for layers or a file
	Biome  string // "" if the world has its own, or several
}

// A Script changes the answers that features get from a world, to test them.
type Script interface {
	// Intercept is a world.Interceptor.
	Intercept(e *world.Event) error
	// Fork returns a copy whose state is its own.
	Fork() Script
}

// Adopt makes a world of some blocks, and puts them under the workspace's packs.
func (ws *Workspace) Adopt(blocks *world.World) (*World, error) {
	w := &World{blocks: blocks, madeUnder: ws, checkedUnder: ws}
	if err := w.MoveTo(ws); err != nil {
		return nil, err
	}
	return w, nil
}

// MoveTo puts the world under another workspace's packs. If features are running
// in it, they finish under the old ones.
func (w *World) MoveTo(ws *Workspace) error {
	registry, err := ws.Registry()
	if err != nil {
		return err
	}
	if w.running {
		w.next = ws
		return nil
	}
	w.workspace = ws
	w.registry = registry
	if t := w.Terrain(); t != nil {
		w.registry = registry.ForTerrain(t)
	}
	w.blocks.SetRules(registry.Rules())
	return nil
}

// Workspace returns the packs that w is under.
func (w *World) Workspace() *Workspace { return w.workspace }

// Registry returns what those packs define.
func (w *World) Registry() *datapack.Registry { return w.registry }

// Blocks returns the engine's world. A change made through it goes unrecorded.
func (w *World) Blocks() *world.World { return w.blocks }

// Fork returns an independent copy, with the same history and nothing to undo.
func (w *World) Fork() *World { return w.ForkWithSeed(w.blocks.Seed()) }

// ForkWithSeed is Fork, but the copy places features by another seed.
func (w *World) ForkWithSeed(seed int64) *World {
	fork := &World{
		Label:     w.Label,
		blocks:    w.blocks.ForkWithSeed(seed),
		workspace: w.workspace,
		registry:  w.registry,
		history:   w.history,
		partial:   w.partial,

		madeUnder:    w.madeUnder,
		checkedUnder: w.checkedUnder,
	}
	if w.script != nil {
		fork.script = w.script.Fork()
	}
	if w.next != nil {
		_ = fork.MoveTo(w.next) // which has loaded already
	}
	return fork
}

// ForkApart is Fork, but the terrain that the copy touches is freed with it.
func (w *World) ForkApart() *World {
	fork := w.Fork()
	fork.blocks = fork.blocks.ForkApart()
	return fork
}

// ForkWithScript is Fork, but the copy has a script in place of any that w has.
func (w *World) ForkWithScript(script Script) *World {
	fork := w.Fork()
	fork.script = script
	return fork
}

// Scripted reports whether w calls a user's functions as features run. Work on it
// must then keep to one goroutine and to chunk order, and must not be repeated.
func (w *World) Scripted() bool {
	source, ok := w.blocks.Source().(interface{ Scripted() bool })
	return w.script != nil || ok && source.Scripted()
}

// HoldsFunction reports whether a definition holds a user's function, with the
// same consequences as World.Scripted.
func HoldsFunction(def codec.Definition) (found bool) {
	codec.Walk(def, func(inner codec.Definition) bool {
		found = found || inner.Meta().Label() != ""
		return inner.Meta().ID() == "" // what has an id came from a file
	})
	return found
}

// RegionOptions returns the options with which features run in w. A budget of 0
// stands for the workspace's.
func (w *World) RegionOptions(budget int64) world.Options {
	options := world.Options{Budget: cmp.Or(budget, w.workspace.options.Budget)}
	if w.script != nil {
		options.Intercept = w.script.Intercept
	}
	return options
}

// Probe lets ask put questions to a region around p, and changes nothing. With
// a nil stream, draws come from one that is thrown away.
func (w *World) Probe(ctx context.Context, p geom.Pos, stream *random.Stream, ask func(*placement.Context)) error {
	if stream == nil {
		stream = random.NewLegacy(0)
	}
	region := world.NewRegion(ctx, w.blocks.Fork(), p.Chunk(), stream, w.RegionOptions(0))
	c := placement.NewContext(region, w.registry)
	ask(c)
	return c.Close()
}

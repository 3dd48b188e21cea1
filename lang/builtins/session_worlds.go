package builtins

import (
	"slices"
	"weak"

	"go.starlark.net/starlark"

	"hzsh/lang/interp"
	"hzsh/runtime/console"
	"hzsh/runtime/pack"
	"hzsh/runtime/scenario"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/datapack"
)

// This file is how a session's worlds and names follow the packs in use.

// packsInUse resolves each name in whichever packs are in use by then.
func (s *Session) packsInUse() workspace.Resolver {
	return func() (*datapack.Registry, error) { return s.workspace.Registry() }
}

// switchTo puts other packs in use, and moves every world to them. Definitions
// keep what they were bound to. If the packs do not load, the old ones stay.
func (s *Session) switchTo(ws *workspace.Workspace) error {
	if _, err := ws.Registry(); err != nil || ws == s.workspace {
		return err
	}
	s.workspace = ws
	interp.NoteChange(s.Thread())
	for _, held := range s.worlds {
		if w := held.Value(); w != nil {
			_ = w.MoveTo(ws) // which has just loaded
		}
	}
	return nil
}

// use loads other packs, and stops resolving names in new ones. The edits of an opened pack stay
// in view whenever it is loaded.
func (s *Session) use(options workspace.Options) error {
	if err := s.switchTo(workspace.New(options)); err != nil {
		return err
	}
	s.resolver = pack.Restack(s.opened, s.workspace, s.packsInUse())
	return nil
}

// hold returns a world as a value. From then on it follows the packs in use.
func (s *Session) hold(w *workspace.World) worldValue {
	if len(s.worlds) == cap(s.worlds) {
		s.worlds = slices.DeleteFunc(s.worlds, func(held weak.Pointer[workspace.World]) bool { return held.Value() == nil })
		s.worlds = slices.Grow(s.worlds, len(s.worlds)) // so that this is rare
	}
	s.worlds = append(s.worlds, weak.Make(w))
	return worldValue{World: w, recipe: new(recipe)}
}

// newWorld makes a world under the packs in use.
func (s *Session) newWorld(spec worldspec.Spec) (starlark.Value, error) {
	w, err := spec.Build(s.workspace)
	if err != nil {
		return nil, err
	}
	return s.hold(w), nil
}

// defaultWorld makes the predeclared world on first use.
func (s *Session) defaultWorld() (worldValue, error) {
	if s.world.World == nil {
		w, err := s.config.World.Build(s.workspace)
		if err != nil {
			return worldValue{}, err
		}
		s.world = s.hold(w)
		s.world.recipe.continueWith(stepOf(s.config.World))
	}
	return s.world, nil
}

// fillWorld completes a request whose world a script may have left out. If flags
// chose the terrain, that is the predeclared world. Otherwise it is left open, as
// for a command with the same flags.
func (s *Session) fillWorld(where *scenario.Request) error {
	switch {
	case where.World != nil:
	case s.config.World.HasTerrain():
		w, err := s.defaultWorld()
		where.World = w.World
		return err
	default:
		where.Workspace = s.workspace
		where.Spec = s.config.World
	}
	return nil
}

// sayAssumed tells the user what was chosen, as a command does. A loop that chooses the same each time says it once.
func (s *Session) sayAssumed(chosen *scenario.Scenario) {
	if text := chosen.AssumedWorld(); text != s.assumed {
		s.assumed = text
		console.Remark(s.config.Stderr, text)
	}
}

package worldspec

import (
	"context"
	"errors"
	"fmt"

	"hzsh/runtime/workspace"
	"hzsh/runtime/worldfile"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/structure"
	"hzsh/worldgen/world"
)

// open reads a save or a world file.
func (s Spec) open(ws *workspace.Workspace, d world.Dimension, warn func(error)) (w *world.World, err error) {
	ws.NoteInput(s.Path)
	switch {
	case s.Biome != "" || !s.Layout.IsZero():
		return nil, fmt.Errorf("%s has its own biomes, and cannot be given another", s.Path)
	case s.MinY != nil || s.Height != nil:
		return nil, fmt.Errorf("%s has its own height, and cannot be given another", s.Path)
	case worldfile.IsWorld(s.Path):
		w, err = s.openWorldFile(ws, d, warn)
	default:
		w, err = s.openSave(ws.Host(), d, warn)
	}
	if err != nil {
		return nil, err
	}
	if save, isSave := w.Source().(*anvil.Save); isSave { // which a world file may name
		ws.NoteInput(save.Path())
	}
	return w, nil
}

func (s Spec) openSave(host hostfs.FS, d world.Dimension, warn func(error)) (*world.World, error) {
	save, err := anvil.Open(host, s.Path, d)
	if err != nil {
		return nil, err
	}
	for _, damage := range save.Damage() {
		warn(fmt.Errorf("%s: %w", s.Path, damage))
	}
	if s.HasSeed {
		return world.New(save.Dimension(), s.Seed, save), nil
	}
	seed, err := save.Seed()
	if errors.Is(err, anvil.ErrNoSeed) {
		warn(fmt.Errorf("%w; using seed 0", err))
	} else if err != nil {
		return nil, err
	}
	return world.New(save.Dimension(), seed, save), nil
}

func (s Spec) openWorldFile(ws *workspace.Workspace, d world.Dimension, warn func(error)) (*world.World, error) {
	options := worldfile.OpenOptions{Light: s.Light, Warn: warn}
	options.Rebuild = func(recipe world.Recipe, d world.Dimension) (world.Source, error) {
		return rebuild(ws, recipe, d, func(err error) { warn(fmt.Errorf("%s: %w", s.Path, err)) })
	}
	w, err := worldfile.OpenWorld(ws.Host(), s.Path, options)
	switch {
	case err != nil:
		return nil, err
	case s.Dimension != "" && d.Name != w.Dimension().Name:
		return nil, fmt.Errorf("%s: got a world of %s, want %s", s.Path, w.Dimension().Name, d.Name)
	case s.SeaLevel != nil:
		return nil, fmt.Errorf("%s has its own sea level, and cannot be given another", s.Path)
	case s.HasSeed:
		return w.ForkWithSeed(s.Seed), nil
	}
	return w, nil
}

// pasteAtOrigin puts a structure file or a schematic in a new world. Its lowest
// corner is at the origin, or as near as lets it fit.
func pasteAtOrigin(ws *workspace.Workspace, w *world.World, path string) error {
	t, err := worldfile.LoadTemplate(ws, path)
	if err != nil {
		return err
	}
	d := w.Dimension()
	if t.Size.Y > d.Height {
		return fmt.Errorf("%s: got a structure %d blocks high, want at most the world's height, %d",
			path, t.Size.Y, d.Height)
	}
	highest := d.MaxY() + 1 - t.Size.Y
	origin := geom.Pos{Y: max(min(0, highest), d.MinY)}
	return worldfile.Paste(context.Background(), w, t, structure.Placement{Origin: origin})
}

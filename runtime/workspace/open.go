package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"hzsh/runtime/output"
	"hzsh/runtime/synthetic"
	"hzsh/runtime/worldfile"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/structure"
	"hzsh/worldgen/world"
)

// Open is NewWorld for a spec with a Path. With withPacks, it first puts the packs
// of a save or a world file in use, and takes them away again if that does not open.
func (ws *Workspace) Open(spec WorldSpec, withPacks bool) (*World, error) {
	if spec.Path == "" {
		return nil, errors.New("got an empty path")
	}
	before := *ws
	options := ws.Options()
	if withPacks {
		options = options.WithPacksOf(spec.Path)
	}
	if withPacks && (len(options.Packs) > len(ws.options.Packs) || len(options.Kept) > 0) {
		if err := ws.Use(options); err != nil {
			return nil, err
		}
	}
	w, err := ws.NewWorld(spec)
	if err != nil {
		*ws = before
	}
	return w, err
}

// HasOwnBiomes reports whether the world comes whole from a file.
func (spec WorldSpec) HasOwnBiomes() bool { return spec.Path != "" && !worldfile.IsTemplate(spec.Path) }

// open reads a save or a world file.
func (spec WorldSpec) open(registry *datapack.Registry, d world.Dimension) (*world.World, error) {
	switch {
	case spec.Biome != "" || !spec.Layout.IsZero():
		return nil, fmt.Errorf("%s has its own biomes, and cannot be given another", spec.Path)
	case spec.MinY != nil || spec.Height != nil:
		return nil, fmt.Errorf("%s has its own height, and cannot be given another", spec.Path)
	case worldfile.IsWorld(spec.Path):
		return openWorldFile(spec, registry, d)
	}
	save, err := anvil.Open(spec.Path, d)
	if err != nil {
		return nil, err
	}
	for _, damage := range save.Damage() {
		registry.Warn(fmt.Errorf("%s: %w", spec.Path, damage))
	}
	if !spec.HasSeed {
		if spec.Seed, err = save.Seed(); errors.Is(err, anvil.ErrNoSeed) {
			registry.Warn(fmt.Errorf("%w; using seed 0", err))
		} else if err != nil {
			return nil, err
		}
	}
	return world.New(save.Dimension(), spec.Seed, save), nil
}

func openWorldFile(spec WorldSpec, registry *datapack.Registry, d world.Dimension) (*world.World, error) {
	w, err := worldfile.OpenWorld(spec.Path, worldfile.OpenOptions{Rebuild: synthetic.Rebuild, Light: spec.Light, Warn: registry.Warn})
	switch {
	case err != nil:
		return nil, err
	case spec.Dimension != "" && d.Name != w.Dimension().Name:
		return nil, fmt.Errorf("%s: got a world of %s, want %s", spec.Path, w.Dimension().Name, d.Name)
	case spec.SeaLevel != nil:
		return nil, fmt.Errorf("%s has its own sea level, and cannot be given another", spec.Path)
	case spec.HasSeed:
		return w.ForkWithSeed(spec.Seed), nil
	}
	return w, nil
}

// furnish puts a structure file or a schematic in a new world. Its lowest corner
// is at the origin, or as near as lets it fit.
func furnish(w *world.World, path string, registry *datapack.Registry) error {
	t, err := readTemplate(path, registry)
	if err != nil {
		return err
	}
	d := w.Dimension()
	if t.Size.Y > d.Height {
		return fmt.Errorf("%s: got a structure %d blocks high, want at most the world's height, %d", path, t.Size.Y, d.Height)
	}
	origin := geom.Pos{Y: max(min(0, d.MaxY()+1-t.Size.Y), d.MinY)}
	return worldfile.Paste(context.Background(), w, t, structure.Placement{Origin: origin})
}

func readTemplate(path string, registry *datapack.Registry) (*structure.Template, error) {
	t, err := worldfile.ReadTemplate(path)
	if err != nil {
		return nil, err
	}
	for _, flaw := range t.Flaws {
		registry.Warn(fmt.Errorf("%s %s", path, flaw))
	}
	return t, nil
}

// Paste puts a structure file or a schematic in the world, as one call that can
// be undone, and returns the box that it fills.
func (w *World) Paste(ctx context.Context, path string, at structure.Placement) (geom.Box, error) {
	w.workspace.options.Files.Reads(path)
	registry, err := w.workspace.Registry()
	if err != nil {
		return geom.Box{}, err
	}
	t, err := readTemplate(path, registry)
	if err != nil {
		return geom.Box{}, err
	}
	box := at.Box(t.Size)
	return box, w.apply(func(blocks *world.World) (operation, error) {
		return operation{verb: "paste", box: &box}, worldfile.Paste(ctx, blocks, t, at)
	})
}

// Export writes the blocks that a recorded run changed as a structure file or a
// schematic, and returns where its lowest corner was.
func (r *Run) Export(ctx context.Context, to output.Target) (geom.Pos, error) {
	if r.After == nil {
		return geom.Pos{}, errUnrecorded
	}
	t, corner, err := worldfile.CopyChanges(ctx, r.After, r.Changes())
	if err != nil {
		return geom.Pos{}, err
	}
	return corner, worldfile.WriteTemplate(to, t)
}

// maxBiomeChunks bounds the chunks of one SetBiome.
const maxBiomeChunks = 1 << 12

// SetBiome gives a biome to each cell of 4 by 4 by 4 blocks that a box touches.
func (w *World) SetBiome(ctx context.Context, box geom.Box, b world.Biome) error {
	area := Rectangle(box.Min.Chunk(), box.Max.Chunk())
	if area.Count > maxBiomeChunks {
		return fmt.Errorf("got a box over %d chunks, want at most %d", area.Count, maxBiomeChunks)
	}
	cellOf := func(p geom.Pos) geom.Pos { return geom.Pos{X: p.X >> 2, Y: p.Y >> 2, Z: p.Z >> 2} }
	cells := geom.Box{Min: cellOf(box.Min), Max: cellOf(box.Max)}
	return w.apply(func(blocks *world.World) (operation, error) {
		for pos := range area.All() {
			c, err := blocks.EditChunk(pos)
			if err := cmp.Or(err, context.Cause(ctx)); err != nil {
				return operation{}, err
			}
			before := *c // SetBiomes replaces the cells that it has
			c.SetBiomes(func(cell geom.Pos) world.Biome {
				if cells.Contains(cell.Add(cellOf(pos.Corner(0)))) {
					return b
				}
				return before.Biome(cell)
			})
		}
		return operation{verb: "set_biome"}, nil
	})
}

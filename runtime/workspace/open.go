package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"hzsh/runtime/export"
	"hzsh/runtime/terrain"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/structure"
	"hzsh/worldgen/world"
)

// WithSave returns o with the packs of the save at path beneath its own. If path
// is no save, or has no packs, that is o itself.
func (o Options) WithSave(path string) Options {
	save := anvil.Enclosing(path)
	if path == "" || save == "" || export.IsTemplate(path) || export.IsWorld(path) {
		return o
	}
	folder := filepath.Join(save, "datapacks")
	loaded := func(pack string) bool {
		pack, _ = filepath.Abs(pack)
		pack, _ = filepath.EvalSymlinks(pack)
		return pack == save || pack == folder
	}
	if packs, _ := os.ReadDir(folder); len(packs) > 0 && !slices.ContainsFunc(o.Packs, loaded) {
		o.Packs = slices.Concat([]string{folder}, o.Packs)
	}
	return o
}

// Open is NewWorld for a spec with a Path. With withPacks, it first puts a save's
// own packs in use, and takes them away again if the save does not open.
func (ws *Workspace) Open(spec WorldSpec, withPacks bool) (*World, error) {
	if spec.Path == "" {
		return nil, errors.New("got an empty path")
	}
	before := *ws
	if options := ws.Options().WithSave(spec.Path); withPacks && len(options.Packs) > len(ws.options.Packs) {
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
func (spec WorldSpec) HasOwnBiomes() bool { return spec.Path != "" && !export.IsTemplate(spec.Path) }

// open reads a save or a world file.
func (spec WorldSpec) open(registry *datapack.Registry, d world.Dimension) (*world.World, error) {
	switch {
	case spec.Biome != "" || !spec.Layout.IsZero():
		return nil, fmt.Errorf("%s has its own biomes, and cannot be given another", spec.Path)
	case spec.MinY != nil || spec.Height != nil:
		return nil, fmt.Errorf("%s has its own height, and cannot be given another", spec.Path)
	case export.IsWorld(spec.Path):
		return openWorldFile(spec, d)
	}
	save, err := anvil.Open(spec.Path, d)
	if err != nil {
		return nil, err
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

func openWorldFile(spec WorldSpec, d world.Dimension) (*world.World, error) {
	w, err := export.OpenWorld(spec.Path, terrain.Rebuild)
	switch {
	case err != nil:
		return nil, err
	case spec.Dimension != "" && d.Name != w.Dimension().Name:
		return nil, fmt.Errorf("%s: got a world of %s, want %s", spec.Path, w.Dimension().Name, d.Name)
	case spec.SeaLevel != nil || spec.Light != nil:
		return nil, fmt.Errorf("%s has its own sea level and light, and cannot be given others", spec.Path)
	case spec.HasSeed:
		return w.ForkWithSeed(spec.Seed), nil
	}
	return w, nil
}

// furnish puts a structure file or a schematic in a new world. Its lowest corner
// is at the origin, or as near as lets it fit.
func furnish(w *world.World, path string) error {
	t, err := export.ReadTemplate(path)
	if err != nil {
		return err
	}
	d := w.Dimension()
	if t.Size.Y > d.Height {
		return fmt.Errorf("%s: got a structure %d blocks high, want at most the world's height, %d", path, t.Size.Y, d.Height)
	}
	origin := geom.Pos{Y: max(min(0, d.MaxY()+1-t.Size.Y), d.MinY)}
	return export.Paste(context.Background(), w, t, structure.Placement{Origin: origin})
}

// Paste puts a structure file or a schematic in the world, as one call that can
// be undone, and returns the box that it fills.
func (w *World) Paste(ctx context.Context, path string, at structure.Placement) (geom.Box, error) {
	t, err := export.ReadTemplate(path)
	if err != nil {
		return geom.Box{}, err
	}
	box := at.Box(t.Size)
	return box, w.apply(func(blocks *world.World) (operation, error) {
		return operation{verb: "paste", box: &box}, export.Paste(ctx, blocks, t, at)
	})
}

// Export writes the blocks that a recorded run changed as a structure file or a
// schematic, and returns where its lowest corner was.
func (r *Run) Export(ctx context.Context, path string) (geom.Pos, error) {
	if r.After == nil {
		return geom.Pos{}, errUnrecorded
	}
	t, corner, err := export.CopyChanges(ctx, r.After, r.Changes())
	if err != nil {
		return geom.Pos{}, err
	}
	return corner, export.WriteTemplate(path, t)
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

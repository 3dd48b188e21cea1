package worldfile

import (
	"fmt"
	"path/filepath"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/world"
)

// A header is the first record of a world file.
type header struct {
	host    hostfs.FS
	path    string // of the file
	version int
	tree    nbt.Compound
}

func folderOf(host hostfs.FS, path string) string { return filepath.Dir(host.Resolve(path)) }

// relativeTag stores a path relative to the world file's folder, so that the two can be moved together.
func relativeTag(folder, path string) nbt.String {
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return nbt.String(filepath.ToSlash(path))
}

// locate returns the path that relativeTag stored.
func (h *header) locate(stored string) string {
	path := filepath.FromSlash(stored)
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folderOf(h.host, h.path), path)
}

// headerTag returns the header of a world file that is to be written in a folder.
func headerTag(host hostfs.FS, w *world.World, packs []workspace.KeptPack, folder string) nbt.Compound {
	d := w.Dimension()
	return nbt.Compound{
		"data_version": nbt.Int(savedata.Current),
		"seed":         nbt.Long(w.Seed()),
		"chunks":       nbt.Int(len(w.Changed())),
		"source":       sourceTag(host, w.Source(), folder),
		"dimension": nbt.Compound{
			"name":          nbt.String(d.Name),
			"min_y":         nbt.Int(d.MinY),
			"height":        nbt.Int(d.Height),
			"gen_min_y":     nbt.Int(d.GenMinY),
			"gen_height":    nbt.Int(d.GenHeight),
			"sea_level":     nbt.Int(d.SeaLevel),
			"legacy_random": nbt.Bool(d.LegacyRandom),
			"sky":           nbt.Bool(d.Sky),
			"light":         nbt.Int(d.Light),
		},
		"packs": compounds(packs, func(p workspace.KeptPack) nbt.Compound {
			kept := nbt.Compound{
				"name":   nbt.String(filepath.Base(p.Name)),
				"origin": relativeTag(folder, p.Origin),
				"format": nbt.Int(p.Format),
				"zip":    nbt.ByteArray(p.Zip),
			}
			if p.Loader != mod.NoLoader {
				var overlays []nbt.String
				for _, name := range p.Overlays {
					overlays = append(overlays, nbt.String(name))
				}
				kept["loader"] = nbt.String(p.Loader.ID())
				kept["overlays"] = nbt.ListOf(overlays...)
			}
			return kept
		}),
	}
}

func sourceTag(host hostfs.FS, source world.Source, folder string) nbt.Compound {
	recipe := source.Recipe()
	settings := nbt.Compound{}
	for key, value := range recipe.Settings {
		settings[key] = nbt.ByteArray(value) // which, unlike a string, may be of any length
	}
	tag := nbt.Compound{"kind": nbt.String(recipe.Kind), "settings": settings}
	if save, isSave := source.(*anvil.Save); isSave {
		tag["relative_path"] = relativeTag(folder, host.Resolve(save.Path()))
		if stamps := save.Stamps(); stamps != nil {
			tag["stamps"] = stampsTag(stamps)
		}
	}
	return tag
}

func (h *header) recipe() world.Recipe {
	settings := h.tree.Compound("source").Compound("settings")
	recipe := world.Recipe{Kind: h.tree.Compound("source").Text("kind"), Settings: map[string]string{}}
	for key := range settings {
		value, _ := nbt.Get[nbt.ByteArray](settings, key)
		recipe.Settings[key] = string(value)
	}
	return recipe
}

func (h *header) dimension() world.Dimension {
	fields := h.tree.Compound("dimension")
	d := world.Dimension{
		Name:         fields.Text("name"),
		MinY:         fields.Int("min_y"),
		Height:       fields.Int("height"),
		GenMinY:      fields.Int("gen_min_y"),
		GenHeight:    fields.Int("gen_height"),
		SeaLevel:     fields.Int("sea_level"),
		LegacyRandom: fields.Int("legacy_random") != 0,
		Sky:          fields.Int("sky") != 0,
		Light:        fields.Int("light"),
	}
	if h.version == 1 {
		d.Sky = guessSky(d)
	}
	return d
}

// guessSky is for a file of version 1, which does not say whether its dimension has a sky.
func guessSky(d world.Dimension) bool {
	switch d.Name {
	case datapack.Overworld, datapack.End:
		return true
	case datapack.Nether:
		return false
	}
	return d.Light > 0 // it was 15 under a sky, unless the user had set it
}

// world returns the world without its stored chunks.
func (h *header) world(options OpenOptions) (*world.World, error) {
	d := h.dimension()
	if err := d.Check(); err != nil {
		return nil, damaged(err)
	}
	if options.Light != nil {
		d.Light = *options.Light
	}
	if h.recipe().Kind == anvil.RecipeKind {
		save, warning := h.openSave(d)
		if warning != nil && options.Warn != nil {
			options.Warn(fmt.Errorf("%s: %w", h.path, warning))
		}
		return world.New(d, h.tree.Long("seed"), save), nil
	}
	source, err := options.Rebuild(h.recipe(), d)
	if err != nil {
		return nil, fmt.Errorf("cannot rebuild the world's terrain: %w", err)
	}
	return world.New(d, h.tree.Long("seed"), source), nil
}

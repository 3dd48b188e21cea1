package worldspec

import (
	"errors"
	"fmt"

	"hzsh/runtime/workspace"
	"hzsh/runtime/worldfile"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/upgrade"
)

// IsSave reports whether the spec's terrain is a save, or region files on their own.
// A path that leads nowhere is no save, so that opening it reports the mistake.
func (s Spec) IsSave(host hostfs.FS) bool {
	if s.Path == "" || worldfile.IsWorld(s.Path) || worldfile.IsTemplate(s.Path) {
		return false
	}
	_, err := host.Stat(s.Path)
	return err == nil
}

// Regenerated returns, for the spec of a save, that of the fresh terrain which the
// game made the save from. The workspace must have the save's packs; see
// worldfile.WithPacksOf. An error says why that terrain cannot be generated.
func (s Spec) Regenerated(ws *workspace.Workspace) (Spec, error) {
	registry, err := ws.Registry()
	if err != nil {
		return Spec{}, err
	}
	ws.NoteInput(s.Path)
	name := s.dimensionName()
	settings, err := anvil.ReadSettings(ws.Host(), s.Path, name)
	switch {
	case errors.Is(err, anvil.ErrNoSeed) && !s.HasSeed:
		return Spec{}, fmt.Errorf("cannot generate the terrain of %s: %w; give the world's seed", s.Path, err)
	case err != nil && !errors.Is(err, anvil.ErrNoSeed):
		return Spec{}, err
	}
	fresh := s
	fresh.Path = ""
	fresh.Dimension = name
	if !s.HasSeed {
		fresh = fresh.WithSeed(settings.Seed)
	}
	fresh.Generated, err = savedGenerator(registry, name, settings)
	if err != nil {
		return Spec{}, fmt.Errorf("%s: %w", s.Path, cannotGenerate(registry, name, err))
	}
	// The workspace keeps this terrain, so building the spec will not bind it again.
	if _, err := fresh.generate(ws, registry); err != nil {
		return Spec{}, fmt.Errorf("%s: %w", s.Path, err)
	}
	return fresh, nil
}

// savedGenerator names the generator of a save's dimension as briefly as it can, so
// that a command line can name it too.
func savedGenerator(registry *datapack.Registry, name string, settings anvil.Settings) (*Generated, error) {
	// As in the game, a pack's file for the dimension wins over what the save records.
	if settings.Dimension == nil || registry.File(datapack.Dimensions, name) != nil {
		return &Generated{}, nil
	}
	format, _ := upgrade.FormatOfSave(int32(settings.Version))
	saved, err := registry.SavedDimension(name, settings.Dimension, format)
	if err != nil {
		return nil, err
	}
	if normal, err := registry.WholeDimension(name, ""); err == nil && codec.Equal(normal, saved) {
		return &Generated{}, nil
	}
	for _, id := range registry.IDs(datapack.WorldPresets) {
		preset, err := registry.Definition(generator.WorldPresets, id)
		if err != nil {
			continue // a faulty preset is not the one that made the save
		}
		if d := preset.(*generator.WorldPreset).Dimension(name); d != nil && codec.Equal(d, saved) {
			return &Generated{WorldPreset: id}, nil
		}
	}
	return &Generated{Definition: saved}, nil
}

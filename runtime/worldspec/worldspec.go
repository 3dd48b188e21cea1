// Package worldspec makes a world from what a user says of it.
//
// A Spec names one kind of ground (generated, a preset, layers or a file), and may override
// the seed, the dimension, the biome and the bounds. Flags and the functions of
// the worlds module both fill in a Spec, and Build is the one place that turns it
// into a world. What a Spec leaves out has a fixed default; package scenario
// chooses something better, when it knows what is to run there.
package worldspec

import (
	"cmp"
	"fmt"

	"hzsh/runtime/synthetic"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldfile"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// A Spec describes a world to make.
type Spec struct {
	// At most one of these gives the terrain. With none, it is the flat preset.
	Generated *Generated
	Preset    string
	Layers    []synthetic.Layer
	Path      string // of a save, a world file, a structure file or a schematic

	Seed      int64
	HasSeed   bool   // Seed was given, and so takes the place of a file's own
	Dimension string // by default the preset's, or the overworld
	Biome     string
	Layout    synthetic.Layout // in place of Biome

	// These override the dimension's. The generator follows MinY and Height,
	// unless it is given bounds of its own.
	MinY, Height, GenMinY, GenHeight, SeaLevel, Light *int32

	// These make terrain that is not ready for features; see synthetic.Partial.
	Resident []geom.ChunkPos
	Stage    *world.Stage
	Unprimed bool
}

// HasTerrain reports whether the spec chooses the terrain, or leaves that open.
func (s Spec) HasTerrain() bool {
	return s.Generated != nil || s.Preset != "" || s.Layers != nil || s.Path != ""
}

// HasOwnBiomes reports whether the world is generated, or comes whole from a save or a world file.
func (s Spec) HasOwnBiomes() bool {
	return s.Generated != nil || s.Path != "" && !worldfile.IsTemplate(s.Path)
}

// HasOwnDimension reports whether a file gives even the dimension.
func (s Spec) HasOwnDimension() bool { return worldfile.IsWorld(s.Path) }

// LeavesBiomeOpen reports whether the world would have no biome of the packs'.
func (s Spec) LeavesBiomeOpen() bool { return s.Biome == "" && s.Layout.IsZero() && !s.HasOwnBiomes() }

// WithSeed returns the spec with a seed.
func (s Spec) WithSeed(seed int64) Spec {
	s.Seed, s.HasSeed = seed, true
	return s
}

// SeedShapesTerrain reports whether another seed would give other terrain. Layers
// and files are the same under any. A layout's ragged borders shape any preset's surface.
func (s Spec) SeedShapesTerrain() bool {
	preset, err := synthetic.Lookup(s.Preset)
	return s.Generated != nil || err == nil && (preset.Seeded() || !s.Layout.IsZero())
}

// Build makes the world, under the packs of ws.
func (s Spec) Build(ws *workspace.Workspace) (*workspace.World, error) {
	registry, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	blocks, err := s.blocks(ws, registry)
	if err != nil {
		return nil, err
	}
	w, err := ws.Adopt(blocks)
	if err != nil {
		return nil, err
	}
	w.Label.Preset = s.Preset
	if s.Biome != "" && s.Layout.IsZero() {
		w.Label.Biome = resource.Qualify(s.Biome)
	}
	return w, nil
}

func (s Spec) blocks(ws *workspace.Workspace, registry *datapack.Registry) (*world.World, error) {
	if s.Generated != nil {
		return s.generate(ws, registry)
	}
	d, err := s.ResolveDimension(registry)
	switch {
	case err != nil:
		return nil, err
	case s.HasOwnBiomes():
		return s.open(ws, d, registry.Warn)
	}
	return s.synthesise(ws, d, registry.Rules())
}

// dimensionName returns the id of the dimension that the spec names or implies.
func (s Spec) dimensionName() string {
	preset, _ := synthetic.Lookup(s.Preset) // a bad name is reported with the terrain
	return datapack.DimensionID(cmp.Or(s.Dimension, preset.Dimension, datapack.Overworld))
}

// ResolveDimension returns the dimension that the spec names or implies, with its overrides.
func (s Spec) ResolveDimension(registry *datapack.Registry) (world.Dimension, error) {
	found, err := registry.Dimension(s.dimensionName())
	if err != nil {
		return world.Dimension{}, err
	}
	return s.overridden(found.Dimension)
}

func (s Spec) overridden(d world.Dimension) (world.Dimension, error) {
	override(&d.MinY, s.MinY)
	override(&d.GenMinY, s.MinY)
	override(&d.GenMinY, s.GenMinY)
	override(&d.Height, s.Height)
	override(&d.GenHeight, s.Height)
	override(&d.GenHeight, s.GenHeight)
	override(&d.SeaLevel, s.SeaLevel)
	override(&d.Light, s.Light)
	if d.Light < 0 || d.Light > block.MaxLight {
		return d, fmt.Errorf("got light %d, want 0 to %d", d.Light, block.MaxLight)
	}
	return d, d.Check()
}

func override(field, given *int32) {
	if given != nil {
		*field = *given
	}
}

func (s Spec) synthesise(ws *workspace.Workspace, d world.Dimension, rules *world.Rules) (*world.World, error) {
	source, err := s.source(ws, d, rules)
	if err != nil {
		return nil, err
	}
	if s.isPartial() {
		partial := &synthetic.Partial{Source: source, Resident: s.Resident, Stage: world.StageTerrain, Unprimed: s.Unprimed}
		if s.Stage != nil {
			partial.Stage = *s.Stage
		}
		source = partial
	}
	w := world.New(d, s.Seed, source)
	if s.Path != "" {
		return w, pasteAtOrigin(ws, w, s.Path)
	}
	return w, nil
}

func (s Spec) isPartial() bool { return s.Resident != nil || s.Stage != nil || s.Unprimed }

func (s Spec) source(ws *workspace.Workspace, d world.Dimension, rules *world.Rules) (world.Source, error) {
	layout := s.Layout
	if layout.IsZero() {
		biome, err := ws.Biome(s.Biome)
		if err != nil {
			return nil, err
		}
		layout = synthetic.Single(biome)
	}
	if s.Layers != nil || s.Path != "" {
		return synthetic.Flat(d, s.Layers, layout)
	}
	preset, err := synthetic.Lookup(cmp.Or(s.Preset, "flat"))
	if err != nil {
		return nil, err
	}
	return preset.Source(d, synthetic.Options{Seed: s.Seed, Biomes: layout, Climate: rules.Climate})
}

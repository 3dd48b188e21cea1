package workspace

import (
	"cmp"
	"fmt"

	"hzsh/runtime/synthetic"
	"hzsh/runtime/worldfile"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/block"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// A WorldSpec describes a world to make. What it leaves out has a default.
type WorldSpec struct {
	// At most one of these gives the terrain. With none, it is the flat preset.
	Preset string
	Layers []synthetic.Layer
	Path   string // of a save, a world file, a structure file or a schematic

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
func (spec WorldSpec) HasTerrain() bool {
	return spec.Preset != "" || spec.Layers != nil || spec.Path != ""
}

// hasWholeWorld reports whether a file gives even the dimension.
func (spec WorldSpec) hasWholeWorld() bool { return worldfile.IsWorld(spec.Path) }

// NewWorld makes the world that spec describes.
func (ws *Workspace) NewWorld(spec WorldSpec) (*World, error) {
	registry, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	d, err := spec.dimension(registry)
	if err != nil {
		return nil, err
	}
	ws.options.Files.Reads(spec.Path)
	var w *world.World
	if spec.HasOwnBiomes() {
		w, err = spec.open(registry, d)
	} else {
		w, err = spec.synthesise(registry, d)
	}
	if err != nil {
		return nil, err
	}
	if save, isSave := w.Source().(*anvil.Save); isSave { // which a world file may name
		ws.options.Files.Reads(save.Path())
	}
	return ws.Adopt(w), nil
}

func (spec WorldSpec) synthesise(registry *datapack.Registry, d world.Dimension) (*world.World, error) {
	source, err := spec.source(registry, d)
	if err != nil {
		return nil, err
	}
	if spec.Resident != nil || spec.Stage != nil || spec.Unprimed {
		stage := *cmp.Or(spec.Stage, new(world.StageTerrain))
		source = &synthetic.Partial{Source: source, Resident: spec.Resident, Stage: stage, Unprimed: spec.Unprimed}
	}
	w := world.New(d, spec.Seed, source)
	if spec.Path != "" {
		err = furnish(w, spec.Path, registry)
	}
	return w, err
}

func (spec WorldSpec) source(registry *datapack.Registry, d world.Dimension) (world.Source, error) {
	layout := spec.Layout
	if layout.IsZero() {
		biome, err := biomeNamed(registry, spec.Biome)
		if err != nil {
			return nil, err
		}
		layout = synthetic.Single(biome)
	}
	if spec.Layers != nil || spec.Path != "" {
		return synthetic.Flat(d, spec.Layers, layout)
	}
	preset, err := synthetic.Lookup(cmp.Or(spec.Preset, "flat"))
	if err != nil {
		return nil, err
	}
	return preset.Source(d, synthetic.Options{Seed: spec.Seed, Biomes: layout, Climate: registry.Rules().Climate})
}

func (spec WorldSpec) dimension(registry *datapack.Registry) (world.Dimension, error) {
	preset, _ := synthetic.Lookup(spec.Preset) // a bad name is reported with the terrain
	name := cmp.Or(spec.Dimension, preset.Dimension, datapack.Overworld)
	if name == "nether" || name == "end" {
		name = "the_" + name
	}
	found, err := registry.Dimension(name)
	if err != nil {
		return world.Dimension{}, err
	}
	d := found.Dimension
	d.MinY, d.GenMinY = *cmp.Or(spec.MinY, &d.MinY), *cmp.Or(spec.GenMinY, spec.MinY, &d.GenMinY)
	d.Height, d.GenHeight = *cmp.Or(spec.Height, &d.Height), *cmp.Or(spec.GenHeight, spec.Height, &d.GenHeight)
	d.SeaLevel, d.Light = *cmp.Or(spec.SeaLevel, &d.SeaLevel), *cmp.Or(spec.Light, &d.Light)
	if d.Light < 0 || d.Light > block.MaxLight {
		return d, fmt.Errorf("got light %d, want 0 to %d", d.Light, block.MaxLight)
	}
	return d, d.Check()
}

// Biome returns a biome that the packs have.
func (ws *Workspace) Biome(name string) (world.Biome, error) {
	registry, err := ws.Registry()
	if err != nil {
		return world.Biome{}, err
	}
	return biomeNamed(registry, name)
}

// biomeNamed returns a biome that the packs have, and AnyBiome for "".
func biomeNamed(registry *datapack.Registry, name string) (world.Biome, error) {
	if name == "" {
		return world.AnyBiome, nil
	}
	id, err := resource.ParseFull(name)
	if err == nil && id != world.AnyBiome.String() {
		err = registry.Exists(datapack.Biomes, id)
	}
	return world.BiomeNamed(id), err
}

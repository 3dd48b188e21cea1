package datapack

import (
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

// The game's own dimensions.
const (
	Overworld = "minecraft:overworld"
	Nether    = "minecraft:the_nether"
	End       = "minecraft:the_end"
)

// normalPreset is the world preset that a new world has unless told otherwise.
const normalPreset = "minecraft:normal"

// A Dimension is what features can tell of a dimension, its type and its generator.
type Dimension struct {
	world.Dimension
	File *File // that defines it, which may be the normal world preset; nil if it is built in

	Ceiling      bool
	DefaultBlock block.State
	DefaultFluid block.State
	Biomes       []string // each once, in the order that fixes feature indices
	Flat         *Flat    // nil unless the generator is superflat
}

// Flat is the settings of a superflat generator.
type Flat struct {
	Layers   []Layer `doc:"From the bottom up."`
	Features bool    `default:"false" doc:"Whether the biome's features are placed."`
	Lakes    bool    `default:"false" doc:"Whether lava lakes are placed."`
}

// A Layer is some levels of one block in a superflat world.
type Layer struct {
	Height int32       `range:"0..4064" doc:"Its thickness."`
	Block  block.Block `default:"'minecraft:air'" doc:"What it is made of."`
}

// Dimension returns a dimension by id: that of its own file, else that of the
// normal world preset, else the built-in one. The result must not be changed.
func (r *Registry) Dimension(id string) (*Dimension, error) {
	id = resource.Qualify(id)
	return r.dimensions.get(id, func() (*Dimension, error) {
		file, tree, err := r.dimensionTree(id)
		if err != nil {
			return nil, err
		}
		def, err := r.codec(dimensionSchema, r).DecodeFile(dimensionFamily, id, tree)
		if err != nil {
			return nil, err
		}
		d := def.(*levelStem).describe()
		d.Name, d.File = id, file
		if r.Vanilla() != nil {
			// An older version's data lacks the newer biomes of the game's presets.
			d.Biomes = slices.DeleteFunc(d.Biomes, func(id string) bool { return !r.Has(Biomes, id) })
		}
		return d, nil
	})
}

// DimensionIDs returns the overworld, the Nether and the End, and then the other
// dimensions in sorted order.
func (r *Registry) DimensionIDs() []string {
	others := r.IDs(Dimensions)
	if _, preset, _ := r.presetDimensions(); preset != nil {
		for _, m := range preset.Members {
			others = append(others, resource.Qualify(m.Key))
		}
	}
	slices.Sort(others)
	return distinct(append([]string{Overworld, Nether, End}, others...))
}

func (r *Registry) dimensionTree(id string) (*File, *jsontree.Node, error) {
	if file := r.File(Dimensions, id); file != nil {
		tree, err := file.use()
		return file, tree, err
	}
	file, preset, err := r.presetDimensions()
	if err != nil {
		return nil, nil, err
	}
	if preset != nil {
		for _, m := range preset.Members {
			if resource.Qualify(m.Key) == id {
				return file, m.Value, nil
			}
		}
	}
	tree, err := r.tree(Dimensions, id)
	return nil, tree, err
}

func (r *Registry) presetDimensions() (*File, *jsontree.Node, error) {
	file := r.File(WorldPresets, normalPreset)
	if file == nil {
		return nil, nil, nil
	}
	tree, err := file.use()
	return file, tree.Get("dimensions"), err
}

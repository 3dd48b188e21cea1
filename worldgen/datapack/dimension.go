package datapack

import (
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// The game's own dimensions.
const (
	Overworld = "minecraft:overworld"
	Nether    = "minecraft:the_nether"
	End       = "minecraft:the_end"
)

// DimensionID returns the id for a name that a user gives, who may write nether and end for short.
func DimensionID(name string) string {
	if name == "nether" || name == "end" {
		name = "the_" + name
	}
	return resource.Qualify(name)
}

// NormalPreset is the world preset that a new world has unless told otherwise.
const NormalPreset = "minecraft:normal"

// A Dimension is what features can tell of a dimension, its type and its generator.
type Dimension struct {
	generator.Outline
	File *File // that defines it, which may be the normal world preset; nil if it is built in
}

// Dimension returns a dimension by id: that of its own file, else that of the
// normal world preset, else the built-in one. It reads none of the terrain, which may be
// faulty or a mod's. The result must not be changed.
func (r *Registry) Dimension(id string) (*Dimension, error) {
	id = resource.Qualify(id)
	return r.dimensions.Try(id, func() (*Dimension, error) {
		file, tree, err := r.dimensionTree(id, (*File).outline)
		if err != nil {
			return nil, err
		}
		def, err := outlines{r}.decode(generator.Dimensions, id, tree)
		if err != nil {
			return nil, err
		}
		return &Dimension{def.(*generator.Dimension).Outline(id, r.Edition()), file}, nil
	})
}

// outlines is the Resolver while a dimension is decoded as an outline. The few kinds
// of file that it then reaches cannot refer to one another in a circle.
type outlines struct{ *Registry }

func (o outlines) Definition(f *codec.Family, id string) (codec.Definition, error) {
	tree, err := o.treeAs((*File).outline, f.Registry, id)
	if err != nil {
		return nil, err
	}
	return o.decode(f, id, tree)
}

func (o outlines) decode(f *codec.Family, id string, tree *jsontree.Node) (codec.Definition, error) {
	c := o.codec(o)
	c.Outline = true
	return c.DecodeFile(f, id, tree)
}

// DimensionIDs returns the overworld, the Nether and the End, and then the other
// dimensions in sorted order.
func (r *Registry) DimensionIDs() []string {
	others := r.IDs(Dimensions)
	if _, preset, _ := r.presetDimensions((*File).outline); preset != nil {
		for _, m := range preset.Members {
			others = append(others, resource.Qualify(m.Key))
		}
	}
	slices.Sort(others)
	return resource.Distinct(append([]string{Overworld, Nether, End}, others...))
}

// DimensionTree returns the JSON that Dimension reads, whole, and the file that has it.
// The file is nil for a dimension that is built in. The tree must not be changed.
func (r *Registry) DimensionTree(id string) (*File, *jsontree.Node, error) {
	return r.dimensionTree(resource.Qualify(id), (*File).whole)
}

func (r *Registry) dimensionTree(id string, view view) (*File, *jsontree.Node, error) {
	if file := r.File(Dimensions, id); file != nil {
		tree, err := file.useAs(view)
		return file, tree, err
	}
	file, preset, err := r.presetDimensions(view)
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

func (r *Registry) presetDimensions(view view) (*File, *jsontree.Node, error) {
	file := r.File(WorldPresets, NormalPreset)
	if file == nil {
		return nil, nil, nil
	}
	tree, err := file.useAs(view)
	return file, tree.Get("dimensions"), err
}

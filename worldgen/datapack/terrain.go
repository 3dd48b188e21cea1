package datapack

import (
	"fmt"
	"slices"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/density"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// Terrain returns the terrain of a dimension, given by id, under the options' world preset.
func (r *Registry) Terrain(dimension string, options generator.Options) (*generator.Terrain, error) {
	dimension = resource.Qualify(dimension)
	d, err := r.WholeDimension(dimension, options.WorldPreset)
	if err != nil {
		return nil, err
	}
	r.warnOfTerrainModifiers()
	return generator.New(d, dimension, r, options)
}

// WholeDimension returns a dimension with its terrain, as a world of some preset has
// it; "" is the normal one. As in the game, a pack's file for the dimension wins over any preset.
func (r *Registry) WholeDimension(id, preset string) (*generator.Dimension, error) {
	if preset == "" {
		return as[*generator.Dimension](r.Definition(generator.Dimensions, id))
	}
	p, err := as[*generator.WorldPreset](r.Definition(generator.WorldPresets, preset))
	if err != nil {
		return nil, err
	}
	d, file := p.Dimension(id), r.File(Dimensions, id)
	switch {
	case d != nil && file == nil:
		return d, nil
	case d != nil:
		r.Warn(fmt.Errorf("the world preset %s has no effect on %s, since %s defines that dimension", p.ID(), id, file.Name()))
	}
	return r.WholeDimension(id, "")
}

// ForTerrain returns the registry as features in some terrain see it. Their order, and
// so their seeds, follow from the biomes of its generator, which need not be the one
// that the packs give its dimension.
func (r *Registry) ForTerrain(t *generator.Terrain) *Registry {
	outline := t.Outline()
	own, err := r.Dimension(outline.Name)
	if err == nil && own.Flat == nil && outline.Flat == nil && slices.Equal(own.Biomes, outline.Biomes) {
		return r
	}
	view := &Registry{Stack: r.Stack, definitions: r.definitions}
	view.Filter = biome.NewFilter(func(id string) *biome.Listing { return r.flatten(outline.Flat, r.usableListing(id)) })
	view.dimensions.Get(outline.Name, func() *Dimension { return &Dimension{Outline: *outline} })
	return view
}

// Noise returns a noise by id.
func (r *Registry) Noise(id string) (*density.Noise, error) {
	return as[*density.Noise](r.Definition(density.Noises, id))
}

// SavedDimension decodes a dimension that a save records, and so that no pack has a
// file for. The tree is in the form of the game that wrote the save. The result has no id.
func (r *Registry) SavedDimension(id string, tree *jsontree.Node, format upgrade.Format) (*generator.Dimension, error) {
	file := upgrade.File{Registry: Dimensions, ID: id, Root: tree, Format: format, Layer: len(r.packs)}
	tree, notes := upgrade.Apply(file, upgradeView{r.Stack})
	if err := r.reportNotes(id, notes); err != nil {
		return nil, err
	}
	return as[*generator.Dimension](r.Codec().Decode(generator.Dimensions, tree))
}

package datapack

import (
	"hzsh/worldgen/generator"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// SavedDimension decodes a dimension that a save records, and so that no pack has a
// file for. The tree is in the form of the game that wrote the save. The result has no id.
func (r *Registry) SavedDimension(id string, tree *jsontree.Node, format upgrade.Format) (*generator.Dimension, error) {
	file := upgrade.File{Registry: Dimensions, ID: id, Root: tree, Format: format, Layer: len(r.packs)}
	tree, notes := upgrade.Apply(file, upgradeView{r.Stack})
	if err := r.heed(id, notes); err != nil {
		return nil, err
	}
	return as[*generator.Dimension](r.Codec().Decode(generator.Dimensions, tree))
}

package uses

import (
	"slices"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/density"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file reads the parts of terrain whose declarations do not say what they name.

// inTerrain reports whether what is being read is a dimension, or a part of one.
func (b *builder) inTerrain() bool {
	return b.inDimension() || slices.Contains(datapack.TerrainParts, b.from.Registry)
}

func (b *builder) inDimension() bool {
	return b.from.Registry == datapack.Dimensions || b.from.Registry == datapack.WorldPresets
}

// readPresetTerrain reads the dimensions of a world preset. Those of the normal one
// count as dimensions in their own right, unless a file takes their place.
func (b *builder) readPresetTerrain(root *jsontree.Node) {
	dimensions := root.Get("dimensions")
	if dimensions == nil {
		return
	}
	isNormal := b.from.ID == datapack.NormalPreset
	for _, m := range dimensions.Members {
		if isNormal {
			b.from = Resource{datapack.Dimensions, resource.Qualify(m.Key)}
		}
		if !isNormal || b.registry.File(b.from.Registry, b.from.ID) == nil {
			b.read(m.Value, shapeOf(generator.Dimensions))
		}
	}
}

func (b *builder) readSpline(n *jsontree.Node) {
	b.read(n.Get("coordinate"), shapeOf(density.Functions))
	for _, point := range n.Get("points").Children() {
		b.readSpline(point.Get("value"))
	}
}

// readSpawnTarget reads objects whose keys are the ids of density functions.
func (b *builder) readSpawnTarget(n *jsontree.Node) {
	for _, target := range n.Items {
		for _, m := range target.Members {
			b.link(datapack.Densities, m.Key)
		}
	}
}

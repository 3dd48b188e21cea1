package synthetic

import (
	"slices"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// LayoutOf returns the layout of synthetic terrain, which tells its biomes without making
// a chunk. It reports false for other terrain, and where one chunk stands for all.
func LayoutOf(source world.Source) (Layout, bool) {
	switch source := source.(type) {
	case *generator:
		return source.layout, true
	case *flatTerrain:
		return source.layout, true
	}
	return Layout{}, false
}

// Biomes returns all that the layout can give, or nil if a Function chooses them.
func (l Layout) Biomes() []world.Biome { return slices.Clone(l.biomes) }

// Along returns the biomes of a column, each once, from one cell in every so many levels.
func (l Layout) Along(d world.Dimension, x, z, levels int32) (biomes []world.Biome, err error) {
	for y := d.MinY; y <= d.MaxY(); y += levels {
		b, err := l.at(geom.Pos{X: x, Y: y, Z: z}.BiomeCell())
		if err != nil {
			return nil, err
		}
		if !slices.Contains(biomes, b) {
			biomes = append(biomes, b)
		}
	}
	return biomes, nil
}

package synthetic

import (
	"context"
	"fmt"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A Layer is some levels of one block.
type Layer struct {
	Height int32
	State  block.State
}

// Flat returns layers that lie on the world's lowest level, with air above.
func Flat(d world.Dimension, layers []Layer, biomes Layout) (world.Source, error) {
	var column []block.State
	for _, l := range layers {
		if total := int64(len(column)) + int64(l.Height); total > int64(d.Height) {
			return nil, fmt.Errorf("got layers at least %d blocks high, want at most the world's height, %d",
				total, d.Height)
		}
		column = append(column, slices.Repeat([]block.State{l.State}, int(l.Height))...)
	}
	biomes = biomes.orAny()
	return flatSource(world.FlatChunk(d, column), biomes, newFlatRecipe(layers, biomes))
}

// flatTerrain is a source whose chunks differ only in their biomes.
type flatTerrain struct {
	chunk  *world.Chunk
	layout Layout
	recipe world.Recipe
}

// flatSource returns a source that repeats the blocks of one chunk.
func flatSource(chunk *world.Chunk, layout Layout, recipe world.Recipe) (world.Source, error) {
	if !layout.repeats() {
		return &flatTerrain{chunk, layout, recipe}, nil
	}
	if err := layout.apply(chunk, geom.ChunkPos{}); err != nil {
		return nil, err
	}
	return world.Repeat(chunk, recipe), nil
}

func (f *flatTerrain) Chunk(_ context.Context, pos geom.ChunkPos) (*world.Chunk, error) {
	c := f.chunk.Clone()
	err := f.layout.apply(c, pos)
	return c, err
}

func (f *flatTerrain) Recipe() world.Recipe { return f.recipe }

// Scripted reports whether the source calls a Function for its biomes.
func (f *flatTerrain) Scripted() bool { return f.layout.pattern == function }

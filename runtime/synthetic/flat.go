package synthetic

import (
	"errors"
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
			return nil, fmt.Errorf("got layers at least %d blocks high, want at most the world's height, %d", total, d.Height)
		}
		column = append(column, slices.Repeat([]block.State{l.State}, int(l.Height))...)
	}
	return levelSource(world.FlatChunk(d, column), biomes.orAny(), flatRecipeOf(layers, biomes.orAny()))
}

// level is terrain whose chunks differ only in their biomes.
type level struct {
	chunk  *world.Chunk
	layout Layout
	recipe world.Recipe
}

func levelSource(chunk *world.Chunk, layout Layout, recipe world.Recipe) (world.Source, error) {
	if layout.repeats() {
		return world.Repeat(chunk, recipe), layout.apply(chunk, geom.ChunkPos{})
	}
	return &level{chunk, layout, recipe}, nil
}

func (l *level) Chunk(pos geom.ChunkPos) (*world.Chunk, error) {
	c := l.chunk.Clone()
	return c, l.layout.apply(c, pos)
}

func (l *level) Recipe() world.Recipe { return l.recipe }

// Partial is terrain that is not ready for features, as the game's may be.
type Partial struct {
	Source   world.Source
	Resident []geom.ChunkPos // the only chunks that exist; nil for all
	Stage    world.Stage
	Unprimed bool // no heightmap is worked out until it is needed
}

// errNotResident is the error for a chunk that Partial leaves out.
var errNotResident = errors.New("not resident")

// Chunk implements world.Source.
func (p *Partial) Chunk(pos geom.ChunkPos) (*world.Chunk, error) {
	if p.Resident != nil && !slices.Contains(p.Resident, pos) {
		return nil, errNotResident
	}
	c, err := p.Source.Chunk(pos)
	if err != nil {
		return nil, err
	}
	c = c.Clone()
	c.Stage = p.Stage
	if p.Unprimed {
		for _, h := range world.Heightmaps {
			c.SetHeights(h, nil)
		}
	}
	return c, nil
}

// Recipe implements world.Source. Such terrain is for tests, and is not saved.
func (*Partial) Recipe() world.Recipe { return world.Recipe{} }

// Scripted is as for a preset's source.
func (l *level) Scripted() bool { return l.layout.pattern == function }

// Scripted is as for the source that p wraps.
func (p *Partial) Scripted() bool {
	source, ok := p.Source.(interface{ Scripted() bool })
	return ok && source.Scripted()
}

package synthetic

import (
	"context"
	"errors"
	"slices"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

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
func (p *Partial) Chunk(ctx context.Context, pos geom.ChunkPos) (*world.Chunk, error) {
	if p.Resident != nil && !slices.Contains(p.Resident, pos) {
		return nil, errNotResident
	}
	c, err := p.Source.Chunk(ctx, pos)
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

// Scripted reports whether the source that p wraps calls a Function for its biomes.
func (p *Partial) Scripted() bool {
	source, ok := p.Source.(interface{ Scripted() bool })
	return ok && source.Scripted()
}

// Package sampling chooses which chunks of generated terrain to look at.
//
// A chunk of terrain takes milliseconds to make, and a sketch of its middle column a
// hundredth of that. So thousands of chunks are sketched, to choose the few that are made:
//
//   - A Frame scatters plots over the world, or over some biomes, for measuring.
//   - Ground.Nearest lists the chunks of some biomes outward from a centre, for searching.
//
// The choice depends on the terrain alone, and never on the number of cores.
package sampling

import (
	"context"
	"slices"

	"hzsh/runtime/survey"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// A Ground is a part of some terrain: the chunks whose middle column has one of some
// biomes, at the surface or below it.
type Ground struct {
	Terrain *generator.Terrain
	Biomes  []string // nil for all of the terrain
	OnTop   bool     // only the biome at the surface counts
}

// A Site is a chunk, with the sketch of its middle column.
type Site struct {
	Chunk geom.ChunkPos
	generator.Sketch
}

func (g Ground) siteAt(ctx context.Context, chunk geom.ChunkPos) (Site, error) {
	sketch, err := g.Terrain.SketchChunk(ctx, chunk)
	if err != nil {
		return Site{Chunk: chunk}, err
	}
	return g.siteOf(chunk, sketch), nil
}

func (g Ground) siteOf(chunk geom.ChunkPos, sketch generator.Sketch) Site {
	if g.OnTop {
		sketch.Biomes = sketch.Biomes[:1]
	}
	return Site{chunk, sketch}
}

// hasAny reports whether one of some biomes has one of some ids.
func hasAny(biomes []world.Biome, ids []string) bool {
	return slices.ContainsFunc(biomes, func(b world.Biome) bool { return slices.Contains(ids, b.String()) })
}

func (g Ground) holds(s Site) bool { return g.Biomes == nil || hasAny(s.Biomes, g.Biomes) }

// Has reports whether a chunk is a part of the ground.
func (g Ground) Has(ctx context.Context, chunk geom.ChunkPos) (bool, error) {
	if g.Biomes == nil {
		return true, nil
	}
	site, err := g.siteAt(ctx, chunk)
	return g.holds(site), err
}

// Borders reports whether a chunk or one of its eight neighbours stores one of the ground's biomes,
// at any height. Those are the biomes whose features the game runs in that chunk.
func (g Ground) Borders(ctx context.Context, chunk geom.ChunkPos) (bool, error) {
	if g.Biomes == nil {
		return true, nil
	}
	for near := range survey.Square(chunk, 9).All() {
		stored, err := g.Terrain.ChunkBiomes(ctx, near)
		if err != nil || hasAny(stored, g.Biomes) {
			return err == nil, err
		}
	}
	return false, nil
}

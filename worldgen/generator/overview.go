package generator

import (
	"context"
	"slices"

	"hzsh/worldgen/climate"
	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// This file is what a map or a search asks of thousands of columns that lie apart.

// BiomeLevels is how many levels lie between the cells that BiomesAlong samples.
const BiomeLevels = 16

// BiomesAlong returns the biomes of a column, each once. It samples one cell in every
// BiomeLevels, from the bottom of the world to its top, and settles ties as SampleBiome may.
func (t *Terrain) BiomesAlong(ctx context.Context, x, z int32) ([]world.Biome, error) {
	m, isNoise := t.maker.(*noiseMaker)
	if !isNoise {
		only, err := t.SampleBiome(ctx, geom.Pos{})
		return []world.Biome{only}, err
	}
	if err := checkReach(geom.Pos{X: x, Z: z}.Chunk()); err != nil {
		return nil, err
	}
	return withWorker(ctx, m, func(w *worker) []world.Biome {
		return w.distinctBiomes(w.sampleColumn(geom.Pos{X: x &^ 3, Y: m.dimension.MinY, Z: z &^ 3}, m.dimension.Height/BiomeLevels))
	})
}

// sampleColumn returns the biomes of so many cells, BiomeLevels apart, from the one with a lowest corner up.
func (w *worker) sampleColumn(lowest geom.Pos, count int32) []climate.Index {
	w.biomeContext.Reset(w.meter, w.mode(density.InChunk))
	return w.biomes.Along(w.biomeContext, sparseColumn(lowest, count))
}

func sparseColumn(lowest geom.Pos, count int32) geom.Grid {
	return geom.Grid{Start: lowest, Count: geom.Pos{X: 1, Y: count, Z: 1}, Step: geom.Pos{X: 4, Y: BiomeLevels, Z: 4}}
}

func (w *worker) distinctBiomes(indices []climate.Index) (biomes []world.Biome) {
	for _, index := range indices {
		if b := w.biomes.Biomes[index]; !slices.Contains(biomes, b) {
			biomes = append(biomes, b)
		}
	}
	return biomes
}

// SampleBiomes is SampleBiome for each of some cells. It is several times as quick
// if those that are near one another in the list are so in the world.
func (t *Terrain) SampleBiomes(ctx context.Context, cells []geom.Pos) ([]world.Biome, error) {
	if m, isNoise := t.maker.(*noiseMaker); isNoise && !m.Plain && len(cells) > 0 {
		biomes, err := withWorker(ctx, m, func(w *worker) []world.Biome {
			return w.appendBiomes(make([]world.Biome, 0, len(cells)), cells)
		})
		if err == nil {
			return biomes, nil
		}
		// Together they may have passed a limit that each alone is within.
	}
	biomes := make([]world.Biome, len(cells))
	for i, cell := range cells {
		var err error
		biomes[i], err = t.SampleBiome(ctx, cell)
		if err != nil {
			return nil, err
		}
	}
	return biomes, nil
}

// appendBiomes halves a list of cells until they fill enough of a small box to be asked for together.
func (w *worker) appendBiomes(biomes []world.Biome, cells []geom.Pos) []world.Biome {
	const fewestTogether, largestBox, mostRoomEach = 8, 1 << 13, 128
	if len(cells) < fewestTogether {
		for _, cell := range cells {
			biomes = append(biomes, w.biomes.Biomes[w.loneBiome(w.meter, cell)])
		}
		return biomes
	}
	if len(cells) > largestBox || climate.BoxAround(cells).Volume() > int64(min(largestBox, mostRoomEach*len(cells))) {
		half := len(cells) / 2
		return w.appendBiomes(w.appendBiomes(biomes, cells[:half]), cells[half:])
	}
	w.biomeContext.Reset(w.meter, density.Lone)
	for _, index := range w.biomes.AtEach(w.biomeContext, cells) {
		biomes = append(biomes, w.biomes.Biomes[index])
	}
	return biomes
}

// Ground returns the first y above a column's highest rock, or the bottom of the world if
// it has none. Under a ceiling, that is the highest rock with an open space above it.
//
// It is Height for the ocean floor, less the walls that aquifers build. Leaving those out
// makes it many times as quick, and quickest where x and z are multiples of 4.
func (t *Terrain) Ground(ctx context.Context, x, z int32) (int32, error) {
	m, isNoise := t.maker.(*noiseMaker)
	if !isNoise {
		return t.Height(ctx, world.OceanFloorWG, x, z)
	}
	if err := checkReach(geom.Pos{X: x, Z: z}.Chunk()); err != nil {
		return 0, err
	}
	return withWorker(ctx, m, func(w *worker) int32 { return w.ground(x, z, t.outline.Ceiling) })
}

// ground works down a column in slabs, since the caves below the surface cost the most.
func (w *worker) ground(x, z int32, hasCeiling bool) int32 {
	const slab = 64
	w.terrainContext.Reset(w.meter, w.mode(density.InChunk))
	inRoof := hasCeiling
	for top := w.top; top > w.bottom && w.meter.Err() == nil; top -= slab {
		bottom := max(top-slab, w.bottom)
		grid := geom.BlockGrid(geom.Pos{X: x, Y: bottom, Z: z}, geom.Pos{X: 1, Y: top - bottom, Z: 1})
		w.densities = w.terrainContext.Solidity(w.density, grid, 0, w.densities)
		for i, value := range slices.Backward(w.densities) {
			isRock := value > 0
			if isRock && !inRoof {
				return bottom + int32(i) + 1
			}
			inRoof = inRoof && isRock
		}
	}
	if inRoof {
		return max(w.top, w.dimension.MinY) // the column is rock all through
	}
	return w.dimension.MinY
}

package atlas

import (
	"context"
	"errors"
	"math"
	"slices"

	"hzsh/runtime/locate"
	"hzsh/runtime/survey"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// This file samples a world's biomes and heights.

// noGround is the height of a column with nothing in it.
const noGround = math.MinInt32

// A patch is one sample of the land.
type patch struct {
	biome  world.Biome // the zero Biome where a save has no chunk
	height int32       // the first y above the ground; 0 if a level was asked for
}

// A land samples a world. Goroutines may share it.
type land struct {
	terrain   *generator.Terrain // nil if all samples are to come from chunks
	zoom      world.Zoom         // the terrain's
	changed   []geom.ChunkPos    // which are no longer as the terrain has them; sorted
	dimension world.Dimension
	ceiling   bool
	y         *int32
}

func (p *Plan) land() land {
	blocks := p.world.Blocks()
	l := land{terrain: p.world.Terrain(), changed: blocks.Changed(), dimension: blocks.Dimension(), ceiling: locate.HasCeiling(p.world), y: p.y}
	if l.terrain != nil {
		l.zoom = l.terrain.Zoom()
	}
	return l
}

func (p *Plan) mapLand(ctx context.Context, pace survey.Pace, report *Report) error {
	l := p.land()
	rowsEach := p.frame.rowsPerChunk()
	if l.terrain != nil && l.y != nil {
		rowsEach = 8 // biomes alone are quickest in squares, and need no chunks
	}
	patches, err := sampleRows(ctx, p.frame, rowsEach, pace, func(ctx context.Context, columns []geom.Pos) ([]patch, error) {
		return l.sample(ctx, p.world.Blocks().ForkApart(), columns) // so that a wide map does not keep its chunks
	})
	if err != nil {
		return err
	}
	report.patches = patches
	if report.Of == Biomes {
		report.addBiomes(p.world.Terrain())
		return nil
	}
	report.addValues(mapRows(patches, func(p patch) float64 {
		if p.height == noGround {
			return math.NaN()
		}
		return float64(p.height)
	}))
	return nil
}

func mapRows[In, Out any](rows [][]In, convert func(In) Out) [][]Out {
	converted := make([][]Out, len(rows))
	for i, row := range rows {
		converted[i] = make([]Out, len(row))
		for j, sample := range row {
			converted[i][j] = convert(sample)
		}
	}
	return converted
}

func (l land) sample(ctx context.Context, blocks *world.World, columns []geom.Pos) (patches []patch, err error) {
	if l.terrain == nil {
		patches = make([]patch, len(columns))
	} else if patches, err = l.fromTerrain(ctx, columns); err != nil {
		return nil, err
	}
	for i, pos := range columns {
		_, isChanged := slices.BinarySearchFunc(l.changed, pos.Chunk(), geom.ChunkPos.Compare)
		if l.terrain != nil && !isChanged {
			continue
		}
		patches[i], err = l.fromChunk(ctx, blocks, pos)
		if err != nil {
			return nil, err
		}
	}
	return patches, nil
}

func (l land) fromTerrain(ctx context.Context, columns []geom.Pos) ([]patch, error) {
	patches, cells := make([]patch, len(columns)), make([]geom.Pos, len(columns))
	for i, pos := range columns {
		if l.y == nil {
			height, err := l.terrain.Ground(ctx, pos.X, pos.Z)
			if err != nil {
				return nil, err
			}
			if height == l.dimension.MinY {
				height = noGround
			}
			patches[i].height = height
		}
		cells[i] = pos.AtY(l.levelOver(patches[i].height))
	}
	l.zoom.Cells(cells)
	biomes, err := l.terrain.SampleBiomes(ctx, cells)
	for i, biome := range biomes {
		patches[i].biome = biome
	}
	return patches, err
}

func (l land) fromChunk(ctx context.Context, blocks *world.World, pos geom.Pos) (p patch, err error) {
	chunk, err := blocks.Chunk(ctx, pos.Chunk())
	if errors.Is(err, anvil.ErrNotSaved) || err == nil && chunk.Stage < world.StageTerrain {
		return patch{height: noGround}, nil
	}
	if err != nil {
		return p, err
	}
	if l.y == nil {
		p.height = l.groundIn(chunk, pos)
	}
	pos.Y = l.levelOver(p.height)
	p.biome, err = blocks.Biome(ctx, pos)
	if _, isSave := blocks.Source().(*anvil.Save); isSave && err != nil {
		// The cell that gives this block its biome lies past the edge of the save, so its own must do.
		p.biome = chunk.Biome(pos.BiomeCell())
		return p, context.Cause(ctx)
	}
	return p, err
}

// levelOver returns the y at which to take the biome of a column: where a player would stand or swim.
func (l land) levelOver(height int32) int32 {
	if l.y != nil {
		return *l.y
	}
	return min(max(height, l.dimension.SeaLevel, l.dimension.MinY), l.dimension.MaxY())
}

// groundIn is Terrain.Ground for the blocks of a chunk.
func (l land) groundIn(chunk *world.Chunk, pos geom.Pos) int32 {
	y := l.dimension.MaxY()
	skip := func(solid bool) {
		for y >= l.dimension.MinY && chunk.RawBlock(pos.AtY(y)).BlocksMotion() == solid {
			y--
		}
	}
	skip(false)
	if y < l.dimension.MinY {
		return noGround
	}
	top := y + 1
	if !l.ceiling {
		return top
	}
	skip(true)
	skip(false)
	if y < l.dimension.MinY {
		return top // no floor lies under that, so it is no roof
	}
	return y + 1
}

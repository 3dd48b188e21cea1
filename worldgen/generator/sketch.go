package generator

import (
	"context"
	"slices"

	"hzsh/worldgen/density"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/world"
)

// A Sketch is a rough view of one column, for choosing among thousands which chunks to make.
type Sketch struct {
	// Surface is the top of the rock to within about 16 levels, and may lie under water. It
	// is the bottom of the world if there is no rock.
	Surface int32
	// Biomes holds the biome at the surface, and then the others that were met below it.
	Biomes []world.Biome
}

// sketchStep is how many levels a sketch goes from one sample to the next.
const sketchStep = BiomeLevels

// Sketch samples the density and the biomes down a column. It makes no chunk, and is
// quickest where x and z are multiples of 8.
func (t *Terrain) Sketch(ctx context.Context, x, z int32) (Sketch, error) {
	if err := checkReach(geom.Pos{X: x, Z: z}.Chunk()); err != nil {
		return Sketch{}, err
	}
	return t.maker.sketch(ctx, x, z)
}

func (m *flatMaker) sketch(context.Context, int32, int32) (Sketch, error) {
	return Sketch{Surface: int32(m.only.Heights(world.OceanFloorWG)[0]), Biomes: m.only.Biomes()}, nil
}

func (m *noiseMaker) sketch(ctx context.Context, x, z int32) (Sketch, error) {
	return withWorker(ctx, m, func(w *worker) Sketch {
		s := Sketch{Surface: w.roughSurface(x, z)}
		// Samples are taken at the corners of biome cells, from the surface down.
		top := min(max(s.Surface, w.sea.water.level), w.dimension.MaxY())
		count := (top-w.dimension.MinY)/sketchStep + 1
		lowest := geom.Pos{X: x &^ 3, Y: top&^3 - (count-1)*sketchStep, Z: z &^ 3}
		column := w.sampleColumn(lowest, count)
		slices.Reverse(column)
		s.Biomes = w.distinctBiomes(column)
		return s
	})
}

// roughSurface takes the aquifers' own estimate, which is ten times as quick as the
// density. Without aquifers, it takes the density to fall evenly above the highest sample that is rock.
func (w *worker) roughSurface(x, z int32) int32 {
	if w.bottom >= w.top {
		return w.dimension.MinY
	}
	w.terrainContext.Reset(w.meter, w.mode(density.InChunk))
	if w.aquifers != nil {
		level := jmath.Floor(float64(w.terrainContext.Point(w.aquifers.surface, geom.Pos{X: x, Z: z})))
		return min(max(level, w.bottom), w.top-sketchStep) + sketchStep // the estimate is of where the rock is sure
	}
	grid := sparseColumn(geom.Pos{X: x, Y: w.bottom, Z: z}, (w.top-w.bottom)/sketchStep+1)
	w.densities = w.terrainContext.Volume(w.density, grid, w.densities)
	for i, rock := range slices.Backward(w.densities) {
		if rock > 0 && i+1 == len(w.densities) {
			return w.top
		}
		if rock > 0 {
			share := rock / (rock - w.densities[i+1])
			return w.bottom + int32(i)*sketchStep + jmath.Ceil(float64(share*sketchStep))
		}
	}
	return w.dimension.MinY
}

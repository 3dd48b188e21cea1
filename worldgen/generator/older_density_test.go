package generator_test

import (
	"math"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/density"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// Recorded: matteopolak/lodestone ran 26.2's density functions, in doubles.
// The tolerances are from section 7 of spec/terrain-noise.md.

const routerTolerance = 0.000005

// scalarPos reads a position from the words of a key, starting at one. With only two words, y is 0.
func scalarPos(t *testing.T, s reference.Scalar, first int) geom.Pos {
	p := geom.Pos{X: int32(s.Int(t, first)), Z: int32(s.Int(t, len(s.Words)-1))}
	if len(s.Words)-first == 3 {
		p.Y = int32(s.Int(t, first+1))
	}
	return p
}

func TestOlderRouterValues(t *testing.T) {
	t.Parallel()
	paths := map[string]string{
		"barrier": "aquifers.barrier", "continents": "continents", "depth": "depth", "erosion": "erosion",
		"finalDensity": "final_density", "ridges": "ridges", "temperature": "temperature", "vegetation": "vegetation",
	}
	type seededFunction struct {
		path string
		seed int64
	}
	settings, samplers := settingsOf(t, "overworld"), map[seededFunction]*density.Sampler{}
	got, worst := scores{}, 0.0
	for _, row := range reference.Scalars(t, "recorded/terrain/stages-26.2/router.txt.gz") {
		f, p := seededFunction{paths[row.Words[2]], row.Int(t, 1)}, scalarPos(t, row, 3)
		if f.path == "final_density" && (p.X%4 != 0 || p.Y%8 != 0 || p.Z%4 != 0) {
			continue // 26.2 did not interpolate a lone point, so the two agree only at the corners of cells
		}
		if samplers[f] == nil {
			sampler, err := density.NewSampler(routerFunction(settings, f.path), f.seed, false)
			must(t, err)
			samplers[f] = sampler
		}
		value, err := samplers[f].Point(world.NewMeter(t.Context(), 0), p)
		must(t, err)
		off := math.Abs(float64(value) - math.Float64frombits(row.Bits(t)))
		got.count("values within the tolerance", off <= routerTolerance)
		worst = max(worst, off)
	}
	t.Logf("the largest error is %.2g; the figure is %g", worst, routerTolerance)
	got.wantAll(t, "values within the tolerance")
	if want := 4 * len(paths); len(samplers) != want {
		t.Errorf("compared %d functions, want %d: all of them under four seeds", len(samplers), want)
	}
}

func TestOlderDensityOverAChunk(t *testing.T) {
	t.Parallel()
	terrain := vanillaTerrain(t, "overworld", generator.Options{Seed: 42})
	densities := terrain.Densities(t.Context(), geom.ChunkPos{})
	grid := geom.BlockGrid(geom.Pos{Y: -64}, geom.Pos{X: 16, Y: 384, Z: 16})
	var signs score
	var sum, worst float64
	for _, row := range reference.Scalars(t, "recorded/terrain/stages-26.2/density_chunk.txt.gz") {
		i, _ := grid.Find(scalarPos(t, row, 0))
		value, want := float64(densities[i]), math.Float64frombits(row.Bits(t))
		signs.count((value > 0) == (want > 0))
		sum += math.Abs(value - want)
		worst = max(worst, math.Abs(value-want))
	}
	scores{"signs": signs}.wantCount(t, "signs", grid.Len(), grid.Len())
	mean := sum / float64(signs.total)
	t.Logf("the mean error is %.2g, and the largest %.2g; the figures are 3e-08 and %g", mean, worst, routerTolerance)
	if !(mean < 3.5e-8 && worst <= routerTolerance) {
		t.Errorf("got a mean error of %g and a largest of %g, want one that rounds to 3e-08 at most, and %g", mean, worst, routerTolerance)
	}
}

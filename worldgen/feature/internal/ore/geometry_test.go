package ore

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// origins are where rounding is finest, where the game's worlds end, and where it is coarsest.
var origins = []geom.Pos{{}, {X: 29_999_990, Y: -60, Z: -29_999_990}, {X: math.MinInt32 + 20, Y: 316, Z: math.MaxInt32 - 20}}

// coarse rounds half of the numbers to tenths or eighths, so that ties and near ties are common.
func coarse(r *rand.Rand, x float64) float64 {
	steps := []float64{8, 10, 0x1p40, 0x1p40}[r.IntN(4)]
	return math.Round(x*steps) / steps
}

// Specified: the two passes keep the spheres that comparing every pair does.
func TestSwallowAgreesWithPairs(t *testing.T) {
	r, stream := rand.New(rand.NewPCG(1, 2)), random.NewLegacy(1)
	drawn, kept := 0, 0
	for i := range 20_000 {
		size, origin := r.Int32N(maxSize+1), origins[i%len(origins)]
		x, z, spread := float64(origin.X), float64(origin.Z), float64(size)/8
		sin, cos := jmath.SinCos(float64(r.IntN(4)) * math.Pi / 4)
		axis := line{point{x + sin*spread, float64(r.IntN(2)), z + cos*spread}, point{x - sin*spread, 0, z - cos*spread}}
		spheres := drawSpheres(nil, stationsOf(size), stream)
		for j := range len(spheres) * (i % 2) {
			spheres[j].radius = coarse(r, spheres[j].radius)
		}
		want := axis.swallowByPairs(slices.Clone(spheres))
		if got := axis.swallow(slices.Clone(spheres)); !slices.Equal(got, want) {
			t.Fatalf("%v on %v: got %v, want %v", spheres, axis, got, want)
		}
		drawn, kept = drawn+len(spheres), kept+len(want)
	}
	if kept == 0 || kept == drawn {
		t.Errorf("kept %d spheres of %d, which shows nothing", kept, drawn)
	}
}

// cellsInside is the game's loop over a sphere.
func cellsInside(centre point, radius float64, corner geom.Pos) (cells world.Cells) {
	square := func(cell int32, centre float64) float64 {
		offset := (float64(cell) + 0.5 - centre) / radius
		return float64(offset * offset)
	}
	for x := jmath.Floor(centre.x - radius); x <= jmath.Floor(centre.x+radius); x++ {
		for y := jmath.Floor(centre.y - radius); y <= jmath.Floor(centre.y+radius); y++ {
			for z := jmath.Floor(centre.z - radius); z <= jmath.Floor(centre.z+radius); z++ {
				if square(x, centre.x)+square(y, centre.y)+square(z, centre.z) < 1 {
					cells[x-corner.X][y-corner.Y] |= 1 << (z - corner.Z)
				}
			}
		}
	}
	return cells
}

// Specified: chords give the cells of the game's loop.
func TestCoverAgreesWithEachCell(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for i := range 30_000 {
		origin := origins[i%len(origins)]
		near := func(centre int32, spread float64) float64 {
			return float64(centre) + coarse(r, (2*r.Float64()-1)*spread)
		}
		centre, radius := point{near(origin.X, 8), near(origin.Y-1, 1), near(origin.Z, 8)}, 0.5+coarse(r, 4*r.Float64())
		box := claim{corner: origin.Offset(-13, -7, -13)}
		box.cover(centre, radius)
		if want := cellsInside(centre, radius, box.corner); box.covered != want {
			t.Fatalf("radius %v at %v: got %v, want %v", radius, centre, box.covered, want)
		}
	}
}

package ore

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/vector"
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
func TestOutermostAgreesWithPairs(t *testing.T) {
	r, stream := rand.New(rand.NewPCG(1, 2)), random.NewLegacy(1)
	drawn, kept := 0, 0
	for i := range 20_000 {
		c := someChain(r.Int32N(maxSize+1), origins[i%len(origins)], float64(r.IntN(4))*math.Pi/4, r)
		c.draw(stream)
		for j := range len(c.stations) * (i % 2) {
			c.radii[j] = coarse(r, c.radii[j])
			c.rough[j] = fix(c.radii[j])
		}
		want := c.outermostByPairs()
		if got := c.outermost(); got != want {
			t.Fatalf("%v: got %b, want %b", c, got, want)
		}
		drawn, kept = drawn+len(c.stations), kept+bits.OnesCount64(want)
	}
	if kept == 0 || kept == drawn {
		t.Errorf("kept %d spheres of %d, which shows nothing", kept, drawn)
	}
}

func someChain(size int32, origin geom.Pos, angle float64, r *rand.Rand) chain {
	x, z, spread := float64(origin.X), float64(origin.Z), float64(size)/8
	sin, cos := jmath.SinCos(angle)
	dx, dz := float64(sin*spread), float64(cos*spread)
	startY, endY := float64(origin.Y-r.Int32N(3)), float64(origin.Y-r.Int32N(3))
	return chain{axis: line{point{x + dx, startY, z + dz}, point{x - dx, endY, z - dz}}, stations: stationsOf(size)}
}

// addInside is the game's loop over a sphere.
func addInside(cells, mirrored *world.Cells, centre point, radius float64, corner geom.Pos) {
	square := func(cell int32, centre float64) float64 {
		offset := (float64(cell) + 0.5 - centre) / radius
		return float64(offset * offset)
	}
	for x := jmath.Floor(centre.x - radius); x <= jmath.Floor(centre.x+radius); x++ {
		for y := jmath.Floor(centre.y - radius); y <= jmath.Floor(centre.y+radius); y++ {
			for z := jmath.Floor(centre.z - radius); z <= jmath.Floor(centre.z+radius); z++ {
				if square(x, centre.x)+square(y, centre.y)+square(z, centre.z) < 1 {
					cells[x-corner.X][y-corner.Y] |= 1 << (z - corner.Z)
					mirrored[z-corner.Z][y-corner.Y] |= 1 << (x - corner.X)
				}
			}
		}
	}
}

// graze returns the radius at which a sphere all but touches the centre of a cell near its surface.
func graze(r *rand.Rand, centre point, radius float64) float64 {
	cell := func(coordinate, offset float64) float64 { return math.Floor(coordinate+offset) + 0.5 }
	x, y, z := r.NormFloat64(), r.NormFloat64(), r.NormFloat64()
	scale := radius / math.Sqrt(point{x, y, z}.distanceSquared(point{}))
	near := point{cell(centre.x, float64(x*scale)), cell(centre.y, float64(y*scale)), cell(centre.z, float64(z*scale))}
	miss := math.Ldexp(r.Float64()-0.5, -10-r.IntN(44))
	return jmath.Clamp(math.Sqrt(near.distanceSquared(centre))+miss, 0.5, 4.5)
}

// Specified: chords give the cells of the game's loop, mirrored or not, with the kernel and without.
func TestCoverAgreesWithEachCell(t *testing.T) {
	available := vector.Enabled
	defer func() { vector.Enabled = available }()
	r := rand.New(rand.NewPCG(3, 4))
	for i := range 20_000 {
		origin, size := origins[i%len(origins)], 1+r.Int32N(maxSize)
		c := veinBox{chain: someChain(size, origin, coarse(r, r.Float64())*math.Pi, r), corner: origin.Offset(-13, -7, -13)}
		var want [2]world.Cells
		for range 1 + r.IntN(3) {
			c.kept |= 1 << r.Int32N(size)
		}
		for j := range c.stations {
			if c.kept>>j&1 == 0 {
				continue
			}
			c.radii[j] = 0.5 + coarse(r, 4*r.Float64())
			if r.IntN(2) == 0 {
				c.radii[j] = graze(r, c.centre(j), c.radii[j])
			}
			c.rough[j] = fix(c.radii[j])
			addInside(&want[0], &want[1], c.centre(j), c.radii[j], c.corner)
		}
		for try := range 4 {
			vector.Enabled = available && try < 2
			c.covered = world.Cells{}
			c.findBalls()
			c.cover(c.balls)
			if c.covered != want[try%2] {
				t.Fatalf("try %d at %v: got %v, want %v", try, c.balls, c.covered, want[try%2])
			}
			c.mirror()
		}
	}
}

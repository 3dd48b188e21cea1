package noise

import (
	"testing"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
)

// Geodes trust the tolerance, so it must hold with room to spare: near the
// origin, where coordinates wrap, and where a row skips cells.
func TestSweepStaysWithinTolerance(t *testing.T) {
	r := random.NewXoroshiro(1)
	for range 300 {
		octave := r.Between(-8, 2)
		n := NewNormal(r, FromLegacy(octave, []float64{1, 0.5}))
		shift := r.IntN(32)
		corner := geom.Pos{X: random.Pick(r, []int32{r.Int() >> shift, 1<<28 - 20, 1<<31 - 40}), Y: r.Int() >> shift, Z: r.Int() >> shift}
		sweep := n.Sweep(geom.Box{Min: corner, Max: corner.Offset(39, 39, 39)})
		for range 10 {
			start := corner.Offset(r.IntN(20), r.IntN(40), r.IntN(40))
			estimates := make([]float32, r.Between(0, 21))
			sweep.Row(estimates, start)
			for i, estimate := range estimates {
				p := start.Offset(int32(i), 0, 0)
				want := n.At(float64(p.X), float64(p.Y), float64(p.Z))
				if jmath.Abs(estimate-want) > sweep.Tolerance()/10 {
					t.Fatalf("octave %d at %v: got %v, want %v", octave, p, estimate, want)
				}
			}
		}
	}
}

// Along x a lattice is a blend of four edges. This takes the worst gradient at
// each end of each edge, all over a cell.
func TestMaxCurvature(t *testing.T) {
	const steps = 50
	steepest := func(x, y, z float32) (most float32) {
		for hash := range uint8(len(gradients)) {
			most = max(most, jmath.Abs(slope(hash, x, y, z)))
		}
		return most
	}
	var worst float32
	for p := range (geom.Box{Max: geom.Pos{X: steps, Y: steps, Z: steps}}).All() {
		x, y, z := float32(p.X)/steps, float32(p.Y)/steps, float32(p.Z)/steps
		rate, bend := 30*x*x*(x-1)*(x-1), 60*x*(x-1)*(2*x-1) // fade's two derivatives
		edge := func(y, z float32) float32 {
			return steepest(bend*x+2*rate, bend*y, bend*z) + steepest(bend*(x-1)+2*rate, bend*y, bend*z)
		}
		worst = max(worst, jmath.Lerp(fade(z),
			jmath.Lerp(fade(y), edge(y, z), edge(y-1, z)),
			jmath.Lerp(fade(y), edge(y, z-1), edge(y-1, z-1))))
	}
	if worst > 0.98*maxCurvature || worst < 0.9*maxCurvature {
		t.Errorf("got a curvature of %v, want a little under %v", worst, maxCurvature)
	}
}

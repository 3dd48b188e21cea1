package noise

import (
	"cmp"
	"slices"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
)

// A simplexRecording has float64 samples, from before the game rounded them.
type simplexRecording struct {
	Seed        int64 `json:"xoroshiro_seed"`
	Discarded   int32 `json:"discarded_next_int"`
	Origin      [3]float64
	Permutation [256]uint8
	Samples     [][3]float64 `json:"xy_value"`
	NoOrigin    [][3]float64 `json:"xy_value_no_origin"`
	WithOrigin  [][3]float64 `json:"xy_value_with_origin"`
}

func loadSimplex(t *testing.T, name string) (simplexRecording, *random.Stream) {
	recording := reference.JSON[map[string]simplexRecording](t, "recorded/scalars/simplex.json")[name]
	s := random.NewXoroshiro(recording.Seed)
	if got := s.Int(); got != recording.Discarded {
		t.Fatalf("got first int %d, want %d", got, recording.Discarded)
	}
	return recording, s
}

func checkSamples(t *testing.T, rows [][3]float64, at func(x, z float64) float64) {
	t.Helper()
	if len(rows) == 0 {
		t.Fatal("no samples")
	}
	for _, row := range rows {
		if got := at(row[0], row[1]); got != row[2] {
			t.Errorf("at %v: got %v, want %v", row[:2], got, row[2])
		}
	}
}

// Recorded.
func TestSimplexAsRecorded(t *testing.T) {
	want, s := loadSimplex(t, "simplex")
	n := NewSimplex(s)
	repeated := permutation(append(want.Permutation[:], want.Permutation[:3]...))
	if want := (lattice{want.Origin[0], want.Origin[1], want.Origin[2], repeated}); n.lattice != want {
		t.Errorf("got lattice %v, want %v", n.lattice, want)
	}
	checkSamples(t, want.Samples, n.unrounded)
}

// Recorded: three octaves, sampled hundreds of millions of blocks out.
func TestSimplexOctavesAsRecorded(t *testing.T) {
	want, s := loadSimplex(t, "perlin_simplex")
	middle := NewSimplex(s)
	low := NewSimplex(s)
	high := NewSimplex(random.NewLegacy(jmath.Long(solidAtOrigin(&middle.lattice) * (1 << 63))))
	for withOrigin, rows := range [][][3]float64{want.NoOrigin, want.WithOrigin} {
		checkSamples(t, rows, func(x, z float64) (sum float64) {
			frequency, weight := 2.0, 1.0/7
			for _, n := range []*Simplex{high, middle, low} {
				shiftX, shiftZ := float64(withOrigin)*n.lattice.originX, float64(withOrigin)*n.lattice.originY
				sum += float64(weight * n.unrounded(x*frequency+shiftX, z*frequency+shiftZ))
				frequency, weight = frequency/2, weight*2
			}
			return sum
		})
	}
}

// solidAtOrigin is three-dimensional simplex noise at the lattice's own origin.
// No feature needs it, but the recording seeds its highest octave with it.
func solidAtOrigin(l *lattice) float64 {
	offset := [3]float64{l.originX, l.originY, l.originZ}
	shift := float64((offset[0] + offset[1] + offset[2]) * (1.0 / 3))
	var cell, step [3]int32
	for i := range cell {
		cell[i] = jmath.Floor(offset[i] + shift)
	}
	shift = float64(float64(cell[0]+cell[1]+cell[2]) * (1.0 / 6))
	for i := range offset {
		offset[i] -= float64(cell[i]) - shift
	}
	axes := []int{0, 1, 2}
	slices.SortFunc(axes, func(a, b int) int { return cmp.Compare(offset[b], offset[a]) })

	var sum float64
	for corner := range 4 {
		if corner > 0 {
			step[axes[corner-1]] = 1
		}
		var d [3]float64
		var hash uint8
		falloff := 0.6
		for i := range d {
			d[i] = offset[i] - float64(step[i]) + float64(corner)/6
			falloff -= float64(d[i] * d[i])
			hash = l.permutation[uint8(cell[2-i]+step[2-i])+hash]
		}
		g, square := gradients[hash%12], max(falloff, 0)*max(falloff, 0)
		sum += float64(square * square * (float64(g.x)*d[0] + float64(g.y)*d[1] + float64(g.z)*d[2]))
	}
	return 32 * sum
}

// Specified: the seeds, frequencies and weights.
func TestBiomeNoises(t *testing.T) {
	const x, z = 12.3, -45.6
	frozen := random.NewLegacy(3456)
	fine := float32(NewSimplex(frozen).At(x, z) * (1.0 / 7))
	medium := float32(NewSimplex(frozen).At(x/2, z/2) * (2.0 / 7))
	coarse := float32(NewSimplex(frozen).At(x/4, z/4) * (4.0 / 7))
	got := [...]float32{BiomeInfo(x, z), Temperature(x, z), FrozenTemperature(x, z)}
	want := [...]float32{NewSimplex(random.NewLegacy(2345)).At(x, z), NewSimplex(random.NewLegacy(1234)).At(x, z), fine + medium + coarse}
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

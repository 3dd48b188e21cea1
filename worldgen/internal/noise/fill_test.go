package noise

import (
	"math"
	"slices"
	"testing"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/vector"
	"hzsh/worldgen/random"
)

// eitherWay runs a test with any kernels, and then without.
func eitherWay(t *testing.T, test func(*testing.T)) {
	if vector.Enabled {
		t.Run("kernels", test)
		vector.Enabled = false
		defer func() { vector.Enabled = true }()
	}
	t.Run("portable", test)
}

// The expected values are single samples, which is the plain path.
func TestFillerGivesSingleSamples(t *testing.T) { eitherWay(t, testFiller) }
func TestBatchGivesSingleSamples(t *testing.T)  { eitherWay(t, testBatch) }

func testBatch(t *testing.T) {
	r := random.NewXoroshiro(1)
	edges := []float64{0, 1 << 24, -1 << 24, math.Nextafter(1<<24, 0), 3 << 24, 1e300, math.Inf(1), math.NaN()}
	coordinate := func() float64 {
		if r.IntN(20) == 0 {
			return random.Pick(r, edges)
		}
		return math.Ldexp(r.Double()-0.5, int(r.IntN(40)))
	}
	var b Batch
	for range 100 {
		n := NewNormal(r, FromLegacy(r.Between(-2, 0), []float64{1, 0, 0.5}))
		got := make([]float32, r.IntN(3*batchSize)>>r.IntN(8))
		want := slices.Clone(got)
		b.Start(n, got)
		for i := range slices.Backward(got) {
			x, y, z := coordinate(), coordinate(), coordinate()
			b.Add(int32(i), x, y, z)
			want[i] = n.At(x, y, z)
		}
		b.Flush()
		if !slices.EqualFunc(got, want, sameBits) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func sameBits(a, b float32) bool {
	return math.Float32bits(a) == math.Float32bits(b) || a != a && b != b
}

func testFiller(t *testing.T) {
	r := random.NewXoroshiro(1)
	var f Filler // shared, so that it must not keep anything from the grid before
	for range 200 {
		far := func() int32 { return r.Int() >> r.Between(1, 31) }
		f.Grid = geom.Grid{
			Start: geom.Pos{X: far(), Y: far(), Z: far()},
			Count: geom.Pos{X: r.Between(1, 3), Y: r.Between(1, 150), Z: r.Between(1, 3)},
			Step:  geom.Pos{X: r.Between(1, 5), Y: random.Pick(r, []int32{1, 3, 8, 256}), Z: r.Between(1, 5)},
		}
		f.Runs = nil
		for _, column := range f.Grid.AppendColumns(nil) {
			from := r.Between(column.From, column.To-1)
			f.Runs = append(f.Runs, column.Part(from, r.Between(from+1, column.To)))
		}
		scales := []float64{0, 1, 0.25, -1.7, 171.103, 1e9 / 7}
		xzScale, yScale := random.Pick(r, scales), random.Pick(r, scales)

		normal := NewNormal(r, FromLegacy(r.Between(-8, 2), []float64{1, 0, 0.5}))
		checkFill(t, &f, func(out []float32) { normal.Fill(out, &f, xzScale, yScale) }, func(p geom.Pos) (sum float32) {
			for _, l := range normal.layers {
				across, up := xzScale*l.frequency, yScale*l.frequency
				sum += float32(l.weight * l.lattice.perlin(float64(float64(p.X)*across), float64(float64(p.Y)*up), float64(float64(p.Z)*across)))
			}
			return sum
		})
		smeared := NewSmeared(r, 4, 1, xzScale, yScale, random.Pick(r, []float64{0.01, 0.3, 684.412}))
		checkFill(t, &f, func(out []float32) { smeared.Fill(out, &f) }, smeared.At)
	}
}

// checkFill also wants the values outside the runs left alone.
func checkFill(t *testing.T, f *Filler, fill func(out []float32), single func(geom.Pos) float32) {
	t.Helper()
	got := slices.Repeat([]float32{99}, f.Grid.Len())
	want := slices.Clone(got)
	fill(got)
	for _, run := range f.Runs {
		for i := range run.Len() {
			want[run.From+i] = single(f.Grid.At(run.First.Up(i)))
		}
	}
	if !slices.EqualFunc(got, want, sameBits) {
		t.Fatalf("over %+v: got %v, want %v", f.Grid, got, want)
	}
}

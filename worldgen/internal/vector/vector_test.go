package vector

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var awkward = []float32{
	0, float32(math.Copysign(0, -1)), 1, -1, math.SmallestNonzeroFloat32, math.MaxFloat32, -math.MaxFloat32,
	float32(math.Inf(1)), float32(math.Inf(-1)), float32(math.NaN()),
}

// invent returns numbers in stretches that are alike, some of them awkward.
func invent(r *rand.Rand, count int) []float32 {
	values := make([]float32, count)
	var centre float32
	for i := range values {
		if r.IntN(12) == 0 {
			centre = float32(r.NormFloat64())
		}
		values[i] = centre + float32(r.NormFloat64()/16)
		if r.IntN(12) == 0 {
			values[i] = awkward[r.IntN(len(awkward))]
		}
	}
	return values
}

func sameBits(a, b float32) bool {
	return math.Float32bits(a) == math.Float32bits(b) || a != a && b != b
}

// The expected values are those of the plain loops. Each function gets the start of a longer
// slice, and all of that is compared, so a kernel must not write past its end.
func TestKernelsGiveThePlainBits(t *testing.T) {
	if !available {
		t.Skip("this processor has no kernels")
	}
	defer func() { Enabled = available }()
	for name, run := range map[string]func(out, in []float32){
		"Add":     Add,
		"Sub":     Sub,
		"Min":     Min,
		"Max":     Max,
		"Fill":    func(out, in []float32) { Fill(out, in[0]) },
		"Plus":    func(out, in []float32) { Plus(out, in[0]) },
		"Times":   func(out, in []float32) { Times(out, in[0]) },
		"Abs":     func(out, _ []float32) { Abs(out) },
		"Squeeze": func(out, _ []float32) { Squeeze(out) },
		"Inside":  func(out, in []float32) { out[0] = float32(Inside(out, -in[0], in[1]+2)) },
		"Outside": func(out, in []float32) { out[0] = float32(Outside(out, in[0], in[1])) },
		"Blend":   func(out, in []float32) { Blend(out, in[2:], in[5:], in[11:], in[19:], in[0], in[1]) },
		"Climb":   func(out, in []float32) { Climb(out, in[:len(out)/Lanes+1], Lanes) },
	} {
		r := rand.New(rand.NewPCG(1, 2))
		for range 1000 {
			count := 1 + r.IntN(200)
			got, in := invent(r, count+Lanes), invent(r, count+20)
			want := slices.Clone(got)
			Enabled = true
			run(got[:count], in)
			Enabled = false
			run(want[:count], in)
			if !slices.EqualFunc(got, want, sameBits) {
				t.Fatalf("%s of %d values: got %v, want %v", name, count, got, want)
			}
		}
	}
}

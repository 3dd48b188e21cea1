package noise

import (
	"io/fs"
	"math"
	"os"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/random"
)

var geode = Params{BaseOctave: -4, OctaveCount: 1, BaseAmplitude: 0.955388882960065}

// Recorded from 26.3.
func TestGeodeNoiseAsRecorded(t *testing.T) {
	want := reference.JSON[struct {
		Seed int64        `json:"legacy_seed"`
		Rows [][4]float32 `json:"xyz_value_float32"`
	}](t, "recorded/scalars/geode_noise_26.3.json")
	if len(want.Rows) == 0 {
		t.Fatal("no rows")
	}
	n := NewNormal(random.NewWorldgen(random.NewLegacy(want.Seed)), geode)
	for _, row := range want.Rows {
		if got := n.At(float64(row[0]), float64(row[1]), float64(row[2])); got != row[3] {
			t.Errorf("at %v: got %v, want %v", row[:3], got, row[3])
		}
	}
}

// What the 26.2 recording sampled.
var (
	recordedPoints = [][3]float64{
		{0, 0, 0}, {1.5, 2.5, 3.5}, {-4.25, 10, -7.75}, {123.456, -64, 987.654}, {0.1, 0.2, 0.3},
		{-1000.5, 32, 2000.25}, {33554431, 0, -33554433}, {16, -48, 16}, {-0.5, -0.5, -0.5}, {50000.5, 128, -50000.5},
	}
	recordedNoises = map[string]Params{
		"temperature":     FromLegacy(-10, []float64{1.5, 0, 1, 0, 0, 0}),
		"vegetation":      FromLegacy(-8, []float64{1, 1, 0, 0, 0, 0}),
		"continentalness": FromLegacy(-9, []float64{1, 1, 2, 2, 2, 1, 1, 1, 1}),
		"erosion":         FromLegacy(-9, []float64{1, 1, 0, 1, 1}),
		"ridge":           FromLegacy(-7, []float64{1, 2, 1, 0, 0, 0}),
		"single":          FromLegacy(-6, []float64{1}),
		"aquifer_barrier": FromLegacy(-3, []float64{1}),
	}
)

// Recorded from 26.2, which worked in float64. The origins must be exact. The
// samples may be off by float32's rounding, which the fade polynomial magnifies
// to about 1e-6; a wrong gradient or weight is off by far more.
func TestNoiseNearRecordedDoubles(t *testing.T) {
	const tolerance = 2e-6
	sources := map[string]func(int64) *random.Stream{"legacy": random.NewLegacy, "xoro": random.NewXoroshiro}
	for _, s := range reference.Scalars(t, "recorded/scalars/noise_jvm.txt.gz") {
		stream, want := sources[s.Words[1]](s.Int(t, 2)), math.Float64frombits(s.Bits(t))
		if len(s.Words) == 4 {
			l := newLattice(stream)
			if got := map[string]float64{"xo": l.originX, "yo": l.originY, "zo": l.originZ}[s.Words[3]]; got != want {
				t.Errorf("%s: got %v, want %v", s.Key, got, want)
			}
			continue
		}
		p := recordedPoints[s.Int(t, len(s.Words)-1)]
		if got := float64(recordedNoise(stream, s.Words[0], s.Words[3]).At(p[0], p[1], p[2])); !(math.Abs(got-want) <= tolerance) {
			t.Errorf("%s: got %v, want %v", s.Key, got, want)
		}
	}
}

// recordedNoise builds a normal noise, or one of the parts of it that 26.2 had
// names for: "improved" is a lattice, and "perlin" the first of each octave, unscaled.
func recordedNoise(s *random.Stream, kind, name string) *Normal {
	if kind == "improved" {
		return &Normal{[]layer{{newLattice(s), 1, 1}}}
	}
	p := recordedNoises[name]
	n := NewNormal(s, p)
	if kind == "perlin" {
		p.BaseAmplitude = 1
		for i, o := range p.octaves() {
			n.layers[2*i].weight, n.layers[2*i+1].weight = float32(o.amplitude), 0
		}
	}
	return n
}

// Recorded: the game's own files hold the amplitudes that its conversion gave.
func TestFromLegacyGivesVanillaAmplitudes(t *testing.T) {
	const folder = "vanilla/26.3/data/minecraft/worldgen/noise"
	compared := 0
	err := fs.WalkDir(os.DirFS(reference.Path(t, folder)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		want := reference.JSON[struct {
			Octave    int32     `json:"base_octave"`
			Count     int       `json:"octave_count"`
			Amplitude float64   `json:"base_amplitude"`
			Modifiers []float64 `json:"amplitude_modifiers"`
		}](t, folder+"/"+name)
		for len(want.Modifiers) < max(want.Count, 1) {
			want.Modifiers = append(want.Modifiers, 1)
		}
		compared++
		if got := FromLegacy(want.Octave, want.Modifiers).BaseAmplitude; got != want.Amplitude {
			t.Errorf("%s: got %v, want %v", name, got, want.Amplitude)
		}
		return nil
	})
	if err != nil || compared != 64 {
		t.Errorf("compared %d noises, want 64; error: %v", compared, err)
	}
}

// Specified. The weights of two octaves are worked out from the rule.
func TestWeights(t *testing.T) {
	for name, c := range map[string]struct {
		params Params
		want   []float32
	}{
		"geode":        {geode, []float32{math.Float32frombits(0x3f555555)}},
		"normalized":   {Params{0, 2, 3, Normalized, nil}, []float32{2.3404793769, 1.1702396885}},
		"unnormalized": {Params{0, 2, 3, Unnormalized, nil}, []float32{3.5107190654, 1.7553595327}},
		"legacy":       {Params{0, 3, 1, LegacyNormalized, []float64{1, 0, 1}}, []float32{1.25 * 4 / 7, 1.25 / 7}},
		"silent":       {Params{0, 1, 1, LegacyNormalized, []float64{0}}, nil},
	} {
		layers := NewNormal(random.NewLegacy(1), c.params).layers
		if len(layers) != 2*len(c.want) {
			t.Fatalf("%s: got %d lattices, want %d", name, len(layers), 2*len(c.want))
		}
		for i := range layers {
			if got, want := layers[i].weight, c.want[i/2]; got != want {
				t.Errorf("%s, lattice %d: got weight %v, want %v", name, i, got, want)
			}
		}
	}
}

func BenchmarkGeodeNoise(b *testing.B) {
	n := NewNormal(random.NewLegacy(1), geode)
	for i := 0; b.Loop(); i++ {
		n.At(float64(i&31), float64(i>>5&31), float64(i>>10&31))
	}
}

package noise

import (
	"fmt"
	"math"
	"slices"

	"hzsh/worldgen/internal/vector"
	"hzsh/worldgen/random"
)

// detune is the frequency of an octave's second lattice against its first. It
// keeps their grid points, where Perlin noise is zero, from lining up.
const detune = 1.0181268882175227

// Normal is the game's normal noise: two Perlin lattices for each octave, whose
// sum is roughly normally distributed around 0.
type Normal struct{ layers []layer }

type layer struct {
	lattice   lattice
	frequency float64
	weight    float32
}

// NewNormal draws a noise from s.
func NewNormal(s *random.Stream, p Params) *Normal {
	first := s.Positional()
	second := s.Positional()
	octaves := p.octaves()
	scale := p.scale(octaves)
	layers := make([]layer, 0, 2*len(octaves))
	for _, o := range octaves {
		name := fmt.Sprint("octave_", o.number)
		frequency, weight := math.Ldexp(1, int(o.number)), float32(scale*o.amplitude)
		layers = append(layers,
			layer{newLattice(first.FromHash(name)), frequency, weight},
			layer{newLattice(second.FromHash(name)), frequency * detune, weight})
	}
	return &Normal{layers}
}

// At returns the noise at a point.
func (n *Normal) At(x, y, z float64) float32 {
	var sum float32
	for i := range n.layers {
		l := &n.layers[i]
		sample := l.lattice.perlin(float64(x*l.frequency), float64(y*l.frequency), float64(z*l.frequency))
		sum += float32(l.weight * sample)
	}
	return sum
}

// Layers returns the number of lattices, which is what a sample costs.
func (n *Normal) Layers() int { return len(n.layers) }

// Fill gives the runs of a grid the noise at their positions times a scale. It
// multiplies the scale by each layer's frequency first, as the game does for a
// volume, so unless the scale is a power of two the last bit may differ from At's.
func (n *Normal) Fill(out []float32, f *Filler, xzScale, yScale float64) {
	if vector.Enabled {
		f.inBatches(out, n, xzScale, yScale)
		return
	}
	f.clear(out)
	for i := range n.layers {
		l := &n.layers[i]
		f.locate(&l.lattice, float64(xzScale*l.frequency), float64(yScale*l.frequency))
		f.add(out, &l.lattice, l.weight)
	}
}

// NewSequential draws a noise as versions before 1.18 did, one lattice after
// another from s. The Nether's climate is still made so.
func NewSequential(s *random.Stream, p Params) (*Normal, error) {
	if top := p.BaseOctave + p.OctaveCount - 1; top > 0 {
		return nil, fmt.Errorf("got an octave of %d, want none above 0", top)
	}
	const drawsPerLattice = 262
	count := int(p.OctaveCount)
	overall := float32(p.scale(p.octaves()) * p.BaseAmplitude)
	var layers []layer
	for _, tuning := range []float64{1, detune} {
		var set []layer
		for octave := int32(0); octave >= p.BaseOctave; octave-- {
			i := octave - p.BaseOctave
			switch {
			case i < p.OctaveCount && p.modifier(i) != 0:
				share := float32(math.Ldexp(1, count-1-int(i)) / (math.Ldexp(1, count) - 1) * p.modifier(i))
				set = append(set, layer{newLattice(s), math.Ldexp(tuning, int(octave)), share * overall})
			case octave == 0:
				newLattice(s)
			default:
				s.Skip(drawsPerLattice)
			}
		}
		slices.Reverse(set)
		layers = append(layers, set...)
	}
	return &Normal{layers}, nil
}

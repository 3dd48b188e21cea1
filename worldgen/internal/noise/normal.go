package noise

import (
	"fmt"
	"math"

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

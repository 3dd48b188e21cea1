package noise

import (
	"math"
	"slices"
)

// A Normalization says how the octaves of a normal noise are scaled.
type Normalization uint8

// The values of a noise's "normalize" field.
const (
	Normalized       Normalization = iota // true: the octaves share the base amplitude
	Unnormalized                          // false: the first octave has all of it, and the rest add more
	LegacyNormalized                      // "legacy": scaled by the rule of older versions
)

// Params describes a normal noise, as its JSON does.
type Params struct {
	BaseOctave, OctaveCount int32
	BaseAmplitude           float64
	Normalize               Normalization
	// AmplitudeModifiers scales each octave. Those past its end are left as they are.
	AmplitudeModifiers []float64
}

// FromLegacy returns the parameters of the noise that older versions wrote as
// firstOctave and amplitudes.
func FromLegacy(firstOctave int32, amplitudes []float64) Params {
	p := Params{
		BaseOctave:         firstOctave,
		OctaveCount:        int32(len(amplitudes)),
		BaseAmplitude:      1,
		AmplitudeModifiers: slices.Clone(amplitudes),
	}
	octaves := p.octaves()
	if scale := normalScale(octaves); scale != 0 {
		p.BaseAmplitude = p.legacyScale(octaves) / scale
	}
	return p
}

// An octave has the frequency 2^number.
type octave struct {
	number    int32
	amplitude float64
}

// octaves lists those that exist, lowest first: a modifier of 0 removes one.
func (p Params) octaves() []octave {
	amplitude := p.BaseAmplitude
	if p.Normalize != Unnormalized {
		count := int(p.OctaveCount)
		amplitude *= math.Ldexp(1, count-1) / (math.Ldexp(1, count) - 1)
	}
	var octaves []octave
	for i := range p.OctaveCount {
		modifier := 1.0
		if int(i) < len(p.AmplitudeModifiers) {
			modifier = p.AmplitudeModifiers[i]
		}
		if modifier != 0 {
			octaves = append(octaves, octave{p.BaseOctave + i, amplitude * modifier})
		}
		amplitude /= 2
	}
	return octaves
}

// scale is the factor from an octave's amplitude to its weight.
func (p Params) scale(octaves []octave) float64 {
	scale := normalScale(octaves)
	if p.Normalize == LegacyNormalized && scale != 0 {
		return p.legacyScale(octaves)
	}
	return scale
}

const (
	// targetDeviation is the standard deviation wanted per unit of amplitude.
	targetDeviation = 0.3333333333333333
	// perlinDeviation is the standard deviation of one lattice.
	perlinDeviation = 0.2702247831245211
)

// normalScale brings the sum of two lattices per octave to the target deviation.
func normalScale(octaves []octave) float64 {
	var variance float64
	for _, o := range octaves {
		deviation := perlinDeviation * o.amplitude
		variance += float64(deviation * deviation)
	}
	if variance == 0 {
		return 0
	}
	return totalAmplitude(octaves) * targetDeviation / (math.Sqrt(variance) * math.Sqrt2)
}

// legacyScale guesses the deviation from the span of the octaves alone.
func (p Params) legacyScale(octaves []octave) float64 {
	span := octaves[len(octaves)-1].number - octaves[0].number
	return p.BaseAmplitude * 0.5 * targetDeviation / (0.1 * (1 + 1/float64(span+1)))
}

// totalAmplitude is a Kahan sum, because the game adds with a DoubleStream.
func totalAmplitude(octaves []octave) float64 {
	var sum, excess float64
	for _, o := range octaves {
		term := o.amplitude - excess
		next := sum + term
		sum, excess = next, (next-sum)-term
	}
	return sum - excess
}

package noise

import (
	"math"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
)

// A Normalization says how the octaves of a normal noise are scaled.
type Normalization uint8

// The values of a noise's "normalize" field.
const (
	Normalized       Normalization = iota // true: the octaves share the base amplitude
	Unnormalized                          // false: the first octave has all of it, and the rest add more
	LegacyNormalized                      // "legacy": scaled by the rule of older versions
)

const normalizationText = `one of true, false, "legacy"`

// Decode implements codec.Leaf.
func (m *Normalization) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	switch {
	case n.Kind == jsontree.Bool && n.Text == "true":
		*m = Normalized
	case n.Kind == jsontree.Bool:
		*m = Unnormalized
	case n.Kind == jsontree.String && n.Text == "legacy":
		*m = LegacyNormalized
	default:
		d.Want(n, normalizationText)
	}
}

// Encode implements codec.Leaf.
func (m *Normalization) Encode(*codec.Encoder) *jsontree.Node {
	if *m == LegacyNormalized {
		return jsontree.NewString("legacy")
	}
	return jsontree.NewBool(*m == Normalized)
}

// Shape implements codec.Leaf.
func (*Normalization) Shape(*codec.Schema, *codec.Field) codec.Shape {
	return codec.Shape{Text: normalizationText}
}

// Params describes a normal noise, as its JSON does.
type Params struct {
	BaseOctave         int32         `keyword:"true" range:"-32..32" doc:"The lowest octave; its frequency is 2 to this power."`
	OctaveCount        int32         `default:"1" range:"1..32" doc:"The number of octaves."`
	BaseAmplitude      float64       `default:"1.0" range:"0.000009999999747378752..1000000" doc:"Scales the whole noise."`
	Normalize          Normalization `default:"true" doc:"How the octaves share that amplitude."`
	AmplitudeModifiers []float64     `default:"[]" range:"0..1000000" doc:"One factor for each octave, or none."`
}

// Prepare implements codec.Preparer.
func (p *Params) Prepare(d *codec.Decoder) {
	if n := len(p.AmplitudeModifiers); n != 0 && n != int(p.OctaveCount) {
		d.RejectField("amplitude_modifiers", "got %d modifiers, want none or one for each of the %d octaves", n, p.OctaveCount)
	}
}

// Bound returns what the game takes for the noise's greatest magnitude: six
// deviations. The noise can pass it, though it hardly ever does.
func (p Params) Bound() float32 {
	octaves := p.octaves()
	total := totalAmplitude(octaves)
	if scale := normalScale(octaves); p.Normalize == LegacyNormalized && scale != 0 {
		total *= p.legacyScale(octaves) / scale
	}
	return float32(total * targetDeviation * 6)
}

func (p Params) modifier(i int32) float64 {
	if int(i) < len(p.AmplitudeModifiers) {
		return p.AmplitudeModifiers[i]
	}
	return 1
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
		if modifier := p.modifier(i); modifier != 0 {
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

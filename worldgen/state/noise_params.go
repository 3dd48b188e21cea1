package state

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/internal/noise"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
)

type noiseParams struct {
	BaseOctave         int32         `range:"-32..32" doc:"The lowest octave; its frequency is 2 to this power."`
	OctaveCount        int32         `default:"1" range:"1..32" doc:"The number of octaves."`
	BaseAmplitude      float64       `default:"1.0" range:"0.000009999999747378752..1000000" doc:"Scales the whole noise."`
	Normalize          normalization `default:"true" doc:"How the octaves share that amplitude."`
	AmplitudeModifiers []float64     `default:"[]" range:"0..1000000" doc:"One factor for each octave, or none."`
}

func (p *noiseParams) Prepare(d *codec.Decoder) {
	if n := len(p.AmplitudeModifiers); n != 0 && n != int(p.OctaveCount) {
		d.RejectField("amplitude_modifiers", "got %d modifiers, want none or one for each of the %d octaves", n, p.OctaveCount)
	}
}

func (p *noiseParams) build(seed int64) *noise.Normal {
	return noise.NewNormal(random.NewWorldgen(random.NewLegacy(seed)), noise.Params{
		BaseOctave:         p.BaseOctave,
		OctaveCount:        p.OctaveCount,
		BaseAmplitude:      p.BaseAmplitude,
		Normalize:          noise.Normalization(p.Normalize),
		AmplitudeModifiers: p.AmplitudeModifiers,
	})
}

type normalization noise.Normalization

const normalizationText = `one of true, false, "legacy"`

func (m *normalization) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	switch {
	case n.Kind == jsontree.Bool && n.Text == "true":
		*m = normalization(noise.Normalized)
	case n.Kind == jsontree.Bool:
		*m = normalization(noise.Unnormalized)
	case n.Kind == jsontree.String && n.Text == "legacy":
		*m = normalization(noise.LegacyNormalized)
	default:
		d.Want(n, normalizationText)
	}
}

func (m *normalization) Encode(*codec.Encoder) *jsontree.Node {
	if noise.Normalization(*m) == noise.LegacyNormalized {
		return jsontree.NewString("legacy")
	}
	return jsontree.NewBool(noise.Normalization(*m) == noise.Normalized)
}

func (*normalization) Shape(*codec.Schema, *codec.Field) codec.Shape {
	return codec.Shape{Text: normalizationText}
}

// variety is a range within 1 to 64, written as one number, a pair or an object.
type variety value.IntRange

const varietyText = "integer or [min, max], from 1 to 64"

func (v *variety) Decode(d *codec.Decoder, n *jsontree.Node, _ *codec.Field) {
	object := n
	if ends := n.Items; n.Kind == jsontree.Number || len(ends) == 2 {
		if ends == nil {
			ends = []*jsontree.Node{n, n}
		}
		object = jsontree.NewObject().Set("min_inclusive", ends[0]).Set("max_inclusive", ends[1])
	}
	if object.Kind != jsontree.Object {
		d.Want(n, "an "+varietyText)
	} else if d.Valid(func() { d.Value((*value.IntRange)(v), object, nil) }) && (v.Min < 1 || v.Max > 64) {
		d.Reject(n, "got %d to %d, want values from 1 to 64", v.Min, v.Max)
	}
}

func (v *variety) Encode(e *codec.Encoder) *jsontree.Node {
	if v.Min == v.Max {
		return e.Value(v.Min)
	}
	return e.Value([]int32{v.Min, v.Max})
}

func (*variety) Shape(*codec.Schema, *codec.Field) codec.Shape { return codec.Shape{Text: varietyText} }

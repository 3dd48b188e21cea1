package upgrade

import (
	"math"
	"slices"

	"hzsh/worldgen/internal/noise"
)

// This file converts the parameters of a noise. Older versions scaled a noise by the span of its
// octaves alone, so any base_amplitude and normalize come to one factor on the old amplitudes.

func (w *writer) undoNoise(s site) {
	if !has(s.node, "base_octave") {
		return
	}
	old := oldNoise(s.node, w.file.Registry == noiseRegistry && formerNoise(shorten(w.file.ID)) != "")
	if old == nil {
		w.note(Unwritable, s.node, "correct them", "the octaves of this noise cannot be read")
		return
	}
	rekey(s.node, "base_octave", "firstOctave")
	s.Set("amplitudes", old.Get("amplitudes"))
	removeKeys(s.node, "octave_count base_amplitude amplitude_modifiers normalize")
}

// oldNoise returns the firstOctave and the amplitudes that give the values of a noise of 26.3, or nil if it
// is not valid. The Nether's two noises are sequential, and always share their amplitude among their octaves.
func oldNoise(n *node, sequential bool) *node {
	const mostOctaves = 1000 // the upgrade lets more than 26.3's through
	first, hasFirst := intOf(n.Get("base_octave"))
	count, hasCount := intOf(fieldOr(n, "octave_count", integer(1)))
	base, hasBase := floatOf(fieldOr(n, "base_amplitude", decimal(1)))
	modifiers, hasModifiers := floatsOf(fieldOr(n, "amplitude_modifiers", list()))
	if !hasFirst || !hasCount || !hasBase || !hasModifiers || count < 1 || count > mostOctaves {
		return nil
	}
	if len(modifiers) == 0 {
		modifiers = slices.Repeat([]float64{1}, int(count))
	}
	factor := base / noise.FromLegacy(int32(first), modifiers).BaseAmplitude
	switch normalize := n.Get("normalize"); {
	case nameOf(normalize) == "legacy":
		factor = base * base
	case isBool(normalize, false) && !sequential:
		factor /= firstShare(len(modifiers))
	}
	// The noise has single precision, so a base_amplitude that is this close is the old one.
	if math.Abs(factor-1) < 1e-9 {
		factor = 1
	}
	amplitudes := list()
	for _, modifier := range modifiers {
		if math.IsNaN(modifier*factor) || math.IsInf(modifier*factor, 0) {
			return nil
		}
		amplitudes.Items = append(amplitudes.Items, decimal(modifier*factor))
	}
	return object().Set("firstOctave", integer(first)).Set("amplitudes", amplitudes)
}

// firstShare returns the weight of the first of some octaves, when their weights halve and add up to 1.
func firstShare(count int) float64 { return 0.5 / (1 - math.Ldexp(1, -count)) }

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

// fitOctaves restates an old noise whose octaves 26.3 would refuse, if it can do without those at
// its ends. Each octave is seeded by its own number, so the others keep their patterns.
func (u *upgrader) fitOctaves(s site) {
	const negligible = 0x1p-25 // of the greatest octave: less than single precision can add to it
	first, hasFirst := intOf(s.Get("firstOctave"))
	amplitudes, _ := floatsOf(s.Get("amplitudes"))
	fits := len(amplitudes) <= maxOctaves && -maxOctaves <= first && first <= maxOctaves
	if !hasFirst || fits || formerNoise(shorten(u.file.ID)) != "" {
		return
	}
	weights := oldWeights(amplitudes)
	lowest := slices.IndexFunc(weights, func(weight float64) bool { return weight != 0 })
	if lowest < 0 {
		return
	}
	kept := weights[lowest:min(lowest+maxOctaves, len(weights))]
	var lost float64
	for _, weight := range weights[lowest+len(kept):] {
		lost += math.Abs(weight)
	}
	newFirst := first + int64(lowest)
	if lost > negligible*slices.Max(kept) || newFirst < -maxOctaves || newFirst > maxOctaves {
		return
	}
	factor := kept[0] / oldWeights(amplitudes[lowest:][:len(kept)])[0]
	if math.IsNaN(factor) {
		return // the amplitudes are beyond double precision
	}
	written := list()
	for _, amplitude := range amplitudes[lowest:][:len(kept)] {
		written.Items = append(written.Items, decimal(amplitude*factor))
	}
	replace(s.Get("firstOctave"), integer(newFirst))
	replace(s.Get("amplitudes"), written)
}

// oldWeights returns what older versions multiplied each octave by, but for a factor that all noises share.
func oldWeights(amplitudes []float64) []float64 {
	var present []int
	for i, amplitude := range amplitudes {
		if amplitude != 0 {
			present = append(present, i)
		}
	}
	weights := make([]float64, len(amplitudes))
	for _, i := range present {
		span := float64(present[len(present)-1] - present[0] + 1)
		weights[i] = math.Ldexp(amplitudes[i], -i) * firstShare(len(amplitudes)) / (1 + 1/span)
	}
	return weights
}

// firstShare returns the weight of the first of some octaves, when their weights halve and add up to 1.
func firstShare(count int) float64 { return 0.5 / (1 - math.Ldexp(1, -count)) }

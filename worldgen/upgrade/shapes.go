package upgrade

import (
	"math"
	"slices"

	"hzsh/worldgen/internal/noise"
	"hzsh/worldgen/jsontree"
)

// This file holds the steps that take more than a line.

// wrapsValue must tell {"type": "constant", "value": {"value": 1}} from a
// constant height, whose value is an anchor.
func wrapsValue(s site) bool {
	switch kind := typeOf(s.node); {
	case kind == "constant":
		return has(s.Get("value"), "value")
	case kind == "weighted_list" || slices.Contains(wrappedTypes, kind):
		return hidesFields(s.node, "value")
	}
	return false
}

// wrappedTypes are the number providers that had their fields under "value" before 1.20.5.
var wrappedTypes = []string{"uniform", "biased_to_bottom", "clamped", "clamped_normal", "trapezoid"}

func hasValueWrapper(n *node) bool {
	return slices.Contains(wrappedTypes, typeOf(n)) && n.Get("value").Is(jsontree.Object)
}

func (u *upgrader) dropCarvingMask(s site) {
	// No carver has run in the liquid step since 1.18, so its mask was empty.
	if nameOf(s.Get("step")) != "liquid" {
		u.note(Manual, s.node, "find caves with height_range and environment_scan",
			"carving_mask was removed in 1.21.2 and has no replacement, so this feature now places nothing")
	}
	replace(s.node, count(integer(0)))
}

func hasCarvingSteps(carvers *node) bool { return carvers.Is(jsontree.Object) && !has(carvers, "type") }

func flattenCarvers(_ *upgrader, s site) {
	carvers := s.Get("carvers").Get("air")
	if carvers == nil {
		carvers = list()
	}
	s.Set("carvers", carvers)
}

func (u *upgrader) replaceDirtProvider(s site) {
	dirt := s.Get("dirt_provider")
	if dirt == nil {
		dirt = state("dirt") // the default of 26.1, where neither field was required
	} else {
		u.era = min(u.era, v26_1-1)
	}
	if !isBool(s.Remove("force_dirt"), true) {
		dirt = onlyIf(not(inTag("cannot_replace_below_tree_trunk")), dirt)
	}
	rekey(s.node, "dirt_provider", "below_trunk_provider")
	s.Set("below_trunk_provider", dirt)
}

func (u *upgrader) renameStateKeys(s site) {
	rekey(s.node, "Name", "id")
	rekey(s.node, "Properties", "properties")
	if properties := s.Get("properties"); nameOf(s.Get("id")) == "creaking_heart" && properties != nil {
		renameHeartState(properties)
	}
}

// renameHeartState follows a property that was "creaking" in 1.21.2 and
// "active" in 1.21.4.
func renameHeartState(properties *node) {
	values := map[string]string{"true": "awake", "false": "uprooted", "active": "awake", "dormant": "dormant", "disabled": "uprooted"}
	for _, key := range []string{"creaking", "active"} {
		if value, ok := values[nameOf(properties.Remove(key))]; ok && !has(properties, "creaking_heart_state") {
			properties.Set("creaking_heart_state", text(value))
		}
	}
}

// unwrapState uses the short form of a constant provider, which is the state itself. In
// a mod's field, nothing would then tell on the way back that it is a provider.
func unwrapState(_ *upgrader, s site) {
	if state := s.Get("state"); has(state, "id") && !has(state, "type") && !s.inMod {
		*s.node = *state
	}
}

// resetRotated drops the state's properties, which the old provider ignored.
func (u *upgrader) resetRotated(s site) {
	if state := s.Get("state"); has(state, "id") {
		state.Remove("properties")
	}
	u.note(Differs, s.node, "", "rotated draws one of six directions since 26.3, where it drew one of three axes")
}

func replaceRandomOffset(_ *upgrader, s site) {
	replace(s.Get("type"), id("offset"))
	rekey(s.node, "xz_spread", "x")
	rekey(s.node, "y_spread", "y")
	if x := s.Get("x"); x != nil {
		s.Set("z", x.Clone())
	}
}

func (u *upgrader) convertNoise(s site) {
	first, hasFirst := intOf(s.Get("firstOctave"))
	amplitudes, hasAmplitudes := floatsOf(s.Get("amplitudes"))
	if !hasFirst || !hasAmplitudes {
		return
	}
	if len(amplitudes) == 0 {
		amplitudes = []float64{0} // 26.3 wants an octave, if only a silent one
		s.Set("amplitudes", list(decimal(0)))
	}
	rekey(s.node, "firstOctave", "base_octave")
	rekey(s.node, "amplitudes", "amplitude_modifiers")
	s.Set("octave_count", integer(int64(len(amplitudes))))
	if len(amplitudes) > maxOctaves || first < -maxOctaves || first > maxOctaves {
		s.Get("octave_count").Waived = true
		s.Get("base_octave").Waived = true
		u.note(Unwritable, s.Get("base_octave"), "drop the octaves that add least",
			"these octaves run here, but 26.3 wants at most %d, from a first one between -%[1]d and %[1]d", maxOctaves)
	}
	if slices.Min(amplitudes) < 0 || slices.Max(amplitudes) > maxAmplitude {
		u.waiveAmplitudes(s.node)
		return
	}
	if slices.Min(amplitudes) == 1 && slices.Max(amplitudes) == 1 {
		s.Remove("amplitude_modifiers")
	}
	if base := noise.FromLegacy(int32(first), amplitudes).BaseAmplitude; !math.IsNaN(base) && !math.IsInf(base, 0) {
		s.Set("base_amplitude", decimal(base))
	}
}

// waiveAmplitudes keeps amplitudes that 26.3 refuses, under the old scaling,
// since no base amplitude can make up for a negative sum.
func (u *upgrader) waiveAmplitudes(params *node) {
	amplitudes := params.Set("normalize", text("legacy")).Get("amplitude_modifiers")
	for _, amplitude := range amplitudes.Items {
		amplitude.Waived = true
	}
	u.note(Unwritable, amplitudes, "change them", "these amplitudes run here, but 26.3 wants them from 0 to %d", maxAmplitude)
}

func floatsOf(n *node) (values []float64, ok bool) {
	for _, item := range itemsOf(n) {
		f, ok := floatOf(item)
		if !ok {
			return nil, false
		}
		values = append(values, f)
	}
	return values, n.Is(jsontree.Array)
}

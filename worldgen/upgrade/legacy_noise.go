package upgrade

import "hzsh/worldgen/jsontree"

// Before 26.1, settings with legacy_random_source ignored the files of three
// noises. Two were built in code, and have had files of their own since. The
// third, offset, was 0.

var legacyNoises = map[string]string{"temperature": "nether/temperature", "vegetation": "nether/vegetation", "offset": ""}

// swapsNoises reports whether settings, which stand in file, ignored the legacyNoises.
func swapsNoises(settings *node, file File) bool {
	isOld := file.Format < v26_1 || hasInitialDensity(settings.Get("noise_router"))
	return isOld && isSet(settings.Get("legacy_random_source"))
}

func samplesLegacyNoise(n *node) bool {
	_, ok := legacyNoises[nameOf(noiseOf(n))]
	return ok
}

func swapNoise(n *node) {
	noise := noiseOf(n)
	if successor := legacyNoises[nameOf(noise)]; successor != "" {
		replace(noise, id(successor))
	} else {
		replace(n, decimal(0))
	}
}

// NetherNoises returns, by id, the files of the two noises that the game had in
// code before 26.1. Upgraded noise settings name them, so a loader must supply
// them where the game's data does not.
func NetherNoises() map[string]*jsontree.Node {
	files := map[string]*node{}
	for _, name := range []string{"temperature", "vegetation"} {
		old := object().Set("firstOctave", integer(-7)).Set("amplitudes", list(decimal(1), decimal(1)))
		files[id(legacyNoises[name]).Text], _ = Apply(File{Registry: noiseRegistry, Format: v26_2, Root: old}, trusting{})
	}
	return files
}

package upgrade

import (
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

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

// formerNoise returns the noise that one of the Nether's two took the place of, or "" for any other.
func formerNoise(name string) string { return oldName(legacyNoises, name) }

// unswapNoise is for the versions that swapped. They also had the game's shifts at 0, and
// named them all the same.
func (t *terrainWriter) unswapNoise(n *node) {
	old := formerNoise(nameOf(noiseOf(n)))
	if old == "" || !t.before(v26_1) {
		return
	}
	replace(noiseOf(n), id(old))
	for _, key := range []string{"shift_x", "shift_z"} {
		if value, ok := floatOf(n.Get(key)); ok && value == 0 && t.isGamesShift(key) {
			n.Set(key, id(key))
		}
	}
}

// dropNetherNoise leaves out the file of a noise that the target has in its code.
func (t *terrainWriter) dropNetherNoise() {
	if formerNoise(shorten(t.file.ID)) == "" || !t.before(v26_1) {
		return
	}
	if !jsontree.Equal(oldNoise(t.file.Root, true), oldNoise(NetherNoises()[t.file.ID], true)) {
		t.refuse(t.file.Root, v26_1, "a file for the noise "+t.file.ID, "use a noise of your own in the Nether's noise settings")
	}
	t.file.Root = nil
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

// isGamesShift reports whether a function still reads nothing but the noise offset, which those versions took for 0.
func (t *terrainWriter) isGamesShift(name string) bool {
	shift := t.Library.Tree(densityRegistry, resource.Qualify(name))
	for isCache(shift) {
		shift = argumentOf(shift)
	}
	return !t.Library.Defines(densityRegistry, resource.Qualify(name)) || isShift(shift) && nameOf(noiseOf(shift)) == "offset"
}

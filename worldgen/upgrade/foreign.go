package upgrade

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
)

// This file looks after the keys that the upgrader does not understand. Most
// stay where they are. But a step that rebuilds an object takes only the fields
// that it knows, so the others are put back, or else reported.

// consumedKeys has, for each type, the keys that steps replace by something else,
// and that are thus not lost. Objects without a type are under "".
var consumedKeys = map[string]string{
	"": "Name Properties air liquid amplitudes firstOctave feature placement predicate_type tag id required",

	"random_patch": patchKeys, "flower": patchKeys, "no_bonemeal_flower": patchKeys,

	"basalt_columns":           "reach height",
	"block_predicate_filter":   "predicate",
	"carving_mask":             "step",
	"heightmap":                "heightmap",
	"nether_forest_vegetation": "state_provider spread_width spread_height",
	"random_offset":            "xz_spread y_spread",
	"sculk_patch":              "catalyst_chance extra_rare_growths",
	"sea_pickle":               "count",
	"seagrass":                 "probability",
	"simple_state_provider":    "state",
	"tree":                     "dirt_provider force_dirt",
	"twisting_vines":           "spread_width spread_height max_height",
	"weird_scaled_sampler":     "input noise rarity_value_mapper",
}

// discardedKeys is like consumedKeys, for the keys whose contents are accounted for as well.
var discardedKeys = map[string]string{
	"": "spawn_target " + oldSettingsKeys + " " + oldNoiseKeys + " " + oldRouterKeys,

	"cave": oldCarverKeys, "nether_cave": oldCarverKeys, "canyon": oldCarverKeys,
	"noise": sampleKeys, "shifted_noise": sampleKeys,
}

// environmentKeys is like discardedKeys, for biomes, dimension types and spawns of any type.
const environmentKeys = oldEffectKeys + " " + oldMobKeys + " " + oldTypeKeys + " minCount maxCount"

// sampleKeys go when a noise that was always 0 becomes that number.
const sampleKeys = "noise xz_scale y_scale shift_x shift_y shift_z"

const patchKeys = "tries xz_spread y_spread feature"

func isConsumed(kind, key string) bool {
	return key == "type" || key == "argument" || isWrapper(key) || hasWord(consumedKeys[kind], key)
}

// isWrapper reports whether a key held the fields of the object that has it.
func isWrapper(key string) bool { return key == "config" || key == "value" }

// fieldLike matches a key that some type of 26.3 could take for a field of its own.
var fieldLike = regexp.MustCompile(`^[a-z][a-zA-Z0-9_]*$`)

// isRemark reports whether a key means nothing to the game wherever it stands,
// as a load condition or a comment does.
func isRemark(key string) bool {
	return !fieldLike.MatchString(key) && !isConsumed("", key) || strings.HasPrefix(key, "comment")
}

// restoreRemarks gives each object of an upgraded file the remarks that the
// object in its place had, if they have gone.
func restoreRemarks(original, upgraded *node) {
	kept := keyPlaces(upgraded)
	successors := map[jsontree.Place]*node{original.Place: upgraded}
	for n := range upgraded.All() {
		if n.Is(jsontree.Object) && successors[n.Place] == nil {
			successors[n.Place] = n
		}
	}
	for old := range original.All() {
		successor := successors[old.Place]
		if !old.Is(jsontree.Object) || !successor.Is(jsontree.Object) {
			continue
		}
		members, taken := old.Members, keysOf(successor)
		if config := old.Get("config"); config != nil {
			members = slices.Concat(members, config.Members)
		}
		for _, m := range members {
			if !kept[m.Place] && !taken[m.Key] && isRemark(m.Key) {
				m.Value = m.Value.Clone()
				successor.Members = append(successor.Members, m)
				taken[m.Key] = true
			}
		}
	}
}

// keyPlaces returns where the keys of a tree stood in its file.
func keyPlaces(root *node) map[jsontree.Place]bool {
	places := map[jsontree.Place]bool{}
	for n := range root.All() {
		for _, m := range n.Members {
			places[m.Place] = true
		}
	}
	return places
}

// Lost returns the members of a file that its upgraded form lacks, and that
// neither a step has accounted for nor one of the notes speaks of.
func Lost(original, upgraded *jsontree.Node, notes []Note) (lost []jsontree.Member) {
	kept := keyPlaces(upgraded)
	noted := map[jsontree.Place]bool{}
	for _, note := range notes {
		noted[note.Place] = noted[note.Place] || note.Kind != Differs && note.Kind != Unwritable
	}
	// The owner is n itself, or the object that n is the wrapper of.
	var search func(n, owner *node, explained bool)
	search = func(n, owner *node, explained bool) {
		for _, item := range n.Items {
			search(item, item, explained)
		}
		for _, m := range n.Members {
			// A pack for many versions may state the same field twice, in the old place and the new.
			repeated := owner != n && has(owner, m.Key) && bytes.Equal(owner.Get(m.Key).Compact(), m.Value.Compact())
			discarded := hasWord(discardedKeys[typeOf(owner)], m.Key) || hasWord(environmentKeys, m.Key)
			explained := explained || repeated || discarded || noted[m.Value.Place]
			switch {
			case noted[m.Place]:
			case !kept[m.Place] && (isRemark(m.Key) || !explained && !isConsumed(typeOf(owner), m.Key)):
				lost = append(lost, m)
			case isWrapper(m.Key) && has(n, "type"):
				search(m.Value, n, explained)
			default: // a state's properties are rewritten, and a patch's filter may move to another file
				search(m.Value, m.Value, explained || m.Key == "Properties" || m.Key == "predicate" && !kept[m.Place])
			}
		}
	}
	search(original, original, false)
	return lost
}

package upgrade

import (
	"regexp"
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
)

// This file looks after the keys that the upgrader does not understand. Most
// stay where they are. But a step that rebuilds an object takes only the fields
// that it knows, so the others are put back, or else reported.

// consumedKeys are those that steps replace by something else, and that are thus not lost.
var consumedKeys = strings.Fields(`type config value state Name Properties feature placement
	tries xz_spread y_spread dirt_provider force_dirt firstOctave amplitudes creaking active air liquid step
	catalyst_chance extra_rare_growths count probability reach height state_provider spread_width spread_height max_height
	id required predicate predicate_type tag heightmap`)

// fieldLike matches a key that some type of 26.3 could take for a field of its own.
var fieldLike = regexp.MustCompile(`^[a-z][a-zA-Z0-9_]*$`)

// isRemark reports whether a key means nothing to the game wherever it stands,
// as a load condition or a comment does.
func isRemark(key string) bool {
	return !fieldLike.MatchString(key) && !slices.Contains(consumedKeys, key) || strings.HasPrefix(key, "comment")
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
		noted[note.Place] = note.Kind == Manual || noted[note.Place]
	}
	var search func(n *node, explained bool)
	search = func(n *node, explained bool) {
		for _, item := range n.Items {
			search(item, explained)
		}
		for _, m := range n.Members {
			// A pack for many versions may state the same fields twice, in the old place and the new.
			repeated := m.Key == "config" && !hidesFields(n, m.Key) || m.Key == "value" && !hidesFields(n, m.Key)
			explained := explained || noted[m.Value.Place]
			if kept[m.Place] || !isRemark(m.Key) && (explained || slices.Contains(consumedKeys, m.Key)) {
				// A state's properties are rewritten, and a patch's filter may move to another file.
				search(m.Value, explained || repeated || m.Key == "Properties" || m.Key == "predicate" && !kept[m.Place])
			} else {
				lost = append(lost, m)
			}
		}
	}
	search(original, false)
	return lost
}

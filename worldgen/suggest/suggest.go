// Package suggest finds the name that a mistyped word probably meant.
package suggest

import (
	"strings"

	"hzsh/worldgen/resource"

	"github.com/agnivade/levenshtein"
)

// maxWord bounds the work spent on a word that is too long to be a slip.
const maxWord = 256

// Closest returns the known name nearest to word, or "" when none is near.
// Case is ignored. A missing namespace counts for less than one wrong letter, and
// a pack's namespace, which nobody types by accident, for more. The order of known does not affect the result.
func Closest(word string, known []string) string {
	if len(word) > maxWord {
		return ""
	}
	namespace, path := split(word)
	if path == "" {
		return ""
	}
	// Costs are in half edits.
	allowed := min((len(path)+1)/3, 4)
	best, bestCost := "", 2*allowed+2
	strayCost := 1
	if namespace != resource.Minecraft && allowed > 0 {
		strayCost = 3
	}
	for _, name := range known {
		otherNamespace, otherPath := split(name)
		if name == word || max(len(path)-len(otherPath), len(otherPath)-len(path)) > allowed {
			continue
		}
		cost := 2 * edits(path, otherPath)
		if namespace != otherNamespace {
			cost += strayCost
		}
		if cost < bestCost || cost == bestCost && best != "" && name < best {
			best, bestCost = name, cost
		}
	}
	return best
}

// Hint returns "; did you mean X?" for the end of an error message, or ""
// when no known name is near word.
func Hint(word string, known []string) string {
	if name := Closest(word, known); name != "" {
		return "; did you mean " + name + "?"
	}
	return ""
}

// split takes an id or a #tag apart, in lower case.
// Alternatives joins the names that would have been right as "a, b or c". There must be at least one.
func Alternatives(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

func split(id string) (namespace, path string) {
	parts := resource.Split(strings.ToLower(id))
	return parts.Namespace, parts.Path
}

// edits is the edit distance, with one swap of neighbours counted as one edit.
func edits(a, b string) int {
	distance := levenshtein.ComputeDistance(a, b)
	if distance != 2 || len(a) != len(b) {
		return distance
	}
	i := 0
	for a[i] == b[i] {
		i++
	}
	if i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
		return 1
	}
	return distance
}

package vectors

import (
	_ "embed"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
)

// grades are the kinds of evidence, strongest first.
var grades = []string{"recorded", "JDK", "specified", "pinned"}

// evidenceTable has a line for each type: its name and its best evidence. A test
// derives it from docs/reference/evidence.md.
//
//go:embed evidence.txt
var evidenceTable string

// gradeOf returns a type's name, such as features.tree, and its best evidence.
func gradeOf(t *codec.Type) (name, grade string) {
	name = t.Family.Module + "." + t.Name
	for line := range strings.Lines(evidenceTable) {
		if fields := strings.Fields(line); fields[0] == name {
			return name, fields[1]
		}
	}
	return name, grades[len(grades)-1]
}

// Evidence says what stands behind hzsh's version of a definition. The vectors
// themselves are always hzsh's own output.
type Evidence struct {
	Grade string            `json:"grade"` // the weakest of Types
	Types map[string]string `json:"types"` // the best evidence for each type in it
}

func evidenceFor(what codec.Definition) Evidence {
	e := Evidence{Grade: grades[0], Types: map[string]string{}}
	codec.Walk(what, func(def codec.Definition) bool {
		name, grade := gradeOf(def.Meta().Type())
		e.Types[name] = grade
		if slices.Index(grades, grade) > slices.Index(grades, e.Grade) {
			e.Grade = grade
		}
		return true
	})
	return e
}

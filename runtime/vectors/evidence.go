package vectors

import (
	_ "embed"
	"strings"

	"hzsh/worldgen/codec"
)

// grades are the kinds of evidence, strongest first.
var grades = []string{"recorded", "JDK", "specified", "pinned"}

// evidenceTable has a line for each type: its name and its best evidence. A test
// derives it from the parity page.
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

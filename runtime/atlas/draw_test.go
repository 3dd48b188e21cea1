package atlas

import "testing"

func TestDescriptionOfAMapOfNumbersHasTheirRange(t *testing.T) {
	r := Report{Of: Heights, Seed: 3, Dimension: "minecraft:overworld", Ground: "generated", Range: &Range{Min: 40, Max: 92}}
	if got, want := r.Description(), "map of heights: overworld, seed 3; from 40 to 92"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

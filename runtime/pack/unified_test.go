package pack

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// A diff must hold both texts, and keep as many lines as their longest common
// subsequence has, which the textbook table gives.
func TestDiffIsShortest(t *testing.T) {
	text := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c"}), 0, 12)
	rapid.Check(t, func(t *rapid.T) {
		a, b := text.Draw(t, "a"), text.Draw(t, "b")
		var common [13][13]int
		for i := range a {
			for j := range b {
				common[i+1][j+1] = max(common[i][j+1], common[i+1][j])
				if a[i] == b[j] {
					common[i+1][j+1] = common[i][j] + 1
				}
			}
		}
		marked := diffLines(a, b)
		side := func(without byte) (lines []string) {
			for _, line := range marked {
				if line[0] != without {
					lines = append(lines, line[1:])
				}
			}
			return lines
		}
		if !slices.Equal(side('+'), a) || !slices.Equal(side('-'), b) || len(marked) != len(a)+len(b)-common[len(a)][len(b)] {
			t.Fatalf("got %q", marked)
		}
	})
}

func TestDiffOfARepetitiveTextShowsOnlyTheChanges(t *testing.T) {
	const changes = maxDistance // each takes two edits, so one search is not enough
	filler := strings.Repeat("{\n}\n", 10)
	got := unified(strings.Repeat(filler+"old\n", changes), strings.Repeat(filler+"new\n", changes))
	if removed, added := strings.Count(got, "\n-"), strings.Count(got, "\n+"); removed != changes || added != changes {
		t.Errorf("got %d lines removed and %d added, want %d of each", removed, added, changes)
	}
}

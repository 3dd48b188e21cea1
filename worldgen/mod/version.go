package mod

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// A Version is a version of the game, such as 1.21.1 or 1.21-rc.1.
type Version struct {
	parts []int
	// early marks a version with a suffix, which comes before its release. Ranges are only
	// ever asked about releases, so the order among suffixes does not matter.
	early bool
}

// ParseVersion reads numbers joined by dots. A suffix may follow a - or a +.
func ParseVersion(text string) (Version, error) {
	numbers, _, _ := strings.Cut(text, "+")
	numbers, _, early := strings.Cut(numbers, "-")
	v := Version{early: early}
	for part := range strings.SplitSeq(numbers, ".") {
		n, err := strconv.ParseUint(part, 10, 31)
		if err != nil {
			return Version{}, fmt.Errorf("got %.40q, want a version such as 1.21.1", text)
		}
		v.parts = append(v.parts, int(n))
	}
	return v, nil
}

// part is 0 for one that is not written.
func (v Version) part(i int) int {
	if i < len(v.parts) {
		return v.parts[i]
	}
	return 0
}

// Compare orders versions part by part.
func (v Version) Compare(w Version) int {
	for i := range max(len(v.parts), len(w.parts)) {
		if order := cmp.Compare(v.part(i), w.part(i)); order != 0 {
			return order
		}
	}
	switch {
	case v.early == w.early:
		return 0
	case v.early:
		return -1
	}
	return 1
}

// sharesParts reports whether two versions start with the same n numbers.
func (v Version) sharesParts(w Version, n int) bool {
	for i := range n {
		if v.part(i) != w.part(i) {
			return false
		}
	}
	return true
}

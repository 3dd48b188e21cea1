package upgrade

import (
	"fmt"
	"slices"
)

// A Release is a version of the game that players have had.
type Release struct {
	Name   string
	Format Format
}

// Releases lists those that can be read, oldest first.
var Releases = []Release{
	{"1.20", Oldest}, {"1.20.1", Oldest}, {"1.20.2", v1_20_2}, {"1.20.3", v1_20_3}, {"1.20.4", v1_20_3},
	{"1.20.5", v1_20_5}, {"1.20.6", v1_20_5}, {"1.21", v1_21}, {"1.21.1", v1_21}, {"1.21.2", v1_21_2}, {"1.21.3", v1_21_2},
	{"1.21.4", v1_21_4}, {"1.21.5", v1_21_5}, {"1.21.6", v1_21_6}, {"1.21.7", v1_21_7}, {"1.21.8", v1_21_7},
	{"1.21.9", v1_21_9}, {"1.21.10", v1_21_9}, {"1.21.11", v1_21_11},
	{"26.1", v26_1}, {"26.1.1", v26_1}, {"26.1.2", v26_1}, {"26.2", v26_2}, {"26.3", v26_3},
}

// FormatOf returns the format of one of the Releases. It is for names in hzsh's own
// code, and panics on any other.
func FormatOf(release string) Format {
	r, err := ParseRelease(release)
	if err != nil {
		panic(err)
	}
	return r.Format
}

// ParseRelease finds the release that a user names.
func ParseRelease(name string) (Release, error) {
	i := slices.IndexFunc(Releases, func(r Release) bool { return r.Name == name })
	if i < 0 {
		return Release{}, fmt.Errorf("got the version %.40q, want a release from %s to %s, such as 1.21.1",
			name, Oldest.Version(), Current.Version())
	}
	return Releases[i], nil
}

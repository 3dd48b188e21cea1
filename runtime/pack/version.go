package pack

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/upgrade"
)

// Versions are the releases that a pack is written for: the first, the last and all between.
// The zero value leaves the choice to the operation.
type Versions struct{ First, Last upgrade.Release }

// ParseVersions takes the names of two releases, which may be the same.
func ParseVersions(first, last string) (v Versions, err error) {
	if v.First, err = upgrade.ParseRelease(first); err != nil {
		return Versions{}, err
	}
	if v.Last, err = upgrade.ParseRelease(last); err != nil {
		return Versions{}, err
	}
	if slices.Index(upgrade.Releases, v.First) > slices.Index(upgrade.Releases, v.Last) {
		return Versions{}, fmt.Errorf("got the versions %s to %s, want the older one first", first, last)
	}
	return v, nil
}

// UnmarshalText reads one release, or a range such as 1.21.1..26.3.
func (v *Versions) UnmarshalText(text []byte) (err error) {
	first, last, isRange := strings.Cut(string(text), "..")
	if !isRange {
		last = first
	}
	*v, err = ParseVersions(first, last)
	return err
}

// versionsOf returns the releases of a range of formats.
func versionsOf(first, last upgrade.Format) Versions {
	return Versions{upgrade.Release{Name: first.LastRelease(), Format: first}, upgrade.Release{Name: last.LastRelease(), Format: last}}
}

var current = versionsOf(upgrade.Current, upgrade.Current)

func (v Versions) String() string {
	if v.First == v.Last {
		return v.First.Name
	}
	return v.First.Name + ".." + v.Last.Name
}

// formats lists those of the releases, oldest first.
func (v Versions) formats() (formats []upgrade.Format) {
	for _, release := range upgrade.Releases {
		if v.First.Format <= release.Format && release.Format <= v.Last.Format {
			formats = append(formats, release.Format)
		}
	}
	return slices.Compact(formats)
}

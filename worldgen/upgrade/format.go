package upgrade

import (
	"slices"
	"strconv"
)

// A Format is the major number of a data pack format. No minor number has
// changed a feature.
type Format int

// The formats that can be read.
const (
	Oldest  Format = 15  // 1.20
	Current Format = 121 // 26.3
)

// The first format of each release that changed something.
const (
	v1_20_2  Format = 18
	v1_20_3  Format = 26
	v1_20_5  Format = 41
	v1_21    Format = 48
	v1_21_2  Format = 57
	v1_21_4  Format = 61
	v1_21_5  Format = 71
	v1_21_6  Format = 80
	v1_21_7  Format = 81
	v1_21_9  Format = 88
	v1_21_11 Format = 94
	v26_1    Format = 101
	v26_2    Format = 107
	v26_3           = Current
)

// Version names the first release with format f, such as "1.21.5". A format
// that only snapshots had is named by its number.
func (f Format) Version() string {
	if i := f.firstRelease(); i >= 0 {
		return Releases[i].Name
	}
	return "format " + strconv.Itoa(int(f))
}

// IsRelease reports whether a release had format f, and not only snapshots.
func (f Format) IsRelease() bool { return f.firstRelease() >= 0 }

// firstRelease returns an index into Releases, or -1.
func (f Format) firstRelease() int {
	return slices.IndexFunc(Releases, func(r Release) bool { return r.Format == f })
}

// Lenient reports whether the game of format f accepted comments, trailing
// commas and the like in worldgen files.
func (f Format) Lenient() bool { return f < v1_21_6 }

// LastRelease names the last release with format f, such as "1.21.1".
func (f Format) LastRelease() string {
	for _, r := range slices.Backward(Releases) {
		if r.Format == f {
			return r.Name
		}
	}
	return f.Version()
}

package upgrade

import "cmp"

// Declared is what a pack says of the versions that read one of its files. Its zero
// value stands for all from the file's Lowest to its Format.
type Declared struct {
	First       Format // the lowest that reads this very file, given its folder and the pack's overlays
	Last        Format // the highest, if that is above the format that the pack was written for
	Guessed     bool   // the pack declares none, so its formats were worked out from its files
	Experiments bool   // the pack turns on experimental features
	Mod         bool   // the pack is a mod's, whose code may add to the game
}

func (f File) first() Format { return min(cmp.Or(f.Declared.First, f.lowest()), f.last()) }

func (f File) last() Format { return max(f.Declared.Last, f.Format).release() }

// release takes a snapshot for the release that it led to, whose additions it may have.
func (f Format) release() Format {
	for f < Current && !f.IsRelease() {
		f++
	}
	return f
}

// allBefore reports whether the file is known to be only for versions before a format.
func (f File) allBefore(format Format) bool { return !f.Declared.Guessed && f.last() < format }

// allFrom reports whether the file is known to be only for a format and later ones.
func (f File) allFrom(format Format) bool { return !f.Declared.Guessed && f.first() >= format }

// lacks reports whether no version that the file is for has what came with a format,
// even as an experiment that its pack turns on.
func (f File) lacks(arrival Format) bool {
	return f.allBefore(arrival) && !(f.Declared.Experiments && experiments[f.last()] >= arrival)
}

// version names the last version that the file is for.
func (f File) version() string { return max(f.Declared.Last, f.Format).Version() }

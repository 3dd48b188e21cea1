// Package dated reads a file as each of some versions of the game would, for the
// declarations whose keys and ranges changed between versions.
//
// Such a declaration has the fields of all versions, and a table of [Keys] that says
// when each came and went. Its leaves ask [Before] about anything else. [Read] decodes
// the file at the lowest version, and again at each later one that some question
// would answer differently. It then sorts the problems by how many versions have them.
//
// Under any other Codec than that of Read, the version is 26.3.
package dated

import (
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// The first format of each release in which something here changed.
var (
	V1_20_3  = upgrade.FormatOf("1.20.3")
	V1_20_5  = upgrade.FormatOf("1.20.5")
	V1_21    = upgrade.FormatOf("1.21")
	V1_21_2  = upgrade.FormatOf("1.21.2")
	V1_21_4  = upgrade.FormatOf("1.21.4")
	V1_21_5  = upgrade.FormatOf("1.21.5")
	V1_21_6  = upgrade.FormatOf("1.21.6")
	V1_21_9  = upgrade.FormatOf("1.21.9")
	V1_21_11 = upgrade.FormatOf("1.21.11")
	V26_1    = upgrade.FormatOf("26.1")
	V26_2    = upgrade.FormatOf("26.2")
	V26_3    = upgrade.FormatOf("26.3")
)

// A Resolver is one that can serve for every form of a holder set.
type Resolver interface {
	codec.Resolver
	codec.Lister
}

// A reading is the Resolver while one version reads one file.
type reading struct {
	Resolver
	file   *File
	format upgrade.Format
	next   upgrade.Format // the first later format that would have read the file otherwise

	outcomes map[jsontree.Place]string // what the game does about a mistake there, if it loads the file

	errors, warnings codec.Problems
	forgiven         map[*codec.Problem]bool // among the warnings
}

func readingOf(d *codec.Decoder) *reading {
	if r, ok := d.Resolver().(*reading); ok {
		return r
	}
	return &reading{file: &File{}, format: upgrade.Current, outcomes: map[jsontree.Place]string{}}
}

// Before reports whether the version that reads is older than a format.
func Before(d *codec.Decoder, format upgrade.Format) bool {
	r := readingOf(d)
	if r.format < format {
		r.next = min(r.next, format)
	}
	return r.format < format
}

// HasMods reports whether a mod is loaded, whose code may add to the game's fixed lists of names.
func HasMods(d *codec.Decoder) bool { return readingOf(d).file.HasMods }

// Forgive says that the game loads the file whatever is wrong inside n, so that such
// problems are warnings. The outcome ends their messages.
func Forgive(d *codec.Decoder, n *jsontree.Node, outcome string) {
	outcomes := readingOf(d).outcomes
	for part := range n.All() {
		outcomes[part.Place] = outcome
	}
}

// A Span is the versions that have something. Zero leaves an end open.
type Span struct {
	Since upgrade.Format // the first format with it
	Until upgrade.Format // the first format without it
}

// Lacks returns "" if the version that reads is in the span. Otherwise it says why
// not, in words that can follow a name.
func (s Span) Lacks(d *codec.Decoder) string {
	switch {
	case Before(d, s.Since):
		return "is new in " + s.Since.Version()
	case s.Until != 0 && !Before(d, s.Until):
		return "was removed in " + s.Until.Version()
	}
	return ""
}

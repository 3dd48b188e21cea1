package upgrade

import "hzsh/worldgen/jsontree"

// A Note is something that a pack's author should know about one file.
type Note struct {
	Kind    NoteKind
	Place   jsontree.Place
	Type    string // of a Refused note: the type at fault, or empty if a field is
	Message string
	Fix     string // what to do about it; may be empty
}

// A NoteKind sorts notes by what they ask of the reader. Refused, Outdated
// and MissingTag are faults of the pack; the others come from the upgrade.
type NoteKind string

// The kinds of note.
const (
	// Differs says that the blocks may differ from those of the pack's own version.
	Differs NoteKind = "differs"
	// Manual says that something was dropped or guessed, and needs a human.
	Manual NoteKind = "manual"
	// Unwritable says that the result runs here, but that 26.3 would refuse it.
	Unwritable NoteKind = "unwritable"
	// MissingTag says that a tag which no pack defines is read as empty, as it
	// was in the pack's own version.
	MissingTag NoteKind = "missing-tag"
	// Refused says that no version which the pack declares would load the file,
	// because it uses something newer or already removed. From [Apply], it is of a bad
	// value under a key that 26.3 lacks, which the decoder would thus never see.
	Refused NoteKind = "refused"
	// Outdated says that the later of the versions which the pack declares
	// would not load the file.
	Outdated NoteKind = "outdated"
)

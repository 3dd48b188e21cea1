package upgrade

import (
	"slices"

	"hzsh/worldgen/jsontree"
)

// A Note is something that a pack's author should know about one file.
type Note struct {
	Kind    NoteKind
	Place   jsontree.Place
	Type    string // of a Refused note: the type at fault, or empty if a field is
	ID      string // of a Refused note: the id at fault, if one is
	Key     string // of an Ignored note: the key, if no version has it
	Message string
	Fix     string // what to do about it; may be empty
}

// A NoteKind sorts notes by what they ask of the reader. Differs, Manual and
// Unwritable come from the upgrade; the others are faults of the pack.
type NoteKind string

// The kinds of note.
const (
	// Differs says that the blocks may differ from those of the pack's own version.
	Differs NoteKind = "differs"
	// Manual says that something was dropped or guessed, and needs a human.
	Manual NoteKind = "manual"
	// Unwritable says that the result runs here, but that the version which is written for would refuse it.
	Unwritable NoteKind = "unwritable"
	// MissingID says that the pack's own version lacks an id and carries on: it reads
	// a tag as empty, say. So does the upgrade.
	MissingID NoteKind = "missing-id"
	// Forgiven says that the pack's own version used a default in place of a bad
	// value. So does the upgrade.
	Forgiven NoteKind = "forgiven"
	// Ignored says that the pack's own version does not read a key. The upgrade drops it.
	Ignored NoteKind = "ignored"
	// Refused says that no version which the pack declares would load the file,
	// because it uses something newer or already removed. From [Apply], it is of a bad
	// value under a key that 26.3 lacks, which the decoder would thus never see.
	Refused NoteKind = "refused"
	// Outdated says that some of the versions which the pack declares
	// would not load the file.
	Outdated NoteKind = "outdated"
)

// maxNotes bounds the notes on one file.
const maxNotes = 1000

// addNote adds to the notes on a file, unless the same has been said already.
func addNote(notes []Note, note Note) []Note {
	if len(notes) == maxNotes || slices.ContainsFunc(notes, func(old Note) bool { return old.Message == note.Message }) {
		return notes
	}
	return append(notes, note)
}

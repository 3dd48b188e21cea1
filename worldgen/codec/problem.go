package codec

import (
	"fmt"
	"strings"

	"hzsh/worldgen/jsontree"
)

// The bounds on any definition. They are hzsh's own; the game has none.
const (
	MaxDepth = 256     // levels of nesting
	MaxNodes = 1 << 16 // definitions inside one, references expanded
	MaxList  = 8192    // items in a list

	MaxWritten = 1 << 20 // definitions in one encoding, with each use of a shared one written out
)

// A Code says which sort of mistake a Problem is.
type Code string

// The mistakes that decoding can find.
const (
	Syntax         Code = "syntax"
	InvalidValue   Code = "invalid-value"
	UnknownType    Code = "unknown-type"
	UnknownField   Code = "unknown-field"
	UnknownID      Code = "unknown-id"
	WrongRegistry  Code = "wrong-registry"
	ReferenceCycle Code = "reference-cycle"
	OverLimit      Code = "over-limit"
)

// A Problem is one thing wrong with a definition.
type Problem struct {
	Code     Code
	Resource string         // the id of what was being decoded, if it has one
	Place    jsontree.Place // nowhere, if a script built the value
	Path     string         // such as placement[0].chance
	Message  string
	Fix      string // may be empty

	// The other fields hold what a program may need to know of the problem, so
	// that none has to read Message or Fix. Error does not print them.

	// Suggestion is the name that Fix proposes in place of the one written.
	Suggestion string
	// Hint is the advice that a field's declaration gives about a number it refuses.
	Hint string
	// UnknownKey is the key of an UnknownField.
	UnknownKey string
	// Cycle names the members of a ReferenceCycle, in sorted order. It is the same
	// from whichever member the cycle was entered.
	Cycle string
	// ReadError says why a file cannot be read, without naming the file.
	ReadError string
	// MissingField says that the object at Place lacks a required field.
	MissingField bool
	// Modded says that a type or a block is of another namespace than the game's,
	// and so may be a mod's.
	Modded bool
	// ModdedID is the id of a block or a fluid that is Modded. It need not be what is written
	// at Place, which may be a tag that holds it.
	ModdedID string
	// NeedsGameData says that an id is unknown only for want of the game's own files.
	NeedsGameData bool
	// BuiltIn says that an id was judged by the built-in lists of blocks and
	// fluids, to which the game's files add nothing.
	BuiltIn bool
}

// ProblemAt describes something wrong with the node n of a file.
func ProblemAt(n *jsontree.Node, code Code, format string, args ...any) *Problem {
	return &Problem{Code: code, Place: n.Place, Path: n.Place.Path(), Message: fmt.Sprintf(format, args...)}
}

// Suggest makes the fix a proposal of another name. An empty name changes nothing.
func (p *Problem) Suggest(name string) {
	if name != "" {
		p.Suggestion = name
		p.Fix = "did you mean " + name + "?"
	}
}

func (p *Problem) Error() string {
	var parts []string
	if p.Place.Known() {
		parts = append(parts, p.Place.String())
	} else if p.Resource != "" {
		parts = append(parts, p.Resource)
	}
	if p.Path != "" {
		parts = append(parts, p.Path)
	}
	text := strings.Join(append(parts, p.Message), ": ")
	if p.Fix != "" {
		text += "; " + p.Fix
	}
	return text
}

// Problems is all that is wrong with a definition and with those it refers to.
type Problems []*Problem

func (ps Problems) Error() string {
	const shown = 10
	var lines []string
	for _, p := range ps[:min(len(ps), shown)] {
		lines = append(lines, p.Error())
	}
	if len(ps) > shown {
		lines = append(lines, fmt.Sprintf("and %d more problems", len(ps)-shown))
	}
	return strings.Join(lines, "\n")
}

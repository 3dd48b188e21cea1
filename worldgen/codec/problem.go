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

	// NeedsGameData says that an id is unknown only for want of the game's own files.
	NeedsGameData bool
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

package datapack

import (
	"errors"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
)

// The codes of the problems that loading finds, beside those of decoding. A note
// of the upgrader has its kind for a code.
const (
	IgnoredFolder codec.Code = "ignored-folder" // the game would not look there
	Upgraded      codec.Code = "upgraded"       // the pack is for an older version
	Undecided     codec.Code = "undecided"      // only a mod's code could tell
	NotApplied    codec.Code = "not-applied"    // a biome modifier is passed over, in whole or in part
)

func invalid(n *jsontree.Node, format string, args ...any) *codec.Problem {
	return codec.ProblemAt(n, codec.InvalidValue, format, args...)
}

// problemsAt turns an error about the reference n, or about what it refers to,
// into problems that have a place.
func problemsAt(n *jsontree.Node, resource string, err error) codec.Problems {
	if problems, ok := errors.AsType[codec.Problems](err); ok {
		return problems
	}
	placed := invalid(n, "%s", err)
	if p, ok := errors.AsType[*codec.Problem](err); ok {
		*placed = *p
		placed.Place = n.Place
		placed.Path = n.Place.Path()
	}
	placed.Resource = resource
	return codec.Problems{placed}
}

// unreadable describes a file that cannot be read or parsed.
func unreadable(resource string, err error) *codec.Problem {
	if syntax, ok := errors.AsType[*jsontree.SyntaxError](err); ok {
		return &codec.Problem{Code: codec.Syntax, Resource: resource, Place: syntax.Place, Message: syntax.Message}
	}
	return &codec.Problem{Code: codec.Syntax, Resource: resource, Message: err.Error()}
}

// cycle describes a reference to the first of the ring, from its last.
func cycle(ring []string) *codec.Problem {
	return &codec.Problem{
		Code:    codec.ReferenceCycle,
		Message: "references go round in a circle: " + strings.Join(slices.Concat(ring, ring[:1]), " → "),
		Cycle:   strings.Join(slices.Sorted(slices.Values(ring)), ", "),
	}
}

package mod

import (
	"fmt"
	"slices"
	"strings"
)

// A Range reports whether it holds a version.
type Range func(Version) bool

func everything(Version) bool { return true }

func allOf(ranges []Range) Range {
	return func(v Version) bool {
		return !slices.ContainsFunc(ranges, func(r Range) bool { return !r(v) })
	}
}

func anyOf(ranges []Range) Range {
	return func(v Version) bool {
		return slices.ContainsFunc(ranges, func(r Range) bool { return r(v) })
	}
}

// compared returns the versions that stand in some relation to a bound.
func compared(operator string, bound Version) Range {
	return func(v Version) bool {
		order := v.Compare(bound)
		switch operator {
		case ">=":
			return order >= 0
		case "<=":
			return order <= 0
		case ">":
			return order > 0
		case "<":
			return order < 0
		case "~":
			return order >= 0 && v.sharesParts(bound, 2)
		case "^":
			return order >= 0 && v.sharesParts(bound, 1)
		}
		return order == 0
	}
}

// parseFabricRange reads terms that must all hold, such as ">=1.21 <1.21.2".
func parseFabricRange(text string) (Range, error) { return parseTerms(text, "=") }

// parseQuiltRange reads the same terms, but takes a bare 1.21 for ^1.21.
func parseQuiltRange(text string) (Range, error) { return parseTerms(text, "^") }

func parseTerms(text, bare string) (Range, error) {
	var terms []Range
	for field := range strings.FieldsSeq(text) {
		term, err := parseTerm(field, bare)
		if err != nil {
			return nil, err
		}
		terms = append(terms, term)
	}
	return allOf(terms), nil
}

// parseTerm takes the operator that a version without one has.
func parseTerm(term, bare string) (Range, error) {
	text := strings.TrimLeft(term, "<>=~^")
	operator := strings.TrimSuffix(term, text)
	if !slices.Contains([]string{"", "=", ">=", "<=", ">", "<", "~", "^"}, operator) {
		return nil, fmt.Errorf("got %.40q, want one of >=, <=, >, <, =, ~ and ^ before the version", term)
	}
	fixed, hasWildcard := cutWildcards(text)
	switch {
	case hasWildcard && operator != "" && operator != "=":
		return nil, fmt.Errorf("got %.40q, want no operator before a version with a wildcard", term)
	case hasWildcard && fixed == "":
		return everything, nil
	case operator == "":
		operator = bare
	}
	bound, err := ParseVersion(fixed)
	if err != nil {
		return nil, err
	}
	if hasWildcard {
		return func(v Version) bool { return v.sharesParts(bound, len(bound.parts)) }, nil
	}
	return compared(operator, bound), nil
}

// cutWildcards takes the .x off the end of 1.21.x.
func cutWildcards(text string) (fixed string, found bool) {
	parts := strings.Split(text, ".")
	end := len(parts)
	for end > 0 && slices.Contains([]string{"x", "X", "*"}, parts[end-1]) {
		end--
	}
	return strings.Join(parts[:end], "."), end < len(parts)
}

// parseMavenRange reads a range of Forge or NeoForge, such as "[1.21,1.22)". Several,
// joined by commas, are a union. A bare version is only a wish, and holds every version.
func parseMavenRange(text string) (Range, error) {
	rest := strings.Join(strings.Fields(text), "")
	if !strings.ContainsAny(rest, "[]()") {
		return everything, nil
	}
	var intervals []Range
	for rest != "" {
		end := strings.IndexAny(rest, "])")
		if end < 0 || rest[0] != '[' && rest[0] != '(' {
			return nil, fmt.Errorf("got %.40q, want a range such as [1.21,1.22)", text)
		}
		interval, err := parseInterval(rest[:end+1])
		if err != nil {
			return nil, err
		}
		intervals = append(intervals, interval)
		rest = strings.TrimPrefix(rest[end+1:], ",")
	}
	return anyOf(intervals), nil
}

var bracketOperators = map[byte]string{'[': ">=", '(': ">", ']': "<=", ')': "<"}

// parseInterval reads one pair of brackets.
func parseInterval(text string) (Range, error) {
	opening, closing := text[0], text[len(text)-1]
	low, high, hasComma := strings.Cut(text[1:len(text)-1], ",")
	if !hasComma {
		if opening != '[' || closing != ']' || low == "" {
			return nil, fmt.Errorf("got %.40q, want one version between square brackets, or two with a comma", text)
		}
		high = low
	}
	var ends []Range
	for _, end := range []struct {
		bracket byte
		version string
	}{{opening, low}, {closing, high}} {
		if end.version == "" {
			continue
		}
		bound, err := ParseVersion(end.version)
		if err != nil {
			return nil, err
		}
		ends = append(ends, compared(bracketOperators[end.bracket], bound))
	}
	return allOf(ends), nil
}

package datapack

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

const (
	lastWithoutMinor = 81 // later formats are declared with min_format and max_format
	everyMinor       = math.MaxInt32
)

// version is a pack format with its minor number.
type version struct{ major, minor int }

func (v version) after(w version) bool {
	return cmp.Or(cmp.Compare(v.major, w.major), cmp.Compare(v.minor, w.minor)) > 0
}

// formatRange is inclusive.
type formatRange struct{ min, max version }

func majors(lowest, highest int) formatRange {
	return formatRange{version{lowest, 0}, version{highest, everyMinor}}
}

func (r formatRange) meets(other formatRange) bool {
	return !r.min.after(other.max) && !other.min.after(r.max)
}

func (r formatRange) has(major int) bool { return r.meets(majors(major, major)) }

// top returns the versions of the game at which a pack that declares r is read.
func (r formatRange) top() formatRange {
	switch current := (version{int(upgrade.Current), 0}); {
	case !current.after(r.max):
		return formatRange{current, current}
	case r.max.minor == everyMinor:
		return majors(r.max.major, r.max.major)
	}
	return formatRange{r.max, r.max}
}

// wholeNumber drops a fraction as the game does, which makes 94.1 format 94.
func wholeNumber(n *jsontree.Node) (int, bool) {
	if !n.Is(jsontree.Number) {
		return 0, false
	}
	value, err := strconv.ParseFloat(n.Text, 64)
	return int(min(max(value, 0), math.MaxInt32)), err == nil && value >= 0
}

// versionOf reads 94, [94] or [94, 1].
func versionOf(n *jsontree.Node, defaultMinor int) (version, bool) {
	major, minor, ok := n, defaultMinor, true
	if n.Is(jsontree.Array) && (len(n.Items) == 1 || len(n.Items) == 2) {
		major = n.Items[0]
		if len(n.Items) == 2 {
			minor, ok = wholeNumber(n.Items[1])
		}
	}
	number, isNumber := wholeNumber(major)
	return version{number, minor}, ok && isNumber
}

// legacyRange reads 48, [41, 48] or {"min_inclusive": 41, "max_inclusive": 48}.
func legacyRange(n *jsontree.Node) (formatRange, bool) {
	low, high := n, n
	switch {
	case n.Is(jsontree.Array) && len(n.Items) == 2:
		low, high = n.Items[0], n.Items[1]
	case n.Is(jsontree.Object):
		low, high = n.Get("min_inclusive"), n.Get("max_inclusive")
	}
	lowest, hasLow := wholeNumber(low)
	highest, hasHigh := wholeNumber(high)
	return majors(lowest, highest), hasLow && hasHigh && lowest <= highest
}

// rangeOf returns the formats that a pack section or an overlay entry declares,
// making the best of what validation would refuse.
func rangeOf(section *jsontree.Node, legacyKey string) (formatRange, bool) {
	low, hasLow := versionOf(section.Get("min_format"), 0)
	high, hasHigh := versionOf(section.Get("max_format"), everyMinor)
	switch {
	case hasLow && hasHigh && !low.after(high):
		return formatRange{low, high}, true
	case hasLow || hasHigh:
		major := max(low.major, high.major)
		return majors(major, major), true
	}
	legacy, hasLegacy := legacyRange(section.Get(legacyKey))
	if main, ok := legacyRange(section.Get("pack_format")); ok && (!hasLegacy || main.min.after(legacy.max)) {
		return main, true // the author has raised only this one
	}
	return legacy, hasLegacy
}

// predatesMinors reports whether a pack section declares its formats only as the
// versions up to lastWithoutMinor read them.
func predatesMinors(section *jsontree.Node) bool {
	format, ok := wholeNumber(section.Get("pack_format"))
	return ok && format <= lastWithoutMinor && section.Get("min_format") == nil && section.Get("max_format") == nil
}

// validateFormats returns the first reason why the game would refuse the formats
// of a pack section.
func validateFormats(section *jsontree.Node) *codec.Problem {
	declared, ok := rangeOf(section, "supported_formats")
	needsLegacy := declared.min.major <= lastWithoutMinor
	if problem := validateRange(section, "supported_formats", needsLegacy); problem != nil {
		return problem
	}
	main := section.Get("pack_format")
	format, isNumber := wholeNumber(main)
	if legacy, ok := legacyRange(section.Get("supported_formats")); ok && section.Get("min_format") == nil {
		declared = legacy
	}
	switch {
	case main != nil && !isNumber:
		return invalid(main, `got %s for "pack_format", want a whole number`, main.Describe())
	case !ok:
		return invalid(section, `no format is declared; want "min_format" and "max_format"`)
	case main == nil && needsLegacy:
		return invalid(section, `"pack_format" is missing, which a pack that supports format %d or lower must have`, lastWithoutMinor)
	case main != nil && !declared.has(format):
		return invalid(main, `got "pack_format" %d, want one of the declared formats, %d to %d`,
			format, declared.min.major, declared.max.major)
	case main != nil && format < int(upgrade.Oldest) && declared.min.major != declared.max.major:
		return invalid(main, `got "pack_format" %d, want at least %d in a pack for several formats`, format, upgrade.Oldest)
	}
	return nil
}

// validateOverlays checks the entries together: if one of them reaches back to
// the formats without minors, all must be readable by those versions.
func validateOverlays(entries []*jsontree.Node) (problems []*codec.Problem) {
	needsLegacy := slices.ContainsFunc(entries, func(entry *jsontree.Node) bool {
		declared, ok := rangeOf(entry, "formats")
		return ok && declared.min.major <= lastWithoutMinor
	})
	for _, entry := range entries {
		if problem := validateRange(entry, "formats", needsLegacy); problem != nil {
			problems = append(problems, problem)
		}
	}
	return problems
}

// validateRange checks min_format and max_format, and that the older key says
// the same where it is needed.
func validateRange(section *jsontree.Node, legacyKey string, needsLegacy bool) *codec.Problem {
	lowNode, highNode, legacyNode := section.Get("min_format"), section.Get("max_format"), section.Get(legacyKey)
	legacy, ok := legacyRange(legacyNode)
	if legacyNode != nil && !ok {
		return invalid(legacyNode, "got %s for %q, want a format or [lowest, highest]", legacyNode.Describe(), legacyKey)
	}
	if lowNode == nil && highNode == nil {
		if declared, ok := rangeOf(section, legacyKey); ok && declared.max.major > lastWithoutMinor {
			return invalid(section, `formats above %d must be declared with "min_format" and "max_format"`, lastWithoutMinor)
		}
		return nil
	}
	low, hasLow := versionOf(lowNode, 0)
	high, hasHigh := versionOf(highNode, everyMinor)
	switch {
	case !hasLow:
		return invalid(cmp.Or(lowNode, section), `got %s for "min_format", want a format or [major, minor]`, lowNode.Describe())
	case !hasHigh:
		return invalid(cmp.Or(highNode, section), `got %s for "max_format", want a format or [major, minor]`, highNode.Describe())
	case low.after(high):
		return invalid(lowNode, `"min_format" is above "max_format"`)
	case legacyNode != nil && !needsLegacy:
		return invalid(legacyNode, "%q is not allowed when all formats are above %d", legacyKey, lastWithoutMinor)
	case legacyNode == nil && needsLegacy:
		return invalid(section, "%q is missing, which is needed to support format %d or lower", legacyKey, lastWithoutMinor)
	case legacyNode != nil && (legacy.min.major != low.major || legacy.max.major != high.major && legacy.max.major != lastWithoutMinor):
		return invalid(legacyNode, "got %q from %d to %d, want it to start at %d and end at %d or %d",
			legacyKey, legacy.min.major, legacy.max.major, low.major, high.major, lastWithoutMinor)
	}
	return nil
}

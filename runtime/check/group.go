package check

import (
	"slices"

	"hzsh/runtime/console"
	"hzsh/worldgen/codec"
)

// A group is the findings that say the same thing of different places.
type group []Finding

// groupRepeats keeps the order of each group's first finding.
func groupRepeats(findings []Finding) []group {
	type saying struct {
		severity     Severity
		code         codec.Code
		message, fix string
	}
	var groups []group
	index := map[saying]int{}
	for _, f := range findings {
		s := saying{f.Severity, f.Code, f.Message, f.Fix}
		i, known := index[s]
		if !known {
			i = len(groups)
			index[s] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], f)
	}
	return groups
}

// A kind is the groups of one severity and code.
type kind []group

// first returns the finding that stands for the kind.
func (k kind) first() Finding { return k[0][0] }

// groupKinds puts the errors first, then the warnings, then the notes.
func groupKinds(groups []group) []kind {
	var kinds []kind
	for _, g := range groups {
		i := slices.IndexFunc(kinds, func(k kind) bool { return k.first().Severity == g[0].Severity && k.first().Code == g[0].Code })
		if i < 0 {
			kinds = append(kinds, kind{g})
		} else {
			kinds[i] = append(kinds[i], g)
		}
	}
	slices.SortStableFunc(kinds, func(a, b kind) int { return a.first().Severity.rank() - b.first().Severity.rank() })
	return kinds
}

func (k kind) findings() (count int) {
	for _, g := range k {
		count += len(g)
	}
	return count
}

// groupGaps joins the gaps that have one reason.
func groupGaps(gaps []Gap) []Gap {
	var reasons []string
	names := map[string][]string{}
	for _, gap := range gaps {
		if names[gap.Why] == nil {
			reasons = append(reasons, gap.Why)
		}
		names[gap.Why] = append(names[gap.Why], gap.What)
	}
	var joined []Gap
	for _, why := range reasons {
		joined = append(joined, Gap{console.Listed(names[why], 2), why})
	}
	return joined
}

package predicate

import (
	"slices"
	"strings"

	"hzsh/worldgen/codec"
)

// NeverHolds reports whether it follows from p's fields alone that it holds nowhere,
// on purpose or by mistake.
func NeverHolds(p Predicate) bool {
	traits := TraitsOf(p)
	switch {
	case traits.Never, traits.Impossible:
		return true
	case traits.Negates != nil:
		return alwaysHolds(traits.Negates)
	case traits.Logic == All:
		return slices.ContainsFunc(traits.Parts, NeverHolds) || anyTwoExclude(traits.Parts)
	}
	return traits.Logic == Any && every(traits.Parts, NeverHolds)
}

func alwaysHolds(p Predicate) bool {
	traits := TraitsOf(p)
	switch {
	case traits.Negates != nil:
		return NeverHolds(traits.Negates)
	case traits.Logic == All:
		return every(traits.Parts, alwaysHolds)
	case traits.Logic == Any:
		return slices.ContainsFunc(traits.Parts, alwaysHolds)
	}
	return traits.Always
}

func every(predicates []Predicate, test func(Predicate) bool) bool {
	return !slices.ContainsFunc(predicates, func(p Predicate) bool { return !test(p) })
}

// anyTwoExclude reports whether one predicate negates another, or two ask for different
// blocks in one place. It compares only the first few, as a list may be very long.
func anyTwoExclude(predicates []Predicate) bool {
	const most = 16
	predicates = predicates[:min(len(predicates), most)]
	for _, a := range predicates {
		traits := TraitsOf(a)
		for _, b := range predicates {
			if traits.Negates != nil && codec.Equal(traits.Negates, b) || wantOtherBlocks(traits, TraitsOf(b)) {
				return true
			}
		}
	}
	return false
}

// wantOtherBlocks goes by ids alone, since other packs may add to a tag.
func wantOtherBlocks(a, b Traits) bool {
	areIDs := func(names []string) bool { return len(names) > 0 && !strings.HasPrefix(names[0], "#") }
	isShared := func(id string) bool { return slices.Contains(b.Blocks, id) }
	return a.Offset == b.Offset && areIDs(a.Blocks) && areIDs(b.Blocks) && !slices.ContainsFunc(a.Blocks, isShared)
}
